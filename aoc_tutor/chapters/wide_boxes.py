"""Notebook 4: trace the search, mend it, write it, and solve part 2 with it."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.exercise.values import brief
from aoc_helpers.player.still import Still
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.first_tries import first_try
from aoc_helpers.warehouse.parsing import FLOOR, ROBOT, Cell, Warehouse, parse, steps
from aoc_helpers.warehouse.rules import cells_to_push, push_wide, run, solve, widen
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import draw_run, whole_puzzles
from aoc_tutor.chapters.searches import draw_search, judge_search, watch_search, wide_pushes


def my_queue() -> list[Cell]:
    return [55, 45, 44, 35, 36, 34, 33, 26, 27]


my_search = cells_to_push  # The solution below uses the reader's name for the earlier one.


def my_part2(text: str) -> int:
    grid, width, moves = widen(parse(text))
    robot = grid.index(ROBOT)
    for move in moves:
        step = steps(width)[move]
        cells = my_search(grid, robot, step)
        if cells is not None:
            for cell in reversed(cells):
                grid[cell + step], grid[cell] = grid[cell], FLOOR
            robot += step
    total = 0
    for cell in range(len(grid)):
        if grid[cell] == "[":
            row, column = divmod(cell, width)
            total += 100 * row + column
    return total


def entries_that_agree(got: Any, right: list[Cell]) -> int:
    pairs = zip_longest(got, right) if isinstance(got, list | tuple) else [(None, right[0])]
    return next((n for n, (theirs, ours) in enumerate(pairs) if theirs != ours), len(right))


def judge_queue(got: Any, right: list[Cell], scene: Warehouse) -> str:
    """The first entry that differs, and why the right one belongs there."""
    if not isinstance(got, list | tuple):
        return f"Expected a list of cells, but got {brief(got)}."
    n = entries_that_agree(got, right)
    if n == len(right):
        return "" if len(got) == n else f"The queue ends after entry {n}, but yours goes on."
    if not got:
        return "Entry 1 is missing. The queue starts with the robot's cell."
    if n == len(got):
        return f"Entry {n + 1} is missing. Look ahead of each cell that you have, in turn."
    if n == 0:
        why = "The queue starts with the robot's cell."
    elif n % 2:
        why = f"It is the half that lies ahead of cell {right[n] + scene.width}, whose turn it is."
    else:
        why = f"It is the other half of the box at cell {right[n - 1]}."
    return f"Entry {n + 1} should be {right[n]}, not {brief(got[n])}. {why}"


def draw_queue(got: Any, right: list[Cell], scene: Warehouse) -> Still:
    return draw.cells_and_entries(scene, right[: entries_that_agree(got, right)], "Right so far")


QUEUE = Exercise(
    "my_queue",
    my_queue,
    lambda: [Case((), parse(examples.HEAP))],
    [
        "Start with the robot, 55. The map is 10 wide, so the cell ahead of it is 45.",
        "45 is half a box, so 45 joins, and then its other half. Now look ahead of 45.",
        "Look ahead of all the cells in one row before any in the next.",
    ],
    judge=judge_queue,
    draw=draw_queue,
    off_limits=[first_try, cells_to_push],
)
SEARCH = Exercise(
    "my_search",
    cells_to_push,
    wide_pushes,
    [
        "Start a list with the robot. Loop over it, and add to its end as you go.",
        "Look one step ahead of each cell. A wall ends everything. Half a box brings the other.",
        "Add the half that is ahead first, and then its other half. Sideways, that order matters.",
        "A box can be reached twice: in a diamond, and sideways from its own other half.",
    ],
    judge=judge_search,
    draw=draw_search,
    watch=watch_search,
    off_limits=[cells_to_push],
)
MEND = replace(
    SEARCH,
    name="second_try",
    hints=[
        "Before the loop, make a set called seen.",
        "Let a box join the queue only if ahead is not in seen.",
        "When two halves join the queue, add both to seen.",
    ],
    watch=lambda search, failing: [],  # The notebook's own player follows.
    starter=first_try,
)
PART_2 = Exercise(
    "my_part2",
    my_part2,
    whole_puzzles,
    [
        "Start with grid, width, moves = widen(parse(text)). The rest is much like part 1.",
        "If my_search gives cells, move them last to first. Score only the [ halves.",
    ],
    seconds=10,
    draw=lambda got, right, start: draw_run(widen(start), right),
    remark=lambda function: "The last was a full-size puzzle.",
    off_limits=[solve, run, push_wide],
)
