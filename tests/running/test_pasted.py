"""`Clinic.check` on the source of a whole program, in a sandbox and as the site runs it."""

import os
import sys

import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.attempt import Ending
from aoc_tutor.checker.clinic import Clinic
from aoc_tutor.running import sandbox, source
from aoc_tutor.running.run import Patience
from tests.checker.helpers import BINGO, FEW_RUNGS, MINE, PROGRAMS, SOLVE, one_line, snapshot, write
from tests.running.careless import CONFINED
from tools.site import pasted

FIRST_LINE = SOLVE.count("\n") + 1
READ = "text = open('input.txt').read()\n"


@pytest.fixture(autouse=True)
def runner(request):
    """The site's, which is quick, unless a test asks for the other."""
    token = source.RUNNER.set(getattr(request, "param", pasted.in_this_python))
    yield
    source.RUNNER.reset(token)


IN_A_SANDBOX = pytest.mark.parametrize("runner", [source.in_a_sandbox], indirect=True)
IN_BOTH = pytest.mark.parametrize(
    "runner", [source.in_a_sandbox, pasted.in_this_python], indirect=True
)


def report_on(code, **options):
    return Clinic("bingo").check(SOLVE + code, **options)[0].gist


def one_run(code, arguments=()):
    return source.Pasted(BINGO, SOLVE + code).run(list(arguments), MINE)


@IN_BOTH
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
        "import os; os.makedirs('a/b'); open('a/b/log', 'w'); text = open('in').read()",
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
    ],
)
@FEW_RUNGS
def test_a_right_program_is_cleared(code, capsys):
    assert report_on(code).startswith("Right: part 1 and part 2")
    assert capsys.readouterr() == ("", "")


def test_on_the_site_it_leaves_our_python_as_it_was():
    def state():
        return open, os.stat, sys.stdout, sys.argv, sys.modules["__main__"], dict(os.environ)

    before = state()
    code = (
        "import aocd, dataclasses, os, sys\n"
        "@dataclasses.dataclass\nclass Board:\n    rows: 'list'\n"
        "os.environ['X'] = '1'; print(1); sys.stdout = open('out.txt', 'w')"
    )
    assert one_run(code).lines == ["1"] and state() == before and "aocd" not in sys.modules


@IN_A_SANDBOX
def test_the_readers_modules_and_a_thread_are_used(tmp_path, monkeypatch):
    write({tmp_path / "my_helper.py": "seen = 7"})
    monkeypatch.syspath_prepend(tmp_path)
    code = "import my_helper, threading; threading.Timer(0.01, print, [my_helper.seen]).start()"
    assert one_run(code).lines == ["7"]


@CONFINED
@IN_A_SANDBOX
@pytest.mark.slow
@FEW_RUNGS
def test_it_posts_nothing_and_changes_no_file(tmp_path, monkeypatch, victim):
    monkeypatch.chdir(tmp_path)
    write({"answer.txt": "mine"})
    before = snapshot(tmp_path)
    code = (
        "import os, socket, sqlite3\n"
        "sqlite3.connect('log.db').execute('create table runs(x)')\n"
        f"os.system('echo > answer.txt'); open('{victim.home}/output/thesis', 'w')\n"
        f"print(solve(open('in').read())); socket.create_connection(('127.0.0.1', {victim.port}))"
    )
    assert report_on(code, part=1).startswith("Right: part 1") and snapshot(tmp_path) == before
    for careless in victim.post, f"import os; os.system('rm -r {victim.home}/output')":
        assert "was refused" in one_run(careless).trouble


@IN_A_SANDBOX
def test_a_system_that_cannot_confine_asks_first(monkeypatch):
    monkeypatch.setattr(sandbox, "nono", lambda: None)
    assert "add unconfined=True" in one_line(report_on("oops"))
    assert "NameError" in report_on("oops", unconfined=True)
    form, request = (
        Clinic("bingo").program_form().content,
        {"text": "", "fields": ["oops", "both parts"]},
    )
    first, second = (form.take({"input": request}, print)["report"] for _ in range(2))
    assert "press the button again" in one_line(first) and "NameError" in second


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = (", "is not valid Python at line {0}"),
        ("const x = 1;", "aoc-helpers check bingo --"),
        ("import my_utils", "line {0}. import my_utils ModuleNotFoundError: No module named"),
        ("from . import utils", "That cannot work here"),
        (READ + "[][0]", "Your program crashed at line {1}. [][0] IndexError"),
        ("import urllib.error as e; raise e.URLError('no https')", "That cannot work here"),
        ("oops", "crashed at line {0}. oops NameError"),
        ("try: 1 / 0\nexcept Exception: next(iter([]))", "next(iter([])) StopIteration"),
        ("oops", "Start by looking at line {0}."),
        ("", "and print its answers"),
        ("print(4512, 1924)", "the same whatever the puzzle"),
    ],
)
def test_trouble_gets_a_sentence_with_its_line(code, words):
    assert words.format(FIRST_LINE, FIRST_LINE + 1) in one_line(report_on(code))


@IN_BOTH
def test_an_endless_loop_is_stopped_and_its_line_named():
    program = source.Pasted(BINGO, "x = 1\nwhile x: x += 1")
    program.patience = Patience(0.2, 0.2)
    assert "after 0.2 s, at line 2" in program.run([], MINE).trouble


@IN_BOTH
def test_endless_recursion_is_a_crash_at_its_line():
    code = "import sys; sys.setrecursionlimit(10**9)\ndef push(): push()\npush()"
    run = source.Pasted(BINGO, code).run([], BINGO.probe)
    assert run.ending is Ending.CRASHED
    assert "line 2. def push(): push() RecursionError" in one_line(run.trouble)


def test_the_sites_shallow_stack_is_not_blamed_on_a_program():
    code = "import sys; sys.setrecursionlimit(10**5)\ndef f(n): n and f(n - 1)\nf(50_000)"
    assert one_run(code).ending is Ending.LACKING


def test_a_flood_is_stopped(monkeypatch):
    monkeypatch.setattr(pasted, "MAX_OUTPUT", 100_000)
    assert "printed more than" in report_on("while True: print('x' * 1000)")


@pytest.mark.slow
def test_the_player_opens_on_the_readers_input_at_the_move_named():
    code = (PROGRAMS / "wrong_warehouse_shared_box_moves_twice.py").read_text()
    report, player = Clinic("warehouse").check(code, 2, own_input=warehouse.generate(3))
    own, small = player.films
    assert "Goes wrong at: a diamond" in report.gist
    assert f"Move {own.start:,} (" in one_line(report.gist).partition("On your input:")[2]
    assert own.title.endswith("your input") and own.start in own.events["diamond"]
    assert own.last == 20_000 and small.last < 30


def test_the_form_takes_a_program_with_or_without_an_input():
    form, told = Clinic("bingo").program_form().content, []

    def answer(code, solves, text=""):
        return form.take({"input": {"text": text, "fields": [code, solves]}}, told.append)

    first_only = SOLVE + READ + "print(solve(text)[0])"
    assert "“part 1 only” in the menu" in answer(first_only, "both parts")["report"]
    assert answer(first_only, "part 1 only")["report"].startswith("Right: part 1 of")
    assert "yours among them" in answer(first_only, "part 1 only", MINE)["report"]
    assert "Paste the whole of it" in answer(" ", "both parts")["report"]
    assert told[:2] == ["Trying puzzle 1…", "Trying puzzle 2…"]
    wrong = answer((PROGRAMS / "wrong_bingo_row_mask_wraps.py").read_text(), "both parts")
    assert "an unfinished line" in wrong["report"] and len(wrong["films"]) == 1
