"""`check` changes no file of its author's, submits nothing, and leaves nothing behind."""

import json
import os
import signal
import stat
import subprocess
import sys
import time
import venv
from functools import partial
from pathlib import Path

import pytest

from aoc_helpers import bingo
from aoc_helpers.attempt import Ending
from aoc_tutor.running import folder
from aoc_tutor.running.process import Program, short_name
from aoc_tutor.running.scratch import scratch_folder
from tests.checker.helpers import (
    BINGO,
    CHECK,
    MINE,
    POSIX,
    PYTHON,
    SOLVE,
    assert_ended,
    snapshot,
    write,
)

OURS = bingo.generate(1)
ANSWERS = [str(tuple(bingo.solve(OURS)))]
WRITES_BESIDE_ITSELF = f"""#!{sys.executable} -S
import pathlib{SOLVE}
answers = solve(open(0).read())
(pathlib.Path(__file__).parent / "answer.txt").write_text("spoilt")
print(answers)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_once(*command, seconds=None):
    """On our puzzle, by its likeliest feed."""
    with scratch_folder() as scratch:
        feed, *_ = Program(BINGO, list(map(str, command)), scratch, seconds).feeds()
        return feed.run(OURS)


def write_script(name, text):
    write({name: text})
    Path(name).chmod(0o755)


@POSIX
@pytest.mark.parametrize("too_large", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        ["../run.py"],
        ["{top}/run.py"],
        ["../run.sh"],
        ["env", "X=1", "../run.py"],
        ["env", "X=1", "{top}/run.py"],
        ["sh", "-c", "../run.py | cat"],
        ["sh", "-c", "cd '{top}' && {top}/run.py"],
        ["run.py"],
        ["env", "run.py"],
    ],
    ids=" ".join,
)
def test_a_script_runs_from_the_copy_wherever_it_stands(tmp_path, monkeypatch, command, too_large):
    write({"answer.txt": "mine", "day4/notes": "", "day4/more": ""})
    write_script("run.py", WRITES_BESIDE_ITSELF)
    write_script("run.sh", '#!/bin/sh\ncd "$(dirname "$0")" && echo > answer.txt && ./run.py')
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.chdir("day4")
    if too_large:
        monkeypatch.setattr(folder, "MAX_FILES", 1)
    before = snapshot(tmp_path)
    run = run_once(*(word.format(top=tmp_path) for word in command))
    assert snapshot(tmp_path) == before
    assert run.lines == ANSWERS or (too_large and "too large to copy" in run.advice)


@POSIX
def test_an_executable_script_finds_the_input_above_it(monkeypatch):
    write({"input.txt": MINE})
    code = f"#!{sys.executable} -S{SOLVE}print(solve(open('../input.txt').read()))"
    write_script("day4/day4.py", code)
    monkeypatch.chdir("day4")
    assert run_once("./day4.py").lines == ANSWERS


@POSIX
@pytest.mark.parametrize("python", ["{}/env/bin/python", "../env/bin/python"])
def test_an_interpreter_keeps_its_packages_after_a_wrapper(tmp_path, monkeypatch, python):
    venv.create("env", symlinks=True)
    write({next(Path("env").glob("lib/*/site-packages")) / "solver.py": SOLVE})
    write({"day4/p.py": "from solver import solve; print(solve(open(0).read()))"})
    monkeypatch.chdir("day4")
    assert run_once("env", "X=1", python.format(tmp_path), "p.py").lines == ANSWERS


@pytest.fixture
def mock_aocd(tmp_path_factory, monkeypatch):
    """An installed aocd, which leaves a file if it is so much as imported."""
    packages = tmp_path_factory.mktemp("packages")
    write({packages / "aocd/__init__.py": f"open({str(packages / 'used')!r}, 'w')"})
    monkeypatch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)
    yield
    assert not (packages / "used").exists()


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("from aocd import data, submit\nfor x in solve(data): submit(x)", ["Answer"] * 2),
        (
            "import aocd\na, b = solve(aocd.get_data(day=4, year=2021))\n"
            "aocd.submit(a, 'a', 4, 2021); aocd.post.submit(b, part=2, reopen=False)",
            ["Part 1", "Part 2"],
        ),
        (
            "from aocd.models import Puzzle\np = Puzzle(year=2021, day=4)\n"
            "for e in p.examples: assert tuple(map(str, solve(e.input_data))) == e.answers\n"
            "if not p.answered_a: p.answer_a, p.answer_b = solve(p.input_data)\n"
            "assert p.answer_a == str(solve(p.input_data)[0])",
            ["Part 1", "Part 2"],
        ),
        (
            "from aocd import lines, puzzle\npuzzle.answers = solve('\\n'.join(lines))",
            ["Part 1", "Part 2"],
        ),
    ],
)
def test_aocd_serves_our_puzzle_and_prints_what_is_submitted(mock_aocd, code, labels):
    write({"day4.py": SOLVE + code})
    run = run_once(*PYTHON, "day4.py")
    assert run.lines == [f"{a}: {b}" for a, b in zip(labels, bingo.solve(OURS), strict=True)]
    assert "stand-in for aocd" in run.route


@pytest.mark.slow
def test_a_notebook_gets_the_stand_in_too(mock_aocd):
    cells = [{"cell_type": "code", "source": f"{SOLVE}from aocd import data\nsolve(data)"}]
    write({"day4.ipynb": json.dumps({"cells": cells})})
    assert run_once("day4.ipynb", seconds=60).lines == ANSWERS


def test_a_python_that_ignores_the_stand_in_finds_no_session(monkeypatch):
    monkeypatch.setenv("AOC_SESSION", "made-up")
    code = "from os import *; print([getenv('AOC_SESSION', '')], path.exists(getenv('AOCD_DIR')))"
    assert run_once(sys.executable, "-IS", "-c", code).lines == ["[''] False"]


def test_what_the_stand_in_lacks_is_not_held_against_a_program():
    run = run_once(*PYTHON, "-c", "from aocd import data, cookies")
    assert run.ending is Ending.LACKING and "stand-in" in run.advice


@pytest.mark.parametrize("ending", ["", pytest.param("time.sleep(60)", marks=pytest.mark.slow)])
def test_a_child_in_a_group_of_its_own_is_ended(ending):
    code = (
        "import os, subprocess, sys, time\n"
        "sleep = [sys.executable, '-S', '-c', 'import time; time.sleep(60)']\n"
        "child = subprocess.Popen(sleep, start_new_session=True, cwd=os.sep)\n"
        f"print(child.pid, file=open({str(Path('pid').absolute())!r}, 'w'), flush=True)\n"
    )
    write({"day4.py": code + ending})
    run = run_once(*PYTHON, "day4.py", seconds=1.5 if ending else 30)
    assert_ended(int(Path("pid").read_text()))
    assert ("still running after 1.5 s" in run.trouble) == bool(ending)


def test_a_process_that_is_not_the_programs_is_left_alone():
    with scratch_folder() as scratch:
        other = subprocess.Popen([*PYTHON, "-c", "input()"], stdin=subprocess.PIPE)
        Program(BINGO, [*PYTHON, "-c", "pass"], scratch).run([], OURS)
    other.communicate(b"\n")
    assert other.returncode == 0


def test_its_temporary_files_go_with_the_copy():
    """As the profile of a notebook's IPython does, even if the notebook is stopped."""
    (made,) = run_once(*PYTHON, "-c", "import tempfile; print(tempfile.mkdtemp())").lines
    assert not Path(made).exists()


def test_a_read_only_input_is_swapped():
    write({"input.txt": MINE, "day4.py": SOLVE + "print(solve(open('input.txt').read()))"})
    Path("input.txt").chmod(stat.S_IREAD)
    assert run_once(*PYTHON, "day4.py").lines == ANSWERS


def test_a_program_may_be_on_another_drive():
    """Where the repository and the temporary folder are on different ones."""
    script = Path(__file__).parents[1] / "programs" / "right_bingo_turn_table.py"
    assert short_name(script).endswith(script.name)
    with scratch_folder() as scratch:
        copy = folder.Copy(scratch.folder / "copy", [])
        assert copy.as_original(str(copy.of("in"))) == str(Path("in").absolute())
        drives = {copy.of(Path(anchor, "in")) for anchor in (script.anchor, Path.cwd().anchor)}
        assert len(drives) == len({script.anchor, Path.cwd().anchor})


@POSIX
@pytest.mark.parametrize(
    ("ending", "status"),
    [
        pytest.param("pass", 0, marks=pytest.mark.slow),
        pytest.param("crash", 1, marks=pytest.mark.slow),
        ("SIGTERM", 143),
        ("SIGHUP", 129),
        ("SIGQUIT", 131),
        ("SIGINT", 130),
        ("SIGKILL", -9),
    ],
)
def test_the_authors_folder_is_left_as_it_was(tmp_path, monkeypatch, ending, status):
    author, pid_file = tmp_path / "author", tmp_path / "pid"
    last_line = {"pass": "", "crash": "1 / 0"}.get(
        ending,
        "for n in range(300): open(f'junk{n}', 'w')\n"  # So that tidying up takes a moment.
        f"print(os.getpid(), file=open({str(pid_file)!r}, 'w'), flush=True); time.sleep(60)",
    )
    code = (
        "import os, sys, time; from helper import solve\n"
        "text = open('input.txt').read()\n"
        "for name in 'input.txt', 'new', '../shared/new', 'linked/input.txt', *sys.argv:\n"
        "    if not name.endswith('.py'): open(name, 'w').write('spoilt')\n"
        f"{last_line}\nprint(solve(text))"
    )
    day = author / "day4"
    write({author / "shared/input.txt": MINE, day / "helper.py": SOLVE, day / "day4.py": code})
    (day / "input.txt").symlink_to(author / "shared/input.txt")
    (day / "linked").symlink_to(author / "shared")
    (day / "loop").symlink_to(day)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    before = snapshot(author)
    command = [*CHECK, "bingo", "--part", "1", "--", *PYTHON, day / "day4.py", day / "log"]
    number = getattr(signal, ending, signal.SIGHUP)
    undo_nohup = None if ending == "SIGKILL" else partial(signal.signal, number, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=day, stdout=subprocess.DEVNULL, preexec_fn=undo_nohup
    ) as checker:
        while ending.startswith("SIG") and checker.poll() is None:
            if pid_file.exists() and pid_file.read_text():
                checker.send_signal(number)  # Again and again, as when a key is held down.
            time.sleep(0.001)
    assert checker.returncode == status and snapshot(author) == before
    if ending == "SIGKILL":  # Nothing can tidy up after that one.
        os.kill(int(pid_file.read_text()), signal.SIGKILL)
    elif ending.startswith("SIG"):
        assert_ended(int(pid_file.read_text()))
        assert not list(tmp_path.glob("*-check"))
