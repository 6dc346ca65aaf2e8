"""`check` on whole programs. A model wrote those in tests/programs, without seeing the gallery."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.examples import TIE
from aoc_helpers.checker.bingo import CASEBOOK as BINGO
from aoc_helpers.checker.check import RIGHT, WRONG, Trial
from aoc_helpers.checker.shrink import shrink
from aoc_helpers.checker.warehouse import CASEBOOK as WAREHOUSE
from aoc_helpers.warehouse.examples import ROW
from tests.naive import bingo_wins

PROGRAMS = Path(__file__).parents[1] / "programs"
RUNNERS = {".py": sys.executable, ".js": "node", ".pl": "perl"}
BOOKS = {"bingo": BINGO, "warehouse": WAREHOUSE}


def check(cli, program, *options, after=()):
    if not shutil.which(runner := RUNNERS[program.suffix]):
        pytest.skip(f"{runner} is not installed")
    return cli("check", program.name.split("_")[1], *options, "--", runner, program, *after)


@pytest.mark.parametrize("program", sorted(PROGRAMS.glob("right_*")), ids=lambda p: p.name)
def test_clears_a_right_program(cli, program):
    result = check(cli, program, after=["{}"])
    assert result.status == 0 and result.out.startswith("Right: part 1 and part 2"), result.out


@pytest.mark.parametrize("program", sorted(PROGRAMS.glob("wrong_*")), ids=lambda p: p.name)
def test_convicts_a_wrong_program_with_a_small_puzzle(cli, program):
    result = check(cli, program, "--save", "small.txt")
    book, puzzle = BOOKS[program.name.split("_")[1]], Path("small.txt").read_text()
    assert result.status == 1 and puzzle in result.out
    assert len(puzzle) <= 500 and book.like_real(puzzle)
    assert any(f"Right answer: {answer}." in result.out for answer in book.solve(puzzle))
    # Only one of them makes a known mistake, number for number. A name for another is a false lead.
    assert ("Likely mistake" in result.out) == ("span" in program.name)
    if "twice" in program.name:
        assert "with other numbers, as: Moving a box twice" in result.out


def test_every_bingo_game_tried_keeps_the_real_habits():
    tried = []

    def attempt(text):
        tried.append(text)
        return str(BINGO.mistakes[0].solve(text))

    Trial(BINGO, attempt, [1, 2]).verdict()
    for text in tried + [BINGO.small(seed) for seed in range(60)] + [BINGO.full_size(0)]:
        first, *blocks = text.split("\n\n")
        draws = [int(n) for n in first.split(",")]
        boards = [
            [[int(row[i : i + 2]) for i in range(0, 15, 3)] for row in b.splitlines()]
            for b in blocks
        ]
        turns = [turn for turn, _, _ in bingo_wins(draws, boards)]
        assert len(set(draws)) == len(draws) and max(draws) < 100
        assert all(len(set(sum(board, []))) == 25 for board in boards)
        assert len(turns) == len(boards) and turns[0] < turns[1] and turns[-2] < turns[-1]


def test_every_seeded_warehouse_is_like_a_real_one():
    assert all(
        WAREHOUSE.like_real(text) for text in [WAREHOUSE.probe, *map(WAREHOUSE.small, range(60))]
    )


def test_a_program_may_assume_the_real_size():
    def attempt(text):
        return str(warehouse.solve(text)) if text.index("\n") == 50 else "1 2"

    verdict = Trial(WAREHOUSE, attempt, [1, 2]).verdict()
    assert verdict.status == RIGHT and "real size" in verdict.report


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_a_full_size_failure_shrinks(book):
    def fails(text):
        return book.mistakes[0].solver.solve(text).part2 != book.solve(text).part2

    small = shrink(book, book.full_size(3), 2, fails, seconds=60)
    assert len(small) <= 500 and fails(small) and book.like_real(small)


def test_the_readers_own_input_comes_last():
    def attempt(text):
        return "1 2" if "\r" in text or len(text) < 100 else str(bingo.solve(text))

    assert Trial(BINGO, attempt, [1, 2]).verdict(bingo.generate(9)).status == RIGHT
    verdict = Trial(BINGO, attempt, [1, 2]).verdict(bingo.generate(9).replace("\n", "\r\n"))
    assert verdict.status == WRONG and "line endings" in verdict.report
    assert "lacks habits of real ones" in Trial(BINGO, attempt, [1, 2]).verdict(TIE).report


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("raise SystemExit('oops')", "crashed with exit code 1.\n    oops"),
        ("print('hello')", "no number"),
        ("while True: print('x' * 10_000)", "printed more than"),
    ],
)
def test_trouble_is_reported_plainly(cli, code, words):
    result = cli("check", "bingo", "--", sys.executable, "-c", code)
    assert result.status == 2 and words in result.out


def test_a_hang_is_ended_with_its_children(cli):
    code = (
        "import subprocess, sys, time\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "print(child.pid, file=open('pid', 'w'), flush=True); time.sleep(60)"
    )
    result = cli("check", "bingo", "--timeout", 3, "--", sys.executable, "-c", code)
    assert result.status == 2 and "still running after 3 s" in result.out
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(Path("pid").read_text()))
        psutil.wait_procs([child], timeout=2)  # A kill takes a moment to land.
        assert child.status() == psutil.STATUS_ZOMBIE


def test_no_shell_and_no_overwriting(cli):
    result = cli("check", "bingo", "--", "echo 1 2 > made")
    assert result.status == 2 and "could not start" in result.out and not Path("made").exists()
    Path("mine").write_text("mine")
    assert "exists already" in cli("check", "bingo", "--save", "mine", "--", "true").err
    assert cli("check", "bingo").status == 2


def test_an_own_input_unlike_real_ones_is_reported_whole():
    def attempt(text):
        return str(warehouse.solve(text)) if WAREHOUSE.like_real(text) else "1 2"

    verdict = Trial(WAREHOUSE, attempt, [1, 2]).verdict(ROW)
    assert (verdict.status, verdict.puzzle) == (WRONG, ROW) and "lacks habits" in verdict.report
