"""Find the move at which a solution goes wrong, by running it on fewer and fewer moves."""

from bisect import bisect_left
from collections.abc import Iterator

from aoc_helpers.puzzle import count
from aoc_helpers.warehouse.history import for_part, push_for, rewind
from aoc_helpers.warehouse.parsing import ROBOT, WAYS, Warehouse, parse, steps, write
from aoc_helpers.warehouse.rules import run, score
from aoc_tutor.checker.suite import SCORING, Evidence, Finding
from aoc_tutor.checker.warehouse.puzzles import first_moves
from aoc_tutor.checker.warehouse.situations import (
    EASIEST_FIRST,
    HARD,
    MOVE_WORDS,
    boxes_met,
    situation_of,
)

MOST_ROWS, MOST_COLUMNS = 18, 36  # Of a map that is shown whole.
FEW_MOVES = 60  # As many as a person will follow.
MAYBE_EARLIER = (
    "That is where the score departs. The cause may be an earlier move near there, which spoilt the"
    " map and not the score: print your map just before this move, and compare."
)


def examine(evidence: Evidence) -> Finding:
    """Halving ends at a move before which the score is right, and after which it is not."""
    text, part, answer, situation, full = evidence
    warehouse = for_part(parse(text), part)

    def error(moves: int) -> int | None:
        cut = first_moves(text, part, moves, full)
        got, played = answer(cut), for_part(parse(cut), part)
        return None if got is None else got - total(run(played, push_for(played)))

    if error(0) is None:
        sentence = "there is no answer even if no box is moved."
        situation = None if situation == SCORING else situation  # It may not get as far as that.
        return Finding(situation, 0, sentence, pictured({"Start": warehouse}))
    if error(0) != 0 or not warehouse.moves:
        # That puzzle had idle moves, and a program that misreads one may push a box with it.
        unmoved = answer(write(parse(text)._replace(moves="")))
        sentence = "the score is wrong even when the moves should shift no box."
        if unmoved == total(warehouse):
            sentence += " It is right if there are no moves at all."
            situation = "walking" if situation in (None, SCORING) else situation
        elif unmoved is not None:
            sentence = "the score is wrong before any box has moved."
        return Finding(situation or SCORING, 0, sentence, pictured({"Start": warehouse}))
    number = bisect_left(range(len(warehouse.moves)), True, 1, key=lambda n: error(n) != 0)
    before = rewind(warehouse, number)
    after, excess = run(before, push_for(before)), error(number)
    gain = total(after) - total(before)
    yours = "gives no answer" if excess is None else f"adds {gain + excess}"
    sentence = (
        f"move {number:,} ({in_words(before)}) should add {gain} to the score, and yours {yours}."
    )
    picture = pictured({"Before": before, "Should become": after})
    if situation is None and number > FEW_MOVES:
        return Finding(None, number, sentence, picture, MAYBE_EARLIER)
    if situation is None:  # A torn box, or a robot out of place, shows in the score only later.
        *earlier, last = situations(warehouse, number)
        situation = max([last, *set(earlier) & set(HARD)], key=EASIEST_FIRST.index)
    return Finding(situation, number, sentence, picture)


def total(warehouse: Warehouse) -> int:
    return score(warehouse.grid, warehouse.width)


def situations(warehouse: Warehouse, last: int) -> Iterator[str]:
    for number in range(1, last + 1):
        grid, width, move = rewind(warehouse, number)
        yield situation_of(grid, grid.index(ROBOT), steps(width)[move])


def in_words(before: Warehouse) -> str:
    """Its one move, as in "down, 6 boxes in a diamond"."""
    grid, width, move = before
    push = grid, grid.index(ROBOT), steps(width)[move]
    boxes = count(len(boxes_met(*push)), "box", "boxes")
    return f"{WAYS[move]}, {MOVE_WORDS[situation_of(*push)].format(boxes=boxes)}"


def pictured(titled: dict[str, Warehouse]) -> str:
    """Maps side by side. Of a large one, only the robot's surroundings."""
    grid, width, _ = next(iter(titled.values()))
    rows, columns = range(len(grid) // width), range(width)
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        row, column = divmod(grid.index(ROBOT), width)
        rows, columns = rows[max(0, row - 7) : row + 8], columns[max(0, column - 14) : column + 15]
    lines = [list(titled)]
    lines += [
        ["".join(w.grid[r * width + c] for c in columns) for w in titled.values()] for r in rows
    ]
    return "\n".join("".join(f"    {s:{len(columns)}}" for s in line).rstrip() for line in lines)
