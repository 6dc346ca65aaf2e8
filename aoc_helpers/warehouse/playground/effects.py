"""What a click or a move does to a playground's map, and that map in words."""

import re
from typing import Any, NamedTuple

from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.warehouse.narration import NAMES
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, WAYS, Cell, Grid, Step, steps
from aoc_helpers.warehouse.rules import OTHER_HALF, shift

MAX_SPOKEN_CELLS = 200
TOOLS = ["box", "wall", "robot"]
REMOVABLE = ["#", "blocks", *(half + style for half in "O[]" for style in ("", "*", "!"))]  # Tiles.

Edit = tuple[dict[Cell, str], str]  # The new tiles, and a caption.


def edit(grid: Grid, width: int, action: str, box: str) -> Edit:
    """`action` is a tool and a cell. `box` is the tiles of one box.

    A click on a box or a wall is sent as "remove", whatever the tool. So an edit keeps its meaning
    when it is played again under another rule, on a map that has turned out differently.
    """
    found = re.fullmatch(r"(box|wall|robot|remove) ([0-9]{1,9})", action)
    if not found:
        raise PuzzleError(f"{action[:40]!r} is neither a move nor an edit.")
    tool, cell = found[1], int(found[2])
    row, column = divmod(cell, width)
    if not (0 < row < len(grid) // width - 1 and 0 < column < width - 1):
        return {}, "The outer wall has to stay."
    if grid[cell] == ROBOT:
        return {}, "The robot has to stay. To move it, choose robot and click the floor."
    if tool == "remove":
        return _remove(grid, cell)
    if grid[cell] != FLOOR:
        return {}, f"That cell is taken, so no {tool} goes there."
    if tool == "robot":
        return {grid.index(ROBOT): FLOOR, cell: ROBOT}, "You move the robot."
    tiles = WALL if tool == "wall" else box
    for left in cell, cell - 1:
        if grid[left : left + len(tiles)] == [FLOOR] * len(tiles):
            return dict(enumerate(tiles, left)), f"You place a {tool}."
    return {}, "A wide box needs two free cells, side by side."


def _remove(grid: Grid, cell: Cell) -> Edit:
    if grid[cell] == FLOOR:
        return {}, "There is nothing there to remove."
    if grid[cell] in (WALL, BOX):
        return {cell: FLOOR}, f"You remove {NAMES[grid[cell]]}."
    if is_stray(grid, cell):
        return {cell: FLOOR}, "You remove half a box."
    return {cell: FLOOR, cell + OTHER_HALF[grid[cell]]: FLOOR}, "You remove a box."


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
    """Of shifting these cells among wide boxes, found by following each half.

    A wrong rule reads cells that it does not move, and breaks boxes, so its list of cells proves
    nothing. Nor does counting: among stray halves, two broken boxes can look like one that is gone.
    """
    started_on: Any = {cell: cell for each in cells for cell in (each, each + step)}
    shift(started_on, cells, step)
    ends: dict[Cell, Cell | None] = dict.fromkeys(started_on)  # None for a tile that is gone.
    ends |= {start: cell for cell, start in started_on.items() if start != FLOOR}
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
