"""Bingo by row and column counters: Advent of Code 2021, day 4.

Read parsing.py and then rules.py: they are the whole solver, and all that the book teaches.
rescan.py is the slow way. The rest makes pictures: history.py notes what each draw did,
panels.py draws it, and replay.py, stepper.py and playground.py film it.
"""

from typing import TYPE_CHECKING

from aoc_helpers.bingo.generator import generate
from aoc_helpers.bingo.history import warnings
from aoc_helpers.bingo.parsing import parse
from aoc_helpers.bingo.rescan import has_full_line
from aoc_helpers.bingo.rules import Win, build_index, new_counters, score, solve, tick, wins

if TYPE_CHECKING:
    from aoc_helpers.player.widget import Player, Widget

__all__ = ["generate", "parse", "play", "scrub", "solve", "warnings"]
__all__ += ["Win", "build_index", "has_full_line", "new_counters", "score", "tick", "wins"]


def scrub(text: str) -> "Player":
    """A player for the whole game."""
    from aoc_helpers.bingo.replay import replay  # Here, so that solving loads no drawing.
    from aoc_helpers.player.widget import Player

    return Player(replay(text))


def play(text: str) -> "Widget":
    """The game's boards, for the reader to call the numbers."""
    from aoc_helpers.bingo.playground import playground
    from aoc_helpers.player.widget import Widget

    return Widget(playground(text))
