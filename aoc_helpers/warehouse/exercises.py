"""The warehouse exercises: solutions, cases and hints."""

from collections.abc import Iterator
from functools import partial

from aoc_helpers.lesson.exercise import Case, Exercise
from aoc_helpers.warehouse import draw, examples
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.parsing import (
    BOX,
    ROBOT,
    WALL,
    Cell,
    Grid,
    Step,
    Warehouse,
    parse,
    steps,
)
from aoc_helpers.warehouse.rules import cells_to_push, shift, widen


def neighbours(cell: Cell, width: int) -> list[Cell]:
    return [cell - width, cell + width, cell - 1, cell + 1]


def boxes_moved(grid: Grid, robot: Cell, step: Step) -> int:
    boxes = 0
    while grid[robot + (boxes + 1) * step] == BOX:
        boxes += 1
    return 0 if grid[robot + (boxes + 1) * step] == WALL else boxes


def inner_cells() -> Iterator[Case]:
    for text in "###\n#@#\n###", examples.ROW, examples.TOUR:
        grid, width, _ = warehouse = parse(text)
        picture = partial(
            draw.labelled, warehouse, {c: c for c in range(len(grid))}, "The cells' numbers"
        )
        yield Case({"cell": grid.index(ROBOT), "width": width}, picture)


def next_moves(warehouses: list[Warehouse]) -> Iterator[Case]:
    """Each warehouse with each move, fewest boxes first."""
    for warehouse in sorted(warehouses, key=lambda w: (sum(map(w.grid.count, "O[")), len(w.grid))):
        for move, step in steps(warehouse.width).items():
            picture = partial(
                draw.maps, {"The robot faces its move": warehouse._replace(moves=move)}
            )
            yield Case(
                {"grid": warehouse.grid, "robot": warehouse.grid.index(ROBOT), "step": step},
                picture,
            )


def narrow_pushes() -> Iterator[Case]:
    crowded = [
        generate(seed, side=side, moves=0, boxes=0.5) for side in (5, 7, 9) for seed in range(8)
    ]
    return next_moves([parse(text) for text in [examples.ROW, examples.ROW_AT_WALL, *crowded]])


def wide_pushes() -> Iterator[Case]:
    shapes = [
        parse(text) for text in [*examples.SHAPES.values(), examples.SIDEWAYS, examples.WALL_BESIDE]
    ]
    flip = str.maketrans("[]", "][")
    turned = [w._replace(grid=list("".join(w.grid[::-1]).translate(flip))) for w in shapes]
    plain = [widen(parse(generate(seed, side=6, moves=0, boxes=0.4))) for seed in range(12)]
    return next_moves(shapes + turned + plain)


def outcome(cells: list[Cell] | None, grid: Grid, robot: Cell, step: Step) -> object:
    """Any order is right, if moving the cells in reverse leaves the right grid."""
    if cells is None:
        return None
    shift(grid, list(cells), step)
    return sorted(cells), grid


NEIGHBOURS = Exercise(
    neighbours,
    inner_cells,
    [
        "The cell to the right is the next one in the list.",
        "How far on in the list is the same column of the next row?",
    ],
    essence=lambda cells, *_: sorted(cells),
)
BOXES_MOVED = Exercise(
    boxes_moved,
    narrow_pushes,
    [
        "Walk from the robot, one step at a time, for as long as you see boxes.",
        "The first tile that is not a box decides. What if it is a wall?",
    ],
)
SEARCH = Exercise(
    cells_to_push,
    wide_pushes,
    [
        "Start a list with the robot. Loop over it, and add to its end as you go.",
        (
            "For each cell, look one step ahead. A wall ends everything. Half a box brings its"
            " other half."
        ),
        "A box can be reached twice: in a diamond, and sideways from its own other half.",
    ],
    essence=outcome,
)
