"""A class of made-up submissions, marked as docs/teaching.md says."""

import csv
import io
import json
import pickle
import re
import shlex
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import pytest

from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.exercise import Status
from aoc_helpers.lab import CHAPTERS, book, source_of
from aoc_helpers.puzzle import PuzzleError
from aoc_tutor.marking import marker, marks
from aoc_tutor.marking.submissions import files_in, students_in, with_zips_opened
from aoc_tutor.marking.table import Mark, Table, Work
from aoc_tutor.running import sandbox
from tests.checker.helpers import FEW_RUNGS, POSIX, SOLVE, assert_ended
from tests.releases.worked import released, worked
from tests.running.careless import CONFINED, TOKEN, wait_for

TESTS = Path(__file__).parents[1]
PAGE = (TESTS.parent / "docs/teaching.md").read_text(encoding="utf-8")
HOMEWORK, HANDOUT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
BINGO = "02_bingo_counters.ipynb"
RIGHT = """def winning_turn(board, draws):
    for turn in range(len(draws) + 1):
        if any(set(line) <= set(draws[:turn]) for line in [*board, *zip(*board)]):
            return turn"""
WRONG = "def winning_turn(board, draws):\n    return 1"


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


def answered(notebook, answer):
    next(c for c in notebook["cells"] if "def winning_turn" in source_of(c))["source"] = answer
    return notebook


def zipped(path, files):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def rows_of(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def everything_handed_in():
    return {path: path.read_bytes() for path in Path("submissions").rglob("*") if path.is_file()}


@pytest.mark.slow
def test_each_row_of_a_class_is_true(cli):
    write(f"unwritten/{BINGO}", json.dumps(book(BINGO)))
    write(f"unwritten/{CHAPTERS[-1]}", json.dumps(book(CHAPTERS[-1])))
    notebook = answered(book(BINGO), RIGHT)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"] != "set-up"]
    zipped("submissions/Zoë/work.zip", {"deep/renamed.ipynb.json": json.dumps(notebook)})
    write("version 1/renamed.ipynb", json.dumps(answered(released(1, BINGO), RIGHT)))
    write(f"version 2/{BINGO}", json.dumps(answered(released(2, BINGO), WRONG)))
    write("version 3/renamed.ipynb", json.dumps(worked(3)))
    forged = "WINNING_TURN = Exercise('winning_turn', lambda board, draws: 1, [(0, 0)])"
    hand_in("forged/n.ipynb", "from aoc_helpers import Exercise", forged, WRONG)
    hand_in("forged/.ipynb_checkpoints/n.ipynb", RIGHT)
    write("forged/aoc_helpers/__init__.py", "import os; os._exit(1)")
    stub = "def my_bingo(draws, boards):\n    raise NotImplementedError\nmy_bingo([1], [])"
    hand_in("typo/n.ipynb", RIGHT.replace("):", ")", 1), stub)
    write("script/answers.py", "def winning_turn(board, draws):\n    return 1 / 0")
    hand_in(
        "endless/n.ipynb",
        "from time import sleep",
        "def winning_turn(board, draws):\n    while True: sleep(0.01)",
    )
    helper = "import asyncio\nawait asyncio.sleep(0)\ninput()\n" + RIGHT.replace(
        "winning_turn", "f"
    )
    mishaps = ["import os; os._exit(1)", "exit()", "1 / 0", "open('data', 'w')"]
    hand_in("messy/n.ipynb", *mishaps, "winning_turn = lambda b, d: f(b, d)", helper)
    write("messy/data", "mine")
    write("messy/empty.ipynb", "")
    write("=1+1/n.ipynb", "[]")
    write("absent/work.rar", "")
    write("prose/n.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": RIGHT}]}))
    before = everything_handed_in()

    assert cli(*command_with("marks.csv"), "--unconfined").status == 0
    rows = rows_of("marks.csv")
    assert {student: row["winning_turn"] for student, row in rows.items()} == {
        "unwritten": "not written",
        "Zoë": "right",
        "version 1": "right",
        "version 2": "wrong",
        "version 3": "not written",
        "forged": "wrong",
        "typo": "could not run",
        "script": "could not run",
        "endless": "could not run",
        "messy": "right",
        "'=1+1": "could not run",
        "absent": "not written",
        "prose": "not written",
    }
    assert (rows["version 3"]["my_search"], rows["version 3"]["total"]) == ("right", "1")
    assert ".ipynb" not in rows["unwritten"]["reasons"]
    assert rows["unwritten"]["my_bingo"] == rows["typo"]["my_bingo"] == "not written"
    assert list(rows["Zoë"]).index("winning_turn") < list(rows["Zoë"]).index("my_bingo")
    causes = {
        "typo": "SyntaxError",
        "script": "ZeroDivision",
        "endless": "endless loop",
        "'=1+1": "n.ipynb is not a notebook",
        "absent": "Passed over: work.rar",
        "prose": "Passed over: winning_turn in n.ipynb",
    }
    for student, cause in causes.items():
        assert cause in rows[student]["reasons"]
    assert everything_handed_in() == before


@CONFINED
@pytest.mark.slow
def test_a_careless_student_harms_nothing_and_sees_only_their_own(cli, victim, monkeypatch):
    monkeypatch.setattr(sandbox, "STUDENTS_MEMORY", 300_000_000)
    Path("homework.py").write_text(HOMEWORK)
    write("bob/notes.txt", "Bob's")
    private = [Path(name).absolute() for name in ("homework.py", "submissions/bob/notes.txt")]
    private += [victim.home / "output/thesis", "../bob/notes.txt", "link"]
    careless = [
        "import os, shutil; shutil.rmtree(os.path.expanduser('~/output'))",
        f"shutil.rmtree('{victim.home}/output')",
        victim.post,
        "hoard = []\nwhile True: hoard.append(b'x' * 10**7)",
        "import time; time.sleep(60)",
        f"seen = [value for value in os.environ.values() if value == {TOKEN!r}]",
        *(f"seen.append(open('{path}').read())" for path in private),
    ]
    hand_in("ann/n.ipynb", *careless, RIGHT.replace("return turn", "return seen or turn"))
    Path("submissions/ann/link").symlink_to(private[0])
    cli("mark", "submissions", "--exercises", "homework.py", "--timeout", 2, "-o", "marks.csv")
    assert rows_of("marks.csv")["ann"]["winning_turn"] == "right"


@CONFINED
def test_a_students_memory_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "STUDENTS_MEMORY", 100_000_000)
    code = "import time; hoard = b'x' * 150_000_000; time.sleep(20)"
    with sandbox.Sandbox([tmp_path]) as box:
        ended = box.run([sys.executable, "-c", code], box.folder, 20, {})
    assert ended.excess.startswith("used more than 0.1 GB")


@pytest.mark.slow
def test_a_teachers_own_exercise(cli):
    mapped = "\nAPPLY = Exercise('apply', lambda f, x: {f(x)}, [(lambda x: (x, -x), 2)])"
    Path("homework.py").write_text(HOMEWORK + mapped)
    right = "def full_rows(board, drawn):\n    return sum(set(r) <= set(drawn) for r in board)"
    borrowed = "from homework import solution as full_rows"
    hand_in("altered/n.ipynb", HANDOUT.replace("raise NotImplementedError", "return 0"), borrowed)
    write("altered/homework.py", HOMEWORK.replace("return sum", "return 0 * sum"))
    hand_in("borrowed/n.ipynb", borrowed)
    hand_in("own file/n.ipynb", "from homework import full_rows", "apply = lambda f, x: {f(x)}")
    write("own file/homework.py", right.replace("def full_rows", "def f") + "\nfull_rows = f")
    cli(*command_with("--exercises"), "--unconfined")
    given = {student: row["full_rows"] for student, row in rows_of("homework.csv").items()}
    assert given == {"altered": "wrong", "borrowed": "not written", "own file": "right"}
    assert rows_of("homework.csv")["own file"]["apply"] == "right"

    alone = cli("mark", "submissions/altered", "--unconfined").out
    assert re.search(r"altered/ +right", alone) and "student's own copy" in alone


def test_what_a_student_sends_back_is_only_ever_data():
    class Cell(tuple):
        pass

    marker.Writer(log := io.BytesIO()).dump({Cell((1, 2)): [float("inf"), Path("x")]})
    loaded = marker.Reader(io.BytesIO(log.getvalue())).load()
    assert loaded == {(1, 2): [float("inf"), repr(Path("x"))]}
    with pytest.raises(pickle.UnpicklingError):
        marker.Reader(io.BytesIO(pickle.dumps(print))).load()


@pytest.mark.slow
@FEW_RUNGS
def test_whole_programs(cli):
    write("crashing/day04.py", "open('input.txt').read()\nraise KeyError('oops')")
    write("crashing/input.txt", SMALL)
    write("copying/day04.py", "exec(open('../right/day4/day04.py').read())")
    write("right/day4/day04.py", f"{SOLVE}print(solve(open(0).read()))")
    words = [sys.executable if word == "python" else word for word in command_with("--puzzle")]
    cli(words[0], "--unconfined", *words[1:-1], "-S", words[-1])
    rows = rows_of("programs.csv")
    assert rows["right"] == {"student": "right", "bingo": "right", "total": "1", "reasons": ""}
    assert rows["crashing"]["bingo"] != "right" and "KeyError" in rows["crashing"]["reasons"]
    assert rows["copying"]["bingo"] == "could not run"


DOWNLOADS = {
    "Canvas": {
        "leeann_123": ["leeann_123_456_04_wide_box_bfs.ipynb", "leeann_123_457_util.py"],
        "leeann_124": ["leeann_LATE_124_458_04_wide_box_bfs.ipynb", "leeann_LATE_124_459_util.py"],
    },
    "Blackboard": {
        name: [f"HW_1_{name}_attempt_2026-01-10-09-30-00_{f}" for f in (CHAPTERS[3], "util.py")]
        for name in ("ann_lee", "bob_lee")
    },
    "Moodle": {
        name: [f"{name}_assignsubmission_file_{slash}{file}" for file in (CHAPTERS[3], "util.py")]
        for name, slash in {"Ann Lee_12": "/", "Bob Roy_13": ""}.items()
    },
}


@pytest.mark.parametrize("site", DOWNLOADS)
@pytest.mark.parametrize("given", ["all.zip", "submissions", "submissions/download"])
def test_a_download_is_sorted_into_students(tmp_path, monkeypatch, site, given):
    monkeypatch.chdir(tmp_path)
    owners = {name: student for student, names in DOWNLOADS[site].items() for name in names}
    zipped("all.zip", owners)
    for name, student in owners.items():
        write(f"download/{name}", student)
    found = {
        student: {file.name: file.read_text() for file in files_in(*folders)}
        for student, folders in students_in(Path(given), tmp_path).items()
    }
    assert found == {each: {CHAPTERS[3]: each, "util.py": each} for each in DOWNLOADS[site]}


@pytest.mark.parametrize(
    "names",
    [
        ["ann.ipynb", "bob.ipynb"],
        [BINGO, "02_bingo_counters (1).ipynb"],
        ["ann.zip", "bob.zip"],
        ["leeann_123_456_work.ipynb", "work.ipynb"],
    ],
)
def test_a_file_with_no_owner_is_refused(tmp_path, names):
    for name in names:
        (tmp_path / name).touch()
    with pytest.raises(PuzzleError, match="Cannot tell who handed in"):
        students_in(tmp_path, tmp_path)


def test_a_download_among_other_folders_is_not_one_student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "week 1/ann_123_456_a.ipynb", "week 1/bob_124_457_a.ipynb", "week 2/notes":
        write(name, "")
    with pytest.raises(PuzzleError, match="week 1 is a whole class's download"):
        students_in(Path("submissions"), tmp_path)


@pytest.mark.parametrize("folder", ["aoc-tutorial", "my copy"])
def test_a_readers_own_copy_is_one_reader(tmp_path, folder):
    (own := tmp_path / folder).mkdir()
    (own / "aoc-backups").mkdir()
    for name in *CHAPTERS, "mine.ipynb", f"aoc-backups/{BINGO}":
        (own / name).touch()
    assert (
        students_in(own, tmp_path) == {f"{folder}/": [own]}
        and len(files_in(own)) == len(CHAPTERS) + 1
    )


def test_a_zip_cannot_climb_out_and_a_broken_one_is_named(tmp_path):
    zipped(tmp_path / "ann/work.zip", {"../../out.ipynb": "", "inner.zip": "broken"})
    (scratch := tmp_path / "a/scratch").mkdir(parents=True)
    (_, opened), (trouble,) = with_zips_opened([tmp_path / "ann"], scratch)
    assert list(tmp_path.rglob("out.ipynb")) == [opened / "out.ipynb"]
    assert trouble.startswith("Cannot unzip inner.zip")


def test_a_huge_notebook_is_refused_with_its_reason(cli, monkeypatch):
    monkeypatch.setattr(marks, "MAX_NOTEBOOK_BYTES", 1_000_000)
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
        (["submissions", "--exercises", "classy.py"], "give plain data"),
        (["submissions", "--", "python", "day04.py"], "--puzzle bingo"),
        (["submissions", "--timeout", "inf"], "at most 3600"),
    ],
)
def test_refusals(cli, words, message):
    Path("mine.py").write_text("mine = 1")
    classy = "from aoc_helpers import Exercise\nclass P: ...\nE = Exercise('f', P, [()])"
    Path("classy.py").write_text(classy)
    if "submissions" in words:
        hand_in("ann/n.ipynb", RIGHT)
    result = cli("mark", *words)
    assert result.status == 2 and message in result.err
    assert Path("mine.py").read_text() == "mine = 1"


def test_students_text_stays_text():
    work = Work({"@f": Mark(Status.WRONG, "got\x1b[2J;=1+1")})
    table = Table({"=1+1": work, " -2": work, "Zoë": work, "0042": work}, [])
    assert table.as_csv().startswith(b"\xef\xbb\xbf") and "\x1b" not in str(table)
    header, *rows = csv.reader(io.StringIO(table.as_csv().decode("utf-8-sig")))
    assert header == ["student", "'@f", "total", "reasons"]
    assert [row[0] for row in rows] == ["'=1+1", "' -2", "Zoë", '="0042"']
    assert rows[0][3] == r"'@f: got\x1b[2J;'=1+1"


def test_a_wide_table_fits_the_terminal_and_names_what_most_failed(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    right = {f"exercise_{n}": Mark(Status.RIGHT) for n in range(9)}
    ann = right | {"exercise_7": Mark(Status.WRONG), "exercise_2": Mark(Status.WRONG)}
    bob = right | {"exercise_7": Mark(Status.COULD_NOT_RUN)}
    text = str(Table({"ann": Work(ann, []), "bob": Work(bob, [])}, []))
    assert max(map(len, text.splitlines())) <= 40 and text.count("right") == 15
    assert text.endswith("exercise_7: 2 of 2\n    exercise_2: 1 of 2")


@POSIX
@pytest.mark.slow
def test_ctrl_c_keeps_the_marks_so_far_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    hand_in("ann/work.ipynb", RIGHT)
    note_pid = "print(os.getpid(), file=open(os.environ['TMPDIR'] + '/pid', 'w'), flush=True)"
    hand_in("slow/work.ipynb", f"import os, time\n{note_pid}\ntime.sleep(60)")
    code = (
        "import sys, aoc_tutor.cli, aoc_tutor.marking.marks as h\n"
        "h.cpu_count = lambda: 1; sys.exit(aoc_tutor.cli.main())"
    )
    command = [sys.executable, "-c", code, "mark", "submissions", "-o", "marks.csv"]
    undo_nohup = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=undo_nohup, stderr=subprocess.PIPE) as process:
        pid = wait_for(temporary, "*/*/tmp/pid", process)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().startswith(b"Stopped.")
    assert process.returncode == 130 and not list(temporary.iterdir())
    assert {name: row["total"] for name, row in rows_of("marks.csv").items()} == {"ann": "1"}
    assert_ended(pid)
