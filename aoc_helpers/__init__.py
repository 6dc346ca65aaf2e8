"""Helpers for a tutorial on two Advent of Code puzzles. Start with `bingo` or `warehouse`."""

from importlib import import_module
from typing import TYPE_CHECKING

from aoc_helpers.puzzle import Answers, PuzzleError

__all__ = ["Answers", "Exercise", "PuzzleError", "scrub", "show"]

if TYPE_CHECKING:
    from aoc_helpers.exercise import Exercise
    from aoc_helpers.markup import show
    from aoc_helpers.player.scrubbing import scrub
else:

    def __getattr__(name: str) -> object:
        """Each is loaded only when it is asked for, so that solving loads no drawing."""
        modules = {"Exercise": "exercise", "scrub": "player.scrubbing", "show": "markup"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)
