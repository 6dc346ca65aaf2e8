"""The map in words, for a reader who cannot see it."""

from aoc_helpers.warehouse.parsing import WALL, WAYS, Cell, Grid, steps
from aoc_helpers.warehouse.playground.outcome import is_box, is_stray
from aoc_helpers.warehouse.stepper.narration import NAMES

MAX_CELLS = 200  # Of a larger map, only the robot's neighbours are told.


def spoken(grid: Grid, width: int, robot: Cell) -> str:
    row, column = divmod(robot, width)
    sentences = [f"The robot is at row {row}, column {column}."]
    for arrow, step in steps(width).items():
        sentences.append(f"{WAYS[arrow].capitalize()} is {NAMES[grid[robot + step]]}.")
    if len(grid) <= MAX_CELLS:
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
