"""The part of marking that happens in the sandbox: run each statement, and check what it defines.

It logs each step before it takes it. If one overruns or kills Python, the next start skips it.
"""

import ast
import faulthandler
import os
import pickle
import re
import sys
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import IO, Any, NamedTuple

from aoc_helpers.exercise import Exercise, Status, exercises_in, new_answer
from aoc_helpers.exercise.values import Foreign
from aoc_helpers.tracing import Function
from aoc_tutor.chapters import exercises_by_chapter
from aoc_tutor.running.cells import error_in, new_shell

SECONDS_TO_CHECK = 60  # Checks time themselves. This is for one that hangs even so.
OWN_COPY = "Marked by the student's own copy of the exercise."
BOOKS_EXERCISES = {
    name: each for found in exercises_by_chapter().values() for name, each in found.items()
}
PLAIN: dict[type, type] = {tuple: tuple, Integral: int, float: float, str: str}
HARMLESS = [Foreign, Fraction, Decimal, complex, range, date, datetime, timedelta]


class Job(NamedTuple):
    cells: list[str]
    asked: list[str]  # The book's exercises, by name.
    questions: dict[str, dict[str, Any]]  # The teacher's: an Exercise's fields, but no solution.
    seconds: float
    skipped: dict[str, str]  # Why, for each step that ended an earlier start.


class Entry(NamedTuple):
    """In the log: a step that is about to be taken, or else a mark."""

    name: str
    status: str = ""
    reason: str = ""
    results: Any = None  # What the function gave for each case of a teacher's exercise.


class Writer(pickle.Pickler):
    """Turns a student's own types into Python's, which are all that a Reader takes."""

    def reducer_override(self, value: Any) -> Any:
        if value is Foreign or type(value) in (type, *HARMLESS):
            return NotImplemented
        kind = next((PLAIN[kind] for kind in PLAIN if isinstance(value, kind)), None)
        return (kind, (kind(value),)) if kind else (str, (repr(value),))


class Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        for kind in *PLAIN.values(), *HARMLESS:
            if (kind.__module__, kind.__name__) == (module, name):
                return kind
        raise pickle.UnpicklingError(f"{name} is not plain data")


class Marker:
    def __init__(self, job: Job, log: IO[bytes]) -> None:
        self.job, self.log, self.shell = job, log, new_shell()
        self.results: list[object] = []
        self.unsettled: dict[str, Function] = {}
        self.asked = {name: BOOKS_EXERCISES[name] for name in job.asked}
        for name, fields in job.questions.items():
            self.asked[name] = Exercise(name, lambda *_: None, **fields, judge=self.note)
        self.shell.display_formatter.format = lambda *_, **__: ({}, {})
        self.shell.system = lambda command: None  # As in `!pip install`.

    def note(self, result: object, *_: object) -> str:
        self.results.append(result)
        return ""

    def run(self) -> None:
        for number, cell in enumerate(self.job.cells):
            try:
                statements = ast.parse(self.shell.transform_cell(cell), "its cell").body
            except (SyntaxError, ValueError, RecursionError) as error:
                self.fail(cell, f"failed. {type(error).__name__}: {error}")
                continue
            for statement in statements:
                if not only_shows(statement, self.shell.user_ns):
                    self.execute(f"{number}:{statement.lineno}", ast.unparse(statement))
        for name, function in list(self.unsettled.items()):  # Its helper may be further down.
            self.check("end", name, function)

    def execute(self, step: str, source: str) -> None:
        names, before = self.shell.user_ns, dict(self.shell.user_ns)
        if why := self.begin(step, self.job.seconds):
            self.fail(source, why)
        elif error := error_in(self.shell, source):
            self.fail(source, f"failed. {type(error).__name__}: {error}")
        for name, exercise in exercises_in(names).items():
            self.asked.setdefault(name, BOOKS_EXERCISES.get(name, exercise))
            if exercise not in exercises_in(before).values():
                self.write(Entry(name, Status.NOT_WRITTEN))
        for name, exercise in self.asked.items():
            if function := new_answer(exercise, before, names):
                handed_out = exercises_in(getattr(function, "__globals__", {})).values()
                if all(each.solution is not function for each in handed_out):
                    self.check(step, name, function)

    def check(self, step: str, name: str, function: Function) -> None:
        if why := self.begin(f"{step}:{name}", SECONDS_TO_CHECK):
            return self.write(Entry(name, Status.COULD_NOT_RUN, f"It {why}"))
        self.results = []
        verdict = self.asked[name].check(function, quick=True)
        is_teachers, reason = name in self.job.questions, verdict.reason
        if verdict.status in (Status.RIGHT, Status.NOT_WRITTEN):
            reason = ""
        if not (is_teachers or name in BOOKS_EXERCISES or verdict.status is Status.NOT_WRITTEN):
            reason = f"{reason} {OWN_COPY}".strip()
        self.write(Entry(name, verdict.status, reason, self.results if is_teachers else None))
        if is_teachers or verdict.status is not Status.RIGHT:
            self.unsettled[name] = function

    def begin(self, step: str, seconds: float) -> str:
        """Why not to take that step, if there is a reason."""
        self.write(Entry(step))
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)  # It needs no GIL.
        return self.job.skipped.get(step, "")

    def fail(self, source: str, why: str) -> None:
        for name in self.asked:
            if defines(source, name):
                self.write(Entry(name, Status.COULD_NOT_RUN, f"Its cell {why}"))

    def write(self, entry: Entry) -> None:
        Writer(self.log).dump(entry)
        self.log.flush()


def defines(source: str, name: str) -> bool:
    """By its text, since it may not even be valid Python."""
    return bool(re.search(rf"(?m)^\s*def {re.escape(name)}\b", source))


def only_shows(statement: ast.stmt, names: dict[str, Any]) -> bool:
    """Is it a bare call into our packages, such as `draw.maps(…)` or `SEARCH.check(…)`?"""
    call = isinstance(statement, ast.Expr) and re.match(r"(\w+)[\w.]*\(", ast.unparse(statement))
    owner = names.get(call[1]) if call else None
    module = owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", "")
    return str(module).startswith(("aoc_helpers", "aoc_tutor"))


def main(job: str, log: str) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Nobody will look.
    with open(log, "wb") as file:
        marker = Marker(pickle.loads(Path(job).read_bytes()), file)
        marker.run()
        marker.write(Entry(""))  # The end.
    os._exit(0)  # Without waiting for a student's threads.


if __name__ == "__main__":
    main(*sys.argv[1:])
