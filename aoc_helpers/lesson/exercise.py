"""Exercises that check the reader's function, and never stop a notebook."""

import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from aoc_helpers.attempt import explain
from aoc_helpers.lesson.source import Markup, Outputs, highlight, source_of, verbatim
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.timeout import run_with_timeout
from aoc_helpers.tracing import Function

SECONDS, SECONDS_TO_SOLVE = 2, 10  # For each case.
ONLY_LOOK = "It must only look, and leave its arguments as they are."


class Case(NamedTuple):
    arguments: dict[str, Any]
    scene: Any  # The puzzle that they come from, for judging and drawing.


def compare(got: object, right: object, scene: object) -> str:
    """What is wrong with a result, if anything."""
    return "" if got == right else f"Expected {right!r}, but got {repr(got)[:200]}."


def outcome(attempt: Function, *arguments: object) -> str:
    """What a reader's function does, to end a sentence with."""
    try:
        with redirect_stdout(io.StringIO()):
            return f"returns {repr(run_with_timeout(SECONDS, lambda: attempt(*arguments)))[:80]}."
    except (Exception, SystemExit) as error:
        return f"fails. {explain(error, attempt)}"


@dataclass(frozen=True)
class Exercise:
    name: str  # Of the function that the reader writes.
    solution: Function
    cases: Callable[[], Iterable[Case]]  # Smallest first.
    hints: Sequence[str]
    draw: Callable[[Any, Any, Any], Still]  # Given the reader's result, ours, and the scene.
    judge: Callable[[Any, Any, Any], str] = compare  # The same.
    watch: Callable[[Function, Any], list[Film]] = lambda attempt, failing_scene: []
    only_looks: bool = False
    whole_solver: bool = False  # Then its last case is a full-size puzzle.

    @property
    def solution_source(self) -> str:
        return source_of(self.solution).replace(self.solution.__name__, self.name, 1)

    def check(self, attempt: Function) -> "Verdict":
        """The verdict on the first case that the attempt gets wrong."""
        seconds = SECONDS_TO_SOLVE if self.whole_solver else SECONDS
        for case in self.cases():
            arguments = list(case.arguments.values())
            right, given, got = self.solution(*deepcopy(arguments)), deepcopy(arguments), None
            try:
                with redirect_stdout(io.StringIO()) as printed:
                    got = run_with_timeout(seconds, lambda: attempt(*given))  # noqa: B023
            except NotImplementedError as error:
                rule = f" {ONLY_LOOK}" if self.only_looks else ""
                return Verdict(self, f"○ {explain(error, attempt)}{rule}")
            except (Exception, SystemExit) as error:
                fault, stopped = explain(error, attempt), isinstance(error, TimeoutError)
            else:
                fault, stopped = self._fault(got, right, given != arguments, case.scene), False
            if fault:
                text = "\n".join([f"✗ {fault}", *_evidence(case, printed.getvalue())])
                films = [] if stopped else self.watch(attempt, case.scene)
                return Verdict(self, text, self.draw(got, right, case.scene), films)
        last = f" The last was a full-size puzzle: {right}." if self.whole_solver else ""
        return Verdict(self, f"✓ Right on every case.{last}", None, self.watch(attempt, None))

    def _fault(self, got: object, right: object, changed: bool, scene: object) -> str:
        if self.only_looks and changed:
            return f"Your function changed what it was given. {ONLY_LOOK}"
        if got is None and right is not None:
            return f"Your function returns nothing (None). Expected {right!r}. Is a return missing?"
        return self.judge(got, right, scene)


def _evidence(case: Case, printed: str) -> Iterable[str]:
    shown = [f"{name} = {value!r}" for name, value in case.arguments.items() if name != "grid"]
    if sum(map(len, shown)) < 400:
        yield f"Smallest failing case: {', '.join(shown)}"
    if printed:
        yield "It printed, last of all:"
        yield from (f"    {line}" for line in printed[-2000:].splitlines()[-12:])


class Verdict(NamedTuple):
    exercise: Exercise
    text: str
    still: Still | None = None  # The failing case.
    films: Sequence[Film] = ()  # The reader's function at work.

    def help(self) -> Markup:
        """Hints that open one at a time, and the solution after them."""
        folded = _fold("Solution", highlight(self.exercise.solution_source))
        for number, hint in reversed(list(enumerate(self.exercise.hints, 1))):
            folded = _fold(f"Hint {number}", f"<p>{escape(hint)}</p>{folded}")
        return Markup(folded, "<Hints>")

    def _ipython_display_(self) -> None:
        from aoc_helpers.player.widget import Player

        stills = [self.still] if self.still else []
        players = [Player(*self.films)] if self.films else []
        text = Markup(verbatim(self.text), self.text)
        Outputs([text, *stills, *players, self.help()])._ipython_display_()


def _fold(summary: str, html: str) -> str:
    return f"<details><summary>{summary}</summary>{html}</details>"
