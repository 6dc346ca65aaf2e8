"""The checker, in a notebook."""

import math
from collections.abc import Callable, Iterator
from html import escape
from typing import TYPE_CHECKING

from aoc_helpers.attempt import Ending, try_out
from aoc_helpers.checker.diagnose import diagnose
from aoc_helpers.checker.mistake import Mistake
from aoc_helpers.checker.reading import Output, quote
from aoc_helpers.checker.registry import SUITES
from aoc_helpers.checker.shrink import shrink
from aoc_helpers.checker.solution import CouldNotRun
from aoc_helpers.checker.verdict import WRONG, Wording, judge
from aoc_helpers.lesson.forms import Field, InputForm, Result
from aoc_helpers.lesson.source import Markup, Outputs, source_of, verbatim
from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import PuzzleError, spell
from aoc_helpers.text import whole_number

if TYPE_CHECKING:
    from aoc_helpers.player.widget import Player, Widget

SECONDS = 20
WORDING = Wording("part={}", "It should work on the text that it is given, and return its answers.")


class Clinic:
    """Everything for finding a bug in one puzzle."""

    def __init__(self, puzzle: str) -> None:
        if puzzle not in SUITES:
            raise PuzzleError(f"There is no puzzle {puzzle!r}: choose {' or '.join(SUITES)}.")
        self.puzzle, self.suite = puzzle, SUITES[puzzle]
        self.mistakes = {mistake.name: mistake for mistake in self.suite.mistakes}

    def film(self, mistake: Mistake, puzzle: str = "") -> Film:
        """Right beside wrong on a small puzzle, opened where they first differ."""
        case = puzzle or mistake.puzzle, mistake.part, mistake
        film = self.suite.side_by_side(*case)
        film.start = self.suite.first_difference(*case)[0]
        film.events = {"first difference": [film.start]}
        film.code = source_of(mistake.wrong).splitlines()
        film.notes = [f"Why: {mistake.reason}", f"Cure: {mistake.cure}"]
        return film

    def gallery(self) -> "Player":
        return player(*map(self.film, self.suite.mistakes))

    def probe_table(self) -> Markup:
        """The probe, and what each mistake makes of it."""
        probe = self.suite.probe
        rows = [("(no mistake)", self.suite.solve(probe), "")]
        rows += [(m.name, m.solve(probe), m.cure) for m in self.suite.mistakes]
        cells = [["Part 1", "Part 2", "Mistake", "Cure"]]
        cells += [[*map(spell, answers), name, cure] for name, answers, cure in rows]
        table = "".join(
            "<tr>"
            + "".join(f'<{tag} style="text-align: left">{escape(cell)}</{tag}>' for cell in row)
            + "</tr>"
            for row, tag in zip(cells, ["th"] + ["td"] * len(rows), strict=True)
        )
        html = f'{verbatim(probe)}<table style="table-layout: auto">{table}</table>'
        return Markup(html, "\n".join([probe, *("  ".join(row[:3]) for row in cells)]))

    def shrink(self, text: str, part: int, fails: Callable[[str], bool]) -> str:
        """With no time limit, so that every machine gets the same puzzle."""
        return shrink(self.suite, text, part, fails, seconds=math.inf)

    def diagnose(self, text: str, part: int, got: int) -> str:
        return diagnose(self.suite, text, part, got, "clinic.check")[0]

    def form(self) -> "Widget":
        """Takes a rejected answer and its input."""
        fields = [Field("Part", options=["2", "1"]), Field("Your answer", "the rejected number")]

        def respond(text: str, part: str, got: str) -> Iterator[Result]:
            report, found = diagnose(self.suite, text, int(part), whole_number(got), "clinic.check")
            yield report
            yield from map(self.film, found)

        prompt = f"Type your rejected answer, and paste your {self.puzzle} input here."
        command = f"aoc-helpers diagnose {self.puzzle} FILE --part 2 --got NUMBER"
        return InputForm(prompt, respond, fields=fields, instead=command)

    def check(self, solution: Callable[[str], object], part: int | None = None) -> Outputs:
        """Check a function from a puzzle's text to its two answers, or to one part's."""
        if part not in (None, 1, 2):
            raise PuzzleError(f"There is no part {part!r}: choose 1 or 2.")
        feeds = {"": lambda text: call(solution, text)}
        verdict = judge(self.suite, feeds, [part] if part else [1, 2], WORDING)
        report = Markup(verbatim(verdict.report), verdict.report)
        if verdict.status != WRONG or verdict.part is None:
            return Outputs([report])
        film = self.suite.replay(verdict.puzzle, verdict.part)
        film.title = f"What should happen in part {verdict.part}"
        film.start = film.still_at = verdict.frame
        return Outputs([report, player(film)])


def call(solution: Callable[[str], object], text: str) -> Output:
    """What a reader's function returns, or else what it prints."""
    attempt = try_out(solution, lambda: solution(text), SECONDS)
    if attempt.ending is Ending.NOT_WRITTEN:
        raise CouldNotRun("is not written yet. Fill in the function, and run the cell.")
    if attempt.ending is Ending.STOPPED:
        return Output([], f"was {attempt.error}", stopped=True)
    if attempt.ending is Ending.CRASHED:
        return Output([], f"crashed.{quote(attempt.trouble.splitlines())}")
    return Output((attempt.printed if attempt.value is None else str(attempt.value)).splitlines())


def player(*films: Film) -> "Player":
    from aoc_helpers.player.widget import Player  # Here, since a browser's Python has its own.

    return Player(*films)
