"""`check` on whole programs. A model wrote those in tests/programs, without seeing the gallery."""

import json
import shutil
import subprocess
from contextvars import copy_context
from pathlib import Path

import pytest

from aoc_helpers import bingo
from aoc_helpers.bingo.examples import SMALL
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.judgement import judge
from aoc_tutor.cli import as_json
from aoc_tutor.running import folder, run, sandbox
from aoc_tutor.running.program import Program
from aoc_tutor.running.source import RUNNER, Pasted
from tests.checker.helpers import (
    CHECK,
    EVERY_PUZZLE,
    FEW_RUNGS,
    MINE,
    PROGRAMS,
    PYTHON,
    SOLVE,
    WAREHOUSE,
    check_script,
    write,
)
from tests.running.careless import ANSWERS, OURS, run_once
from tools.site.pasted import in_this_python

SITUATIONS = {
    "wrong_bingo_double_win_counted.py": "a row and a column at once",
    "wrong_bingo_row_mask_wraps.py": "an unfinished line",
    "wrong_bingo_turn_zero_falsy.py": "reading the input",
    "wrong_warehouse_front_as_span.py": "a hollow cup",
    "wrong_warehouse_shared_box_moves_twice.py": "a diamond",
    "wrong_warehouse_stale_blocked_cache.py": "a blocked push",
    "wrong_warehouse_wall_flag_overwritten.py": "a blocked branch",
}


def record_for(name, parts):
    """With no processes, since hundreds of launches would test nothing more."""
    suite, context = SUITES[name.split("_")[1]], copy_context()
    context.run(RUNNER.set, in_this_python)
    feeds = Pasted(suite, (PROGRAMS / name).read_text()).feeds
    return json.loads(as_json(suite, context.run(judge, suite, feeds, parts)))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in PROGRAMS.glob("right_*.py")))
def test_clears_a_right_program(name):
    assert record_for(name, [1, 2])["report"].startswith("Right: part 1 and part 2 of")


@pytest.mark.slow
@FEW_RUNGS
def test_clears_a_right_program_in_perl(cli):
    if not shutil.which("perl"):
        pytest.skip("perl is not installed")
    shutil.copy(PROGRAMS / "right_bingo_rescan.pl", "day4.pl")
    result = cli("check", "bingo", "--", "perl", "day4.pl", "{}")
    assert result.status == 0 and result.out.startswith("Right: part 1 and part 2 of")


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_runs_a_program_in_node(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PROGRAMS / "right_warehouse_recursive.js", "day15.js")
    with sandbox.Sandbox() as box:
        (feed,) = Program(WAREHOUSE, ["node", "day15.js", "{}"], box).feeds()
        printed = " ".join(feed.run(WAREHOUSE.probe).lines)
    assert all(str(answer) in printed for answer in WAREHOUSE.solve(WAREHOUSE.probe))


@pytest.mark.slow
def test_the_command_saves_the_failing_puzzle_and_keeps_its_verdict_in_a_closed_pipe(tmp_path):
    shutil.copy(PROGRAMS / "wrong_bingo_row_mask_wraps.py", tmp_path / "day4.py")
    options = ["--save", "small.txt", "--json", "--part", "2"]
    command = [*CHECK, "bingo", *options, "--", *PYTHON, "day4.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as checker:
        checker.stdout.close()
    saved = (tmp_path / "small.txt").read_text()
    assert (checker.returncode, saved) == (
        1,
        record_for("wrong_bingo_row_mask_wraps.py", [2])["puzzle"],
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", SITUATIONS)
@EVERY_PUZZLE
def test_places_the_bug_in_a_wrong_program(name):
    record, suite = record_for(name, [2]), SUITES[name.split("_")[1]]
    puzzle = record["puzzle"]
    assert record["verdict"] == "wrong"
    assert record["goes_wrong_at"] == SITUATIONS[name]
    assert record["situations"]["scoring"] == "pass"
    assert ("fail" in record["situations"].values()) == ("stale" not in name)  # Needs a long run.
    assert puzzle in record["report"]
    assert len(puzzle) <= 500 and suite.like_real(puzzle)
    assert f"Right answer: {suite.solve(puzzle)[record['part'] - 1]}." in record["report"]
    # A name for a mistake that gives other numbers would be a false lead.
    assert bool(record["likely_mistakes"]) == ("span" in name)


@pytest.mark.slow
@FEW_RUNGS
def test_the_file_that_it_reads_is_found(cli):
    write({"a_friend.txt": bingo.generate(5), "example.txt": SMALL, "inputs/4.in": MINE})
    code = (
        "import os\n"
        f"assert open('example.txt').read() == {SMALL!r}\n"
        "name = os.path.join(os.path.dirname(__file__), 'inputs', f'{4}.in')\n"
        "print(solve(open(name).read())[0], solve(open(name).read())[1])\n"
        f"assert solve(open(name).read()) == {tuple(bingo.solve(MINE))}"
    )
    result = check_script(cli, code, "--part", 1)
    assert result.status == 0 and f"as {Path('inputs/4.in')}, in a scratch copy" in result.out
    assert "judged on the answers that it printed" in result.out and "AssertionError" in result.out


@pytest.mark.slow
@FEW_RUNGS
def test_a_missing_file_can_be_named(cli):
    code = "print(solve(open('data/day4.txt').read()))"
    result = check_script(cli, code)
    assert result.status == 2 and "FileNotFoundError" in result.out and "--as PATH" in result.out
    assert check_script(cli, code, "--part", 1, "--as", "data/day4.txt").status == 0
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
    output = run_once("2021/day4.ipynb", seconds=60)
    assert output.lines[0] == str(bingo.solve(OURS)[0]) and output.lines[-1] == str(
        bingo.solve(OURS)[1]
    )
    assert "NameError in code cell 5" in output.trouble


@pytest.mark.slow
def test_a_large_folder_is_refused_but_its_tools_do_not_count(cli, monkeypatch):
    monkeypatch.setattr(folder, "MAX_FILES", 10)
    write({f"{name}/{n}": "" for name in (".git", ".venv", "target") for n in range(11)})
    write({"input.txt": MINE})
    code = "print(solve(open('input.txt').read()))"
    write({"day4.py": SOLVE + code})
    assert run_once(*PYTHON, "day4.py").lines == ANSWERS
    write({f"photos/{n}": "" for n in range(11)})
    result = check_script(cli, code)
    assert result.status == 2 and "too large to copy" in " ".join(result.out.split())
    write({"day4.py": SOLVE + "print(solve(open(0).read()))"})
    assert run_once(*PYTHON, "day4.py").lines == ANSWERS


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
    monkeypatch.setattr(sandbox, "MAX_OUTPUT", 1_000_000)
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
    patience, puzzles = run.Patience(10, 90, 10), [SMALL, bingo.generate()]
    assert list(map(patience.seconds_for, puzzles)) == [10, 90]
    assert patience.hang(10).trouble == "was still running after 10 s."
    assert list(map(patience.seconds_for, puzzles)) == [10, 10]


def test_no_shell_and_no_overwriting(cli):
    result = cli("check", "bingo", "--", "echo 1 2 > made")
    assert result.status == 2 and "could not start" in result.out and not Path("made").exists()
    Path("mine").write_text("mine")
    assert "exists already" in cli("check", "bingo", "--save", "mine", "--", "true").err
    assert cli("check", "bingo").status == 2
