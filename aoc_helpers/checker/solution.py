"""A reader's solution, seen from outside: give it a puzzle, and read its answers."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from aoc_helpers.checker.reading import Number, Output, Place, settle
from aoc_helpers.checker.suite import Suite

Run = Callable[[str], Output]

SMALLEST_ANSWER = 100  # Below it are counts and timings, which change for other reasons.


class CouldNotRun(Exception):
    """No verdict can be given. The message follows the words "Your program"."""


class Solution:
    def __init__(self, suite: Suite, run: Run) -> None:
        self.suite, self.run = suite, run
        self._printed, self.right = cache(run), cache(suite.solve)
        self.groups_digits = False
        self.places: Mapping[int, Place] = {}
        self.usual_crash = ""  # How it ends on every puzzle, if it fails an assert of its own.

    def output(self, text: str, again: bool = False) -> Output:
        output = self.run(text) if again else self._printed(text)
        return output.ungrouped if self.groups_digits else output

    def follows_the_puzzle(self) -> bool:
        """Do its numbers change when the puzzle does, and only then?"""

        def large(output: Output) -> set[int]:
            return {value for value in output.ungrouped.values if abs(value) >= SMALLEST_ANSWER}

        small, full = self.suite.ladder[0].puzzle, self.suite.full_size(0)
        first = self.output(small)
        for other in [full] if first.stopped else [full, full.rstrip()]:
            changed = large(first) ^ large(self.output(other))
            if changed & {*self.right(small), *self.right(other)}:
                return True
            if changed and large(self.output(small, again=True)) == large(first):
                return True
        return False

    def find_answers(self, parts: Sequence[int]) -> None:
        """Settle where it prints them, going by runs that end well if there are any."""
        suite, output = self.suite, self.output
        full = [suite.full_size(0)]
        if not output(full[0]).stopped:
            full.append(suite.full_size(1))
        texts = [suite.ladder[0].puzzle, suite.probe, *full]
        # 150,234 may be two answers to the first puzzle, so the larger ones decide.
        self.groups_digits = any(output(text).ungrouped != output(text) for text in texts[1:])
        if all(output(text).error for text in texts):
            texts += [text.rstrip() for text in texts if not output(text).stopped]
        clean = [text for text in texts if not output(text).error]
        if not clean or clean in ([text] for text in full):  # That one may be its author's input.
            self.usual_crash = output(suite.probe).error
        else:
            texts = clean
        samples = [(self.output(text), self.right(text)) for text in texts]
        if not output(texts[-1]).stopped:  # A second run tells timings from answers.
            samples.append((self.output(texts[-1], again=True), self.right(texts[-1])))
        self.places = settle(samples, parts)

    def number(self, text: str, part: int) -> Number | None:
        """Its answer and the line that holds it, if it got as far as to print one."""
        output, right = self.output(text), self.right(text)[part - 1]
        number = output.at(self.places[part])
        if number is None or (output.error and not self.usual_crash):
            # Its lines are not where they usually are, so only a right answer can be trusted.
            finals = [group[-1] for group in output.numbers.values()]
            return next((n for n in [number, *finals] if n and n.value == right), None)
        return number

    def answer(self, text: str, part: int) -> int | None:
        number = self.number(text, part)
        return number.value if number else None

    def fails(self, text: str, part: int) -> bool:
        right = self.right(text)[part - 1]
        return right is not None and self.answer(text, part) != right
