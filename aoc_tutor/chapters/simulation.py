"""Notebook 8: a guard's patrol, to scrub through and to debug."""

from collections import Counter
from collections.abc import Iterator
from random import Random

SIDE = 130
SMALL_MAP = """\
..#.....
......#.
........
..^....#
.....#..
"""


def big_map() -> str:
    """A random map is soon left, so this one leads the guard round a spiral, with one dead end."""
    rng, guard, way = Random(0), complex(SIDE // 2, SIDE // 2), -1j
    tiles, length = {guard: "^"}, 1
    for turn in range(90):
        length += rng.choice([1, 2])
        for _ in range(length):
            guard += way
            tiles.setdefault(guard, ".")
        tiles[guard + way] = "#"
        way *= 1j
        if turn == 77:
            tiles[guard + way] = "#"
    rows = [[complex(x, y) for x in range(SIDE)] for y in range(SIDE)]
    rest = iter(rng.choices(".#", [90, 10], k=SIDE * SIDE))
    return "\n".join("".join(tiles.get(cell) or next(rest) for cell in row) for row in rows)


def known_good(text: str) -> Iterator[list[list[str]]]:
    """The patrol, written in another style than the notebook's, and without its bug."""
    grid = [list(line) for line in text.splitlines()]
    cells = {complex(x, y): tile for y, row in enumerate(grid) for x, tile in enumerate(row)}
    guard, way = next(cell for cell in cells if cells[cell] == "^"), -1j
    while guard in cells:
        grid[int(guard.imag)][int(guard.real)] = "@"
        yield grid
        grid[int(guard.imag)][int(guard.real)] = "X"
        while cells.get(guard + way) == "#":
            way *= 1j
        guard += way


def life(alive: set[tuple[int, int]], steps: int) -> Iterator[set[tuple[int, int]]]:
    """A place is alive next if three beside it are, or if two are and it is itself."""
    around = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    for _ in range(steps):
        yield alive
        beside = Counter((row + r, column + c) for row, column in alive for r, c in around)
        alive = {place for place, n in beside.items() if n == 3 or (n == 2 and place in alive)}
