"""The part of marking that happens in the kernel: run each cell, and check what it defines."""

import ast
import json
import re
import runpy
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from aoc_helpers.attempt import Ending, try_out
from aoc_helpers.exercise import Exercise, Status, exercises_in, new_answer
from aoc_helpers.tracing import Function
from aoc_tutor.chapters import exercises_by_chapter
from aoc_tutor.marking.marks import Mark, Marks, keep_best
from aoc_tutor.running.magics import skip_slow_magics

BOOKS_EXERCISES = {
    name: each for found in exercises_by_chapter().values() for name, each in found.items()
}
OWN_COPY = "Marked by the student's own copy of the exercise."


def teachers_exercises(file: str | None) -> dict[str, Exercise]:
    return exercises_in(runpy.run_path(file)) if file else {}


class Marker:
    """Keeps the marks in a file, so that they outlive a kernel that dies."""

    def __init__(self, shell: Any, record: str, seconds: float, exercises: str | None) -> None:
        self.shell, self.record, self.seconds = shell, Path(record), seconds
        self.teachers = teachers_exercises(exercises)
        self.trusted = BOOKS_EXERCISES | self.teachers
        self.asked = dict(self.trusted)  # Until a set-up cell says which chapter this is.
        self.answers: dict[str, Function] = {}
        self.marks: Marks = {}
        shell.display_formatter.format = lambda *_, **__: ({}, {})
        shell.system = lambda command: None  # As in `!pip install`.
        shell.ask_exit = sys.exit  # So `exit()` ends its own cell, and not the kernel.
        skip_slow_magics(shell)

    def run(self, number: int, source: str, is_set_up: bool) -> None:
        names = self.shell.user_ns
        before = dict(names)
        attempt = try_out(self.execute, lambda: self.execute(source), self.seconds)
        if is_set_up and attempt.ending is Ending.FINISHED:
            self.asked = dict(self.teachers)
        for name, exercise in exercises_in(names).items():
            self.asked.setdefault(name, self.trusted.get(name, exercise))
            self.give(name, Mark(Status.NOT_WRITTEN))
        for name, exercise in self.asked.items():
            if function := new_answer(exercise, before, names):
                self.answers[name] = function
                self.check(name)
            elif attempt.error and defines(source, name):
                why = f"Code cell {number} failed. {cause(attempt.error)}"
                self.give(name, Mark(Status.COULD_NOT_RUN, why))

    def execute(self, source: str) -> None:
        code = self.shell.transform_cell(source)
        file = self.shell.compile.cache(code)
        for statement in ast.parse(code, "the cell").body:
            if not only_shows(statement, self.shell.user_ns):
                exec(compile(ast.Module([statement], []), file, "exec"), self.shell.user_ns)

    def lose(self, number: int, source: str, why: str) -> None:
        """In place of a cell that took the last kernel with it."""
        for name in self.asked:
            if defines(source, name):
                self.give(name, Mark(Status.COULD_NOT_RUN, f"Code cell {number} {why}"))

    def finish(self) -> None:
        """A function may need a helper that is defined further down."""
        for name in self.answers:
            if self.marks[name].status is not Status.RIGHT:
                self.check(name)

    def check(self, name: str) -> None:
        verdict = self.asked[name].check(self.answers[name], quick=True)
        reason = verdict.reason
        if verdict.status in (Status.RIGHT, Status.NOT_WRITTEN):
            reason = ""
        if name not in self.trusted and verdict.status is not Status.NOT_WRITTEN:
            reason = f"{reason} {OWN_COPY}".strip()
        self.give(name, Mark(verdict.status, reason))

    def give(self, name: str, mark: Mark) -> None:
        keep_best(self.marks, name, mark)
        in_order = dict.fromkeys([*self.answers, *self.marks])  # As the notebook has them.
        rows = [[name, *self.marks[name]] for name in in_order]
        self.record.write_text(json.dumps(rows))


def defines(source: str, name: str) -> bool:
    """By its text, since the cell may not even be valid Python."""
    return bool(re.search(rf"^\s*def {re.escape(name)}\b", source, re.MULTILINE))


def cause(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return f"It was {error}"
    return f"{type(error).__name__}: {error}"


def only_shows(statement: ast.stmt, names: dict[str, Any]) -> bool:
    """Is it a bare call into this package, such as `draw.maps(…)` or `SEARCH.check(…)`?"""
    if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)):
        return False
    called = statement.value.func
    while isinstance(called, ast.Attribute):
        called = called.value
    if not isinstance(called, ast.Name):
        return False
    owner = names.get(called.id)
    module = owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", "")
    return str(module).startswith(("aoc_helpers", "aoc_tutor"))
