"""A reader's solution, seen from outside: give it a puzzle, and read its answers."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache

from aoc_helpers.attempt import Ending
from aoc_tutor.checker.numbers import Number, Output, Place
from aoc_tutor.checker.reading import Samples, settle, stuck_places
from aoc_tutor.checker.suite import Suite
from aoc_tutor.running.patience import is_full_size
from aoc_tutor.running.run import Feed

SMALLEST_ANSWER = 100  # Below it are counts and timings, which change for other reasons.
REPEATS, FULL_SIZE_REPEATS = 5, 1  # Of a failing puzzle, to see whether its answer varies.


class PartOutcome(Enum):
    RIGHT = auto()  # Or the puzzle has no answer to that part.
    WRONG_NUMBER = auto()
    NO_NUMBER = auto()
    CRASHED = auto()
    UNKNOWN = auto()  # It was stopped, or lacks something that it needs.


WITHOUT_AN_ANSWER = {
    Ending.FINISHED: PartOutcome.NO_NUMBER,
    Ending.CRASHED: PartOutcome.CRASHED,
    Ending.ASSERTED: PartOutcome.CRASHED,
    Ending.LACKING: PartOutcome.UNKNOWN,
    Ending.STOPPED: PartOutcome.UNKNOWN,
}


class Solution:
    """`own` is the reader's own input, which is given exactly as it is."""

    def __init__(self, suite: Suite, feed: Feed, own: str | None = None) -> None:
        self.suite, self.feed, self.own = suite, feed, own
        self._first_run, self.right = cache(self._new_run), cache(suite.solve)
        self.groups_digits = False
        self.always_crashes = False  # After its answers, perhaps, on an assert of its own.
        self.samples: Samples = []
        self.places: dict[int, Place] = {}

    def _new_run(self, text: str) -> Output:
        run = self.feed.run(text if text == self.own else self.feed.endings.given_to(text))
        return Output(**vars(run))

    def run(self, text: str, again: bool = False) -> Output:
        run = self._new_run(text) if again else self._first_run(text)
        return run.ungrouped if self.groups_digits else run

    def follows_the_puzzle(self) -> bool:
        """Do its numbers change when the puzzle does, and only then?"""
        small, full = self.suite.ladder[0].puzzle, self.suite.full_size(0)
        first = self.run(small)
        for other in [full] if first.ending is Ending.STOPPED else [full, full.rstrip()]:
            changed = large_values(first) ^ large_values(self.run(other))
            if changed & {*self.right(small), *self.right(other)}:
                return True
            if changed and not self.prints_vary(small):
                return True
        return False

    def prints_vary(self, text: str) -> bool:
        first = self.run(text)
        if first.ending is Ending.STOPPED:
            return False
        return large_values(self.run(text, again=True)) != large_values(first)

    def reads_the_puzzle(self) -> bool:
        """Did we see it take the puzzle, or does it act otherwise with that file gone?"""
        run, run_without = self.run(self.suite.ladder[0].puzzle), self.feed.run_without
        return run.took_puzzle or (run_without is not None and run_without().gist != run.gist)

    def find_answers(self, parts: Sequence[int]) -> None:
        """Settle where it prints them."""
        self.samples = self._take_samples()
        if any(run.returned is not None for run, _ in self.samples):
            return
        self.places = settle(self.samples, parts)
        stuck = stuck_places(self.samples)
        if stuck and set(self.places.values()) <= set(stuck) and not self.parts_ever_right():
            self.places = dict.fromkeys(parts, stuck[-1]) | self.places  # All that it has to offer.

    def _take_samples(self) -> Samples:
        """A few runs, which are ones that end well if there are any."""
        suite, run = self.suite, self.run
        full = [suite.full_size(0)]
        if run(full[0]).ending is not Ending.STOPPED:
            full.append(suite.full_size(1))
        texts = [suite.ladder[0].puzzle, suite.probe, *full]
        # 150,234 may be two answers to the first puzzle, so the larger ones decide.
        self.groups_digits = any(run(text).ungrouped != run(text) for text in texts[1:])
        if all(run(text).ending is not Ending.FINISHED for text in texts):
            texts += [text.rstrip() for text in texts if run(text).ending is not Ending.STOPPED]
        clean = [text for text in texts if run(text).ending is Ending.FINISHED]
        if not clean or clean in ([text] for text in full):  # That one may be its author's input.
            self.always_crashes = run(suite.probe).ending not in (Ending.FINISHED, Ending.STOPPED)
        else:
            texts = clean
        samples = [(run(text), self.right(text)) for text in texts]
        if run(texts[-1]).ending is not Ending.STOPPED:  # A second run tells timings from answers.
            samples.append((run(texts[-1], again=True), self.right(texts[-1])))
        return samples

    def gives(self, part: int) -> bool:
        """Does it return that part, or have a place for it in what it prints?"""
        return part in self.places or any(run.returned is not None for run, _ in self.samples)

    def parts_ever_right(self) -> list[int]:
        """Going by the samples, and whichever parts were asked for."""
        return [
            part
            for part in (1, 2)
            if any(right[part - 1] in run.values for run, right in self.samples)
        ]

    def number(self, text: str, part: int, again: bool = False) -> Number | None:
        """Its answer and the line that holds it, if it got as far as to give one."""
        run, right = self.run(text, again), self.right(text)[part - 1]
        if run.returned is not None:
            return Number(run.returned[part], run.lines[0], 0)
        if part not in self.places:
            return None
        number = run.at(self.places[part])
        if number is None or (run.ending is not Ending.FINISHED and not self.always_crashes):
            # Its lines are not where they usually are, so only a right answer can be trusted.
            finals = [group[-1] for group in run.numbers.values()]
            return next((n for n in [number, *finals] if n and n.value == right), None)
        return number

    def answer(self, text: str, part: int, again: bool = False) -> int | None:
        number = self.number(text, part, again)
        return number.value if number else None

    def answers_on_repeating(self, text: str, part: int) -> list[int | None]:
        """The different answers that it gives to this one puzzle. There should be just one."""
        repeats = FULL_SIZE_REPEATS if is_full_size(text) else REPEATS
        later = [self.answer(text, part, again=True) for _ in range(repeats)]
        return list(dict.fromkeys([self.answer(text, part), *later]))

    def outcome(self, text: str, part: int) -> PartOutcome:
        right = self.right(text)[part - 1]
        if right is None or self.answer(text, part) == right:
            return PartOutcome.RIGHT
        if self.answer(text, part) is not None:
            return PartOutcome.WRONG_NUMBER
        return WITHOUT_AN_ANSWER[self.run(text).ending]

    def fails(self, text: str, part: int) -> bool:
        return self.outcome(text, part) is not PartOutcome.RIGHT


def large_values(run: Output) -> set[int]:
    return {value for value in run.ungrouped.values if abs(value) >= SMALLEST_ANSWER}
