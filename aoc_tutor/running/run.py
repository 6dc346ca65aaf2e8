"""One run of a solution on one puzzle, and the ways of giving it that puzzle."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol

from aoc_helpers.attempt import Ending
from aoc_helpers.puzzle import Answers

COLOUR = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
MAX_OUTPUT, KEPT_ALIKE, LONGEST_LINE = 500_000_000, 50, 400
FULL_SIZE_BYTES = 5_000
MAP_CHARACTERS = b"#.O@[]^v<> \r\n"
ABOUT_AN_ASSERT = "If that assert is about an example or your own input, switch it off."
STAND_INS = Path(__file__).with_name("stand_ins")  # Goes first on a program's import path.
LACKED_BY_STAND_IN = "stand-in for aocd has no|from 'aocd|'(Puzzle|User)' object has no attribute"
# How the system's refusals read, in any language that passes them on.
REFUSAL = re.compile(
    r"permission denied|operation not permitted|AccessDenied|\bE(ACCES|PERM)\b|cross-device link"
    r"|readonly database|unable to open database|name resolution|service not known|nor servname"
    r"|getaddrinfo|UnknownHost|not resolve host|(n't|failed to) connect to|dial tcp",
    re.IGNORECASE,
)
UNCONFINED = (
    "This system cannot confine code, which could then change your files, or submit answers"
    " hundreds of times."
)
ABOUT_A_REFUSAL = (
    "That is no fault in its logic. Here it has no network, and can write only in a scratch folder."
    " It is judged on whatever answers it prints before that step."
)


class CouldNotRun(Exception):
    """No verdict can be given. The message follows the words "Your program"."""


class Puzzles(Protocol):
    """What a runner needs to know about bingo, or about the warehouse."""

    name: str
    day: int
    probe: str  # A small one.

    def generate(self, seed: int) -> str: ...
    def solve(self, text: str) -> Answers: ...
    def is_puzzle(self, text: str) -> bool: ...
    def tidy(self, text: str) -> str: ...
    def like_real(self, text: str) -> bool: ...


class Exit(NamedTuple):
    """What a process left behind."""

    code: int | None  # None if we stopped it.
    out: list[str]
    err: list[str]
    excess: str = ""  # What it was stopped for, if not for time. Follows "Your program".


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


class Patience:
    """How many seconds a run may take. Some right programs need 30 for a real input."""

    def __init__(self, small: float = 10, full_size: float = 60, after_a_hang: float = 1) -> None:
        self.small, self.full_size, self.after_a_hang = small, full_size, after_a_hang
        self.waited = 0.0

    def seconds_for(self, puzzle: str) -> float:
        if self.waited:  # Later runs only look for a simpler case of the hang.
            return self.after_a_hang
        return self.full_size if is_full_size(puzzle) else self.small

    def run_out(self, seconds: float) -> str:
        """Note a hang, and put it into words that follow "Your program"."""
        words = f"was still running after {seconds:g} s"
        if self.waited:
            words += f" (and {self.waited:g} s had gone on other runs that did not end)"
        self.waited += seconds
        return words


def is_full_size(puzzle: str) -> bool:
    return len(puzzle) >= FULL_SIZE_BYTES


def stand_in_variables(puzzles: Puzzles, file: Path) -> dict[str, str]:
    """What the stand-ins serve. They leave FILE.served beside that file when it is asked for."""
    example = [puzzles.probe.rstrip(), *map(str, puzzles.solve(puzzles.probe))]
    facts = {"day": puzzles.day, "example": example}
    return {"AOC_HELPERS_PUZZLE": str(file), "AOC_HELPERS_FACTS": json.dumps(facts)}


def refused(ended: Exit) -> Run | None:
    """If the sandbox refused it something, even if it caught the error and only printed it."""
    refusals = [line for line in ended.out[-5:] + ended.err if REFUSAL.search(line)]
    if not refusals:
        return None
    # Python's error for a request has no address in it, so quote the program's own line too.
    own_frames = [
        n for n, line in enumerate(ended.err) if re.match('  File "(?!.*/(lib|stand_ins)/)', line)
    ]
    own_line = ended.err[own_frames[-1] + 1 :][:1] if own_frames else []
    lines = [line.strip() for line in [*own_line, refusals[-1]]]
    trouble = f"was refused a file or a request.{quote(lines)}"
    printed = ended.out if ended.code else ended.out or ended.err
    return Run(printed, Ending.LACKING, trouble, ABOUT_A_REFUSAL)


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
