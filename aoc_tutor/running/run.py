"""One run of a solution on one puzzle, and the ways of giving it that puzzle."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from aoc_helpers.attempt import Ending

COLOUR = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
MAX_OUTPUT, KEPT_ALIKE, LONGEST_LINE = 500_000_000, 50, 400
FULL_SIZE_BYTES = 5_000
MAP_CHARACTERS = b"#.O@[]^v<> \r\n"
TOO_MUCH_OUTPUT = f"printed more than {MAX_OUTPUT:,} bytes, and was stopped."
ABOUT_AN_ASSERT = "If that assert is about an example or your own input, switch it off."


class CouldNotRun(Exception):
    """No verdict can be given. The message follows the words "Your program"."""


@dataclass
class Run:
    lines: list[str]
    ending: Ending = Ending.FINISHED
    trouble: str = ""  # How it ended, if badly, in words that follow "Your program".
    advice: str = ""  # What to do about that.
    took_puzzle: bool = False  # True only if we saw it do so.
    route: str = ""  # How it took the puzzle, if not as its feed's name says.
    returned: Mapping[int, int | None] | None = None  # A function's answers need no reading.

    def __post_init__(self) -> None:
        self.lines = [shorten(line, LONGEST_LINE) for line in self.lines]

    @property
    def gist(self) -> str:
        """All that it said, less the numbers, which may be timings or addresses."""
        return re.sub(r"0x\w+|-?\d+", "", "\n".join([*self.lines, self.trouble]))


class LineEndings(NamedTuple):
    """How a file's lines end. By default, as those of a downloaded input do."""

    between: str = "\n"
    last: str = "\n"

    @classmethod
    def of(cls, text: str) -> "LineEndings":
        return cls("\r\n" if "\r\n" in text else "\n", text[len(text.rstrip("\r\n")) :])

    def given_to(self, puzzle: str) -> str:
        last = self.last if puzzle.endswith("\n") else ""
        return puzzle.removesuffix("\n").replace("\n", self.between) + last

    def __str__(self) -> str:
        habits = ["CRLF line endings"] if self.between == "\r\n" else []
        if self.last != self.between:
            habits.append("a blank line at the end" if self.last else "no final newline")
        return " and ".join(habits)


class Feed(NamedTuple):
    """One way in which a solution might take its puzzle."""

    run: Callable[[str], Run]
    name: str = ""  # Follows "It was given each puzzle".
    advice: str = ""  # For when it does not respond.
    endings: LineEndings = LineEndings()
    run_without: Callable[[], Run] | None = None  # With the puzzle's file taken away.


def kept_lines(path: Path) -> list[str]:
    """Some output, less the rows of maps. Of many lines that are alike, the first and the last."""
    alike: dict[bytes, list[tuple[int, bytes]]] = defaultdict(list)
    with path.open("rb") as file:
        for number, line in enumerate(file):
            if not line.translate(None, MAP_CHARACTERS):
                continue
            group = alike[line[:60].translate(None, b"0123456789#.O@[]")]
            group.append((number, line))
            if len(group) > 2 * KEPT_ALIKE:
                del group[KEPT_ALIKE]
    return [line.decode("utf-8", "replace").rstrip() for _, line in sorted(chain(*alike.values()))]


def shorten(line: str, most: int) -> str:
    return line if len(line) <= most else f"{line[: most // 2]} … {line[-most // 2 :]}"


def harmless(words: str) -> str:
    """With nothing in it that could steer a terminal."""
    return "".join(filter(str.isprintable, COLOUR.sub("", words).expandtabs()))


def quote(lines: Sequence[str]) -> str:
    """Some output, indented."""
    return "".join(f"\n    {shorten(harmless(line), 160)}" for line in lines)
