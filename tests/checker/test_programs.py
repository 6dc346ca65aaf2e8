"""`check` on whole programs. A model wrote those in tests/programs, without seeing the gallery."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from aoc_helpers import bingo
from aoc_helpers.bingo.examples import SMALL
from aoc_tutor.checker.registry import SUITES
from aoc_tutor.running import folder, process, run
from aoc_tutor.running.patience import COMMAND_LIMITS, Patience
from aoc_tutor.running.scratch import scratch_folder
from tests.checker.helpers import (
    BINGO,
    CHECK,
    MINE,
    PROGRAMS,
    PYTHON,
    SOLVE,
    check_script,
    write,
)

RUNNERS = {".py": PYTHON, ".js": ["node"], ".pl": ["perl"]}
SITUATIONS = {
    "wrong_bingo_double_win_counted.py": "a row and a column at once",
    "wrong_bingo_row_mask_wraps.py": "an unfinished line",
    "wrong_bingo_turn_zero_falsy.py": "reading the input",
    "wrong_warehouse_front_as_span.py": "a hollow cup",
    "wrong_warehouse_shared_box_moves_twice.py": "a diamond",
    "wrong_warehouse_stale_blocked_cache.py": "a blocked push",
    "wrong_warehouse_wall_flag_overwritten.py": "a blocked branch",
}


def check(cli, path, *options, after=()):
    if not shutil.which((runner := RUNNERS[path.suffix])[0]):
        pytest.skip(f"{runner[0]} is not installed")
    return cli("check", path.name.split("_")[1], *options, "--", *runner, path, *after)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("right_*")), ids=lambda p: p.name)
def test_clears_a_right_program(cli, path):
    # Node is slow to start, and part 1 of the warehouse takes half the runs.
    options, parts = (["--part", 1], "1") if path.suffix == ".js" else ([], "1 and part 2")
    result = check(cli, path, *options, after=["{}"])
    assert result.status == 0 and result.out.startswith(f"Right: part {parts} of"), result.out


@pytest.mark.slow
@pytest.mark.parametrize("name", SITUATIONS)
def test_places_the_bug_in_a_wrong_program(cli, name):
    result = check(cli, PROGRAMS / name, "--save", "small.txt", "--json", "--part", 2)
    record, puzzle = json.loads(result.out), Path("small.txt").read_text()
    suite = SUITES[name.split("_")[1]]
    assert (result.status, record["verdict"]) == (1, "wrong")
    assert record["goes_wrong_at"] == SITUATIONS[name]
    assert record["situations"]["scoring"] == "pass"
    assert ("fail" in record["situations"].values()) == ("stale" not in name)  # Needs a long run.
    assert puzzle == record["puzzle"] and puzzle in record["report"]
    assert len(puzzle) <= 500 and suite.like_real(puzzle)
    assert f"Right answer: {suite.solve(puzzle)[record['part'] - 1]}." in record["report"]
    # A name for a mistake that gives other numbers would be a false lead.
    assert bool(record["likely_mistakes"]) == ("span" in name)


@pytest.mark.slow
def test_the_file_that_it_reads_is_found(cli):
    write({"a_friend.txt": bingo.generate(5), "example.txt": SMALL, "inputs/4.in": MINE})
    code = (
        "import os\n"
        f"assert open('example.txt').read() == {SMALL!r}\n"
        "name = os.path.join(os.path.dirname(__file__), 'inputs', f'{4}.in')\n"
        "print(solve(open(name).read())[0], solve(open(name).read())[1])\n"
        f"assert solve(open(name).read()) == {tuple(bingo.solve(MINE))}"
    )
    result = check_script(cli, code)
    assert result.status == 0 and f"as {Path('inputs/4.in')}, in a scratch copy" in result.out
    assert "judged on the answers that it printed" in result.out and "AssertionError" in result.out


@pytest.mark.slow
def test_a_missing_file_can_be_named(cli):
    code = "print(solve(open('data/day4.txt').read()))"
    result = check_script(cli, code)
    assert result.status == 2 and "FileNotFoundError" in result.out and "--as PATH" in result.out
    assert check_script(cli, code, "--as", "data/day4.txt").status == 0
    assert not Path("data").exists()


def test_an_absolute_path_in_the_code_is_never_called_wrong(cli, tmp_path):
    write({"input.txt": MINE})
    code = f"print(solve(open({str(tmp_path / 'input.txt')!r}).read()))"
    result = check_script(cli, code, "--as", tmp_path / "input.txt")
    assert result.status == 2 and "the same whatever the puzzle" in result.out
    assert Path("input.txt").read_text() == MINE


@pytest.mark.slow
def test_a_notebook_is_run_with_its_magics(cli, tmp_path):
    cells = ["%matplotlib inline", SOLVE, "a, b = solve(open('in').read())", "a", "oops", "%time b"]
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    write({"2021/in": MINE, "2021/day4.ipynb": json.dumps({"cells": cells})})
    with scratch_folder() as scratch:
        feed, *_ = process.Program(BINGO, ["2021/day4.ipynb"], scratch, 60).feeds()
        output = feed.run(bingo.generate(1))
    assert set(bingo.solve(bingo.generate(1))) <= output.values
    assert "NameError in code cell 5" in output.trouble


@pytest.mark.slow
def test_a_large_folder_is_refused_but_its_tools_do_not_count(cli, monkeypatch):
    monkeypatch.setattr(folder, "MAX_FILES", 10)
    write({f"{name}/{n}": "" for name in (".git", ".venv", "target") for n in range(11)})
    write({"input.txt": MINE})
    code = "print(solve(open('input.txt').read()))"
    assert check_script(cli, code, "--part", 1).status == 0
    write({f"photos/{n}": "" for n in range(11)})
    result = check_script(cli, code)
    assert result.status == 2 and "too large to copy" in " ".join(result.out.split())
    assert check_script(cli, "print(solve(open(0).read()))", "--part", 1).status == 0


def test_the_answers_are_found_in_a_flood_of_maps(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "KEPT_ALIKE", 1)
    maps = b"".join(b"Move %d\n##[].@##\n" % n for n in range(100))
    (tmp_path / "out").write_bytes(maps + b"4321\n" + maps + b"1987\n")
    assert run.kept_lines(tmp_path / "out") == ["Move 0", "4321", "Move 99", "1987"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("raise SystemExit('oops')", "crashed with exit code 1.\n    oops"),
        ("print('hello')", "no number"),
        ("while True: print('x' * 10_000)", "printed more than"),
    ],
)
def test_trouble_is_reported_plainly(cli, monkeypatch, code, words):
    monkeypatch.setattr(process, "MAX_OUTPUT", 1_000_000)
    result = cli("check", "bingo", "--", *PYTHON, "-c", code)
    assert result.status == 2 and words in result.out


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_nodes_packages_are_found_and_its_error_is_shown(cli):
    write(
        {
            "node_modules/grid/index.js": "exports.rows = undefined",
            "a.js": "require('grid').rows[0]",
        }
    )
    assert "TypeError: Cannot read" in cli("check", "bingo", "--", "node", "a.js").out


def test_a_full_size_puzzle_gets_longer_unless_the_program_has_hung():
    patience, puzzles = Patience(COMMAND_LIMITS), [SMALL, bingo.generate()]
    assert list(map(patience.seconds_for, puzzles)) == [10, 90]
    assert patience.run_out(10) == "was still running after 10 s"
    assert list(map(patience.seconds_for, puzzles)) == [10, 10]
    assert "10 s had gone on other runs" in patience.run_out(10)


@pytest.mark.slow
def test_a_closed_pipe_keeps_the_verdict(tmp_path):
    command = [*CHECK, "bingo", "--", *PYTHON, PROGRAMS / "wrong_bingo_row_mask_wraps.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as checker:
        checker.stdout.close()
    assert checker.returncode == 1


def test_no_shell_and_no_overwriting(cli):
    result = cli("check", "bingo", "--", "echo 1 2 > made")
    assert result.status == 2 and "could not start" in result.out and not Path("made").exists()
    Path("mine").write_text("mine")
    assert "exists already" in cli("check", "bingo", "--save", "mine", "--", "true").err
    assert cli("check", "bingo").status == 2
