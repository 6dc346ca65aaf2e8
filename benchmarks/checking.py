"""Time `check` beside the runs of the program that it checks, and the notebook's checker alone.

Name another checkout, with its own .venv, to time its `check` too. The two take turns.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aoc_tutor import Clinic
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.judgement import judge
from aoc_tutor.running.run import Feed, Run

PROGRAMS = Path(__file__).parents[1] / "tests" / "programs"
NAMES = [
    "right_bingo_turn_table.py",
    "wrong_bingo_row_mask_wraps.py",
    "right_warehouse_square_sets.py",
    "wrong_warehouse_front_as_span.py",
]
COMMANDS = {"here": Path(sys.executable).with_name("aoc-helpers")} | {
    checkout: Path(checkout, ".venv/bin/aoc-helpers").absolute() for checkout in sys.argv[1:]
}


def printed(command: list[str | Path], text: str = "", folder: str | None = None) -> str:
    return subprocess.run(command, input=text, cwd=folder, capture_output=True, text=True).stdout


def cpu_seconds(call: Callable[[], object]) -> float:
    """Children's included. Unlike the clock, it does not count a busy machine's other work."""
    before = sum(os.times()[:4])
    call()
    return sum(os.times()[:4]) - before


def in_turns(calls: dict[str, Callable[[], object]]) -> str:
    turns = [list(map(cpu_seconds, calls.values())) for _ in range(5)]
    times = map(median, zip(*turns, strict=True))
    return ", ".join(f"{name} {taken:.2f} s" for name, taken in zip(calls, times, strict=True))


def program_times(name: str, folder: str) -> None:
    puzzle, texts = name.split("_")[1], []
    program = [sys.executable, shutil.copy(PROGRAMS / name, folder)]

    def record(text: str) -> Run:
        texts.append(text)
        return Run(printed(program, text).splitlines())

    judge(SUITES[puzzle], lambda: [Feed(record)], [1, 2])
    calls = {
        f"check {where}": partial(printed, [command, "check", puzzle, "--", *program], "", folder)
        for where, command in COMMANDS.items()
    }
    calls[f"its {len(texts)} runs"] = lambda: [printed(program, text) for text in texts]
    calls["pasted"] = partial(Clinic(puzzle).check, (PROGRAMS / name).read_text("utf-8"))
    print(f"{name}: {in_turns(calls)}", flush=True)


def clinic_times(puzzle: str) -> None:
    clinic, suite = Clinic(puzzle), SUITES[puzzle]
    calls = {
        "Clinic.check of our solver": partial(clinic.check, suite.solve),
        "diagnose": partial(clinic.diagnose, suite.generate(3), 2, 1),
    }
    print(f"{puzzle}: {in_turns(calls)}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for program in NAMES:
            program_times(program, scratch)
    for name in SUITES:
        clinic_times(name)
