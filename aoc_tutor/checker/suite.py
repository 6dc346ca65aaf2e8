"""What the checker needs to know about a puzzle."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import Answers, PuzzleError
from aoc_tutor.checker.mistake import Mistake, Modules, versions_of

Reduction = Callable[[str, int], Iterator[str]]  # Smaller puzzles to try, for a puzzle and a part.

# Every ladder has these two. Code knows a situation only by its key in ladder.toml.
SCORING, READING = "scoring", "reading"


class Situation(NamedTuple):
    name: str  # As reports and the JSON record have it.
    should: str  # What should happen there.
    trouble: str  # What usually goes wrong.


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
    situation: str | None  # The rung's, if the puzzle is a rung.
    needs_full_size: bool


class Finding(NamedTuple):
    """Where in a puzzle a solution goes wrong."""

    situation: str | None  # None if its answer says nothing about that.
    frame: int  # The move or the draw.
    sentence: str  # With no capital, to follow other words.
    picture: str
    doubt: str = ""  # Why no situation is named.


class Difference(NamedTuple):
    """Where a known mistake first parts from the right solver."""

    frame: int
    sentence: str


class Suite(ABC):
    name: str
    day: int
    folder: Path  # Holds gallery.toml and ladder.toml.
    modules: Modules
    reductions: Sequence[Reduction]
    why_zero: str  # Where to look, if a wrong answer is 0.

    def __init__(self) -> None:
        gallery, self._ladder = self._load("gallery.toml"), self._load("ladder.toml")
        self.full_size = cache(self.make_full_size)
        self.probe: str = gallery["probe"]  # Every known mistake gives it a different part 2.
        versions = [list(versions_of(entry, self.modules)) for entry in gallery["mistake"]]
        self.mistakes, self.versions = [first for first, *_ in versions], list(chain(*versions))
        self.situations = {key: Situation(**s) for key, s in self._ladder["situations"].items()}
        for entry in *gallery["mistake"], *self._ladder["rungs"]:
            if entry["situation"] not in self.situations:
                raise ValueError(f"ladder.toml has no [situations.{entry['situation']}].")

    def _load(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / name).read_text("utf-8"))

    @cached_property
    def ladder(self) -> list[Rung]:
        return [
            Rung(entry["situation"], part, puzzle)
            for entry in self._ladder["rungs"]
            for puzzle in self.rung_puzzles(entry["puzzle"], entry["parts"])
            for part in entry["parts"]
        ]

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

    @abstractmethod
    def solve(self, text: str) -> Answers:
        """The right answers."""

    @abstractmethod
    def generate(self, seed: int) -> str:
        """What the `generate` command gives."""

    @abstractmethod
    def tidy(self, text: str) -> str:
        """The same puzzle, laid out as real inputs are."""

    @abstractmethod
    def like_real(self, text: str) -> bool:
        """Does it keep every habit of real inputs, size apart?"""

    @abstractmethod
    def small(self, seed: int) -> str:
        """Seeded puzzles, of all small sizes."""

    @abstractmethod
    def make_full_size(self, seed: int) -> str:
        """Seeded puzzles of the real size. `full_size` keeps them."""

    @abstractmethod
    def rung_puzzles(self, entry: str, parts: list[int]) -> Iterable[str]:
        """The puzzles that an entry of ladder.toml stands for."""

    @abstractmethod
    def enlarge(self, text: str, part: int) -> str:
        """A rung's puzzle, inside a full-size one."""

    @abstractmethod
    def examine(self, evidence: Evidence) -> Finding:
        """Where a solution goes wrong, seen from outside."""

    @abstractmethod
    def first_difference(self, text: str, part: int, mistake: Mistake) -> Difference:
        """For a puzzle on which the mistake gives a wrong answer."""

    @abstractmethod
    def side_by_side(self, text: str, part: int, mistake: Mistake) -> Film:
        """The right run beside the mistaken one."""

    @abstractmethod
    def replay(self, text: str, part: int) -> Film:
        """The right run."""
