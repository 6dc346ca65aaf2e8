"""Make a failing puzzle smaller and smaller, for as long as it still fails."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from aoc_tutor.checker.suite import Suite

T = TypeVar("T")

TRACEABLE = 500  # Characters: as much as a person will follow by hand.


def without_chunks(items: Sequence[T]) -> Iterator[list[T]]:
    """The items less a half, then less a quarter, and so on down to less one. Ends go first."""
    size = len(items)
    while size > 1:
        size = (size + 1) // 2
        for end in range(len(items), 0, -size):
            yield [*items[: max(0, end - size)], *items[end:]]


def weight(text: str) -> tuple[int, int, str]:
    """Shorter, then emptier, then earlier in the alphabet: so shrinking always ends."""
    return len(text), -text.count("."), text


def shrink(
    suite: Suite, text: str, part: int, fails: Callable[[str], bool], seconds: float = 15
) -> str:
    """Only puzzles like real ones are tried. One that is not yet traceable gets thrice the time."""
    start, passed = time.monotonic(), set()
    previous = None
    while text != previous and suite.like_real(text):
        previous = text
        for reduction in suite.reductions:
            position, candidates = 0, reduction(text, part)
            while (candidate := next(candidates, None)) is not None:
                if time.monotonic() - start > seconds * (1 if len(text) <= TRACEABLE else 3):
                    return text
                worthwhile = candidate not in passed and weight(candidate) < weight(text)
                if worthwhile and suite.like_real(candidate) and fails(candidate):
                    text = candidate
                    candidates = islice(reduction(text, part), position, None)
                else:
                    passed.add(candidate)
                    position += 1
    return text
