import pytest

from aoc_helpers.checker.clinic import Clinic
from aoc_helpers.player.film import Film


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
    (report,) = clinic.check(lambda text: print(clinic.suite.solve(text).part1), part=1)
    assert report.gist.startswith("Right")
    (report,) = clinic.check(lambda text: 1 / 0)
    assert "ZeroDivisionError: division by zero\n    In <lambda>, line " in report.gist
    assert "lambda text: 1 / 0" in report.gist


def test_the_player_opens_at_the_move_that_goes_wrong():
    clinic = Clinic("warehouse")
    report, player = clinic.check(clinic.mistakes["Moving a box twice"].solver.solve)
    (film,) = player.films
    assert f"Move {film.start} (up, 4 boxes in a diamond)" in report.gist
    assert film.start == film.events["diamond"][0] and "--" not in report.gist


def test_what_a_reader_prints_stays_text():
    (report,) = Clinic("bingo").check(lambda text: "<b>bold</b>")
    assert "&lt;b&gt;bold" in report.html and "<b>" not in report.html
