"""What a move did to the boxes, by following each half from the map before to the map after.

A wrong rule reads cells that it does not move, and breaks boxes, so its list of cells proves
nothing. Nor does counting: among stray halves, two broken boxes can look like one that vanished.
"""

from typing import Any, NamedTuple

from aoc_helpers.puzzle import count
from aoc_helpers.warehouse.parsing import BOX, FLOOR, Cell, Grid, Step
from aoc_helpers.warehouse.rules import OTHER_HALF, shift


class Outcome(NamedTuple):
    moved: list[Cell]  # The boxes that moved in one piece, by where they started.
    vanished: int = 0  # Boxes of which nothing is left.
    halves_lost: int = 0  # Besides those boxes' own.
    torn: bool = False  # Whether the two halves of a box have gone different ways.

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
        if self.torn:
            words += " A box is torn apart!"
        return words


def outcome(before: Grid, cells: list[Cell], step: Step) -> Outcome:
    """Of shifting these cells among wide boxes."""
    ends = _where_tiles_end(cells, step)
    halves = [cell for cell in ends if before[cell] in OTHER_HALF]
    boxes = {cell - (before[cell] == "]") for cell in halves if not is_stray(before, cell)}
    moved, vanished, torn = [], 0, False
    for box in sorted(boxes):
        left, right = ends.get(box, box), ends.get(box + 1, box + 1)
        if left is None or right is None:
            vanished += left is None and right is None
        elif right != left + 1:
            torn = True
        elif left != box:
            moved.append(box)
    lost = sum(ends[cell] is None for cell in halves)
    return Outcome(moved, vanished, lost - 2 * vanished, torn)


def _where_tiles_end(cells: list[Cell], step: Step) -> dict[Cell, Cell | None]:
    """For the tile on each cell that the shift touches: its new cell, or None if it is gone."""
    started_on: Any = {cell: cell for each in cells for cell in (each, each + step)}
    shift(started_on, cells, step)
    ends = {start: cell for cell, start in started_on.items() if start != FLOOR}
    return {start: ends.get(start) for start in started_on}


def is_box(grid: Grid, cell: Cell) -> bool:
    """Does a whole box start on this cell?"""
    return grid[cell] == BOX or (grid[cell] == "[" and grid[cell + 1] == "]")


def is_stray(grid: Grid, cell: Cell) -> bool:
    """Is this half a box, without its other half?"""
    return grid[cell] in OTHER_HALF and not is_box(grid, cell) and not is_box(grid, cell - 1)
