from aoc_helpers import warehouse
from aoc_helpers.warehouse.examples import TOUR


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
