"""The warehouse's suite, with the puzzles that the checker tries."""

from collections.abc import Iterator
from functools import cache
from random import Random

from aoc_helpers.warehouse import first_tries, parsing, rules
from aoc_helpers.warehouse.generator import generate, like_real
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Warehouse, parse, write
from aoc_helpers.warehouse.replay import replay
from aoc_tutor.checker.suite import Suite
from aoc_tutor.checker.warehouse import mistakes
from aoc_tutor.checker.warehouse.examine import examine, idling
from aoc_tutor.checker.warehouse.reductions import REDUCTIONS

SIDE, MIDDLE, MOVES = 50, 24, 20_000  # Of a real input.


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


WAREHOUSE = Suite(
    name="warehouse",
    day=15,
    parsing=parsing,
    rules=rules,
    wrong_functions=vars(first_tries) | vars(mistakes),
    why_zero="A map with no boxes scores 0. Do you score O in part 1, and [ in part 2?",
    like_real=like_real,
    generate=generate,
    small=small,
    full_size=cache(generate),
    rung_puzzles=reflections,
    enlarge=enlarge,
    reductions=REDUCTIONS,
    examine=examine,
    first_difference=mistakes.first_difference,
    side_by_side=mistakes.side_by_side,
    replay=replay,
)
