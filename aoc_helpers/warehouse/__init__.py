"""Pushing wide boxes by breadth-first search: Advent of Code 2024, day 15."""

from typing import TYPE_CHECKING

from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.rules import solve

if TYPE_CHECKING:
    from aoc_helpers.player.widget import Player

__all__ = ["generate", "scrub", "solve"]


def scrub(text: str, part: int = 2) -> "Player":
    """A player for the whole run: narrow boxes for part 1, wide ones for part 2."""
    from aoc_helpers.player.widget import Player  # Here, so that solving loads no drawing.
    from aoc_helpers.warehouse.replay import replay

    return Player(replay(text, part))
