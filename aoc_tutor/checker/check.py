"""Try a reader's solution on the ladder, then on random puzzles, and find its simplest failure."""

from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from aoc_tutor.checker.solution import Solution
from aoc_tutor.checker.suite import Evidence, Finding, Mistake, Rung, first_of_each

SMALL_SEEDS, FULL_SIZE_SEEDS = range(0, 60, 4), range(6)


class Failure(NamedTuple):
    puzzle: str
    part: int
    situation: str | None = None  # Known only for a rung.


class Check:
    """One solution's way through the puzzles. `first_failure` takes it there."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.suite = solution, solution.suite
        self.parts, self.own = solution.parts, solution.own
        self.needs_full_size = False
        self.passed: set[str] = set()  # Puzzles.
        self.situations: set[str] = set()  # Those with every rung passed, in the parts tried.

    def first_failure(self) -> Failure | None:
        failure = self._climb()
        if failure and self._size_is_to_blame(failure):
            self.needs_full_size = True
            failure = self._climb()
        return failure or self._later_failure()

    def rungs(self, part: int) -> list[Rung]:
        return [rung for rung in self.suite.ladder if rung.part == part]

    def _puzzle(self, rung: Rung) -> str:
        return self.suite.enlarge(rung.puzzle, rung.part) if self.needs_full_size else rung.puzzle

    def _climb(self) -> Failure | None:
        """Rungs build on those below, so none above a failure would tell us anything."""
        self.passed, self.situations = set(), set()
        for part in self.parts:
            rungs = self.rungs(part)
            for height, rung in enumerate(rungs):
                if self.solution.fails(text := self._puzzle(rung), part):
                    self.situations -= {untried.situation for untried in rungs[height:]}
                    return Failure(text, part, rung.situation)
                self.passed.add(text)
                self.situations.add(rung.situation)
        return None

    def _size_is_to_blame(self, failure: Failure) -> bool:
        """Real inputs are all one size, and a program may rely on that."""
        solution, (text, part, _), rungs = self.solution, failure, self.rungs(failure.part)
        hung_later = solution.is_cut_short(text, part) and text != rungs[0].puzzle
        if hung_later or solution.may_be_misread(text, part):
            return False
        suspects = self.parts if self.crashes_before_both(text) else [part]

        def is_mended(small: str) -> bool:
            failed = next((p for p in suspects if solution.fails(small, p)), None)
            if failed is None:
                return False
            large = self.suite.enlarge(small, failed)
            if solution.answer(small, failed) is None:
                return solution.answer(large, failed) is not None
            return not solution.fails(large, failed)

        sample = [rung.puzzle for rung in rungs[:: len(rungs) // 5][:5]]
        return is_mended(text) and sum(map(is_mended, sample)) >= 3

    def _later_failure(self) -> Failure | None:
        suite = self.suite
        small = [] if self.needs_full_size else [suite.probe, *map(suite.small, SMALL_SEEDS)]
        own = [] if self.own is None else [self.own]
        for text in chain(small, map(suite.full_size, FULL_SIZE_SEEDS), own):
            for part in self.parts:
                if self.solution.fails(text, part):
                    return Failure(text, part)
            self.passed.add(text)
        return None

    def always_crashes_in(self, part: int) -> bool:
        """Then the crash is all that there is to say, and no situation is to blame."""
        return all(self.solution.crashes(self._puzzle(r), part) for r in self.rungs(part)[::5])

    def crashes_before_both(self, text: str) -> bool:
        """It may work out both answers before it gives one, so either part could be at fault."""
        return len(self.parts) == 2 and all(self.solution.crashes(text, p) for p in self.parts)

    def shrunk(self, failure: Failure) -> str:
        """A smaller puzzle that fails in the same way: a wrong number, no number or a crash."""
        solution, (text, part, situation) = self.solution, failure
        if situation or self.needs_full_size:
            return text

        def manner(puzzle: str) -> object:
            return solution.answer(puzzle, part) is None and solution.run(puzzle).ending

        def fails(smaller: str) -> bool:
            return solution.fails(smaller, part) and manner(smaller) == manner(text)

        return self.suite.shrink(text, part, fails)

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
        return first_of_each(filter(matches, self.suite.versions))
