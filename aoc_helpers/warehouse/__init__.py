"""Pushing wide boxes by breadth-first search: Advent of Code 2024, day 15.

Read parsing.py and then rules.py: they are the whole solver, and all that the book teaches.
first_tries.py holds the ways to get it wrong. The rest makes pictures: history.py notes what
each move did, panels.py draws it, and replay.py, stepper.py and playground/ film it.
"""

from typing import TYPE_CHECKING

from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, first_move, parse, steps
from aoc_helpers.warehouse.rules import (
    OTHER_HALF,
    Search,
    cells_to_push,
    gps,
    push_narrow,
    push_wide,
    run,
    score,
    shift,
    solve,
    widen,
)
from aoc_helpers.warehouse.validation import warnings

if TYPE_CHECKING:
    from aoc_helpers.player.widget import Player, Widget

__all__ = ["generate", "parse", "play", "scrub", "solve", "warnings"]
__all__ += ["BOX", "FLOOR", "OTHER_HALF", "ROBOT", "WALL", "first_move", "steps", "widen"]
__all__ += ["cells_to_push", "gps", "push_narrow", "push_wide", "run", "score", "shift"]


def scrub(text: str, part: int = 2) -> "Player":
    """A player for the whole run: narrow boxes for part 1, wide ones for part 2."""
    from aoc_helpers.player.widget import Player  # Here, so that solving loads no drawing.
    from aoc_helpers.warehouse.replay import replay

    return Player(replay(text, part))


def play(text: str, part: int = 2, *, search: Search | None = None) -> "Widget":
    """A map to drive the robot round and rebuild. `search` joins the menu of rules."""
    from aoc_helpers.player.widget import Widget
    from aoc_helpers.warehouse.playground import playground

    return Widget(playground(text, part, search))
