import json
import re
import zlib
from base64 import b64decode

import pytest

from aoc_helpers import warehouse
from aoc_helpers.player import saves
from aoc_helpers.player.packing import page
from aoc_helpers.player.widget import Player
from aoc_helpers.warehouse.examples import TOUR, YARD
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.rules import cells_to_push


def test_the_repr_follows_the_data_so_nbval_can_compare_it():
    assert repr(warehouse.scrub(TOUR)) == repr(warehouse.scrub(TOUR))
    assert repr(warehouse.scrub(TOUR)) != repr(warehouse.scrub(TOUR.replace(">v\n", ">^\n")))


def test_a_picture_goes_with_the_widget_and_no_html():
    data, metadata = warehouse.scrub(TOUR)._repr_mimebundle_()
    assert set(data) == {"text/plain", "image/png", "application/vnd.jupyter.widget-view+json"}
    assert "pushes" in metadata["image/png"]["alt"]


def test_a_full_size_replay_sends_under_a_megabyte():
    assert len(warehouse.scrub(warehouse.generate()).screen.opening) < 500_000


def test_closing_a_player_closes_its_links():
    player = warehouse.scrub(TOUR)
    player.close()
    assert [part.comm for part in (*player.links, player.screen, player.slider)] == [None] * 4


def unpacked(packed):
    return json.loads(zlib.decompress(packed))


def replies_of(widget):
    """A list that fills with what it sends to the browser."""
    replies = []
    widget._tell = lambda message, buffers=(): replies.extend(map(unpacked, buffers))
    return replies


def test_look_inside_opens_the_chosen_film_and_is_not_saved():
    player = Player(replay(TOUR, 1), replay(TOUR, 2))
    replies = replies_of(player)
    player._receive(player.screen, {"id": 1, "inside": [1, 1]}, [])
    assert replies[0]["films"][0]["code"][0].startswith("def cells_to_push")
    assert not player.screen.kept


def test_an_error_in_python_is_told_to_the_browser():
    player = Player(replay(TOUR, 1))
    replies = replies_of(player)
    with pytest.raises(IndexError):
        player._receive(player.screen, {"id": 1, "inside": [5, 1]}, [])
    assert "Python stopped with IndexError" in replies[0]["error"]


def test_each_playground_of_each_notebook_keeps_its_own_play(monkeypatch):
    def key(notebook, text=YARD, **options):
        monkeypatch.setenv("JPY_SESSION_NAME", notebook)
        return warehouse.play(text, **options).screen.key

    others = key("b"), key("a", TOUR), key("a", part=2, search=cells_to_push)
    assert key("a") == key("a") and len({key("a"), *others}) == 4


def test_an_exported_page_carries_its_insides_and_its_words_stay_text():
    film = replay(TOUR)
    film.title = "<i>"
    html = page(film, "<u>")
    (data,) = unpacked(b64decode(re.search(r'data-packed="(.*?)"', html)[1]))["films"]
    assert len(data["insides"]) == film.last and "<i>" not in html and "<u>" not in html


@pytest.mark.parametrize("number", [-1, 17])
def test_a_film_has_no_frame_outside_its_range(number):
    with pytest.raises(IndexError, match="from 0 to 16"):
        replay(TOUR).frame(number)


def test_play_is_kept_beside_the_notebook_where_git_ignores_it(tmp_path, monkeypatch):
    notebook = tmp_path / "a.ipynb"
    notebook.write_text('{"metadata": {"saves": "../4"}}')
    monkeypatch.setenv("JPY_SESSION_NAME", str(notebook))
    warehouse.play(YARD).screen.typed = {"actions": ["^"]}
    renamed = notebook.rename(tmp_path / "b.ipynb")
    assert warehouse.play(YARD).screen.typed["actions"] == ["^"]  # The kernel has the old name.
    monkeypatch.setenv("JPY_SESSION_NAME", str(renamed))
    assert warehouse.play(YARD).screen.typed["actions"] == ["^"]
    assert not warehouse.play(TOUR).screen.typed
    assert (tmp_path / "aoc-saves/___4/.gitignore").read_text() == "*\n"


def test_a_notebook_that_takes_anothers_name_is_kept_apart_in_the_browser(tmp_path, monkeypatch):
    notebook, keys = tmp_path / "a.ipynb", set()
    monkeypatch.setenv("JPY_SESSION_NAME", str(notebook))
    for name in "a", saves.new_name(notebook):
        notebook.write_text(json.dumps({"metadata": {"saves": name}}))
        saves.name_at_start.cache_clear()  # A new kernel.
        keys.add(warehouse.play(YARD).screen.key)
    assert len(keys) == 2
