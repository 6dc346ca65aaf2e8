"""Time `check` beside the runs of the program that it checks, and the notebook's checker alone."""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aoc_tutor.checker import SUITES
from aoc_tutor.checker.clinic import Clinic
from aoc_tutor.checker.judgement import judge
from aoc_tutor.running.run import Feed, Run
from benchmarks.solving import milliseconds

PROGRAMS = Path(__file__).parents[1] / "tests" / "programs"
NAMES = [
    "right_bingo_turn_table.py",
    "wrong_bingo_row_mask_wraps.py",
    "right_warehouse_square_sets.py",
    "wrong_warehouse_front_as_span.py",
]
CHECK = [sys.executable, "-c", "import aoc_tutor.cli as cli; cli.main()", "check"]


def printed(command: list[str], text: str = "", folder: str | None = None) -> str:
    return subprocess.run(command, input=text, cwd=folder, capture_output=True, text=True).stdout


def program_times(name: str, folder: str) -> None:
    puzzle, texts = name.split("_")[1], []
    command = [sys.executable, str(shutil.copy(PROGRAMS / name, folder))]

    def record(text: str) -> Run:
        texts.append(text)
        return Run(printed(command, text).splitlines())

    judge(SUITES[puzzle], lambda: [Feed(record)], [1, 2])
    pairs = [
        (
            milliseconds(printed, [*CHECK, puzzle, "--", *command], "", folder),
            sum(milliseconds(printed, command, text) for text in texts),
        )
        for _ in range(3)
    ]
    whole, own = (median(times) / 1000 for times in zip(*pairs, strict=True))
    print(f"{name}: {whole:.1f} s, its {len(texts)} runs {own:.1f} s, ratio {whole / own:.2f}")
    source = (PROGRAMS / name).read_text("utf-8")
    pasted = median(milliseconds(Clinic(puzzle).check, source) for _ in range(3)) / 1000
    print(f"    as source, in Clinic.check: {pasted:.1f} s")


def clinic_times(puzzle: str) -> None:
    clinic = Clinic(puzzle)
    solve, text = clinic.suite.solve, clinic.suite.full_size(3)
    check = median(milliseconds(clinic.check, solve) for _ in range(3))
    diagnose = median(milliseconds(clinic.diagnose, text, 2, 1) for _ in range(3))
    print(f"{puzzle}: Clinic.check of our solver {check:.0f} ms, diagnose {diagnose:.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for program in NAMES:
            program_times(program, scratch)
    for name in SUITES:
        clinic_times(name)
