"""The warehouse's suite, with the puzzles that the checker tries and the ways to make one smaller.

Cutting moves at random sends the robot astray, so the bolder cuts keep a plan: the pushes, and
where each starts. The robot then walks to each by the shortest way.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

from aoc_helpers.warehouse import first_tries, parsing, rules
from aoc_helpers.warehouse.generator import generate, like_real
from aoc_helpers.warehouse.history import for_part, history, push_for, rewind
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Warehouse, parse, steps, write
from aoc_helpers.warehouse.replay import replay
from aoc_tutor.checker.suite import Suite, without_chunks
from aoc_tutor.checker.warehouse import mistakes
from aoc_tutor.checker.warehouse.examine import examine, idling

SIDE, MIDDLE, MOVES = 50, 24, 20_000  # Of a real input.
Plan = list[tuple[int, int, str]]  # The robot's row and column before each push, and its move.
Cut = Callable[[Warehouse, int], Iterator[Warehouse]]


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


def stop_sooner(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    moves = warehouse.moves
    for power in range(1, len(moves).bit_length() + 1):
        yield warehouse._replace(moves=moves[: -(len(moves) >> power or 1)])


def start_later(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """From the map before one of the last moves, if a narrow map can stand for it."""
    for number in range(len(warehouse.moves), 1, -1)[:8]:
        tiles = "".join(rewind(for_part(warehouse, part), number).grid[::part]).replace("[", "O")
        if ROBOT in tiles and "]" not in tiles:
            yield Warehouse(list(tiles), warehouse.width, warehouse.moves[number - 1 :])


def zoom_in(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    """A smaller square: one round the last push, or one with a row and a column fewer."""
    grid, width, _ = warehouse
    plan = plan_of(warehouse, part)
    squares = [(width - 1, top, left) for top in (0, 1) for left in (0, 1)]
    for side in [side for side in (34, 24, 16, 12, 10, 8) if plan and side < width]:
        centre = plan[-1][0], plan[-1][1] // part
        top, left = (max(0, min(at - side // 2, width - side)) for at in centre)
        squares.insert(0, (side, top, left))
    for side, top, left in squares:
        inside = range(1, side - 1)
        window = [
            grid[(top + r) * width + left + c] if r in inside and c in inside else WALL
            for r in range(side)
            for c in range(side)
        ]
        if ROBOT not in window and FLOOR in window:
            window[window.index(FLOOR)] = ROBOT
        if ROBOT in window:
            moved = [(row - top, column - left * part, move) for row, column, move in plan]
            yield follow(Warehouse(window, side, ""), moved, part)


def fewer_pushes(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    plan = plan_of(warehouse, part)
    yield follow(warehouse, plan, part)
    yield from (follow(warehouse, kept, part) for kept in without_chunks(plan))


def emptier(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    grid, width, _ = warehouse
    inside = [c for c in range(width, len(grid) - width) if 0 < c % width < width - 1]
    things = [cell for cell in inside if grid[cell] not in (FLOOR, ROBOT)]
    for kept in without_chunks(things):
        gone = set(things) - set(kept)
        yield warehouse._replace(grid=[FLOOR if c in gone else t for c, t in enumerate(grid)])


def fewer_moves(warehouse: Warehouse, part: int) -> Iterator[Warehouse]:
    return (warehouse._replace(moves="".join(kept)) for kept in without_chunks(warehouse.moves))


def on_text(cut: Cut, text: str, part: int) -> Iterator[str]:
    return (write(smaller, len(smaller.moves) or 1) for smaller in cut(parse(text), part))


def plan_of(warehouse: Warehouse, part: int) -> Plan:
    played = for_part(warehouse, part)
    plan, robot = [], played.robot
    for move in history(played):
        if move.boxes:
            plan.append((*divmod(robot, played.width), move.arrow))
        robot = move.robot
    return plan


def follow(warehouse: Warehouse, plan: Plan, part: int) -> Warehouse:
    """The warehouse with moves that make each push of the plan that the robot can reach."""
    grid, width, _ = played = for_part(warehouse._replace(grid=warehouse.grid.copy()), part)
    robot, moves, push = grid.index(ROBOT), "", push_for(played)
    for row, column, last in plan:
        goal = row * width + column
        if 0 < column < width and (way := walk(grid, width, robot, goal)) is not None:
            for move in way + last:
                robot = push(grid, robot, steps(width)[move])
            moves += way + last
    return warehouse._replace(moves=moves)


def walk(grid: parsing.Grid, width: int, start: int, goal: int) -> str | None:
    """The shortest way over the floor: another breadth-first search."""
    queue, ways, directions = [start], {start: ""}, steps(width).items()
    for cell in queue:
        if cell == goal:
            return ways[cell]
        for move, step in directions:
            if grid[cell + step] == FLOOR and cell + step not in ways:
                ways[cell + step] = ways[cell] + move
                queue.append(cell + step)
    return None


CUTS = stop_sooner, start_later, zoom_in, fewer_pushes, emptier, fewer_moves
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
    reductions=[partial(on_text, cut) for cut in CUTS],
    examine=examine,
    first_difference=mistakes.first_difference,
    side_by_side=mistakes.side_by_side,
    replay=replay,
)
