"""The IPython extension that each kernel of `lab` loads."""

import json
import os
from pathlib import Path
from typing import Any

from IPython.display import display

from aoc_helpers.exercise import Names, Verdict, exercises_in, new_answer
from aoc_helpers.lab.copies import set_up_of
from aoc_helpers.lab.update import chapter_of, updated
from aoc_helpers.player.saves import name_at_start


def load_ipython_extension(shell: Any) -> None:
    """Also runs the chapter's set-up, so that a reader who comes back can run an exercise at once.

    That comes from the book: opening a file never runs its code.
    """
    show_missing_verdicts(shell)
    try:
        notebook = json.loads((path := Path(os.environ["JPY_SESSION_NAME"])).read_bytes())
    except (KeyError, OSError, ValueError):
        return  # A console.
    name_at_start(path)  # Now, since it may be renamed before its first widget.

    def tell(_: object) -> None:
        shell.events.unregister("pre_run_cell", tell)
        print(
            "This copy is older than the book. To update it, run `aoc-helpers lab` on its folder."
        )

    if updated(notebook) is not notebook:
        shell.events.register("pre_run_cell", tell)
    elif name := chapter_of(notebook):
        shell.ex(set_up_of(name))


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
        chapter = getattr(shell.user_ns.get("chapter"), "__dict__", {})
        answered = [
            (exercise, function)
            for exercise in (exercises_in(dict(chapter)) | exercises_in(shell.user_ns)).values()
            if (function := new_answer(exercise, before, shell.user_ns))
        ]
        if answered:  # Any before the last are its helpers, and their verdicts would confuse.
            source = result.info.raw_cell
            exercise, function = max(answered, key=lambda a: source.rfind(f"def {a[0].name}"))
            display(exercise.check(function))  # type: ignore[no-untyped-call]

    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", end_cell)
    shell.display_formatter.ipython_display_formatter.for_type(Verdict, show)
