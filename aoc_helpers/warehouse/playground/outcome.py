"""What a move did to the boxes, by following each half from the map before to the map after.

A wrong rule reads cells that it does not move, and breaks boxes, so its list of cells proves
nothing. Nor does counting: among stray halves, two broken boxes can look like one that vanished.
"""

from typing import Any, NamedTuple

from aoc_helpers.warehouse.narration import NAMES
from aoc_helpers.warehouse.parsing import BOX, FLOOR, WALL, WAYS, Cell, Grid, Step, steps
from aoc_helpers.warehouse.rules import OTHER_HALF, shift

MAX_SPOKEN_CELLS = 200


class Outcome(NamedTuple):
    moved: list[Cell]  # The boxes that moved in one piece, by where they started.
    vanished: int = 0  # Boxes of which nothing is left.
    halves_lost: int = 0  # Besides those boxes' own.
    torn: int = 0  # Boxes whose halves have gone different ways.

    def damage(self) -> str:
        """In words, with a space before each sentence."""
        kinds = [
            (self.vanished, "A box vanishes", "boxes vanish"),
            (self.halves_lost, "Half a box is lost", "halves are lost"),
            (self.torn, "A box is torn apart", "boxes are torn apart"),
        ]
        return "".join(f" {one}!" if n == 1 else f" {n} {many}!" for n, one, many in kinds if n)


def outcome(before: Grid, cells: list[Cell], step: Step) -> Outcome:
    """Of shifting these cells among wide boxes."""
    ends = _where_tiles_end(cells, step)
    halves = [cell for cell in ends if before[cell] in OTHER_HALF]
    boxes = {cell - (before[cell] == "]") for cell in halves if not is_stray(before, cell)}
    moved, vanished, torn = [], 0, 0
    for box in sorted(boxes):
        left, right = ends.get(box, box), ends.get(box + 1, box + 1)
        if left is None or right is None:
            vanished += left is None and right is None
        elif right != left + 1:
            torn += 1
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


def spoken(grid: Grid, width: int, robot: Cell) -> str:
    """The map in words, for a reader who cannot see it. Of a large one, only what is near."""
    row, column = divmod(robot, width)
    sentences = [f"The robot is at row {row}, column {column}."]
    for arrow, step in steps(width).items():
        sentences.append(f"{WAYS[arrow].capitalize()} is {NAMES[grid[robot + step]]}.")
    if len(grid) <= MAX_SPOKEN_CELLS:
        inner = range(width, len(grid) - width)
        things = {
            "Boxes start": [cell for cell in inner if is_box(grid, cell)],
            "Stray halves are": [cell for cell in inner if is_stray(grid, cell)],
            "Inner walls are": [cell for cell in inner if _is_inner_wall(grid, width, cell)],
        }
        for name, cells in things.items():
            if cells:
                places = (f"row {cell // width}, column {cell % width}" for cell in cells)
                sentences.append(f"{name} at {'; '.join(places)}.")
    return " ".join(sentences)


def _is_inner_wall(grid: Grid, width: int, cell: Cell) -> bool:
    """Not of a column that is wall from top to bottom."""
    return grid[cell] == WALL and set(grid[cell % width :: width]) != {WALL}
