"""Seeded warehouses with the habits of real ones."""

from random import Random

from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Warehouse, parse, write


def like_real(text: str) -> bool:
    """Does the puzzle keep every habit of real inputs, size apart, that a program might lean on?"""
    grid, width, moves = parse(text)
    lengths = {len(line) for line in text.partition("\n\n")[2].splitlines()}
    even_lines = len(lengths) == 1 and width not in lengths  # Never mistaken for rows of the map.
    square = len(grid) == width * width and width <= 50
    return square and grid.count(BOX) >= 2 and moves != "" and even_lines


def generate(seed: int = 0, *, side: int = 50, moves: int = 20_000, boxes: float = 0.26) -> str:
    """A puzzle like a real input, with boxes on that share of its floor. Same seed, same puzzle."""
    if side < 4 or moves < 0 or not 0 <= boxes <= 0.9:
        raise ValueError("A map needs a side of 4 or more, and boxes on at most 0.9 of its floor.")
    rng = Random(seed)
    grid = [WALL] * (side * side)
    for row in range(1, side - 1):
        tiles = rng.choices([BOX, WALL, FLOOR], [boxes, 0.07, 0.93 - boxes], k=side - 2)
        grid[row * side + 1 : (row + 1) * side - 1] = tiles
    middle = (side - 1) // 2 * (side + 1)
    grid[middle], grid[middle + 1] = ROBOT, FLOOR
    return write(Warehouse(grid, side, "".join(rng.choices("^v<>", k=moves))))
