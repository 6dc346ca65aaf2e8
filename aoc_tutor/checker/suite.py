"""What the checker knows about a puzzle: its situations, its ladder and its known mistakes."""

import time
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import util
from itertools import count, islice
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from aoc_helpers.attempt import run_with_timeout
from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import Answers, PuzzleError

SECONDS_A_MISTAKE = 5
TRACEABLE = 500  # Characters: as much as a person will follow by hand.
SCORING, READING = "scoring", "reading"  # Keys that are in every ladder.toml.
Sections = Sequence[tuple[int, str]]  # Of the book: each a notebook's number and a heading.
T = TypeVar("T")


class Situation(NamedTuple):
    name: str  # As reports and the JSON record have it.
    should: str  # What should happen there.
    trouble: str  # What usually goes wrong.
    cure: str
    book: Sections


class Rung(NamedTuple):
    """A small puzzle of the ladder. It adds one situation to those of the rungs before it."""

    situation: str
    part: int
    puzzle: str


class Evidence(NamedTuple):
    """A puzzle that a solution fails, and the means to try it on others."""

    puzzle: str
    part: int
    answer: Callable[[str], int | None]  # What it gives for that part of any puzzle.
    situation: str | None = None  # The rung's, if the puzzle is a rung.
    needs_full_size: bool = False


class Finding(NamedTuple):
    """Where in a puzzle a solution, or a known mistake, goes wrong."""

    frame: int  # The move or the draw.
    sentence: str
    situation: str | None = None  # Only if it has been shown to be the cause.
    picture: str = ""


@dataclass(frozen=True)
class Mistake:
    """The real solver, with one function swapped for a wrong one."""

    name: str
    situation: str  # In which it shows.
    reason: str
    cure: str
    part: int
    puzzle: str  # The smallest that we found to expose it.
    wrong: Callable[..., Any]
    replaces: str
    suite: "Suite"
    book: Sections = ()  # If not its situation's.

    @cached_property
    def solver(self) -> ModuleType:
        """Fresh copies of the modules, so that the real ones are never patched."""
        parsing, rules = fresh_copy(self.suite.parsing), fresh_copy(self.suite.rules)
        vars(rules)["parse"] = parsing.parse
        vars(rules if self.replaces in vars(rules) else parsing)[self.replaces] = self.wrong
        return rules

    def solve(self, text: str) -> Answers:
        """Its answers, or TimeoutError. A wrong version may crash on an odd puzzle: it has none."""
        solve: Callable[[str], Answers] = self.solver.solve
        try:
            return run_with_timeout(SECONDS_A_MISTAKE, lambda: solve(text))
        except (LookupError, ValueError, RecursionError):
            return Answers(None, None)


def fresh_copy(module: ModuleType) -> ModuleType:
    spec: Any = module.__spec__
    copy = util.module_from_spec(spec)
    spec.loader.exec_module(copy)
    return copy


def first_of_each(versions: Iterable[Mistake]) -> list[Mistake]:
    """One version for each name."""
    first: dict[str, Mistake] = {}
    for version in versions:
        first.setdefault(version.name, version)
    return list(first.values())


@dataclass(eq=False, repr=False, kw_only=True)
class Suite:
    name: str  # Also of the folder that holds its gallery.toml and ladder.toml.
    day: int
    parsing: ModuleType
    rules: ModuleType
    wrong_functions: Mapping[str, Any]  # By the names that gallery.toml uses.
    why_zero: str  # Where to look, if a wrong answer is 0.
    like_real: Callable[[str], bool]  # Does it keep every habit of real inputs, size apart?
    generate: Callable[[int], str]  # From a seed, as are the next two.
    small: Callable[[int], str]
    full_size: Callable[[int], str]
    rung_puzzles: Callable[[str, list[int]], Iterable[str]]  # For an entry of ladder.toml.
    enlarge: Callable[[str, int], str]  # A rung's puzzle, inside a full-size one.
    reductions: Sequence[Callable[[str, int], Iterator[str]]]  # Each offers smaller puzzles.
    examine: Callable[[Evidence], Finding]
    first_difference: Callable[[str, int, Mistake], Finding]
    side_by_side: Callable[[str, int, Mistake], Film]
    replay: Callable[[str, int], Film]

    def __post_init__(self) -> None:
        gallery, self._ladder = self._load("gallery.toml"), self._load("ladder.toml")
        self.solve: Callable[[str], Answers] = self.rules.solve
        self.situations = {key: Situation(**s) for key, s in self._ladder["situations"].items()}
        self.probe: str = gallery["probe"]  # Every known mistake gives it a different part 2.
        self.mistakes = [self._mistake(**entry) for entry in gallery["mistake"]]
        self.versions = [
            self._mistake(**entry | variant)
            for entry in gallery["mistake"]
            for variant in (entry, *entry.get("variant", []))
        ]

    def _load(self, name: str) -> dict[str, Any]:
        return tomllib.loads((Path(__file__).parent / self.name / name).read_text("utf-8"))

    def _mistake(self, function: str, variant: object = None, **about: Any) -> Mistake:
        return Mistake(**about, wrong=self.wrong_functions[function], suite=self)

    @cached_property
    def ladder(self) -> list[Rung]:
        return [
            Rung(entry["situation"], part, puzzle)
            for entry in self._ladder["rungs"]
            for puzzle in self.rung_puzzles(entry["puzzle"], entry["parts"])
            for part in entry["parts"]
        ]

    def tidy(self, text: str) -> str:
        """The same puzzle, laid out as real inputs are."""
        return str(self.parsing.write(self.parsing.parse(text)))

    def is_puzzle(self, text: str) -> bool:
        try:
            self.tidy(text)
        except PuzzleError:
            return False
        return True

    def holding(self, situation: str, seed: int) -> str:
        """A full-size puzzle whose answer depends on a situation, such as diamond, cup or tie."""
        mistake = next((m for m in self.mistakes if m.situation == situation), None)
        if mistake is None:
            raise PuzzleError(f"A {self.name} puzzle cannot hold a {situation}.")
        puzzles = map(self.generate, count(seed, 2**32))  # Far apart, so that no two seeds meet.
        return next(text for text in puzzles if mistake.solve(text) != self.solve(text))

    def shrink(
        self, text: str, part: int, fails: Callable[[str], bool], seconds: float = 15
    ) -> str:
        """A smaller puzzle, like a real one, that still fails. A long one gets thrice the time."""
        start, passed = time.monotonic(), set()
        previous = None
        while text != previous and self.like_real(text):
            previous = text
            for reduction in self.reductions:
                position, candidates = 0, reduction(text, part)
                while (candidate := next(candidates, None)) is not None:
                    if time.monotonic() - start > seconds * (1 if len(text) <= TRACEABLE else 3):
                        return text
                    worthwhile = candidate not in passed and weight(candidate) < weight(text)
                    if worthwhile and self.like_real(candidate) and fails(candidate):
                        text = candidate
                        candidates = islice(reduction(text, part), position, None)
                    else:
                        passed.add(candidate)
                        position += 1
        return text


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
