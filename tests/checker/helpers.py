import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from aoc_helpers import bingo
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.function import function_feed
from aoc_tutor.checker.judgement import judge
from aoc_tutor.running.run import Feed

BINGO, WAREHOUSE = SUITES["bingo"], SUITES["warehouse"]
PROGRAMS = Path(__file__).parents[1] / "programs"
PYTHON = [sys.executable, "-S"]  # Starts in half the time.
CHECK = [sys.executable, "-c", "import sys, aoc_tutor.cli as c; sys.exit(c.main())", "check"]
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs signals, links or #! lines")
FEW_RUNGS = pytest.mark.usefixtures("few_rungs")
EVERY_PUZZLE = pytest.mark.parametrize("few_puzzles", [False], indirect=True, ids=["every puzzle"])
MINE = bingo.generate(77)
SOLVE = """
def solve(text):
    first, *blocks = text.split("\\n\\n")
    draws, results = [int(n) for n in first.split(",")], []
    turn = {n: i for i, n in enumerate(draws)}
    for cells in [[turn[int(n)] for n in block.split()] for block in blocks]:
        won = min(min(max(cells[5 * i : 5 * i + 5]), max(cells[i::5])) for i in range(5))
        results.append((won, draws[won] * sum(draws[t] for t in cells if t > won)))
    return min(results)[1], max(results)[1]
"""


def verdict_on(suite, function, parts=(1, 2), own=None):
    return judge(suite, lambda: [function_feed(function, parts)], parts, own=own)


def verdict_on_runs(run, parts=(1, 2), **feed):
    """For a bingo program, played by a function from a puzzle to a Run."""
    return judge(BINGO, lambda: [Feed(run, **feed)], parts, part_option="--part {}")


def one_line(report):
    return " ".join(report.split())


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def check_script(cli, code, *options, after=()):
    write({"day4.py": SOLVE + code})
    return cli("check", "bingo", *options, "--", *PYTHON, "day4.py", *after)


def snapshot(root):
    paths = [root, *root.rglob("*")]
    return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in paths}


def assert_ended(pid):
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(pid)
        deadline = time.monotonic() + 2  # A kill takes a moment to land.
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)
