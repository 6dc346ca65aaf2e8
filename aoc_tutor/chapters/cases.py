"""Boards, maps and puzzles that several chapters' exercises are tried on."""

from collections.abc import Iterator
from random import Random

from aoc_helpers import bingo
from aoc_helpers.bingo.generator import fold
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.exercise import Case
from aoc_helpers.player.still import Still
from aoc_helpers.puzzle import count
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.history import finished
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Warehouse, parse, steps, write
from aoc_tutor.chapters import draw

FULL_SIZE_NOTE = "It is right on all the smaller puzzles. This one is full-size."
SMALL_MAP = 400  # Cells. A larger one is too large to number, or to step through whole.


def is_small(scene: Warehouse) -> bool:
    return len(scene.grid) <= SMALL_MAP


def each_move(warehouse: Warehouse, moves: str = "^v<>", note: str = "") -> Iterator[Case]:
    """What a push is given, for each of those moves."""
    grid, width, _ = warehouse
    for move in moves:
        arguments = grid, grid.index(ROBOT), steps(width)[move]
        yield Case(arguments, Warehouse(grid, width, move), note)


def upside_down(warehouse: Warehouse) -> Warehouse:
    flipped = "".join(reversed(warehouse.grid)).translate(str.maketrans("[]nu", "][un"))
    return warehouse._replace(grid=list(flipped))


def scattered(seed: int, height: int, width: int, kinds: list[str], tries: int) -> Warehouse:
    """The robot in the middle, and boxes or walls of those kinds dropped wherever they fit."""
    rng, inside = Random(seed), [WALL, *[FLOOR] * (width - 2), WALL]
    grid = [WALL] * width + inside * (height - 2) + [WALL] * width
    grid[height // 2 * width + width // 2] = ROBOT
    for _ in range(tries):
        kind, cell = rng.choice(kinds), rng.randrange(width, len(grid) - width)
        cells = [cell, cell + (width if kind == "nu" else 1)][: len(kind)]
        if all(grid[each] == FLOOR for each in cells):
            for each, tile in zip(cells, kind, strict=True):
                grid[each] = tile
    return Warehouse(grid, width, "")


def with_a_wall(scene: Warehouse, wall: str) -> Iterator[Warehouse]:
    """The same map again and again, with that wall in each place where it fits."""
    for start in range(len(scene.grid)):
        place, grid = slice(start, start + len(wall)), scene.grid.copy()
        if set(grid[place]) == {FLOOR}:
            grid[place] = wall
            yield scene._replace(grid=grid)


def pyramid_with_gaps(seed: int, rows: int) -> Warehouse:
    """A push that splits into branches, which meet again farther on."""
    rng, pyramid = Random(seed), parse(examples.pyramid(rows))
    grid, width, _ = pyramid
    for cell in range(grid.index(ROBOT) - 2 * width):
        if grid[cell] == "[" and rng.random() < 0.2:
            grid[cell] = grid[cell + 1] = FLOOR
    return pyramid


def whole_puzzles() -> Iterator[Case]:
    from aoc_tutor.checker.warehouse import WAREHOUSE  # Here, since few chapters need it.

    ours = [examples.ROW, examples.ROW_AT_WALL, examples.TOUR, examples.WIDE_TOUR]
    ours += [rung.puzzle for rung in WAREHOUSE.ladder if rung.situation == "cup"]
    small = [generate(seed, side=6 + seed, moves=10 * 2**seed) for seed in range(6)]
    tall = write(scattered(0, 14, 6, [BOX], tries=20)._replace(moves="v<^>vv>^<" * 3))
    ring = generate(572, side=20, moves=2000, boxes=0.4)  # Few seeds push a ring of wide boxes.
    for text in *ours, *small, tall, ring:
        yield Case((text,), parse(text))
    yield Case((generate(3),), parse(generate(3)), FULL_SIZE_NOTE, seconds=120)


def draw_run(start: Warehouse, right: int) -> Still:
    ending = {"The start": start, "How it should end": finished(start)}
    return draw.maps(ending, f"After {count(len(start.moves), 'move')}, the score is {right}.")


def draw_move(got: object, right: object, scene: Warehouse) -> Still:
    if is_small(scene):
        return draw.maps({"The robot faces its move": scene})
    return draw.around_robot(scene, "Part of the map. The robot faces its move")


def single_boards(*shapes: tuple[int, int]) -> Iterator[Case]:
    """Boards of those shapes, with draws that may repeat or run out, and then real ones."""
    rng = Random(0)
    for height, width in shapes:
        cells = height * width
        for length in sorted(rng.choices(range(1, cells + 3), k=40)):
            board = fold(rng.sample(range(cells), cells), width)
            draws = rng.choices(range(cells + 1), k=length)
            yield Case((board, draws), Game(draws, [board]))
    board = [[1, 2], [3, 4]]
    yield Case((board, []), Game([], [board]), "There are no draws at all.")
    board, draws = [[100, 7], [250, 1234]], [1234, 100, 250, 7]
    yield Case((board, draws), Game(draws, [board]), "These numbers go past 99.")
    draws, boards = bingo.parse(bingo.generate(1))
    for board in boards[:30]:
        yield Case((board, draws), Game(draws, [board]))
