"""Helpers for a tutorial on two Advent of Code puzzles: `bingo` and `warehouse`."""

from typing import TYPE_CHECKING

from aoc_helpers.puzzle import Answers, PuzzleError

__all__ = ["Answers", "Exercise", "PuzzleError"]

if TYPE_CHECKING:
    from aoc_helpers.exercise import Exercise
else:

    def __getattr__(name: str) -> type:
        """Exercise brings the player with it, so it is loaded only when it is asked for."""
        if name != "Exercise":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from aoc_helpers.exercise import Exercise

        return Exercise
