import time
from functools import partial

import numpy as np
import pytest

from aoc_helpers import PuzzleError, bingo, warehouse
from aoc_helpers.player.film import Film
from aoc_tutor.checker import function
from aoc_tutor.checker.clinic import Clinic


@pytest.fixture(params=["bingo", "warehouse"])
def clinic(request):
    return Clinic(request.param)


def test_each_film_opens_at_the_first_difference(clinic):
    def differs(film: Film, number):
        frame = film.frame(number)
        if clinic.puzzle == "bingo":
            right, _, wrong = frame.caption.partition("Right: ")[2].partition(" Wrong: ")
            return right != wrong
        right, wrong = (
            (panel.title[5:], [sprite.replace("blocks", "#") for sprite in panel.sprites])
            for panel in frame.panels[:2]
        )
        return right != wrong

    for mistake in clinic.suite.mistakes:
        film = clinic.film(mistake)
        assert differs(film, film.start), mistake.name
        assert not any(differs(film, n) for n in range(film.start)), mistake.name


def test_a_readers_function_is_checked(clinic):
    (report,) = clinic.check(lambda text: tuple(clinic.suite.solve(text)))
    assert report.gist.startswith("Right")
    (report,) = clinic.check(lambda text: print(*clinic.suite.solve(text)))
    assert report.gist.startswith("Your program returned nothing.") and "Return its" in report.gist
    (report,) = clinic.check(lambda text: 1 / 0)
    assert "ZeroDivisionError: division by zero\n    In <lambda>, line " in report.gist
    assert "lambda text: 1 / 0" in report.gist


def test_the_player_opens_at_the_move_that_goes_wrong():
    clinic = Clinic("warehouse")
    report, player = clinic.check(clinic.mistakes["Moving a box twice"].solver.solve)
    (film,) = player.films
    assert f"Move {film.start} (up, 4 boxes in a diamond)" in report.gist
    assert film.start == film.events["diamond"][0] and "--" not in report.gist
    assert "This is the right run of a test puzzle, not your program's." in film.notes


def test_what_a_reader_prints_stays_text():
    report, *_ = Clinic("bingo").check(lambda text: "<b>bold</b>")
    assert "&lt;b&gt;bold" in report.html and "<b>" not in report.html


def report_on(returned, part=None):
    """For a bingo function that returns something made of the right answers."""
    return Clinic("bingo").check(lambda text: returned(*bingo.solve(text)), part)[0].gist


@pytest.mark.parametrize(
    ("returned", "part"),
    [
        (lambda a, b: np.array([a, b]), None),
        (lambda a, b: [np.int64(a), float(b)], None),
        (lambda a, b: iter([str(a), b]), None),
        (lambda a, b: {"part1": a, "part2": b}, None),
        (lambda a, b: (None, b), 2),
        (lambda a, b: np.array(b), 2),
    ],
)
def test_right_values_of_any_kind(returned, part):
    assert report_on(returned, part).startswith("Right")


@pytest.mark.parametrize(
    ("returned", "part", "start"),
    [
        (lambda a, b: (a, a), None, "Wrong on part 2"),
        (lambda a, b: (b, a), None, "Wrong on part 1"),
        (lambda a, b: (b, a), 2, "Wrong on part 2"),
        (lambda a, b: (a, b + 0.5), None, "Wrong on part 2"),
        (lambda a, b: a, 2, "Wrong on part 2"),
        (lambda a, b: [7, a, b], None, "Your program returned more than two values."),
        (lambda a, b: iter(int, 1), None, "Your program returned more than two values."),
        (lambda a, b: a, None, "Your program returned one value."),
        (lambda a, b: (4512, 1924), None, "Your program returned the same whatever"),
    ],
)
def test_wrong_values_are_not_guessed_at(returned, part, start):
    assert report_on(returned, part).startswith(start)


def test_answers_in_the_wrong_order_are_not_blamed_on_a_rule(clinic):
    (report, *_) = clinic.check(lambda text: clinic.suite.solve(text)[::-1])
    assert "the other part's" in report.gist and "Goes wrong at" not in report.gist
    assert "the other part's" not in report_on(lambda a, b: (a + 1, b))


def test_answers_in_place_of_a_function_are_refused():
    with pytest.raises(PuzzleError, match="Give check a function"):
        Clinic("bingo").check((4512, 1924))


def test_a_partial_is_checked_and_its_crash_placed():
    def solution(text, divisor):
        return bingo.solve(text).part1 // divisor, bingo.solve(text).part2

    assert Clinic("bingo").check(partial(solution, divisor=1))[0].gist.startswith("Right")
    assert "In solution, line" in Clinic("bingo").check(partial(solution, divisor=0))[0].gist


def test_an_endless_loop_is_waited_for_once(monkeypatch):
    allowed = []

    def try_out(solution, call, seconds):
        allowed.append(seconds)
        return real(solution, call, 0.01)

    def endless(text):
        while True:
            time.sleep(0.001)

    real = function.try_out
    monkeypatch.setattr(function, "try_out", try_out)
    (report,) = Clinic("bingo").check(endless)
    assert "still running after 10 s" in report.gist and allowed == [10, 1]


@pytest.mark.slow
def test_the_form_says_which_puzzle_its_player_shows():
    clinic, text = Clinic("warehouse"), warehouse.generate(3)
    got = clinic.mistakes["Moving a box twice"].solve(text).part2
    request = {"input": {"text": text, "fields": ["2", str(got)]}}
    reply = clinic.form().content.take(request, print)
    small, own = reply["films"]
    assert "on the small puzzle, not on your input" in reply["report"]
    assert small.title.endswith("on a small puzzle") and own.title.endswith("of your input")
    assert f"Move {own.start:,} is the first to go wrong" in reply["report"] and own.last == 20_000


def test_a_raise_that_was_left_in_is_not_called_an_unwritten_function():
    def solution(text):
        print(*bingo.solve(text))
        raise NotImplementedError

    assert "Remove that line" in Clinic("bingo").check(solution)[0].gist
