"""The IPython extension that each kernel of `lab` loads."""

import json
import os
from pathlib import Path
from typing import Any

from IPython.display import display

from aoc_helpers.exercise import Names, Verdict, exercises_in, new_answer
from aoc_helpers.lab.copies import BOOK, EDITIONS, is_older, older_notice


def load_ipython_extension(shell: Any) -> None:
    show_missing_verdicts(shell)
    prepare(shell, Path(os.environ.get("JPY_SESSION_NAME", "")))


def prepare(shell: Any, copy: Path) -> None:
    """Run the chapter's set-up cell, so that a reader who comes back can run an exercise at once.

    It comes from the book: opening a file never runs its code.
    """
    if copy.name not in EDITIONS:
        return

    def tell(_: object) -> None:
        shell.events.unregister("pre_run_cell", tell)
        print(older_notice(copy))

    if is_older(copy):
        shell.events.register("pre_run_cell", tell)
    elif not is_older(BOOK / copy.name):
        cells = json.loads((BOOK / copy.name).read_bytes())["cells"]
        shell.ex("".join(next(cell["source"] for cell in cells if cell["id"] == "set-up")))


def show_missing_verdicts(shell: Any) -> None:
    """Pasting a solution over a whole cell removes its `.check` line. Check it all the same."""
    before: Names = {}
    shown: set[str] = set()

    def start_cell(_: object) -> None:
        nonlocal before
        before = dict(shell.user_ns)
        shown.clear()

    def show(verdict: Verdict) -> None:
        shown.add(verdict.name)
        verdict._ipython_display_()

    def end_cell(result: Any) -> None:
        if result is None or not result.success or shown:
            return
        answered = [
            (exercise, function)
            for exercise in exercises_in(shell.user_ns).values()
            if (function := new_answer(exercise, before, shell.user_ns))
        ]
        if answered:  # Any before the last are its helpers, and their verdicts would confuse.
            source = result.info.raw_cell
            exercise, function = max(answered, key=lambda a: source.rfind(f"def {a[0].name}"))
            display(exercise.check(function))  # type: ignore[no-untyped-call]

    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", end_cell)
    shell.display_formatter.ipython_display_formatter.for_type(Verdict, show)
