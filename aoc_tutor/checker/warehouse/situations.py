"""Name the situation that a move meets."""

from collections import defaultdict

from aoc_helpers.warehouse.history import has_diamond
from aoc_helpers.warehouse.parsing import FLOOR, WALL, Cell, Grid, Step
from aoc_helpers.warehouse.rules import cells_to_push

# The situations that one move can meet, easiest first: each key in ladder.toml, and its words.
MOVE_WORDS = {
    "walking": "walking",
    "narrow_push": "a narrow push of {boxes}",
    "sideways_push": "a sideways push of {boxes}",
    "one_wide_box": "one wide box",
    "blocked_push": "a blocked push of {boxes}",
    "chain": "{boxes} in a chain",
    "stack": "{boxes} in a stack",
    "fork": "{boxes} in a fork",
    "blocked_branch": "{boxes} in a blocked branch",
    "wall_beside_box": "{boxes} with a wall beside a box",
    "tall_pile": "{boxes} in a tall pile",
    "diamond": "{boxes} in a diamond",
    "cup": "{boxes} in a hollow cup",
}
EASIEST_FIRST = list(MOVE_WORDS)
HARD = EASIEST_FIRST[EASIEST_FIRST.index("blocked_push") :]
TALL = 6  # Rows of boxes.


def boxes_met(grid: Grid, robot: Cell, step: Step) -> list[Cell]:
    """The boxes that would move if there were no walls, by their left cells."""
    if grid[robot + step] in (FLOOR, WALL):
        return []
    ahead = robot + step
    while grid[ahead] == "O":
        ahead += step
    if ahead != robot + step:
        return list(range(robot + step, ahead, step))
    cells = cells_to_push([FLOOR if tile == WALL else tile for tile in grid], robot, step) or []
    return [cell for cell in cells if grid[cell] == "["]


def situation_of(grid: Grid, robot: Cell, step: Step) -> str:
    boxes = boxes_met(grid, robot, step)
    if not boxes:
        return "walking"
    halves = (0, 1) if grid[boxes[0]] == "[" else (0,)
    facing = [{grid[box + half + step] for half in halves} for box in boxes]
    blocked = any(WALL in tiles for tiles in facing)
    if len(halves) == 1 or abs(step) == 1:
        free = "narrow_push" if len(halves) == 1 else "sideways_push"
        return "blocked_push" if blocked else free
    fork = any({box + step - 1, box + step + 1} <= set(boxes) for box in boxes)
    if not blocked:
        return shape_of(grid, boxes, step, fork)
    if any(WALL in tiles and tiles & {"[", "]"} for tiles in facing):
        return "wall_beside_box"
    return "blocked_branch" if fork else "blocked_push"


def shape_of(grid: Grid, boxes: list[Cell], step: Step, fork: bool) -> str:
    """Of wide boxes that are free to move up or down."""
    rows: dict[int, list[Cell]] = defaultdict(list)
    for box in boxes:
        rows[box // abs(step)] += box, box + 1
    gaps = [c for row in rows.values() for c in range(min(row), max(row)) if c not in row]
    pushed = {cell for row in rows.values() for cell in row}
    if any(grid[gap + step] != FLOOR and gap + step not in pushed for gap in gaps):
        return "cup"
    if has_diamond(boxes, step):
        return "diamond"
    if len(rows) >= TALL:
        return "tall_pile"
    if fork:
        return "fork"
    if any(box + step in boxes for box in boxes):
        return "stack"
    return "chain" if len(boxes) > 1 else "one_wide_box"
