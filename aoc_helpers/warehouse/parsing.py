"""From text to a Warehouse. The map is one flat list, so a step is ±1 or ±width."""

from typing import NamedTuple

from aoc_helpers.puzzle import Line
from aoc_helpers.text import clean_lines
from aoc_helpers.warehouse.validation import map_and_moves

Grid = list[str]
Cell = int  # row * width + column
Step = int

WALL, BOX, FLOOR, ROBOT = "#", "O", ".", "@"
WAYS = {"^": "up", "v": "down", "<": "left", ">": "right"}


class Warehouse(NamedTuple):
    grid: Grid
    width: int
    moves: str

    @property
    def wide(self) -> bool:
        return "[" in self.grid

    @property
    def robot(self) -> Cell:
        return self.grid.index(ROBOT)

    @property
    def step(self) -> Step:
        """Of its next move, or 0 if it has none."""
        return steps(self.width).get(self.moves[:1], 0)


def steps(width: int) -> dict[str, Step]:
    """What each move adds to a cell."""
    return {"^": -width, "v": +width, "<": -1, ">": +1}


def parse(text: str) -> Warehouse:
    """The map and the moves, or a PuzzleError that says what is wrong."""
    rows, move_lines = map_and_moves(clean_lines(text))
    return Warehouse(list("".join(rows)), len(rows[0]), read_moves(move_lines))


def read_moves(lines: list[Line]) -> str:
    """Every line of moves, joined. The line breaks mean nothing."""
    return "".join(moves for _, moves in lines)


def write(warehouse: Warehouse, per_line: int = 1000) -> str:
    """The opposite of parse, laid out as real inputs are."""
    grid, width, moves = warehouse
    rows = ["".join(grid[start : start + width]) for start in range(0, len(grid), width)]
    lines = [moves[start : start + per_line] for start in range(0, len(moves), per_line)]
    return "\n".join([*rows, "", *lines]) + "\n"


def first_move(text: str) -> tuple[Grid, Cell, Step]:
    """A puzzle's grid, its robot and the step of its first move: what a push is given."""
    warehouse = parse(text)
    return warehouse.grid, warehouse.robot, warehouse.step
