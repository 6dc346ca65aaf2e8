"""What every puzzle has: two answers, and a way to say what is wrong with its input."""

from typing import NamedTuple

Line = tuple[int, str]  # Its number in the file, from 1, and its text.


class Answers(NamedTuple):
    """None means that there is no answer. 0 is a real score."""

    part1: int | None
    part2: int | None

    def __str__(self) -> str:
        return f"Part 1: {spell(self.part1)}\nPart 2: {spell(self.part2)}"


class PuzzleError(ValueError):
    """The input cannot be used. The message gives the cause and, if there is one, the line."""


def spell(answer: int | None) -> str:
    return "no answer" if answer is None else str(answer)


def count(number: int, one: str, many: str = "") -> str:
    """'1 box', '1,200 boxes'."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
