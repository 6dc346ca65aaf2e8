"""A whole check takes seconds, and most tests need only a part of one."""

from functools import cache

import pytest

from aoc_tutor.checker import SUITES, check

REMEMBERED = {
    (suite, name): cache(getattr(suite, name))
    for suite in SUITES.values()
    for name in ("solve", "small", "enlarge")
}


@pytest.fixture(autouse=True)
def few_puzzles(request, monkeypatch):
    """One random puzzle of each size, unless the test asks for EVERY_PUZZLE."""
    for (suite, name), function in REMEMBERED.items():
        monkeypatch.setattr(suite, name, function)
    if getattr(request, "param", True):
        monkeypatch.setattr(check, "SMALL_SEEDS", [0])
        monkeypatch.setattr(check, "FULL_SIZE_SEEDS", [0])


@pytest.fixture
def few_rungs(monkeypatch):
    """For tests of how a program is run, and not of what it gets wrong."""
    for suite in SUITES.values():
        by_part = [[rung for rung in suite.ladder if rung.part == part] for part in (1, 2)]
        few = [rung for rungs in by_part for rung in rungs[:: len(rungs) // 5][:5]]
        monkeypatch.setattr(suite, "ladder", few)
