from queue import Queue
from threading import Event

import ipywidgets
import pytest

from aoc_helpers import PuzzleError, bingo, warehouse
from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay
from aoc_helpers.warehouse.examples import DIAMOND, TOUR
from aoc_helpers.warehouse.replay import replay as warehouse_replay
from aoc_tutor.forms import Form, InputForm, your_input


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
        ({"text": SMALL, "name": "a.txt"}, "the uploaded a.txt"),
    ]:
        assert (
            submit(form, **given)["report"] == f"For {name} (13 lines):\nPart 1: 448\nPart 2: 102"
        )


@pytest.mark.parametrize("path", ["~input.txt", "a\0b", "", "-", "."])
def test_a_bad_path_gets_a_message(form, path):
    reply = submit(form, path=path)
    assert reply["report"].startswith("⚠") and not reply["films"]


def test_boards_that_never_won_are_mentioned_beside_the_answers(form):
    reply = submit(form, text=SMALL.replace(",1,7,11,2,6,4,10,13", ""))
    assert "Part 2: 441\n1 of the 3 boards never won" in reply["report"]
    assert not reply["films"][0].notes


def test_a_new_python_can_look_inside_and_no_widget_is_left_behind(form):
    before = len(ipywidgets.widget._instances)
    (film,) = form.answer({"input": {"text": SMALL, "fields": []}, "inside": [0, 6]})["films"]
    assert film.title == "Draw 6: number 9" and len(ipywidgets.widget._instances) == before


def test_a_missing_file_is_named_with_the_folder_that_was_searched(form, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert str(tmp_path / "mine.txt") in submit(form, path="mine.txt")["report"]


def test_an_optional_input_may_be_left_empty():
    form = Form("", lambda text: [repr(text)], optional_input=True)
    assert submit(form, text=" \n")["report"] == "''"
    assert submit(form, text="a")["report"] == "For the text above (1 line):\n'a'"


def test_what_was_found_before_an_error_is_still_shown():
    def respond(text):
        yield "Part 1: 5"
        raise PuzzleError("Too large.")

    assert submit(Form("", respond), text="a")["report"].endswith("Part 1: 5\n⚠ Too large.")


def test_a_slow_form_reports_its_progress_and_ends_there_once_stopped():
    steps, sent, ended = Queue(), Queue(), Event()

    def respond(text, progress):
        try:
            while True:
                progress(steps.get(timeout=30))
        finally:
            ended.set()

    widget = InputForm("", respond, slow=True)
    screen = widget.screen
    widget._tell = lambda message, buffers=None: sent.put(message)
    screen._handle_custom_msg({"id": 1, "input": {"text": "a", "fields": []}, "keep": True}, [])
    steps.put("1 of 2")
    assert [sent.get(timeout=30) for _ in range(2)] == [{"id": 1}, {"id": 1, "progress": "1 of 2"}]
    screen._handle_custom_msg({"id": 1, "stop": True}, [])
    steps.put("2 of 2")
    assert ended.wait(30) and sent.empty() and not screen.kept


def test_look_inside_is_of_the_input_that_it_names_and_not_the_latest(form):
    submit(form, text=TIE)
    (film,) = form.answer({"input": {"text": SMALL, "fields": []}, "inside": [0, 1]})["films"]
    assert film.title == "Draw 1: number 5"


def test_fields_arrive_in_order_and_a_needed_input_is_named_even_when_empty():
    form = Form("", lambda text, *fields: [repr((text, *fields))])
    reply = form.answer({"input": {"text": " ", "fields": ["a", "b"]}})
    assert reply["report"] == "For the text above (1 line):\n(' ', 'a', 'b')"


def test_a_wide_map_is_told_why_it_has_no_part_1(cli):
    form = your_input("warehouse", warehouse.solve, warehouse_replay).content
    for text, is_wide in (DIAMOND, True), (TOUR, False):
        assert ("wide already" in submit(form, text=text)["report"]) == is_wide
        assert ("wide already" in cli("solve", "warehouse", "-", stdin=text).err) == is_wide


def test_a_reworded_form_keeps_its_file_and_both_of_its_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    prompt = "Type a map and its moves, to step through the last move."
    old, new = InputForm(prompt, print, text="#"), InputForm("Draw a heap.", print, name="heap")
    assert (old.file, old.screen.key) == (new.file, new.screen.key)
    assert new.content.opening()["form"]["key"] == prompt
    assert InputForm("Another.", print).file != InputForm("And another.", print).file
