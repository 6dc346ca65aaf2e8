"""Bingo by row and column counters: Advent of Code 2021, day 4."""

from typing import TYPE_CHECKING

from aoc_helpers.bingo.generator import generate
from aoc_helpers.bingo.rules import solve

if TYPE_CHECKING:
    from aoc_helpers.player.widget import Player

__all__ = ["generate", "scrub", "solve"]


def scrub(text: str) -> "Player":
    """A player for the whole game."""
    from aoc_helpers.bingo.replay import replay  # Here, so that solving loads no drawing.
    from aoc_helpers.player.widget import Player

    return Player(replay(text))
