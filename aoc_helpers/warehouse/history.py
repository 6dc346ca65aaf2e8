"""What each move did, kept as changes and not as a grid for each move.

The rules record nothing. They are handed a grid that notes what they read and write.
"""

from collections.abc import Iterator, Mapping, Sequence
from operator import index
from types import ModuleType
from typing import Any, NamedTuple

from aoc_helpers.puzzle import PuzzleError, count
from aoc_helpers.warehouse import rules
from aoc_helpers.warehouse.parsing import FLOOR, WALL, WAYS, Cell, Grid, Step, Warehouse, steps

BOXES = "O[]nu"  # Notebook 7's tall box is an n above a u.


class Move(NamedTuple):
    arrow: str
    robot: Cell  # Where it ends up.
    changes: dict[Cell, str]  # The new tile of each cell that changed.
    boxes: Sequence[Cell] = ()  # The boxes met, by their left cells, as they stood before.
    wall: Cell | None = None  # The wall that blocked the move.
    diamond: bool = False


class WatchedGrid(list[str]):
    """A grid that notes what each cell held when it was first read or written."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self.read: dict[Cell, str] = {}
        self.overwritten: dict[Cell, str] = {}

    def __getitem__(self, cell: Any) -> Any:
        tile = list.__getitem__(self, cell)
        if not isinstance(cell, slice):
            self.read.setdefault(cell, tile)
        return tile

    def __setitem__(self, cell: Any, tile: Any) -> None:
        if not isinstance(cell, slice):
            self.overwritten.setdefault(cell, list.__getitem__(self, cell))
        list.__setitem__(self, cell, tile)


def for_part(warehouse: Warehouse, part: int) -> Warehouse:
    """The warehouse that this part of the puzzle is played in."""
    if part not in (1, 2):
        raise PuzzleError(f"There is no part {part!r}: choose 1 or 2.")
    if part == 1 and warehouse.wide:
        raise PuzzleError("This map is already wide, so it has no part 1.")
    return rules.widen(warehouse) if part == 2 else warehouse


def push_for(warehouse: Warehouse, solver: ModuleType = rules) -> rules.Push:
    """The push that suits its boxes."""
    push: rules.Push = solver.push_wide if warehouse.wide else solver.push_narrow
    return push


def finished(warehouse: Warehouse) -> Warehouse:
    """After all its moves."""
    return rules.run(warehouse, push_for(warehouse))


def cells_met(scene: Warehouse) -> list[Cell]:
    """The robot and the wide boxes that its next move would push, if there were no walls."""
    open_floor = [FLOOR if tile == WALL else tile for tile in scene.grid]
    return rules.cells_to_push(open_floor, scene.robot, scene.step) or []


def push_with(search: rules.Search) -> rules.Push:
    """`push_wide`, with another search in it."""

    def push(grid: Grid, robot: Cell, step: Step) -> Cell:
        if (cells := search(grid, robot, step)) is None:
            return robot
        rules.shift(grid, list(map(index, cells)), step)  # NumPy's integers become Python's.
        return robot + step

    return push


def moved(scene: Warehouse, cells: list[Cell]) -> Grid:
    """Its grid, once its next move has shifted those cells."""
    grid = scene.grid.copy()
    rules.shift(grid, cells, scene.step)
    return grid


def history(warehouse: Warehouse, solver: ModuleType = rules) -> Iterator[Move]:
    """Each move in turn. `solver` is the rules, or the rules with a mistake in them."""
    push = push_for(warehouse, solver)
    grid, robot = WatchedGrid(warehouse.grid), warehouse.robot
    for arrow in warehouse.moves:
        move = make_move(grid, warehouse.width, robot, arrow, push)
        robot = move.robot
        yield move


def make_move(grid: WatchedGrid, width: int, robot: Cell, arrow: str, push: rules.Push) -> Move:
    grid.read, grid.overwritten, step = {}, {}, steps(width)[arrow]
    start, robot = robot, push(grid, robot, step)
    written = {cell: list.__getitem__(grid, cell) for cell in grid.overwritten}
    changes = {cell: tile for cell, tile in written.items() if tile != grid.overwritten[cell]}
    boxes = sorted({corner(c, tile, width) for c, tile in grid.read.items() if tile in BOXES})
    wall = first_wall(grid.read) if robot == start else None
    diamond = len(boxes) > 3 and wall is None and has_diamond(boxes, step)
    return Move(arrow, robot, changes, boxes, wall, diamond)


def corner(cell: Cell, tile: str, width: int) -> Cell:
    """The top left cell of the thing that has this tile on this cell."""
    return cell - 1 if tile == "]" else cell - width if tile == "u" else cell


def first_wall(read: Mapping[Cell, str]) -> Cell | None:
    return next((cell for cell, tile in read.items() if tile == WALL), None)


def describe(move: Move) -> str:
    way = WAYS[move.arrow].capitalize()
    if move.wall is not None:
        stopped = "the push" if move.boxes else "the robot"
        return f"{way}: a wall (×) stops {stopped}. Nothing moves."
    if not move.boxes:
        return f"{way}: walks."
    boxes = count(len(move.boxes), "box", "boxes")
    return f"{way}: pushes {boxes} in a diamond." if move.diamond else f"{way}: pushes {boxes}."


def has_diamond(boxes: Sequence[Cell], step: Step) -> bool:
    """Is some box pushed by two others, one behind each half?"""
    lefts = set(boxes)
    return abs(step) > 1 and any({box - step - 1, box - step + 1} <= lefts for box in boxes)


def rewind(warehouse: Warehouse, number: int) -> Warehouse:
    """The warehouse just before a move, counted from 1, with only that move left to make."""
    before = finished(warehouse._replace(moves=warehouse.moves[: number - 1]))
    return before._replace(moves=warehouse.moves[number - 1])
