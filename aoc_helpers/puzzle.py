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


def fault(line: Line, cause: str, column: int = 0) -> PuzzleError:
    """An error that quotes the line, or the part around `column` if the line is long."""
    number, text = line
    start = max(0, column - 60)
    excerpt = text[start : start + 100]
    if start > 0:
        excerpt = f"…{excerpt}"
    if len(text) > start + 100:
        excerpt = f"{excerpt}…"
    printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in excerpt)
    return PuzzleError(f"Line {number}: {cause}\n    {printable}")
