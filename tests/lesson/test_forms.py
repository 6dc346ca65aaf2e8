from base64 import b64encode

import ipywidgets
import pytest

from aoc_helpers import bingo
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.replay import replay
from aoc_helpers.lesson.forms import your_input


@pytest.fixture
def form():
    return your_input("bingo", bingo.solve, replay).content


def submit(form, **given):
    return form.answer({"input": {**given, "fields": []}})


def test_the_answers_say_which_input_they_belong_to(form, tmp_path):
    (tmp_path / "mine.txt").write_text(SMALL)
    for given, name in [
        ({"text": SMALL}, "the text above"),
        ({"path": f'"{tmp_path / "mine.txt"}"'}, f"the file {tmp_path / 'mine.txt'}"),
        ({"upload": b64encode(SMALL.encode()).decode(), "name": "a.txt"}, "the uploaded a.txt"),
    ]:
        assert (
            submit(form, **given)["report"] == f"For {name} (13 lines):\nPart 1: 448\nPart 2: 102"
        )


@pytest.mark.parametrize("path", ["~input.txt", "a\0b", "", "-", "."])
def test_a_bad_path_gets_a_message(form, path):
    reply = submit(form, path=path)
    assert reply["report"].startswith("⚠") and not reply["films"]


def test_boards_that_never_won_are_mentioned_beside_the_answers(form):
    report = submit(form, text=SMALL.replace(",1,7,11,2,6,4,10,13", ""))["report"]
    assert "Part 2: 441\n1 of the 3 boards never won" in report


def test_a_new_python_can_look_inside_and_no_widget_is_left_behind(form):
    before = len(ipywidgets.widget._instances)
    (film,) = form.answer({"input": {"text": SMALL, "fields": []}, "inside": [0, 6]})["films"]
    assert film.title == "Draw 6: number 9" and len(ipywidgets.widget._instances) == before
