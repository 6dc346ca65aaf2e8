"""Smaller versions of a puzzle, for the checker to try.

Cutting moves at random sends the robot astray, so the bolder cuts keep a plan: the pushes, and
where each starts. The robot then walks to each by the shortest way.
"""

from collections.abc import Iterator, Sequence

from aoc_helpers.warehouse.history import for_part, history, push_for
from aoc_helpers.warehouse.parsing import (
    FLOOR,
    ROBOT,
    WALL,
    Cell,
    Grid,
    Warehouse,
    parse,
    steps,
    write,
)
from aoc_tutor.checker.shrink import without_chunks

Plan = list[tuple[int, int, str]]  # The robot's row and column before each push, and its move.


def like(text: str, warehouse: Warehouse) -> str:
    """Written on two equal lines if `text` has several, in case the line break is the trouble."""
    half = len(warehouse.moves) // 2
    if text.partition("\n\n")[2].count("\n") > 1 and half:
        return write(warehouse._replace(moves=warehouse.moves[: 2 * half]), half)
    return write(warehouse, len(warehouse.moves) or 1)


def one_line(text: str, part: int) -> Iterator[str]:
    yield like("", parse(text))


def stop_sooner(text: str, part: int) -> Iterator[str]:
    warehouse = parse(text)
    for power in range(1, len(warehouse.moves).bit_length() + 1):
        yield like(
            text, warehouse._replace(moves=warehouse.moves[: -(len(warehouse.moves) >> power or 1)])
        )


def zoom_in(text: str, part: int) -> Iterator[str]:
    """Only the surroundings of the last push."""
    warehouse = parse(text)
    plan = plan_of(warehouse, part)
    for side in [side for side in (8, 10, 12, 16, 24, 34) if plan and side < warehouse.width]:
        centre = plan[-1][0], plan[-1][1] // part
        top, left = (max(0, min(at - side // 2, warehouse.width - side)) for at in centre)
        window = keep(warehouse, range(top + 1, top + side - 1), range(left + 1, left + side - 1))
        if ROBOT not in window.grid and FLOOR in window.grid:
            window.grid[window.grid.index(FLOOR)] = ROBOT
        if ROBOT in window.grid:
            moved = [(row - top, column - left * part, move) for row, column, move in plan]
            yield like(text, follow(window, moved, part))


def fewer_pushes(text: str, part: int) -> Iterator[str]:
    warehouse = parse(text)
    plan = plan_of(warehouse, part)
    yield like(text, follow(warehouse, plan, part))
    for kept in without_chunks(plan):
        yield like(text, follow(warehouse, kept, part))


def emptier(text: str, part: int) -> Iterator[str]:
    grid, width, _ = warehouse = parse(text)
    inside = [c for c in range(width, len(grid) - width) if 0 < c % width < width - 1]
    things = [cell for cell in inside if grid[cell] not in (FLOOR, ROBOT)]
    for kept in without_chunks(things):
        gone = set(things) - set(kept)
        yield like(
            text, warehouse._replace(grid=[FLOOR if c in gone else t for c, t in enumerate(grid)])
        )


def tighter(text: str, part: int) -> Iterator[str]:
    """A row and a column fewer, so the map stays square."""
    warehouse = parse(text)
    inside = range(1, warehouse.width - 1)
    for row, column in [(r, c) for r in (1, warehouse.width - 2) for c in (1, warehouse.width - 2)]:
        cut = keep(warehouse, [r for r in inside if r != row], [c for c in inside if c != column])
        if ROBOT in cut.grid:
            yield like(text, cut)


def head_start(text: str, part: int) -> Iterator[str]:
    """The robot starts on another tile, near its first push."""
    grid, width, _ = warehouse = parse(text)
    plan = plan_of(warehouse, part)
    for row, column, _ in plan[:1]:
        for step in 0, *steps(width).values():
            moved = [FLOOR if tile == ROBOT else tile for tile in grid]
            if moved[cell := row * width + column // part + step] == FLOOR:
                moved[cell] = ROBOT
                yield like(text, follow(warehouse._replace(grid=moved), plan, part))


def fewer_moves(text: str, part: int) -> Iterator[str]:
    warehouse = parse(text)
    return (
        like(text, warehouse._replace(moves="".join(kept)))
        for kept in without_chunks(warehouse.moves)
    )


REDUCTIONS = [
    one_line,
    stop_sooner,
    zoom_in,
    fewer_pushes,
    head_start,
    emptier,
    tighter,
    fewer_moves,
]


def keep(warehouse: Warehouse, rows: Sequence[int], columns: Sequence[int]) -> Warehouse:
    """Those rows and columns, with a wall round them."""
    grid, width, moves = warehouse
    inside = [tile for r in rows for tile in [WALL, *(grid[r * width + c] for c in columns), WALL]]
    wall = [WALL] * (len(columns) + 2)
    return Warehouse(wall + inside + wall, len(wall), moves)


def plan_of(warehouse: Warehouse, part: int) -> Plan:
    played = for_part(warehouse, part)
    plan, robot = [], played.grid.index(ROBOT)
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
        if (
            0 < column < width
            and 0 < goal < len(grid)
            and (way := walk(grid, width, robot, goal)) is not None
        ):
            for move in way + last:
                robot = push(grid, robot, steps(width)[move])
            moves += way + last
    return warehouse._replace(moves=moves)


def walk(grid: Grid, width: int, start: Cell, goal: Cell) -> str | None:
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
