import pytest

from aoc_helpers.checker.clinic import Clinic
from aoc_helpers.player.film import Film


@pytest.fixture(params=["bingo", "warehouse"])
def clinic(request):
    return Clinic(request.param)


def test_each_film_opens_at_the_first_difference(clinic):
    def differs(film: Film, step):
        frame = film.frame(step)
        if clinic.puzzle == "bingo":
            right, _, wrong = frame.caption.partition("Right: ")[2].partition(" Wrong: ")
            return right != wrong
        right, wrong = (
            (panel.title[5:], [look.replace("blocks", "#") for look in panel.looks])
            for panel in frame.panels[:2]
        )
        return right != wrong

    for mistake in clinic.book.mistakes:
        film = clinic.film(mistake)
        assert differs(film, film.start), mistake.name
        assert not any(differs(film, step) for step in range(film.start)), mistake.name


def test_a_readers_function_is_checked(clinic):
    assert clinic.check(lambda text: tuple(clinic.book.solve(text))).report.gist.startswith("Right")
    assert clinic.check(
        lambda text: print(clinic.book.solve(text).part1), part=1
    ).report.gist.startswith("Right")
    mistake = clinic.book.mistakes[0]
    result = clinic.check(mistake.solver.solve)
    assert f"Likely mistake: {mistake.name}" in result.report.gist and result.picture
    assert "ZeroDivisionError" in clinic.check(lambda text: 1 / 0).report.gist
