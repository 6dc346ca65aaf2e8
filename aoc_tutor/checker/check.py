"""Try a reader's solution on the ladder, then on random puzzles, and find its simplest failure."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from aoc_tutor.checker.mistake import Mistake, first_of_each
from aoc_tutor.checker.shrink import shrink
from aoc_tutor.checker.solution import PartOutcome, Solution
from aoc_tutor.checker.suite import Evidence, Finding, Rung
from aoc_tutor.running.patience import is_full_size

SMALL_SEEDS, FULL_SIZE_SEEDS = range(0, 60, 4), range(6)


class Failure(NamedTuple):
    puzzle: str
    part: int
    name: str  # Which puzzle it is, in words.
    situation: str | None = None  # Known only for a rung.


@dataclass
class Ladder:
    """How a solution does on each rung. A situation is left at the first rung that it fails."""

    passed: list[Rung] = field(default_factory=list)
    failed: list[Rung] = field(default_factory=list)

    @property
    def situations(self) -> Mapping[str, bool]:
        results = {rung.situation: True for rung in self.passed}
        return results | {rung.situation: False for rung in self.failed}


class Check:
    """One solution's way through the puzzles. `first_failure` takes it there."""

    def __init__(self, solution: Solution, parts: Sequence[int]) -> None:
        self.solution, self.parts = solution, parts
        self.suite, self.own = solution.suite, solution.own
        self.needs_full_size = False
        self.ladder = Ladder()
        self.passed: set[str] = set()

    def first_failure(self) -> Failure | None:
        self.ladder = self._climb()
        if self._size_is_to_blame():
            self.needs_full_size = True
            self.ladder = self._climb()
        self.passed = {rung.puzzle for rung in self.ladder.passed}
        return next(self._failures(), None)

    def _climb(self) -> Ladder:
        ladder, done = Ladder(), set()
        rungs = [rung for part in self.parts for rung in self.suite.ladder if rung.part == part]
        for rung in rungs:
            if (rung.situation, rung.part) in done:
                continue
            if self.needs_full_size:
                rung = self._enlarged(rung)
            outcome = self.solution.outcome(rung.puzzle, rung.part)
            if outcome is PartOutcome.RIGHT:
                ladder.passed.append(rung)
                continue
            ladder.failed.append(rung)
            done.add((rung.situation, rung.part))
            if outcome is PartOutcome.UNKNOWN:
                break  # Each further wait would be as long.
        return ladder

    def _enlarged(self, rung: Rung) -> Rung:
        return rung._replace(puzzle=self.suite.enlarge(rung.puzzle, rung.part))

    def _size_is_to_blame(self) -> bool:
        """Real inputs are all one size, and a program may rely on that."""
        solution, results = self.solution, list(self.ladder.situations.values())
        if results.count(False) <= len(results) / 2:
            return False
        small = self.ladder.failed[0]
        _, part, large = self._enlarged(small)
        suspects = self.parts if self.crashes_before_both(small.puzzle) else [part]
        for text in map(self.suite.small, SMALL_SEEDS[:3]):
            if not any(solution.fails(text, suspect) for suspect in suspects):
                return False
        if solution.answer(small.puzzle, part) is None:
            return solution.answer(large, part) is not None
        return not solution.fails(large, part)

    def _failures(self) -> Iterator[Failure]:
        for situation, part, text in self.ladder.failed:
            name = f"the puzzle for {self.suite.situations[situation].name}"
            yield Failure(text, part, name, situation)
        for name, text in self._other_puzzles():
            for part in self.parts:
                if self.solution.fails(text, part):
                    yield Failure(text, part, name)
            self.passed.add(text)

    def _other_puzzles(self) -> Iterator[tuple[str, str]]:
        if not self.needs_full_size:
            yield "the probe", self.suite.probe
            yield from (("a small random puzzle", self.suite.small(n)) for n in SMALL_SEEDS)
        yield from (("a full-size puzzle", self.suite.full_size(n)) for n in FULL_SIZE_SEEDS)
        if self.own is not None:
            yield "your input", self.own

    def always_crashes_in(self, part: int) -> bool:
        """Then the crash is all that there is to say, and no situation is to blame."""
        tried = [rung for rung in self.ladder.passed + self.ladder.failed if rung.part == part]
        outcomes = {self.solution.outcome(rung.puzzle, part) for rung in tried}
        return outcomes == {PartOutcome.CRASHED}

    def crashes_before_both(self, text: str) -> bool:
        """It may work out both answers before it gives one, so either part could be at fault."""
        outcomes = [self.solution.outcome(text, part) for part in self.parts]
        return outcomes == [PartOutcome.CRASHED] * 2

    def is_too_small(self, text: str) -> bool:
        return self.needs_full_size and not is_full_size(text)

    def shrunk(self, failure: Failure) -> str:
        """A smaller puzzle that fails in the same way: a wrong number, no number or a crash."""
        if failure.situation or self.needs_full_size:
            return failure.puzzle
        outcome = self.solution.outcome(failure.puzzle, failure.part)

        def fails(smaller: str) -> bool:
            return self.solution.outcome(smaller, failure.part) is outcome

        return shrink(self.suite, failure.puzzle, failure.part, fails)

    def examine(self, text: str, part: int, situation: str | None = None) -> Finding:
        answer = partial(self.solution.answer, part=part)
        return self.suite.examine(Evidence(text, part, answer, situation, self.needs_full_size))

    def likely_mistakes(self, text: str, part: int) -> list[Mistake]:
        """Tiny puzzles make coincidences, so a mistake must match on larger ones as well."""
        puzzles = [text, self.suite.full_size(0), self.suite.full_size(1)]
        if not self.needs_full_size:
            puzzles.insert(1, self.suite.probe)

        def matches(mistake: Mistake) -> bool:
            with suppress(TimeoutError):
                return all(
                    mistake.solve(p)[part - 1] == self.solution.answer(p, part) for p in puzzles
                )
            return False

        if self.solution.answer(text, part) is None:
            return []
        return first_of_each(list(filter(matches, self.suite.versions)))
