"""A class of made-up submissions, marked as docs/teaching.md says."""

import csv
import io
import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.exercise import Status, exercises_in
from aoc_helpers.lab.copies import BOOK, EDITIONS
from aoc_tutor.marking import notebook
from aoc_tutor.marking.marker import BOOKS_EXERCISES
from aoc_tutor.marking.marks import Mark, Work
from aoc_tutor.marking.table import Table
from tests.checker.helpers import assert_ended

TESTS = Path(__file__).parents[1]
PAGE = (TESTS.parent / "docs/teaching.md").read_text(encoding="utf-8")
HOMEWORK, HANDOUT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
BINGO = "02_bingo_counters.ipynb"
RIGHT = """def winning_turn(board, draws):
    for turn in range(len(draws) + 1):
        if any(set(line) <= set(draws[:turn]) for line in [*board, *zip(*board)]):
            return turn"""
WRONG = "def winning_turn(board, draws):\n    return 1"
ASKS = "from aoc_tutor.chapters.counters import WINNING_TURN"


def command_with(word):
    """The page's own command line."""
    return shlex.split(re.search(rf"^aoc-helpers (mark .*{word}.*)", PAGE, re.MULTILINE)[1])


def hand_in(path, *sources):
    tick = {"output_type": "stream", "name": "stdout", "text": "✓ Right on every case."}
    cells = [{"cell_type": "code", "source": source, "outputs": [tick]} for source in sources]
    write(path, json.dumps({"cells": cells}))


def write(path, text):
    file = Path("submissions", path)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def released(version, answer):
    cells = json.loads((TESTS / f"releases/version_{version}.json").read_bytes())[BINGO]
    return [answer if "def winning_turn" in c["source"] else c["source"] for c in cells]


def rows_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def everything_handed_in():
    return {path: path.read_bytes() for path in Path("submissions").rglob("*") if path.is_file()}


@pytest.mark.slow
def test_each_row_of_a_class_is_true(cli, tmp_path):
    book = json.loads((BOOK / BINGO).read_bytes())
    write(f"unwritten/{BINGO}", json.dumps(book))
    next(c for c in book["cells"] if "def winning_turn" in "".join(c["source"]))["source"] = RIGHT
    write("Zoë/deep/renamed.ipynb", json.dumps(book))
    hand_in(f"version 1/{BINGO}", *released(1, RIGHT))
    hand_in(f"version 2/{BINGO}", *released(2, WRONG))
    forged = "WINNING_TURN = Exercise('winning_turn', lambda board, draws: 1, [(0, 0)])"
    hand_in("forged/n.ipynb", "from aoc_helpers import Exercise", forged, WRONG)
    hand_in("forged/.ipynb_checkpoints/n.ipynb", ASKS, RIGHT)
    hand_in("typo/n.ipynb", ASKS, RIGHT.replace("):", ")", 1))
    stub = "def winning_turn(board, draws):\n    raise NotImplementedError"
    hand_in("tried the stub/n.ipynb", ASKS, f"{stub}\nwinning_turn([[1]], [1])")
    hand_in("crashing/n.ipynb", ASKS, "def winning_turn(board, draws):\n    return 1 / 0")
    hand_in("endless/n.ipynb", ASKS, "def winning_turn(board, draws):\n    while True: pass")
    helper = RIGHT.replace("winning_turn", "helper")
    hand_in("out of order/n.ipynb", ASKS, "winning_turn = lambda b, d: helper(b, d)", helper)
    child = f"""import subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"], start_new_session=1)
open({str(tmp_path / "child")!r}, "w").write(str(child.pid))"""
    mishaps = ["import os; os._exit(1)", "while True: print(1)", "input()", "exit()", "1 / 0"]
    hand_in("messy/n.ipynb", ASKS, *mishaps, child, "open('data', 'w')", RIGHT, WRONG)
    write("messy/data", "mine")
    write("messy/empty.ipynb", "")
    write("=1+1/n.ipynb", "[]")
    write("absent/notes.txt", "")
    before = everything_handed_in()

    assert cli(*command_with("marks.csv"), "--timeout", 5).status == 0
    rows = rows_of("marks.csv")
    assert {student: row["winning_turn"] for student, row in rows.items()} == {
        "unwritten": "not written",
        "Zoë": "right",
        "version 1": "right",
        "version 2": "wrong",
        "forged": "wrong",
        "typo": "could not run",
        "tried the stub": "not written",
        "crashing": "could not run",
        "endless": "could not run",
        "out of order": "right",
        "messy": "right",
        "'=1+1": "could not run",
        "absent": "not written",
    }
    assert set(rows["unwritten"].values()) == {"unwritten", "not written", ""}
    assert list(rows["Zoë"]).index("winning_turn") < list(rows["Zoë"]).index("my_bingo")
    causes = {"typo": "SyntaxError", "crashing": "ZeroDivision", "endless": "endless loop"}
    for student, cause in (causes | {"'=1+1": "n.ipynb is not a notebook"}).items():
        assert cause in rows[student]["reasons"]
    assert everything_handed_in() == before
    pid = int(Path("child").read_text())
    assert_ended(pid)


@pytest.mark.slow
def test_a_teachers_own_exercise(cli):
    Path("homework.py").write_text(HOMEWORK)
    right = "return sum(set(row) <= set(drawn) for row in board)"
    hand_in("altered/n.ipynb", HANDOUT.replace("raise NotImplementedError", "return 0"))
    write("altered/homework.py", HOMEWORK.replace("return sum", "return 0 * sum"))
    hand_in("tested/n.ipynb", f"def full_rows(board, drawn):\n    {right}")
    cli(*command_with("--exercises"))
    rows = rows_of("homework.csv")
    assert (rows["altered"]["full_rows"], rows["tested"]["full_rows"]) == ("wrong", "right")

    alone = cli("mark", "submissions/altered").out
    assert re.search(r"altered/ +right", alone) and "student's own copy" in alone


@pytest.mark.slow
def test_whole_programs(cli):
    write("crashing/day04.py", "open('input.txt').read()\nraise KeyError('oops')")
    write("crashing/input.txt", SMALL)
    write("right/input.txt", SMALL)
    shutil.copy(TESTS / "programs/right_bingo_turn_table.py", "submissions/right/day04.py")
    cli(*[sys.executable if word == "python" else word for word in command_with("--puzzle")])
    rows = rows_of("programs.csv")
    assert rows["right"] == {"student": "right", "bingo": "right", "reasons": ""}
    assert rows["crashing"]["bingo"] != "right" and "KeyError" in rows["crashing"]["reasons"]


def test_every_exercise_of_the_book_is_taken_from_the_package():
    for name in EDITIONS:
        (set_up,) = [cell for cell in notebook.code_cells(BOOK / name) if cell.is_set_up]
        exec(set_up.source, names := {})
        assert exercises_in(names).items() <= BOOKS_EXERCISES.items()


def test_a_huge_notebook_is_refused_with_its_reason(cli, monkeypatch):
    monkeypatch.setattr(notebook, "MAX_NOTEBOOK_BYTES", 1_000_000)
    hand_in("ann/huge.ipynb", "#" * 1_000_000)
    assert "huge.ipynb is over 1 MB" in cli("mark", "submissions").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere"], "no folder nowhere"),
        (["."], "no notebooks"),
        (["submissions", "-o", "mine.py"], "exists already"),
        (["submissions", "--exercises", "mine.py"], "gives no name to an Exercise"),
        (["submissions", "--exercises", "absent.py"], "Cannot run absent.py"),
        (["submissions", "--", "python", "day04.py"], "--puzzle bingo"),
        (["submissions", "--timeout", "inf"], "at most 3600"),
    ],
)
def test_refusals(cli, words, message):
    Path("mine.py").write_text("mine = 1")
    if "submissions" in words:
        hand_in("ann/n.ipynb", RIGHT)
    result = cli("mark", *words)
    assert result.status == 2 and message in result.err
    assert Path("mine.py").read_text() == "mine = 1"


def test_students_text_stays_text():
    work = Work({"@f": Mark(Status.WRONG, "got\x1b[2J;=1+1")}, [])
    table = Table({"=1+1": work, " -2": work, "Zoë": work}, [])
    assert table.as_csv().startswith(b"\xef\xbb\xbf") and "\x1b" not in str(table)
    header, *rows = csv.reader(io.StringIO(table.as_csv().decode("utf-8-sig")))
    assert header == ["student", "'@f", "reasons"]
    assert [row[0] for row in rows] == ["'=1+1", "' -2", "Zoë"]
    assert rows[0][2] == r"'@f: got\x1b[2J;'=1+1"


def test_a_wide_table_fits_the_terminal_and_names_what_most_failed(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    right = {f"exercise_{n}": Mark(Status.RIGHT) for n in range(9)}
    ann = right | {"exercise_7": Mark(Status.WRONG), "exercise_2": Mark(Status.WRONG)}
    bob = right | {"exercise_7": Mark(Status.COULD_NOT_RUN)}
    text = str(Table({"ann": Work(ann, []), "bob": Work(bob, [])}, []))
    assert max(map(len, text.splitlines())) <= 40 and text.count("right") == 15
    assert text.endswith("exercise_7: 2 of 2\n    exercise_2: 1 of 2")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP"])
def test_marking_that_is_cut_short_leaves_no_kernel_and_no_folder(tmp_path, monkeypatch, ending):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pid_file, number = tmp_path / "pid", getattr(signal, ending)
    note_pid = f"print(os.getpid(), file=open({str(pid_file)!r}, 'w'), flush=True)"
    hand_in("slow/work.ipynb", f"import os, time\n{note_pid}\ntime.sleep(60)")
    command = [sys.executable, "-m", "aoc_tutor.cli", "mark", "submissions"]
    undo_nohup = partial(signal.signal, number, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=undo_nohup) as marking:
        while marking.poll() is None and not (pid_file.exists() and pid_file.read_text()):
            time.sleep(0.01)
        marking.send_signal(number)
    assert marking.returncode == 128 + number and not list(tmp_path.glob("aoc-marking-*"))
    assert_ended(int(pid_file.read_text()))
