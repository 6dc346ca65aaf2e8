"""Notebook 3: pushing a row of narrow boxes."""

from collections.abc import Iterator

from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.parsing import (
    BOX,
    FLOOR,
    ROBOT,
    WALL,
    Cell,
    Grid,
    Step,
    parse,
    steps,
)
from aoc_helpers.warehouse.rules import push_narrow, run, solve
from aoc_tutor.chapters.cases import (
    draw_move,
    draw_run,
    each_move,
    whole_puzzles,
)


def boxes_moved(grid: Grid, robot: Cell, step: Step) -> int:
    boxes = 0
    end = robot + step
    while grid[end] == BOX:
        boxes += 1
        end += step
    if grid[end] == WALL:
        return 0
    return boxes


def my_part1(text: str) -> int:
    grid, width, moves = parse(text)
    robot = grid.index(ROBOT)
    for move in moves:
        step = steps(width)[move]
        boxes = boxes_moved(grid, robot, step)
        if boxes > 0:
            grid[robot + (boxes + 1) * step] = BOX
        if boxes > 0 or grid[robot + step] == FLOOR:
            grid[robot], grid[robot + step] = FLOOR, ROBOT
            robot += step
    total = 0
    for cell in range(len(grid)):
        if grid[cell] == BOX:
            row, column = divmod(cell, width)
            total += 100 * row + column
    return total


def narrow_pushes() -> Iterator[Case]:
    crowded = [generate(seed, side=5 + seed % 3 * 2, moves=0, boxes=0.5) for seed in range(24)]
    full_size = [generate(seed, moves=0, boxes=0.88) for seed in range(12)]
    for text in examples.ROW, examples.ROW_AT_WALL, *sorted(crowded, key=len), *full_size:
        yield from each_move(parse(text))


BOXES_MOVED = Exercise(
    "boxes_moved",
    boxes_moved,
    narrow_pushes,
    [
        "Walk from the robot, one step at a time, for as long as you see boxes.",
        "The first tile that is not a box decides. What if it is a wall?",
    ],
    draw=draw_move,
)
PART_1 = Exercise(
    "my_part1",
    my_part1,
    whole_puzzles,
    [
        "Start with grid, width, moves = parse(text). Find the robot once, and keep track of it.",
        "boxes_moved gives 0 for a walk and for a blocked move. The tile ahead tells them apart.",
        "If some boxes move, put one just past the end of the row. Then move the robot.",
    ],
    seconds=10,
    draw=lambda got, right, start: draw_run(start, right),
    remark=lambda function: "The last was a full-size puzzle.",
    off_limits=[solve, run, push_narrow],
)
