"""Wins, put into words."""

from collections.abc import Iterable
from itertools import groupby

from aoc_helpers.bingo.rules import Win


def by_turn(order: Iterable[Win]) -> dict[int, list[Win]]:
    return {turn: list(group) for turn, group in groupby(order, lambda win: win.turn)}


def announce(winners: list[Win]) -> str:
    if len(winners) < 2:
        return f"board {winners[0].board} wins with {winners[0].score}" if winners else "no win"
    listed = ", ".join(f"{win.board} (score {win.score})" for win in winners[:6])
    return f"a tie between boards {listed}" + f" and {len(winners) - 6} more" * (len(winners) > 6)
