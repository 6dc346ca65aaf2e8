"""The checker, in a notebook."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from itertools import count

from aoc_helpers.markup import Markup, Outputs, verbatim
from aoc_helpers.player.film import Film
from aoc_helpers.player.widget import Player, Widget
from aoc_helpers.puzzle import PuzzleError, spell
from aoc_helpers.text import whole_number
from aoc_helpers.tracing import source_of
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.function import function_feed
from aoc_tutor.checker.judgement import Moment, diagnosis, fill, judge
from aoc_tutor.checker.suite import Mistake
from aoc_tutor.forms import Field, InputForm, Result
from aoc_tutor.running.run import Feed
from aoc_tutor.running.source import pasted_feeds

PARTS_SOLVED = {"both parts": [1, 2], "part 1 only": [1], "part 2 only": [2]}
ON_A_SMALL_PUZZLE = "The player shows the mistake on the small puzzle, not on your input."
OWN_IN_THE_MENU = "Choose your input from its menu, to see what should happen there."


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
        film.start = self.suite.first_difference(*case).frame
        film.events = {"first difference": [film.start]}
        film.code = source_of(mistake.wrong).splitlines()
        film.notes = [f"Why: {mistake.reason}", f"Cure: {mistake.cure}"]
        return film

    def gallery(self) -> Player:
        return Player(*map(self.film, self.suite.mistakes))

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
        return self.suite.shrink(text, part, fails, seconds=math.inf)

    def diagnose(self, text: str, part: int, got: int) -> str:
        return diagnosis(self.suite, text, part, got)[0]

    def form(self) -> Widget:
        """Takes a rejected answer and its input."""
        fields = [Field("Part", options=["2", "1"]), Field("Your answer", "the rejected number")]

        def respond(text: str, part: str, got: str) -> Iterator[Result]:
            if not got.strip():
                raise PuzzleError("Type your rejected answer too, and then press the button.")
            report, found = diagnosis(self.suite, text, int(part), whole_number(got))
            yield report
            if not found:
                return
            for mistake in found:
                film = self.film(mistake)
                film.title += ", on a small puzzle"
                yield film
            frame = self.suite.first_difference(text, int(part), found[0]).frame
            own = self._replay(Moment(text, int(part), frame, "your input"))
            yield from own
            yield fill(f"\n{ON_A_SMALL_PUZZLE} {OWN_IN_THE_MENU if own else ''}")

        prompt = f"Type your rejected answer, and paste your {self.puzzle} input here."
        command = f"aoc-helpers diagnose {self.puzzle} FILE --part 2 --got NUMBER"
        return InputForm(
            prompt, respond, name=f"{self.puzzle}-answer", fields=fields, instead=command
        )

    def check(
        self,
        solution: Callable[[str], object] | str,
        part: int | None = None,
        *,
        own_input: str | None = None,
        unconfined: bool = False,
    ) -> Outputs:
        """Check a function from a puzzle's text to its answers, or a whole program's source."""
        if part not in (None, 1, 2):
            raise PuzzleError(f"There is no part {part!r}: choose 1 or 2.")
        if not (callable(solution) or isinstance(solution, str)):
            raise PuzzleError("Give check a function, with no () after it, or a program's source.")
        parts = [part] if part else [1, 2]

        def feeds() -> Sequence[Feed]:
            if isinstance(solution, str):
                return pasted_feeds(self.suite, solution, unconfined, "add unconfined=True")
            return [function_feed(solution, parts)]

        judgement = judge(self.suite, feeds, parts, own=own_input)
        report = Markup(verbatim(judgement.report), judgement.report)
        films = self._replay(*judgement.moments)
        return Outputs([report, Player(*films)] if films else [report])

    def program_form(self) -> Widget:
        """Takes a whole Python program and, if the reader likes, their own input."""
        fields = [
            Field("Your program", "Paste the whole of it, as it is.", multiline=True),
            Field("It solves", options=list(PARTS_SOLVED)),
        ]
        seen: set[str] = set()

        def respond(
            text: str, source: str, solves: str, progress: Callable[[str], object]
        ) -> Iterator[Result]:
            runs, is_agreed = count(1), source in seen
            seen.add(source)
            judgement = judge(
                self.suite,
                partial(pasted_feeds, self.suite, source, is_agreed, "press the button again"),
                PARTS_SOLVED[solves],
                own=text or None,
                part_option="“part {} only” in the menu",
                progress=lambda: progress(f"Trying puzzle {next(runs)}…"),
            )
            yield judgement.report
            yield from self._replay(*judgement.moments)

        return InputForm(
            f"Your {self.puzzle} input, if you want to be told where in it you go wrong.",
            respond,
            fields=fields,
            instead=f"aoc-helpers check {self.puzzle} --input FILE -- python PROGRAM",
            name=f"{self.puzzle}-program",
            button="Check my program",
            optional_input=True,
            slow=True,
        )

    def _replay(self, *moments: Moment) -> list[Film]:
        """The right run, opened at each moment, unless it is too large to replay."""
        films = []
        for text, part, frame, name in moments:
            with suppress(PuzzleError):
                films.append(film := self.suite.replay(text, part))
                film.title = f"What should happen in part {part} of {name}"
                film.notes = [f"This is the right run of {name}, not your program's.", *film.notes]
                film.start = film.still_at = min(frame, film.last)
        return films
