"""A sentence for each line of the rules that is worth a frame, given the line's variables.

Sentences are found by the exact text of their lines, and `v.name` is a variable of that line.
"""

from collections.abc import Callable
from typing import Any

from aoc_helpers.puzzle import count

NEXT_DRAW = "for turn, number in enumerate(game.draws, 1):"
NEXT_PLACE = "for b, r, c in places:"
FULL_LINE, COUNTED = "filled.append(b)", "return filled"
HAS_WON, WINS = "if b not in won:", "won.add(b)"
SCORE = "return number * sum(n for row in board for n in row if n not in marked)"


def working(v: Any) -> str:
    left = [n for row in v.board for n in row if n not in v.marked]
    return f"Score: ({' + '.join(map(str, left)) or 0}) × {v.number} = {sum(left) * v.number}."


SENTENCES: dict[str, Callable[[Any], str]] = {
    NEXT_DRAW: lambda v: f"Draw {v.turn} is the number {v.number}.",
    "continue": lambda v: f"{v.number} was drawn before: skip it.",
    "marked.add(number)": lambda v: f"{v.number} is new, so it joins the marked numbers.",
    "places = index.get(number, [])": lambda v: (
        f"The index has {count(len(v.places), 'place')} for {v.number}."
    ),
    NEXT_PLACE: lambda v: f"Next place: board {v.b}, row {v.r}, column {v.c}.",
    "rows[b][r] += 1": lambda v: f"The counter of row {v.r} ticks to {v.rows[v.b][v.r]}.",
    "columns[b][c] += 1": lambda v: f"The counter of column {v.c} ticks to {v.columns[v.b][v.c]}.",
    FULL_LINE: lambda v: f"A counter is full, so note board {v.b}. Its win is settled afterwards.",
    COUNTED: lambda v: f"Every place is counted. Boards with a newly full line: {v.filled}.",
    HAS_WON: lambda v: f"Board {v.b} won earlier, and wins only once." if v.b in v.won else "",
    WINS: lambda v: f"Board {v.b} has not won before, so it wins.",
    SCORE: working,
}
