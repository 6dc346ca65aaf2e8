"""Exercises that check the reader's function, and never stop a notebook."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any, NamedTuple

from aoc_helpers.lesson.source import Markup, highlight, source_of, verbatim
from aoc_helpers.player.still import Picture
from aoc_helpers.tracing import within

SECONDS = 2


class Case(NamedTuple):
    arguments: dict[str, Any]
    draw: Callable[[], Picture]


@dataclass(frozen=True)
class Exercise:
    solution: Callable[..., Any]
    cases: Callable[[], Iterable[Case]]  # Smallest first.
    hints: Sequence[str]
    # Given a result and its arguments, what must match. By default, the result itself.
    essence: Callable[..., object] = lambda result, *arguments: result

    def failure(self, attempt: Callable[..., Any]) -> tuple[Case, str] | None:
        """The first case that the attempt gets wrong, and how."""
        for case in self.cases():
            arguments = list(case.arguments.values())
            right = self.solution(*deepcopy(arguments))
            try:
                given = deepcopy(arguments)
                got = within(SECONDS, partial(attempt, *given))
                if given != arguments:
                    return case, "Your function changed its arguments. It should only look at them."
                yours, ours = (self.essence(r, *deepcopy(arguments)) for r in (got, right))
                if yours != ours:
                    return case, f"Expected {right!r}, but got {repr(got)[:200]}."
            except NotImplementedError:
                raise
            except (Exception, SystemExit) as error:
                return case, f"Expected {right!r}, but got {type(error).__name__}: {error}"
        return None

    def check(self, attempt: Callable[..., Any]) -> Markup:
        """A verdict, with hints that open one at a time and the solution folded away."""
        verdict, evidence = "✓ Right on every case.", ""
        try:
            if failure := self.failure(attempt):
                case, verdict = failure[0], f"✗ {failure[1]}"
                shown = [f"{k} = {v!r}" for k, v in case.arguments.items() if k != "grid"]
                evidence = verbatim(f"Smallest failing case: {', '.join(shown)}")
                evidence += case.draw().html()
        except NotImplementedError:
            verdict = "○ Not written yet. In a running notebook, fill it in and run the cell."
        folded = _fold("Solution", highlight(source_of(self.solution)))
        for number, hint in reversed(list(enumerate(self.hints, 1))):
            folded = _fold(f"Hint {number}", f"<p>{escape(hint)}</p>{folded}")
        return Markup(verbatim(verdict) + evidence + folded, verdict)


def _fold(summary: str, html: str) -> str:
    return f"<details><summary>{summary}</summary>{html}</details>"
