"""What the checker needs to know about a puzzle, and the known mistakes in solving it."""

import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module, resources, util
from types import ModuleType
from typing import Any

from aoc_helpers.puzzle import Answers, PuzzleError
from aoc_helpers.timeout import run_with_timeout

Reduction = Callable[[str, int], Iterator[str]]  # Smaller puzzles to try, for a puzzle and a part.

SECONDS = 5


@dataclass(frozen=True)
class Mistake:
    """The real solver with one function swapped for a wrong one."""

    package: str
    name: str
    function: str  # In the puzzle's mistakes.py.
    replaces: str  # In its rules.py or parsing.py.
    reason: str
    cure: str
    part: int
    puzzle: str  # The smallest that we found to expose it.

    @property
    def wrong(self) -> Callable[..., Any]:
        return getattr(import_module(f"{self.package}.mistakes"), self.function)  # type: ignore[no-any-return]

    @cached_property
    def solver(self) -> ModuleType:
        # Fresh copies of the modules, so that the real ones are never patched.
        parsing, rules = (_load_afresh(f"{self.package}.{name}") for name in ("parsing", "rules"))
        vars(rules)["parse"] = parsing.parse
        vars(rules if self.replaces in vars(rules) else parsing)[self.replaces] = self.wrong
        return rules

    def solve(self, text: str) -> Answers:
        """Its answers. A wrong version may tear the grid or run for ever, and then has none."""
        try:
            return run_with_timeout(SECONDS, lambda: self.solver.solve(text))  # type: ignore[no-any-return]
        except (IndexError, PuzzleError, TimeoutError):
            return Answers(None, None)


def _load_afresh(name: str) -> ModuleType:
    spec: Any = util.find_spec(name)
    module = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@dataclass
class Casebook:
    package: str
    solve: Callable[[str], Answers]
    tidy: Callable[[str], str]  # The same puzzle, laid out as real inputs are.
    like_real: Callable[[str], bool]
    small: Callable[[int], str]  # Seeded puzzles, of all small sizes.
    full_size: Callable[[int], str]
    reductions: Sequence[Reduction]
    first_slip: Callable[[str, int, Mistake], tuple[int, str]]  # Its step, and what happens there.

    def __post_init__(self) -> None:
        gallery = tomllib.loads(
            (resources.files(self.package.replace(".", ".checker.")) / "gallery.toml").read_text(
                "utf-8"
            )
        )
        self.mistakes = [Mistake(self.package, **entry) for entry in gallery["mistake"]]
        self.probe: str = gallery["probe"]  # Every known mistake gives it a different part 2.
