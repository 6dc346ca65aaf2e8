"""The warehouse exercises: solutions, cases and hints."""

from collections.abc import Iterator
from typing import Any

from aoc_helpers.lesson.exercise import Case, Exercise, compare
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.puzzle import count
from aoc_helpers.warehouse import draw, examples
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.history import moved, push_for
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
from aoc_helpers.warehouse.rules import Search, cells_to_push, run, widen
from aoc_helpers.warehouse.stepper import inside_push, step_through
from aoc_helpers.warehouse.stepper.variables import cells_in


def neighbours(cell: Cell, width: int) -> list[Cell]:
    return [cell - width, cell + width, cell - 1, cell + 1]


def boxes_moved(grid: Grid, robot: Cell, step: Step) -> int:
    boxes, end = 0, robot + step
    while grid[end] == BOX:
        boxes, end = boxes + 1, end + step
    return 0 if grid[end] == WALL else boxes


my_search = cells_to_push  # The solutions below use the reader's names for the earlier ones.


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
    return sum(100 * (c // width) + c % width for c in range(len(grid)) if grid[c] == BOX)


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
    return sum(100 * (c // width) + c % width for c in range(len(grid)) if grid[c] == "[")


def whole_puzzles() -> Iterator[Case]:
    small = [generate(seed, side=6 + seed, moves=10 * 2**seed) for seed in range(6)]
    for text in (
        examples.ROW,
        examples.ROW_AT_WALL,
        examples.TOUR,
        examples.WIDE_TOUR,
        *small,
        generate(3),
    ):
        yield Case({"text": text}, parse(text))


def draw_run(start: Warehouse, right: int) -> Still:
    ending = {"The start": start, "How it should end": run(start, push_for(start))}
    return draw.maps(ending, f"After {count(len(start.moves), 'move')}, the score is {right}.")


def next_moves(warehouses: list[Warehouse]) -> Iterator[Case]:
    """Each warehouse with each move, fewest boxes first."""
    for grid, width, _ in sorted(warehouses, key=lambda w: sum(map(w.grid.count, "O[n"))):
        for move, step in steps(width).items():
            arguments = {"grid": grid, "robot": grid.index(ROBOT), "step": step}
            yield Case(arguments, Warehouse(grid, width, move))


def narrow_pushes() -> Iterator[Case]:
    crowded = [generate(seed, side=5 + seed % 3 * 2, moves=0, boxes=0.5) for seed in range(24)]
    return next_moves([parse(text) for text in [examples.ROW, examples.ROW_AT_WALL, *crowded]])


def wide_pushes() -> Iterator[Case]:
    shapes = [*examples.SHAPES.values(), examples.SIDEWAYS, examples.WALL_BESIDE, examples.STACK]
    plain = [widen(parse(generate(seed, side=6, moves=0, boxes=0.4))) for seed in range(12)]
    return next_moves([*map(parse, shapes), *map(upside_down, map(parse, shapes)), *plain])


def upside_down(warehouse: Warehouse) -> Warehouse:
    flipped = "".join(reversed(warehouse.grid)).translate(str.maketrans("[]nu", "][un"))
    return warehouse._replace(grid=list(flipped))


def judge_cells(got: Any, right: list[Cell], scene: Warehouse) -> str:
    cells = cells_in(got, len(scene.grid))
    return "" if sorted(cells) == sorted(right) else compare(got, right, scene)


def judge_search(got: Any, right: list[Cell] | None, scene: Warehouse) -> str:
    """Any order is right, if moving the cells in reverse leaves the right grid."""
    if right is None:
        return "" if got is None else f"A wall blocks this move, so expected None, but got {got!r}."
    if isinstance(got, set | frozenset | dict):
        return f"Expected a list, but got a {type(got).__name__}. The order of the cells matters."
    if fault := judge_cells(got, right, scene):
        return fault
    if moved(scene, list(got)) != moved(scene, right):
        return f"Right cells, wrong order: {got!r}. Moved last to first, one lands on another."
    return ""


def draw_search(got: object, right: list[Cell] | None, scene: Warehouse) -> Still:
    cells = cells_in(got, len(scene.grid))
    if not cells or any(scene.grid[cell] == WALL for cell in cells):
        return draw_move(got, right, scene)
    caption = "Your cells, numbered in your order, and what moving them in reverse does."
    return draw.moved_in_reverse(scene, cells, moved(scene, right or []), caption)


def draw_move(got: object, right: object, scene: Warehouse) -> Still:
    return draw.maps({"The robot faces its move": scene})


def watch_search(search: Search, failing: Warehouse | None) -> list[Film]:
    if failing:
        return [inside_push(failing, "The failing case", search)]
    return [step_through(text, name, search) for name, text in examples.SHAPES.items()]


NEIGHBOURS = Exercise(
    "neighbours",
    neighbours,
    lambda: [
        Case({"cell": w.grid.index(ROBOT), "width": w.width}, w)
        for w in map(parse, ["###\n#@#\n###", examples.ROW, examples.TOUR])
    ],
    [
        "The cell to the right is the next one in the list.",
        "How far on in the list is the same column of the next row?",
    ],
    lambda got, right, w: draw.labelled(w, {c: c for c in range(len(w.grid))}, "The cells"),
    judge_cells,
)
BOXES_MOVED = Exercise(
    "boxes_moved",
    boxes_moved,
    narrow_pushes,
    [
        "Walk from the robot, one step at a time, for as long as you see boxes.",
        "The first tile that is not a box decides. What if it is a wall?",
    ],
    draw_move,
    only_looks=True,
)
SEARCH = Exercise(
    "my_search",
    cells_to_push,
    wide_pushes,
    [
        "Start a list with the robot. Loop over it, and add to its end as you go.",
        "Look one step ahead of each cell. A wall ends everything. Half a box brings the other.",
        "A box can be reached twice: in a diamond, and sideways from its own other half.",
    ],
    draw_search,
    judge_search,
    watch_search,
    only_looks=True,
)
PART_1 = Exercise(
    "my_part1",
    my_part1,
    whole_puzzles,
    [
        "Start with grid, width, moves = parse(text). Find the robot once, and keep track of it.",
        "boxes_moved gives 0 for a walk and for a blocked move. The tile ahead tells them apart.",
    ],
    lambda got, right, start: draw_run(start, right),
    whole_solver=True,
)
PART_2 = Exercise(
    "my_part2",
    my_part2,
    whole_puzzles,
    [
        "Start with grid, width, moves = widen(parse(text)). The rest is much like part 1.",
        "If my_search gives cells, move them last to first. Score only the [ halves.",
    ],
    lambda got, right, start: draw_run(widen(start), right),
    whole_solver=True,
)
