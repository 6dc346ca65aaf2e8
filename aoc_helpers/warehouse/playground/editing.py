"""What a click on a playground's map changes."""

from aoc_helpers.warehouse.parsing import FLOOR, ROBOT, WALL, Cell, Grid
from aoc_helpers.warehouse.rules import OTHER_HALF

TOOLS = ["box", "wall", "robot"]


def edit(grid: Grid, width: int, tool: str, cell: Cell, box: str) -> tuple[dict[Cell, str], str]:
    """The new tiles, and a caption. A click on a box or a wall removes it, whatever the tool."""
    tile, (row, column) = grid[cell], divmod(cell, width)
    if not (0 < row < len(grid) // width - 1 and 0 < column < width - 1):
        return {}, "The outer wall has to stay."
    if tile == ROBOT:
        return {}, "The robot has to stay. To move it, choose robot and click the floor."
    if tile != FLOOR:
        other = cell + OTHER_HALF.get(tile, 0)
        cells = [cell, other] if grid[other] in OTHER_HALF else [cell]
        return dict.fromkeys(cells, FLOOR), f"You remove a {'wall' if tile == WALL else 'box'}."
    if tool == "robot":
        return {grid.index(ROBOT): FLOOR, cell: ROBOT}, "You move the robot."
    tiles = WALL if tool == "wall" else box
    for left in cell, cell - 1:
        if grid[left : left + len(tiles)] == [FLOOR] * len(tiles):
            return dict(enumerate(tiles, left)), f"You place a {tool}."
    return {}, "A wide box needs two free cells, side by side."
