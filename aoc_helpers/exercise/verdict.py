"""What an exercise says of the reader's function, and how a notebook shows that."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum
from html import escape
from typing import NamedTuple

from aoc_helpers.markup import Markup, Outputs, details, highlight, verbatim
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still


class Status(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    NOT_WRITTEN = "not written"
    COULD_NOT_RUN = "could not run"  # It crashed, or was stopped.


SIGNS = {Status.RIGHT: "✓", Status.WRONG: "✗", Status.NOT_WRITTEN: "○", Status.COULD_NOT_RUN: "⚠"}


class Verdict(NamedTuple):
    name: str  # Of the exercise.
    status: Status
    explanation: str
    hints: Sequence[str]
    solution: Callable[[], str] | None  # Gives its source, if it may be shown.
    still: Still | None = None  # The failing case.
    films: Sequence[Film] = ()  # The reader's function at work.

    @property
    def text(self) -> str:
        return f"{SIGNS[self.status]} {self.explanation}"

    @property
    def reason(self) -> str:
        return self.explanation.partition("\n")[0]

    def help(self) -> Markup:
        """Hints that open one at a time, and the solution after them."""
        html = ""
        if self.solution:
            with suppress(OSError, TypeError):  # A built-in function has no source.
                html = details("Solution", highlight(self.solution()))
        for number, hint in reversed(list(enumerate(self.hints, 1))):
            html = details(f"Hint {number}", f"<p>{escape(hint)}</p>{html}")
        return Markup(html, "<Hints>")

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        from aoc_helpers.player.widget import Player

        stills = [self.still] if self.still else []
        players = [Player(*self.films)] if self.films else []
        text = Markup(verbatim(self.text), self.text)
        Outputs([text, *stills, *players, self.help()])._ipython_display_()
