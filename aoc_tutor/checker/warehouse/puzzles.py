"""The puzzles that the checker tries."""

from collections.abc import Iterator
from random import Random

from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.history import for_part, push_for
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Warehouse, parse, steps, write
from aoc_helpers.warehouse.rules import run

SIDE, MIDDLE, MOVES = 50, 24, 20_000  # Of a real input.
OPPOSITE = dict(zip("^v<>", "v^><", strict=True))


def small(seed: int) -> str:
    """Crowded maps and long walks, since diamonds are rare. They grow with the seed."""
    rng = Random(seed)
    side, lines = 8 + seed // 4, rng.randint(2, 4) * (1 + seed)
    text = generate(seed, side=side, moves=40 * lines, boxes=rng.uniform(0.3, 0.42))
    return write(parse(text), per_line=40)


def reflections(entry: str, parts: list[int]) -> Iterator[str]:
    """Programs often have a branch for each direction and each half, and a slip in only one."""
    grid, moves = entry.split("\n\n")
    mirrored = [row[::-1] for row in grid.split()], moves.translate(str.maketrans("<>", "><"))
    if parts == [2]:  # Widening leaves the robot on a left half, whose mirror image is a right.
        mirrored = mirrored[0], ">" + mirrored[1]
    for rows, arrows in (grid.split(), moves), mirrored:
        yield "\n".join([*rows, "", arrows])
        if set(arrows) & set("^v") or len(arrows.split()) > 1:
            yield "\n".join([*rows[::-1], "", arrows.translate(str.maketrans("^v", "v^"))])


def idle_moves(warehouse: Warehouse, part: int) -> list[str]:
    """The pairs of moves that would change nothing once its own are over."""
    played = for_part(warehouse, part)
    grid, width, _ = run(played, push_for(played))
    ahead = {move: grid[grid.index(ROBOT) + step] for move, step in steps(width).items()}
    there_and_back = [move + OPPOSITE[move] for move in ahead if ahead[move] == FLOOR]
    return there_and_back + [move * 2 for move in ahead if ahead[move] == WALL]


def idling(warehouse: Warehouse, part: int, length: int) -> Warehouse:
    """With idle moves added, up to that length. If they can, they suit the other part as well."""
    if len(warehouse.moves) == length:
        return warehouse
    other = [] if warehouse.wide else idle_moves(warehouse, 3 - part)
    idle = max(idle_moves(warehouse, part), key=lambda pair: pair in other, default="<")
    return warehouse._replace(moves=(warehouse.moves + idle * length)[:length])


def first_moves(text: str, part: int, number: int, keep_length: bool) -> str:
    """The puzzle, stopped after that many moves. Some programs crash if there are none at all."""
    whole = parse(text)
    length = len(whole.moves) if keep_length else number
    cut = idling(whole._replace(moves=whole.moves[:number]), part, max(length, 1))
    return write(cut, len(text.partition("\n\n")[2].partition("\n")[0]) or 1)


def enlarge(text: str, part: int) -> str:
    """The small map, walls and all, in a full-size one with the robot in the usual place."""
    grid, width, _ = parse(text)
    floor = WALL + FLOOR * (SIDE - 2) + WALL
    edge = WALL + BOX + FLOOR * (SIDE - 4) + BOX + WALL  # Or a fault at an edge would hide.
    rows = [WALL * SIDE, edge, *[floor] * (SIDE - 4), edge, WALL * SIDE]
    large = Warehouse(list("".join(rows)), SIDE, "")
    row, column = divmod(grid.index(ROBOT), width)
    for cell, tile in enumerate(grid):
        large.grid[(MIDDLE - row + cell // width) * SIDE + MIDDLE - column + cell % width] = tile
    first, *rest = text.partition("\n\n")[2].split()
    last = "".join(rest)  # At the very end, where a program may lose a move.
    large = idling(large._replace(moves=first), part, MOVES - len(last))
    return write(large._replace(moves=large.moves + last))
