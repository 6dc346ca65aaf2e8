"""Every known mistake is exposed, caught and named."""

import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.checker.bingo import CASEBOOK as BINGO
from aoc_helpers.checker.check import WRONG, Trial
from aoc_helpers.checker.diagnose import diagnose
from aoc_helpers.checker.shrink import shrink
from aoc_helpers.checker.warehouse import CASEBOOK as WAREHOUSE

BOOKS = pytest.mark.parametrize("book", [BINGO, WAREHOUSE], ids=["bingo", "warehouse"])
MISTAKES = pytest.mark.parametrize(
    ("book", "mistake"),
    [pytest.param(b, m, id=m.function) for b in (BINGO, WAREHOUSE) for m in b.mistakes],
)


def named(report):
    return [
        line.removeprefix("Likely mistake: ")
        for line in report.splitlines()
        if line.startswith("Likely mistake: ")
    ]


@MISTAKES
def test_its_puzzle_exposes_it_and_cannot_be_shrunk(book, mistake):
    def fails(text):
        return mistake.solve(text)[mistake.part - 1] not in (
            None,
            book.solve(text)[mistake.part - 1],
        )

    assert book.like_real(mistake.puzzle) and fails(mistake.puzzle)
    assert len(shrink(book, mistake.puzzle, mistake.part, fails)) == len(mistake.puzzle) <= 500


@MISTAKES
def test_check_names_it(book, mistake):
    verdict = Trial(book, lambda text: str(mistake.solve(text)), [1, 2]).verdict()
    assert verdict.status == WRONG and named(verdict.report) == [mistake.name]
    assert len(verdict.puzzle) <= 500 and book.like_real(verdict.puzzle)


@MISTAKES
def test_diagnose_names_it_from_the_probe(book, mistake):
    report, _ = diagnose(book, book.probe, 2, mistake.solve(book.probe).part2)
    assert named(report) == [mistake.name] and mistake.puzzle.rstrip() in report


@BOOKS
def test_diagnose_guesses_nothing(book):
    right = book.solve(book.probe).part2
    assert "is the right answer" in diagnose(book, book.probe, 2, right)[0]
    report, found = diagnose(book, book.probe, 2, right + 1)
    assert "No known mistake" in report and not found and not named(report)


def test_diagnose_finds_the_move_in_a_full_size_run(cli):
    text = warehouse.generate(3)
    first_diamond = warehouse.scrub(text).films[0].events["diamond"][0]
    got = WAREHOUSE.mistakes[2].solve(text).part2
    result = cli("diagnose", "warehouse", "-", "--part", 2, "--got", f"{got:,}", stdin=text)
    assert named(result.out) == ["Moving a box twice"]
    assert f"Move {first_diamond:,} is the first" in result.out


def test_mistakes_leave_the_real_solver_alone():
    before = bingo.solve(BINGO.probe)
    assert all(mistake.solve(BINGO.probe) != before for mistake in BINGO.mistakes)
    assert bingo.solve(BINGO.probe) == before
