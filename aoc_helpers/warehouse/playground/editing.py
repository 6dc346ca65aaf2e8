"""What a click on a playground's map changes.

A click on a box or a wall is sent as "remove", whatever the tool. So an edit keeps its meaning when
it is played again under another rule, on a map that has turned out differently.
"""

import re

from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Cell, Grid
from aoc_helpers.warehouse.playground.outcome import is_stray
from aoc_helpers.warehouse.rules import OTHER_HALF

TOOLS = ["box", "wall", "robot"]
REMOVABLE = ["#", "blocks", *(half + style for half in "O[]" for style in ("", "*", "!"))]  # Tiles.

Edit = tuple[dict[Cell, str], str]  # The new tiles, and a caption.


def edit(grid: Grid, width: int, action: str, box: str) -> Edit:
    """`action` is a tool and a cell. `box` is the tiles of one box."""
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
    if grid[cell] == WALL:
        return {cell: FLOOR}, "You remove a wall."
    if grid[cell] == BOX:
        return {cell: FLOOR}, "You remove a box."
    if is_stray(grid, cell):
        return {cell: FLOOR}, "You remove half a box."
    return {cell: FLOOR, cell + OTHER_HALF[grid[cell]]: FLOOR}, "You remove a box."
