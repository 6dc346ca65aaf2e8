"""Marking a notebook, beside its Run All. Both include starting a kernel."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from aoc_helpers.lab import BOOK, CHAPTERS
from aoc_tutor.marking.homework import mark_notebooks
from aoc_tutor.marking.marker import BOOKS_EXERCISES
from tools.refresh import execute

REPEATS, STUDENTS = 3, 30
HOMEWORK = ("02", "03", "04")


def filled_in(name: str) -> nbformat.NotebookNode:
    """A chapter with each shown solution pasted over its exercise."""
    notebook = nbformat.read(BOOK / name, as_version=4)
    for cell in notebook.cells:
        for function, exercise in BOOKS_EXERCISES.items():
            if cell.cell_type == "code" and f".check({function})" in cell.source:
                check = cell.source.splitlines()[-1]
                cell.source = f"{exercise.solution_source}\n{check}"
    return notebook


def hand_in(name: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(json.dumps(filled_in(name)))


def mark(folder: Path) -> None:
    table = mark_notebooks(folder, exercises=None, seconds=10)
    assert all(set(row[1:]) <= {"right"} for row in table.rows()[1:]), table


def seconds(call: Callable[[], None]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main() -> None:
    print("| Notebook | Run All | Marking | Share |\n|---|---|---|---|")
    for name in CHAPTERS:
        with TemporaryDirectory() as folder:
            hand_in(name, Path(folder))
            run_all = min(seconds(partial(execute, filled_in(name))) for _ in range(REPEATS))
            marking = min(seconds(partial(mark, Path(folder))) for _ in range(REPEATS))
        print(f"| {name} | {run_all:.1f} s | {marking:.1f} s | {marking / run_all:.0%} |")
    with TemporaryDirectory() as folder:
        for name in CHAPTERS:
            if name.startswith(HOMEWORK):
                for student in range(STUDENTS):
                    hand_in(name, Path(folder, str(student)))
        taken = seconds(partial(mark, Path(folder)))
    print(f"\n{STUDENTS} students, with notebooks 2 to 4 each: {taken:.0f} s")


if __name__ == "__main__":
    main()
