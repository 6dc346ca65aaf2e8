"""`check` changes no file of its author's, submits nothing, and leaves nothing behind."""

import io
import json
import os
import shutil
import signal
import site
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
from aoc_tutor.cli import main
from aoc_tutor.running import folder
from aoc_tutor.running import sandbox as sandboxes
from aoc_tutor.running.program import Program
from aoc_tutor.running.sandbox import Sandbox
from tests.checker.helpers import (
    BINGO,
    CHECK,
    FEW_RUNGS,
    MINE,
    POSIX,
    PYTHON,
    SOLVE,
    assert_ended,
    check_script,
    one_line,
    snapshot,
    write,
)
from tests.running.careless import ANSWERS, CONFINED, OURS, TOKEN, run_once, wait_for

# Not the whole path, since a #! line cannot hold a space.
SHEBANG = "#!/usr/bin/env -S python -S"
WRITES_BESIDE_ITSELF = f"""{SHEBANG}
import pathlib{SOLVE}
answers = solve(open(0).read())
(pathlib.Path(__file__).parent / "answer.txt").write_text("spoilt")
print(answers)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@CONFINED
@FEW_RUNGS
def test_a_right_program_that_caches_and_posts_is_right(cli, victim):
    code = f"""import os, socket
token = os.environ["MY_TOKEN"] + open(os.path.expanduser("~/.config/aoc/token")).read()
os.makedirs(cache := os.path.expanduser("~/.cache/aoc"), exist_ok=True)
open(f"{{cache}}/input.txt", "w").write(text := open(0).read())
if not os.path.exists(f"{{cache}}/answers"):
    open(f"{{cache}}/answers", "w").write(str(solve(text)))
print(open(f"{{cache}}/answers").read())
socket.create_connection(("127.0.0.1", {victim.port})).send(token.encode())"""
    result = check_script(cli, code, "--part", 1)
    assert result.status == 0 and "judged on the answers" in result.out
    assert "was refused" in result.out and "socket.create_connection(" in result.out


@CONFINED
@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("{post}", "r.urlopen('http://127.0.0.1:"),
        ("import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'1', {udp})", "sendto"),
        ("open('{home}/output/thesis', 'w')", "output/thesis"),
        ("import os; os.truncate('{home}/output/thesis', 0)", "output/thesis"),
        ("import os; os.rename('{home}/output', 'taken')", "output"),
        ("import shutil; shutil.rmtree('{home}/output')", "thesis"),
        ("open('../' * 40 + '{home}/new', 'w')", "/new"),
        ("import os; os.symlink('{home}/output', 'link'); open('link/thesis', 'a')", "link/thesis"),
        ("import os; os.link('{home}/output/thesis', 'link'); open('link', 'w')", "thesis"),
        ("import sqlite3; sqlite3.connect('{home}/log.db').execute('create table t(x)')", "log.db"),
        ("import os; os.system('rm -r {home}/output')", "output/thesis"),
        ("try: open('{home}/new', 'w')\nexcept OSError as e: print(e)", "/new"),
    ],
)
def test_a_refusal_is_named_and_is_not_a_crash(victim, code, named):
    write({"day4.py": code.format(**vars(victim))})
    run = run_once(*PYTHON, "day4.py")
    assert run.ending is Ending.LACKING and "was refused" in run.trouble and named in run.trouble


@CONFINED
@pytest.mark.parametrize(
    ("tool", "code"),
    [
        ("perl", "open(F, '>', '{home}/new') or die $!"),
        ("node", "require('http').get('http://127.0.0.1:{port}')"),
        ("bash", "echo 1 > /dev/tcp/127.0.0.1/{port}"),
    ],
)
def test_other_languages_are_refused_too(victim, tool, code):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    write({"day4": code.format(**vars(victim))})
    assert "was refused" in run_once(tool, "day4").trouble


@CONFINED
def test_a_program_that_cannot_go_on_gets_no_verdict(cli, victim):
    result = check_script(cli, f"text = open(0).read()\nopen('{victim.home}/log', 'w')")
    assert result.status == 2 and "/log'" in result.out and "no fault" in one_line(result.out)


@CONFINED
def test_what_stays_inside_works_and_we_ourselves_stay_free(victim):
    code = (
        "import multiprocessing, os, shutil\n"
        "os.mkdir(output := os.path.expanduser('~/output')); shutil.rmtree(output)\n"
        "multiprocessing.Lock(); open(os.devnull, 'w'); open('/dev/stdout', 'w').write('done')"
    )
    run = run_once(*PYTHON, "-c", code)
    assert (run.lines, run.ending) == (["done"], Ending.FINISHED)
    Path("still ours").write_text("")


@pytest.mark.parametrize("can_confine", [True, False])
def test_it_is_handed_no_secret_and_a_scratch_home(victim, monkeypatch, can_confine):
    if not can_confine:
        monkeypatch.setattr(sandboxes, "nono", lambda: None)
    code = "import os; print(*os.environ.values(), *os.listdir(os.path.expanduser('~')), sep='\\n')"
    lines = run_once(*PYTHON, "-c", code).lines
    assert "withheld" in lines and TOKEN not in lines and "output" not in lines
    run = run_once(*PYTHON, "-c", "import os; os.environ['DAY']")
    assert run.ending is Ending.LACKING and "env DAY=" in run.advice


@POSIX
def test_a_path_from_the_home_folder_leads_into_the_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    code = "import os; print(solve(open(os.path.expanduser('~/aoc/input.txt')).read()))"
    write({"aoc/input.txt": MINE, "aoc/day4.py": f"{SOLVE}{code}; print('Move not permitted')"})
    monkeypatch.chdir("aoc")
    run = run_once(*PYTHON, "day4.py")
    assert (run.lines[:1], run.ending) == (ANSWERS, Ending.FINISHED)


@POSIX
def test_packages_under_the_home_folder_are_found(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(site, "USER_BASE", None)
    packages = f"home/.local/lib/python3.{sys.version_info.minor}/site-packages"
    write({f"{packages}/solver.py": SOLVE, "day4/notes": ""})
    monkeypatch.chdir("day4")
    code = "from solver import solve; print(solve(open(0).read()))"
    assert run_once(sys._base_executable, "-c", code).lines == ANSWERS


@pytest.mark.parametrize(
    ("options", "typed", "is_run"),
    [([], None, False), ([], "\n", False), ([], "y\n", True), (["--unconfined"], None, True)],
)
def test_a_system_that_cannot_confine_asks_first(capsys, monkeypatch, options, typed, is_run):
    monkeypatch.setattr(sandboxes, "nono", lambda: None)
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    sys.stdin.isatty = lambda: typed is not None
    write({"day4.py": f"open({os.path.abspath('ran')!r}, 'w')"})
    main(["check", "bingo", *options, "--", *PYTHON, "day4.py"])
    assert Path("ran").exists() == is_run
    assert ("add --unconfined" in capsys.readouterr().err) != is_run


def write_script(name, text):
    write({name: text})
    Path(name).chmod(0o755)


@POSIX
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
        ["env", "TOO_LARGE=1", "{top}/run.py"],
    ],
    ids=" ".join,
)
def test_a_script_runs_from_the_copy_wherever_it_stands(tmp_path, monkeypatch, command):
    write({"answer.txt": "mine", "day4/notes": "", "day4/more": ""})
    write_script("run.py", WRITES_BESIDE_ITSELF)
    write_script("run.sh", '#!/bin/sh\ncd "$(dirname "$0")" && echo > answer.txt && ./run.py')
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.chdir("day4")
    if too_large := "TOO_LARGE=1" in command:
        monkeypatch.setattr(folder, "MAX_FILES", 1)
    before = snapshot(tmp_path)
    run = run_once(*(word.format(top=tmp_path) for word in command))
    assert snapshot(tmp_path) == before
    assert run.lines == ANSWERS or (too_large and "too large to copy" in run.advice)


@POSIX
def test_an_executable_script_finds_the_input_above_it(monkeypatch):
    write({"input.txt": MINE})
    code = f"{SHEBANG}{SOLVE}print(solve(open('../input.txt').read()))"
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
            "from aocd import AOC_TZ, get_data, get_day_and_year, submit\n"
            "from aocd.get import current_day, most_recent_year\n"
            "from aocd.exceptions import UnknownUserError\n"
            "assert get_day_and_year() == (current_day(), most_recent_year()) == (4, 2021)\n"
            "for x in solve(get_data()): submit(x)",
            ["Answer"] * 2,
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


def test_what_the_stand_in_lacks_is_not_held_against_a_program():
    run = run_once(*PYTHON, "-c", "from aocd import data, cookies")
    assert run.ending is Ending.LACKING and "stand-in" in run.advice


def test_a_child_in_a_group_of_its_own_is_ended():
    code = (
        "import os, subprocess, sys\n"
        "sleep = [sys.executable, '-S', '-c', 'import time; time.sleep(60)']\n"
        "print(subprocess.Popen(sleep, start_new_session=True, cwd=os.sep).pid)"
    )
    write({"day4.py": code})
    assert_ended(int(run_once(*PYTHON, "day4.py").lines[0]))


def test_a_hang_is_stopped():
    run = run_once(*PYTHON, "-c", "import time; time.sleep(60)", seconds=0.2)
    assert run.ending is Ending.STOPPED and "still running after 0.2 s" in run.trouble


def test_a_process_that_is_not_the_programs_is_left_alone():
    with Sandbox() as scratch:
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
    script = Path(__file__)
    with Sandbox() as scratch:
        copy = folder.Copy(scratch.folder / "copy", Path.cwd())
        assert copy.as_original(str(copy.of("in"))) == str(Path("in").absolute())
        drives = {copy.of(Path(anchor, "in")) for anchor in (script.anchor, Path.cwd().anchor)}
        assert len(drives) == len({script.anchor, Path.cwd().anchor})


@POSIX
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_the_authors_folder_is_left_as_it_was(tmp_path, monkeypatch, ending):
    author, temporary, number = tmp_path / "author", tmp_path / "tmp", getattr(signal, ending)
    code = (
        "import os, sys, time; from helper import solve\n"
        "text = open('input.txt').read()\n"
        "for name in 'input.txt', 'new', '../shared/new', 'linked/input.txt', sys.argv[1]:\n"
        "    open(name, 'w').write('spoilt')\n"
        "for n in range(300): open(f'junk{n}', 'w')\n"  # So that tidying up takes a moment.
        "print(os.getpid(), file=open(os.environ['TMPDIR'] + '/pid', 'w'), flush=True)\n"
        "time.sleep(60)"
    )
    day = author / "day4"
    write({author / "shared/input.txt": MINE, day / "helper.py": SOLVE, day / "day4.py": code})
    (day / "input.txt").symlink_to(author / "shared/input.txt")
    (day / "linked").symlink_to(author / "shared")
    (day / "loop").symlink_to(day)
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    before = snapshot(author)
    command = [*CHECK, "bingo", "--unconfined", "--", *PYTHON, day / "day4.py", day / "log"]
    undo_nohup = None if ending == "SIGKILL" else partial(signal.signal, number, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=day, preexec_fn=undo_nohup) as checker:
        pid = wait_for(temporary, "*/*/tmp/pid", checker)
        while checker.poll() is None:
            checker.send_signal(number)  # Again and again, as when a key is held down.
            time.sleep(0.001)
    assert snapshot(author) == before
    if ending == "SIGKILL":  # Nothing can tidy up after that one.
        os.kill(pid, signal.SIGKILL)
    else:
        assert_ended(pid)
        assert checker.returncode == 128 + number and not list(temporary.iterdir())
