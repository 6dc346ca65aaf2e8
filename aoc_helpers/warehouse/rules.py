"""Pushing boxes.

Narrow boxes stand in a line, so a scan finds its end. A wide box can lean on two others, and two
can lean on one, so it takes a search: find every cell that must move, and only then move any.

    ...[]...        D         The robot pushes up. B and C both push D, so the search reaches D
    ..[][]..       B C        twice, and `seen` lets it in once. Its queue runs from near to far,
    ...[]...        A         so moving the cells in reverse (D, then C and B, then A, then the
    ...@....        @         robot) puts each one down on floor.
"""

from collections.abc import Callable

from aoc_helpers.puzzle import Answers
from aoc_helpers.warehouse.parsing import (
    BOX,
    FLOOR,
    ROBOT,
    WALL,
    Cell,
    Grid,
    Step,
    Warehouse,
    parse,
    steps,
)

Push = Callable[[Grid, Cell, Step], Cell]
Search = Callable[[Grid, Cell, Step], list[Cell] | None]

WIDER = {"#": "##", "O": "[]", ".": "..", "@": "@."}
OTHER_HALF = {"[": +1, "]": -1}


def push_narrow(grid: Grid, robot: Cell, step: Step) -> Cell:
    """Try one move among narrow boxes. Return where the robot ends up."""
    ahead = end = robot + step
    while grid[end] == BOX:
        end += step
    if grid[end] == WALL:
        return robot
    grid[end] = grid[ahead]  # The first box, if there is one, jumps to the end.
    grid[ahead], grid[robot] = ROBOT, FLOOR
    return ahead


def widen(warehouse: Warehouse) -> Warehouse:
    """The same warehouse with everything but the robot twice as wide, unless it is already."""
    if warehouse.wide:
        return warehouse
    grid = list("".join([WIDER[tile] for tile in warehouse.grid]))
    return Warehouse(grid, 2 * warehouse.width, warehouse.moves)


def cells_to_push(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    """The cells that move with the robot, nearest first, or None if a wall stops any."""
    queue, seen = [robot], {robot}
    for cell in queue:  # Also reaches the cells added below.
        ahead = cell + step
        if grid[ahead] == WALL:
            return None
        if grid[ahead] in OTHER_HALF and ahead not in seen:
            other = ahead + OTHER_HALF[grid[ahead]]
            queue.extend([ahead, other])
            seen.update([ahead, other])
    return queue


def shift(grid: Grid, cells: list[Cell], step: Step) -> None:
    """Move each cell one step, the last found first, so that each lands on floor."""
    for cell in reversed(cells):
        grid[cell + step], grid[cell] = grid[cell], FLOOR


def push_wide(grid: Grid, robot: Cell, step: Step) -> Cell:
    """Try one move among wide boxes. Return where the robot ends up."""
    cells = cells_to_push(grid, robot, step)
    if cells is None:
        return robot
    shift(grid, cells, step)
    return robot + step


def run(warehouse: Warehouse, push: Push) -> Warehouse:
    """The warehouse after all its moves, with none left to make."""
    grid, step_of = warehouse.grid.copy(), steps(warehouse.width)
    robot = grid.index(ROBOT)
    for move in warehouse.moves:
        step = step_of[move]
        if grid[robot + step] == FLOOR:  # Only for speed: push handles walking too.
            grid[robot], grid[robot + step] = FLOOR, ROBOT
            robot += step
        else:
            robot = push(grid, robot, step)
    return Warehouse(grid, warehouse.width, moves="")


def gps(cell: Cell, width: int) -> int:
    """What a box on this cell is worth."""
    row, column = divmod(cell, width)
    return 100 * row + column


def score(grid: Grid, width: int) -> int:
    """The sum over all boxes. A wide box counts once, by its left half."""
    return sum(gps(cell, width) for cell, tile in enumerate(grid) if tile in "O[")


def solve(text: str) -> Answers:
    """The score after all moves, with narrow boxes and with wide ones."""
    warehouse = parse(text)
    part1 = None
    if not warehouse.wide:
        part1 = score(run(warehouse, push_narrow).grid, warehouse.width)
        warehouse = widen(warehouse)
    return Answers(part1, score(run(warehouse, push_wide).grid, warehouse.width))
