"""Try a reader's solution on many puzzles, and explain the first that it gets wrong."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tqdm import tqdm

from aoc_helpers.checker.casebook import Casebook, Mistake
from aoc_helpers.checker.diagnose import describe
from aoc_helpers.checker.program import CouldNotRun, NoAnswer
from aoc_helpers.checker.reading import read_answers
from aoc_helpers.checker.shrink import TRACEABLE, shrink
from aoc_helpers.puzzle import PuzzleError

RIGHT, WRONG, COULD_NOT_RUN = range(3)
SMALL, FULL_SIZE, PLAIN = 60, 6, 10
CRASH = 0  # In place of the number of the part that is wrong.

FIXED_SIZE = "\nIt fails on small puzzles, so it seems to assume the real size. That is allowed."
MISREAD = "\nIt is right on a tidy copy. Look at how it reads line endings, blank lines and spaces."
TOO_LONG = f"The puzzle did not shrink to {TRACEABLE} characters. --save FILE writes it."
UNLIKE_REAL = "That is your own input. It lacks habits of real ones, which may be the only trouble."


class Verdict(NamedTuple):
    status: int
    report: str
    puzzle: str = ""  # The one that it fails.
    part: int = 2


class Trial:
    """One solution under test. `attempt` takes a puzzle and returns what the solution printed."""

    def __init__(
        self,
        book: Casebook,
        attempt: Callable[[str], str],
        parts: Sequence[int],
        progress: bool = False,
    ) -> None:
        self.book, self.attempt, self.parts = book, attempt, parts
        self.bar = tqdm(
            desc="Checking",
            unit=" puzzles",
            leave=False,
            delay=1,
            mininterval=1,
            disable=not progress,
        )
        self.results: dict[str, dict[int, int] | NoAnswer] = {}
        self.latest = ""

    def answers(self, text: str) -> dict[int, int] | NoAnswer:
        if text not in self.results:
            self.latest, right = text, self.book.solve(text)
            parts = [part for part in self.parts if right[part - 1] is not None]
            try:
                self.results[text] = read_answers(self.attempt(text), parts, right)
            except NoAnswer as trouble:
                self.results[text] = trouble
            self.bar.update()
        return self.results[text]

    def faults(self, text: str) -> list[int]:
        answers, right = self.answers(text), self.book.solve(text)
        if isinstance(answers, NoAnswer):
            return [CRASH]
        return [part for part, answer in answers.items() if answer != right[part - 1]]

    def verdict(self, own: str | None = None) -> Verdict:
        if own is not None and {self.book.solve(own)[part - 1] for part in self.parts} == {None}:
            raise PuzzleError("Your input has no answer to check against.")
        try:
            with self.bar:
                return self._judge([own] if own else [])
        except CouldNotRun as trouble:
            report = f"Your program {trouble}"
            puzzle = self.latest if self.results else ""  # If it never ran, no puzzle is to blame.
            if 0 < len(puzzle) <= TRACEABLE:
                report += f"\n\nThe puzzle:\n\n{puzzle.rstrip()}"
            return Verdict(COULD_NOT_RUN, report, puzzle)

    def _judge(self, own: list[str]) -> Verdict:
        book = self.book
        seeded = [book.small(seed) for seed in range(SMALL)]
        full = [book.full_size(seed) for seed in range(FULL_SIZE)]
        puzzles = [*(mistake.puzzle for mistake in book.mistakes), book.probe, *seeded, *full, *own]
        # Real inputs are all one size, and a program may rely on that.
        fixed_size = all(map(self.faults, seeded[:PLAIN])) and not any(map(self.faults, full))
        if fixed_size:
            puzzles = full + own
        failure = next(filter(self.faults, puzzles), None)
        if failure is None:
            which = " and ".join(f"part {part}" for part in self.parts)
            report = f"Right: {which} of {len(puzzles)} puzzles{', yours among them' * len(own)}."
            return Verdict(RIGHT, report + FIXED_SIZE * fixed_size)
        if all(isinstance(result, NoAnswer) for result in self.results.values()):
            return Verdict(COULD_NOT_RUN, f"Your program {self.answers(failure)}")
        if failure in own:
            report = f"{self._compare(failure)} That is your own input."
            if fixed_size:
                return Verdict(WRONG, report + FIXED_SIZE)
            if not self.faults(failure := book.tidy(failure)):
                return Verdict(WRONG, report + MISREAD)
        return self._explain(failure)

    def _explain(self, failure: str) -> Verdict:
        book, fault = self.book, self.faults(failure)[0]
        part = fault or self.parts[-1]

        def fails(text: str) -> bool:
            return fault in self.faults(text)

        self.bar.set_description("Shrinking a failure", refresh=False)
        mistakes: list[Mistake] = []
        lookalikes: list[Mistake] = []
        try:
            failure = shrink(book, failure, part, fails)
            if fault and not (mistakes := self._suspects(failure, part)):
                lookalikes = self._lookalikes(part)
        except CouldNotRun:  # A hang on the way does not undo what we know.
            known = [text for text in self.results if text == failure or book.like_real(text)]
            failure = min(filter(fails, known), key=len)
        shown = f"The puzzle:\n\n{failure.rstrip()}" if len(failure) <= TRACEABLE else TOO_LONG
        sections = [self._compare(failure, fault), shown]
        if not book.like_real(failure):
            sections.append(UNLIKE_REAL)
        for mistake in mistakes:
            slip = book.first_slip(failure, part, mistake)[1]
            sections += [describe(mistake), textwrap.fill(slip, 88)]
        if fault and not mistakes:
            sections.append("No known mistake fits. Trace the puzzle by hand, or replay it.")
        if lookalikes:
            names = "; ".join(mistake.name for mistake in lookalikes)
            sections.append(f"It fails the same small puzzles, with other numbers, as: {names}.")
        return Verdict(WRONG, "\n\n".join(sections), failure, part)

    def _compare(self, text: str, fault: int | None = None) -> str:
        got, right = self.answers(text), self.book.solve(text)
        if isinstance(got, NoAnswer):
            wanted = " and ".join(str(right[part - 1]) for part in self.parts)
            return f"Wrong. It should give {wanted}, but your program {got}"
        part = fault or self.faults(text)[0]
        return f"Wrong on part {part}. Right answer: {right[part - 1]}. Your answer: {got[part]}."

    def _suspects(self, failure: str, part: int) -> list[Mistake]:
        """Tiny puzzles make coincidences, so a mistake must match on larger ones as well."""

        def agrees(mistake: Mistake, text: str) -> bool:
            got = self.answers(text)
            return mistake.solve(text)[part - 1] == (got[part] if isinstance(got, dict) else None)

        puzzles = failure, self.book.probe, *map(self.book.full_size, range(2))
        return [m for m in self.book.mistakes if all(agrees(m, text) for text in puzzles)]

    def _lookalikes(self, part: int) -> list[Mistake]:
        """Mistakes that fail on the very same known puzzles, if with other numbers."""
        puzzles = {mistake.puzzle for mistake in self.book.mistakes}
        failed = {text for text in puzzles if part in self.faults(text)}

        def fails(mistake: Mistake, text: str) -> bool:
            return mistake.solve(text)[part - 1] != self.book.solve(text)[part - 1]

        telling = self.book.mistakes if 0 < len(failed) < len(puzzles) / 2 else []
        return [m for m in telling if failed == {text for text in puzzles if fails(m, text)}]
