"""A known mistake: the real solver, with one function swapped for a wrong one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import util
from types import ModuleType
from typing import Any, NamedTuple

from aoc_helpers.puzzle import Answers
from aoc_helpers.timeout import run_with_timeout

SECONDS_A_MISTAKE = 5


class Modules(NamedTuple):
    """Where a puzzle keeps its wrong functions, and the real ones that they replace."""

    mistakes: ModuleType
    parsing: ModuleType
    rules: ModuleType


@dataclass(frozen=True)
class Mistake:
    name: str
    situation: str  # In which it shows: a key in ladder.toml.
    reason: str
    cure: str
    part: int
    puzzle: str  # The smallest that we found to expose it.
    wrong: Callable[..., Any]
    replaces: str
    parsing: ModuleType
    rules: ModuleType

    def __post_init__(self) -> None:
        if not callable((vars(self.parsing) | vars(self.rules)).get(self.replaces)):
            raise ValueError(f"{self.name}: the solver has no function {self.replaces!r}.")

    @cached_property
    def solver(self) -> ModuleType:
        """Fresh copies of the modules, so that the real ones are never patched."""
        parsing, rules = fresh_copy(self.parsing), fresh_copy(self.rules)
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


def versions_of(entry: dict[str, Any], modules: Modules) -> Iterator[Mistake]:
    """The mistake in an entry of gallery.toml, and then its variants."""
    variants = [entry | variant for variant in entry.get("variant", [])]
    for version in entry, *variants:
        about = {key: version[key] for key in version.keys() - {"function", "variant"}}
        wrong = vars(modules.mistakes)[version["function"]]
        yield Mistake(**about, wrong=wrong, parsing=modules.parsing, rules=modules.rules)


def first_of_each(versions: list[Mistake]) -> list[Mistake]:
    """One version for each name."""
    names = [version.name for version in versions]
    return [versions[names.index(name)] for name in dict.fromkeys(names)]
