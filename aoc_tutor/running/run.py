"""One run of a solution on one puzzle, and the ways of giving it that puzzle."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, Protocol

from aoc_helpers.attempt import Ending
from aoc_helpers.puzzle import Answers

COLOUR = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
MAX_OUTPUT, KEPT_ALIKE, LONGEST_LINE = 500_000_000, 50, 400
FULL_SIZE_BYTES = 5_000
MAP_CHARACTERS = b"#.O@[]^v<> \r\n"
STAND_INS = Path(__file__).with_name("stand_ins")  # Goes first on a program's import path.
ERROR_LINE = re.compile(r"(?!\s).*(error|exception|panic)", re.IGNORECASE)
OWN_FRAME = re.compile('  File "(?!.*/(lib|stand_ins)/)')
LACKED_BY_STAND_IN = (
    "stand-in for aocd has no|(from|named) 'aocd|'(Puzzle|User)' object has no attribute"
)
CANNOT_START = (
    r"ModuleNotFoundError|ImportError|SyntaxError|IndentationError|LoadError|can't open file"
    r"|Cannot find module|MODULE_NOT_FOUND|NoClassDefFound|: (command )?not found"
)
NOT_HERE = (
    r"(?im)No ?such ?file|FileNotFound|ENOENT|not find (the )?(file|path)|can't start new thread"
    r"|^[\w.]*(OS|Memory|URL|File\w+|Permission|ADirectory|Connection\w*)Error"
)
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


@dataclass
class Patience:
    """How many seconds a run may take. Some right programs need 30 for a real input."""

    small: float = 10
    full_size: float = 60
    after_a_hang: float = 1  # Later runs only look for a simpler case of it.

    def seconds_for(self, puzzle: str) -> float:
        return self.full_size if is_full_size(puzzle) else self.small

    def hang(self, seconds: float, advice: str = "", where: str = ".") -> Run:
        self.small = self.full_size = self.after_a_hang
        trouble = f"was still running after {seconds:g} s{where}"
        return Run([], Ending.STOPPED, trouble, f"Look for an endless loop. {advice}".strip())


def is_full_size(puzzle: str) -> bool:
    return len(puzzle) >= FULL_SIZE_BYTES


def stand_in_variables(puzzles: Puzzles, file: Path) -> dict[str, str]:
    """What the stand-ins serve. They leave FILE.served beside that file when it is asked for."""
    example = [puzzles.probe.rstrip(), *map(str, puzzles.solve(puzzles.probe))]
    facts = {"day": puzzles.day, "example": example}
    return {"AOC_HELPERS_PUZZLE": str(file), "AOC_HELPERS_FACTS": json.dumps(facts)}


def run_of(ended: Exit) -> Run:
    """For a process that did not run out of time. It may catch a refusal, and only print it."""
    if ended.excess:
        return Run([], Ending.STOPPED, ended.excess, "Look for an endless loop.")
    printed = ended.out if ended.code else ended.out or ended.err
    if refusals := [line for line in ended.out[-5:] + ended.err if REFUSAL.search(line)]:
        # Python's error for a request has no address in it, so quote the program's own line too.
        own = [line for frame, line in pairwise(ended.err) if OWN_FRAME.match(frame)]
        lines = quote([line.strip() for line in own[-1:] + refusals[-1:]])
        trouble = f"was refused a file or a request.{lines}"
        return Run(printed, Ending.LACKING, trouble, ABOUT_A_REFUSAL)
    if not ended.code:
        return Run(printed)
    how = f"signal {-ended.code}" if ended.code < 0 else f"exit code {ended.code}"
    # Python names the error after its traceback, and Node and Java before theirs.
    named = [number for number, line in enumerate(ended.err) if ERROR_LINE.match(line)]
    error = (ended.err[: named[-1] + 2] if named else ended.err)[-4:]
    return crash(printed, f"crashed with {how}.", error)


def crash(printed: list[str], words: str, error: Sequence[str]) -> Run:
    """Only some errors show a fault in a solution's logic."""
    text, ending, advice = "\n".join(error), Ending.LACKING, ""
    if re.search(LACKED_BY_STAND_IN, text):
        advice = "Here aocd is a stand-in, which serves input and takes answers."
    elif re.search(CANNOT_START, text):
        advice = "Mend that first."
    elif re.search(r"(?i)AssertionError|assertion\b.* failed", text):
        ending = Ending.ASSERTED
        advice = "If that assert is about an example or your own input, switch it off."
    elif not re.search(NOT_HERE, text):
        ending = Ending.CRASHED
    return Run(printed, ending, words + quote(error), advice)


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
    spaced = re.sub("[\u00a0\u202f]", " ", COLOUR.sub("", words).expandtabs())  # No-break spaces.
    return "".join(filter(str.isprintable, spaced))


def quote(lines: Sequence[str]) -> str:
    """Some output, indented."""
    return "".join(f"\n    {shorten(harmless(line), 160)}" for line in lines)
