"""The checker, in a notebook."""

import io
import math
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from html import escape
from importlib import import_module
from typing import Any

from aoc_helpers.checker.casebook import Casebook, Mistake
from aoc_helpers.checker.check import Trial
from aoc_helpers.checker.diagnose import diagnose
from aoc_helpers.checker.program import CouldNotRun, NoAnswer
from aoc_helpers.checker.shrink import shrink
from aoc_helpers.lesson.forms import Field, InputForm, Result
from aoc_helpers.lesson.source import Markup, Outputs, source_of, verbatim
from aoc_helpers.player.film import Film
from aoc_helpers.player.widget import Player
from aoc_helpers.puzzle import spell
from aoc_helpers.text import whole_number
from aoc_helpers.timeout import run_with_timeout

SECONDS = 20


class Clinic:
    """Everything for finding a bug in one puzzle."""

    def __init__(self, puzzle: str) -> None:
        self.puzzle = puzzle
        self.book: Casebook = import_module(f"aoc_helpers.checker.{puzzle}").CASEBOOK
        self.mistakes = {mistake.name: mistake for mistake in self.book.mistakes}

    def film(self, mistake: Mistake, puzzle: str = "") -> Film:
        """Right beside wrong on a small puzzle, opened where they first differ."""
        case = puzzle or mistake.puzzle, mistake.part, mistake
        film: Film = import_module(f"aoc_helpers.checker.{self.puzzle}.comparison").side_by_side(
            *case
        )
        film.start = self.book.first_slip(*case)[0]
        film.events = {"first difference": [film.start]}
        film.code = source_of(mistake.wrong).splitlines()
        film.notes = [f"Why: {mistake.reason}", f"Cure: {mistake.cure}"]
        return film

    def gallery(self) -> Player:
        return Player(*map(self.film, self.book.mistakes))

    def probe_table(self) -> Markup:
        """The probe, and what each mistake makes of it."""
        probe = self.book.probe
        rows = [("(no mistake)", self.book.solve(probe), "")]
        rows += [(m.name, m.solve(probe), m.cure) for m in self.book.mistakes]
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
        return shrink(self.book, text, part, fails, seconds=math.inf)

    def diagnose(self, text: str, part: int, got: int) -> str:
        return diagnose(self.book, text, part, got)[0]

    def form(self) -> Any:
        """Takes a rejected answer and its input."""
        fields = [Field("Part", options=["2", "1"]), Field("Your answer", "the rejected number")]

        def respond(text: str, part: str, got: str) -> Iterator[Result]:
            report, found = diagnose(self.book, text, int(part), whole_number(got))
            yield report
            yield from map(self.film, found)

        prompt = f"Type your rejected answer, and paste your {self.puzzle} input here."
        command = f"aoc-helpers diagnose {self.puzzle} FILE --part 2 --got NUMBER"
        return InputForm(prompt, respond, fields=fields, instead=command)

    def check(self, solution: Callable[[str], object], part: int | None = None) -> Outputs:
        """Check a function from a puzzle's text to its two answers, or to one part's."""

        def attempt(text: str) -> str:
            try:
                with redirect_stdout(io.StringIO()) as printed:
                    result = run_with_timeout(SECONDS, lambda: solution(text))
            except NotImplementedError:
                raise CouldNotRun(
                    "is not written yet. Fill in the function, and run the cell."
                ) from None
            except TimeoutError as error:
                raise CouldNotRun(f"was {error}") from None
            except (Exception, SystemExit) as error:
                raise NoAnswer(f"crashed with {type(error).__name__}: {error}") from None
            return printed.getvalue() if result is None else str(result)

        verdict = Trial(self.book, attempt, [part] if part else [1, 2]).verdict()
        return Outputs([Markup(verbatim(verdict.report), verdict.report)])
