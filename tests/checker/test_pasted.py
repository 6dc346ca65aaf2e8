"""`Clinic.check` on the source of a whole program."""

import os
import sys
import threading
from pathlib import Path

import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.attempt import Ending
from aoc_tutor.checker.clinic import Clinic
from aoc_tutor.running import pasted, surroundings
from aoc_tutor.running.patience import TimeLimits
from tests.checker.helpers import BINGO, MINE, PROGRAMS, SOLVE, one_line, snapshot, write

FIRST_LINE = SOLVE.count("\n") + 1
READ = "text = open('input.txt').read()\n"


def report_on(code, **options):
    return Clinic("bingo").check(SOLVE + code, **options)[0].gist


def one_run(code, arguments=()):
    return pasted.Pasted(BINGO, SOLVE + code).run(list(arguments), MINE)


@pytest.mark.parametrize(
    "reading",
    [
        "text = open('/home/me/aoc/04.txt').read()",
        "text = open('in', 'rb').read().decode()",
        "text = open(0).read()",
        "import sys; text = sys.stdin.read()",
        "import sys; text = sys.stdin.buffer.read().decode()",
        "import sys; text = open(sys.argv[1]).read()",
        "import sys; text = input() + '\\n' + sys.stdin.read()",
        "import fileinput; text = ''.join(fileinput.input())",
        "import codecs; text = codecs.open('in', encoding='utf-8').read()",
        "import pathlib; text = (pathlib.Path(__file__).parents[1] / 'in').read_text()",
        "import pathlib; p = pathlib.Path('in'); text = p.is_file() and p.read_text()",
        "import os; text = os.path.exists('in') and open('in').read()",
        "from aocd import data as text",
        "from aocd.models import Puzzle; text = Puzzle(2021, 4).input_data",
        "open('copy', 'w').write(open('in').read()); text = open('copy').read()",
    ],
)
def test_however_it_reads_it_gets_the_puzzle(reading):
    run = one_run(f"{reading}\nif __name__ == '__main__': print(*solve(text))", ["input.txt"])
    assert (run.lines, run.took_puzzle) == (["{} {}".format(*bingo.solve(MINE))], True)


@pytest.mark.parametrize(
    "code",
    [
        "import sys; print(solve(open(sys.argv[1]).read())); exit()",
        "import sys; assert len(sys.argv) == 1; print(solve(open('in').read()), file=sys.stderr)",
        "assert solve(open('example').read())[0] == 4512; print(solve(open('in').read()))",
        "import aocd; a, b = solve(aocd.data); aocd.submit(a, part='a'); aocd.puzzle.answer_b = b",
        "import fileinput; next(fileinput.input()); print(solve(open('in').read()))",
        "import logging as l; l.basicConfig(level=0); l.info(solve(open('in').read()))",
        "import threading as t; t.Timer(0.001, lambda: print(solve(open('in').read()))).start()",
    ],
)
def test_a_right_program_is_cleared(code, capsys):
    assert report_on(code).startswith("Right: part 1 and part 2")
    assert capsys.readouterr() == ("", "")


def test_it_starts_afresh_and_leaves_our_python_as_it_was(tmp_path, monkeypatch):
    write({tmp_path / "my_helper.py": "seen = []"})
    monkeypatch.syspath_prepend(tmp_path)

    def state():
        main, limit = sys.modules["__main__"], sys.getrecursionlimit()
        return open, os.remove, sys.stdout, sys.stdin, sys.argv, main, limit, dict(os.environ)

    before = state()
    code = (
        "import dataclasses, my_helper, os, sys\n"
        "@dataclasses.dataclass\nclass Board:\n    rows: 'list'\n"
        "my_helper.seen.append(1); print(my_helper.seen); os.environ['X'] = '1'\n"
        "sys.setrecursionlimit(5555); sys.stdout = open('out.txt', 'w')"
    )
    assert [one_run(code).lines for _ in range(2)] == [["[1]"], ["[1]"]]
    assert state() == before and "aocd" not in sys.modules


def test_it_changes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"answer.txt": "mine", "data/input.txt": "mine"})
    before = snapshot(tmp_path)
    code = (
        "import os, pathlib, shutil, subprocess\n"
        "for mode in 'w', 'a', 'r+', 'wb': open('answer.txt', mode).truncate(0)\n"
        "pathlib.Path('answer.txt').write_text('spoilt'); pathlib.Path('new').touch()\n"
        "shutil.copy('answer.txt', 'copy'); os.rename('answer.txt', 'b'); os.remove('answer.txt')\n"
        "os.makedirs('a/b'); shutil.rmtree('data'); os.system('echo > made'); print('done')\n"
        "subprocess.check_output(['rm', 'answer.txt'])"
    )
    run = one_run(code)
    assert (run.lines, run.finish) == (["done"], Ending.LACKING) and snapshot(tmp_path) == before


def test_the_notebooks_own_threads_still_see_real_files(tmp_path, monkeypatch):
    (tmp_path / "real").write_text("real")
    asked, seen = threading.Event(), []
    other = threading.Thread(
        target=lambda: asked.wait(5) and seen.append(Path(tmp_path, "real").read_text())
    )
    other.start()
    monkeypatch.setattr(sys, "meet", lambda: (asked.set(), other.join()), raising=False)
    one_run("import sys; sys.meet()")
    assert seen == ["real"]


def test_a_cell_that_starts_meanwhile_does_not_take_over_its_input(monkeypatch):
    def start_a_cell():
        monkeypatch.setattr("builtins.input", lambda: "typed in the notebook")

    monkeypatch.setattr(sys, "meet", start_a_cell, raising=False)
    run = one_run("import sys; sys.meet(); print(input())")
    assert run.lines == MINE.splitlines()[:1]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = (", "is not valid Python at line {0}"),
        ("const x = 1;", "aoc-helpers check bingo --"),
        ("import my_utils", "needs my_utils at line {0}, which is missing here."),
        ("from . import utils", "That cannot work here"),
        (READ + "[][0]", "Your program crashed at line {1}, with IndexError"),
        ("oops", "crashed at line {0}, with NameError"),
        ("oops", "Start by looking at line {0}."),
        ("", "and print its answers"),
        ("print(4512, 1924)", "the same whatever the puzzle"),
    ],
)
def test_trouble_gets_a_sentence_with_its_line(code, words):
    assert words.format(FIRST_LINE, FIRST_LINE + 1) in one_line(report_on(code))


@pytest.mark.parametrize(
    "body",
    [
        "for cell in range(9): pass",
        "try: \n         for cell in range(9): pass\n        except: pass",
    ],
)
def test_the_endless_loop_is_named_and_not_one_inside_or_outside_it(monkeypatch, body):
    monkeypatch.setattr(pasted, "NOTEBOOK_LIMITS", TimeLimits(0.05, 0.05, 0.01))
    code = f"for move in 'ab':\n    while True:\n        {body}"
    assert f"after 0.05 s, in the loop at line {FIRST_LINE + 1}" in report_on(code)


def test_deep_recursion_is_wrong_only_on_a_small_puzzle():
    source = "import sys; sys.setrecursionlimit(10**9)\ndef push(): push()\npush()"
    program = pasted.Pasted(BINGO, source)
    large, small = (program.run([], text) for text in (MINE, BINGO.ladder[0].puzzle))
    assert "line 2, with RecursionError" in small.trouble
    assert (small.ending, large.finish) == (Ending.CRASHED, Ending.LACKING)
    assert program.run([], MINE).ending is Ending.CRASHED


def test_a_flood_is_stopped(monkeypatch):
    monkeypatch.setattr(surroundings, "MAX_OUTPUT", 100_000)
    assert "printed more than" in report_on("while True: print('x' * 1000)")


@pytest.mark.slow
def test_the_player_opens_on_the_readers_input_at_the_move_named():
    source = (PROGRAMS / "wrong_warehouse_shared_box_moves_twice.py").read_text()
    report, player = Clinic("warehouse").check(source, own_input=warehouse.generate(3))
    own, small = player.films
    assert "Goes wrong at: a diamond" in report.gist
    assert f"On your input: move {own.start:,} (" in report.gist
    assert own.title.endswith("your input") and own.start in own.events["diamond"]
    assert own.last == 20_000 and small.last < 30


def test_the_form_takes_a_program_with_or_without_an_input():
    form, told = Clinic("bingo").program_form().content, []

    def answer(source, solves, text=""):
        return form.take({"input": {"text": text, "fields": [source, solves]}}, told.append)

    first_only = SOLVE + READ + "print(solve(text)[0])"
    assert "“part 1 only” in the menu" in answer(first_only, "both parts")["report"]
    assert answer(first_only, "part 1 only")["report"].startswith("Right: part 1 of")
    assert "yours among them" in answer(first_only, "part 1 only", MINE)["report"]
    assert "Paste the whole of it" in answer(" ", "both parts")["report"]
    assert told[:2] == ["Trying puzzle 1…", "Trying puzzle 2…"]
    wrong = answer((PROGRAMS / "wrong_bingo_row_mask_wraps.py").read_text(), "both parts")
    assert "an unfinished line" in wrong["report"] and len(wrong["films"]) == 1
