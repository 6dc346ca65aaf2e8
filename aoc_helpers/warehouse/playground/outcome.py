"""What a move did to the boxes, going only by the map before and the map after.

A wrong rule reads cells that it does not move, and breaks boxes, so nothing else can be trusted.
"""

from collections.abc import Collection
from typing import NamedTuple

from aoc_helpers.puzzle import count
from aoc_helpers.warehouse.parsing import BOX, Cell, Grid, Step
from aoc_helpers.warehouse.rules import OTHER_HALF


class Outcome(NamedTuple):
    moved: list[Cell]  # The boxes that went one step in one piece, by where they started.
    vanished: int  # Boxes of which nothing is left.
    halves_lost: int  # Besides those boxes' own.
    torn: bool  # Whether a half has newly lost its other half.

    def damage(self) -> str:
        """In words, with a space before each sentence."""
        words = ""
        if self.vanished == 1:
            words += " A box vanishes!"
        elif self.vanished:
            words += f" {count(self.vanished, 'box', 'boxes')} vanish!"
        if self.halves_lost == 1:
            words += " Half a box is lost!"
        elif self.halves_lost:
            words += f" {count(self.halves_lost, 'half', 'halves')} are lost!"
        elif self.torn:
            words += " A box is torn apart!"
        return words


def outcome(before: Grid, after: Grid, changed: Collection[Cell], step: Step) -> Outcome:
    near = {cell + side for cell in changed for side in (-1, 0, 1)}
    boxes_before = {cell for cell in near if is_box(before, cell)}
    boxes_after = {cell for cell in near if is_box(after, cell)}
    moved = {
        box for new in boxes_after - boxes_before for box in _run_behind(before, after, new, step)
    }
    moved |= {box for box in boxes_before - boxes_after if _took_next_place(after, box, step)}
    new_strays = sum(
        is_stray(after, cell) and not is_stray(before, cell) and not is_stray(before, cell - step)
        for cell in near
    )
    halves = sum((before[cell] in OTHER_HALF) - (after[cell] in OTHER_HALF) for cell in changed)
    # A box that leaves a stray half behind has not vanished.
    vanished = max(0, min(len(boxes_before) - len(boxes_after) - new_strays, halves // 2))
    return Outcome(sorted(moved), vanished, halves - 2 * vanished, torn=new_strays > 0)


def _run_behind(before: Grid, after: Grid, new: Cell, step: Step) -> list[Cell]:
    """A box in a new place came from one step back. If that place is filled again, so did that."""
    run, box = [], new - step
    while is_box(before, box):
        run.append(box)
        if not is_box(after, box):
            break
        box -= step
    return run


def _took_next_place(after: Grid, box: Cell, step: Step) -> bool:
    """A box that left no half behind went to the box ahead, even if one stood there before."""
    return is_box(after, box + step) and not is_stray(after, box) and not is_stray(after, box + 1)


def is_box(grid: Grid, cell: Cell) -> bool:
    """Does a whole box start on this cell?"""
    return grid[cell] == BOX or (grid[cell] == "[" and grid[cell + 1] == "]")


def is_stray(grid: Grid, cell: Cell) -> bool:
    """Is this half a box, without its other half?"""
    return grid[cell] in OTHER_HALF and not is_box(grid, cell) and not is_box(grid, cell - 1)
