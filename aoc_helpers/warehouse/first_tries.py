"""The obvious ways to push wide boxes, which notebook 4 tries and then mends."""

from aoc_helpers.warehouse.parsing import FLOOR, WALL, Cell, Grid, Step
from aoc_helpers.warehouse.rules import OTHER_HALF, cells_to_push


def shove(grid: Grid, cell: Cell, step: Step) -> bool:
    """Move what is on this cell, after making room for it. Say whether that worked."""
    ahead = cell + step
    if grid[ahead] == WALL:
        return False
    if grid[ahead] != FLOOR:
        made_room = shove(grid, ahead, step)
        if not made_room:
            return False
    grid[ahead], grid[cell] = grid[cell], FLOOR
    return True


def first_try(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    """The cells that move with the robot, or None if a wall stops any."""
    queue = [robot]
    for cell in queue:  # Also reaches the cells added below.
        ahead = cell + step
        if grid[ahead] == WALL:
            return None
        if grid[ahead] in OTHER_HALF:
            other = ahead + OTHER_HALF[grid[ahead]]
            queue.extend([ahead, other])
    return queue


def no_seen(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:  # Sideways, first_try would never end.
        return cells_to_push(grid, robot, step)
    return first_try(grid, robot, step)  # Wrong: it may queue a box twice.


def pushes_one_column(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:
        return cells_to_push(grid, robot, step)
    queue = [robot]
    for cell in queue:
        ahead = cell + step
        if grid[ahead] == WALL:
            return None
        if grid[ahead] in OTHER_HALF and (ahead - robot) % step == 0:  # Wrong: any half pushes.
            queue.extend([ahead, ahead + OTHER_HALF[grid[ahead]]])
    return queue


def depth_first(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    """The cells that move with the robot, found one whole branch at a time."""
    found = [robot]

    def explore(cell: Cell) -> bool:
        ahead = cell + step
        if grid[ahead] in OTHER_HALF and ahead not in found:
            other = ahead + OTHER_HALF[grid[ahead]]
            found.extend([ahead, other])
            if not explore(ahead):
                return False
            return explore(other)
        return grid[ahead] != WALL

    if not explore(robot):
        return None
    return found  # Wrong: not nearest first.
