"""How long a run may take."""

from typing import NamedTuple

from aoc_tutor.running.run import FULL_SIZE_BYTES


class TimeLimits(NamedTuple):
    """In seconds."""

    small: float
    full_size: float  # Some right programs take half a minute on a real input.
    after_a_hang: float  # Later runs only look for a simpler case of it.


COMMAND_LIMITS = TimeLimits(small=10, full_size=90, after_a_hang=10)
NOTEBOOK_LIMITS = TimeLimits(small=10, full_size=60, after_a_hang=1)


class Patience:
    def __init__(self, limits: TimeLimits) -> None:
        self.limits, self.waited = limits, 0.0

    def seconds_for(self, puzzle: str) -> float:
        if self.waited:
            return self.limits.after_a_hang
        return self.limits.full_size if is_full_size(puzzle) else self.limits.small

    def run_out(self, seconds: float) -> str:
        """Note a hang, and put it into words that follow "Your program"."""
        words = f"was still running after {seconds:g} s"
        if self.waited:
            words += f" (and {self.waited:g} s had gone on other runs that did not end)"
        self.waited += seconds
        return words


def is_full_size(puzzle: str) -> bool:
    return len(puzzle) >= FULL_SIZE_BYTES
