"""Helpers for a tutorial on two Advent of Code puzzles: `bingo` and `warehouse`."""

from aoc_helpers.puzzle import Answers, PuzzleError

__all__ = ["Answers", "PuzzleError"]
