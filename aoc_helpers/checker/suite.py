"""What the checker needs to know about a puzzle."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from aoc_helpers.checker.mistake import Mistake, versions_of
from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import Answers, PuzzleError

Answer = Callable[[str], int | None]  # What a solution gives for one part of a puzzle.
Reduction = Callable[[str, int], Iterator[str]]  # Smaller puzzles to try, for a puzzle and a part.


class Situation(NamedTuple):
    should: str  # What should happen there.
    trouble: str  # What usually goes wrong.


class Rung(NamedTuple):
    """A small puzzle of the ladder. It adds one situation to those of the rungs before it."""

    situation: str
    part: int
    puzzle: str


class Finding(NamedTuple):
    """Where in a puzzle a solution goes wrong."""

    situation: str
    frame: int  # The move or the draw.
    sentence: str  # With no capital, to follow other words.
    picture: str


@dataclass
class Suite:
    name: str
    folder: Path  # Holds gallery.toml and ladder.toml.
    modules: tuple[ModuleType, ModuleType, ModuleType]  # Its mistakes, parsing and rules.
    solve: Callable[[str], Answers]
    generate: Callable[[int], str]
    tidy: Callable[[str], str]  # The same puzzle, laid out as real inputs are.
    like_real: Callable[[str], bool]
    small: Callable[[int], str]  # Seeded puzzles, of all small sizes.
    full_size: Callable[[int], str]
    reductions: Sequence[Reduction]
    rung_puzzles: Callable[[str, list[int]], Iterable[str]]  # From an entry of ladder.toml.
    enlarge: Callable[[str, int], str]  # A rung's puzzle, inside a full-size one.
    reading: str  # The situation that a fault in reading the input belongs to.
    # Given a puzzle that is failed, the part, the rung's situation if any, and whether every
    # puzzle must be full-size.
    examine: Callable[[str, int, Answer, str | None, bool], Finding]
    first_difference: Callable[[str, int, Mistake], tuple[int, str]]
    side_by_side: Callable[[str, int, Mistake], Film]
    replay: Callable[[str, int], Film]

    def __post_init__(self) -> None:
        gallery, self._ladder = self._load("gallery.toml"), self._load("ladder.toml")
        self.full_size = cache(self.full_size)
        self.probe: str = gallery["probe"]  # Every known mistake gives it a different part 2.
        versions = [list(versions_of(entry, *self.modules)) for entry in gallery["mistake"]]
        self.mistakes, self.versions = [first for first, *_ in versions], list(chain(*versions))
        self.situations = {name: Situation(**s) for name, s in self._ladder["situations"].items()}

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

    def holding(self, shape: str, seed: int) -> str:
        """A full-size puzzle whose answer depends on a diamond, a cup or a tie."""
        mistake = next((m for m in self.mistakes if m.situation.endswith(f" {shape}")), None)
        if mistake is None:
            raise PuzzleError(f"A {self.name} puzzle cannot hold a {shape}.")
        puzzles = map(self.generate, count(seed, 2**32))  # Far apart, so that no two seeds meet.
        return next(text for text in puzzles if mistake.solve(text) != self.solve(text))
