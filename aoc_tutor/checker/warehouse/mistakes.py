"""Wrong versions of one function each, as people write them. gallery.toml explains them."""

from aoc_helpers.puzzle import Line
from aoc_helpers.warehouse.first_tries import depth_first as depth_first
from aoc_helpers.warehouse.first_tries import no_seen as no_seen
from aoc_helpers.warehouse.first_tries import pushes_one_column as pushes_one_column
from aoc_helpers.warehouse.parsing import FLOOR, WALL, Cell, Grid, Step, read_moves
from aoc_helpers.warehouse.rules import OTHER_HALF, cells_to_push, gps, shift


def left_half(grid: Grid, cell: Cell) -> Cell:
    return cell - (grid[cell] == "]")


def moves_while_checking(grid: Grid, robot: Cell, step: Step) -> Cell:
    def shove(cells: list[Cell]) -> bool:
        if any(grid[cell + step] == WALL for cell in cells):
            return False
        for ahead in [cell + step for cell in cells]:
            is_box = grid[ahead] in "[]" and ahead not in cells
            if is_box and not shove([ahead, ahead + OTHER_HALF[grid[ahead]]]):
                return False  # Wrong: an earlier branch has moved.
        shift(grid, cells, step)
        return True

    return robot + step if shove([robot]) else robot


def misses_a_wall(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:
        return cells_to_push(grid, robot, step)
    things = [[robot]]
    for thing in things:
        ahead = [cell + step for cell in thing]
        if boxes := [left_half(grid, a) for a in ahead if grid[a] in "[]"]:
            for box in boxes:
                if [box, box + 1] not in things:
                    things.append([box, box + 1])
        elif WALL in [grid[a] for a in ahead]:  # Wrong: `elif`.
            return None
    return [cell for thing in things for cell in thing]


def moves_a_box_twice(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:
        return cells_to_push(grid, robot, step)
    things = [[robot]]
    for thing in things:
        ahead = [cell + step for cell in thing]
        if WALL in [grid[a] for a in ahead]:
            return None
        boxes = set()
        for a in ahead:
            if grid[a] in "[]":
                boxes.add(left_half(grid, a))
        for box in sorted(boxes):
            things.append([box, box + 1])  # Wrong: it may be there already.
    return [cell for thing in things for cell in thing]


def moves_a_box_two_cells(grid: Grid, robot: Cell, step: Step) -> Cell:
    cells = moves_a_box_twice(grid, robot, step)
    if cells is None:
        return robot
    moved = {cell + step * cells.count(cell): grid[cell] for cell in cells}  # Wrong: each time.
    for cell, tile in (dict.fromkeys(cells, FLOOR) | moved).items():
        grid[cell] = tile
    return robot + step


def depth_first_from_the_left(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:
        return cells_to_push(grid, robot, step)
    found = [robot]

    def explore(ahead: Cell) -> bool:
        if grid[ahead] in OTHER_HALF and ahead not in found:
            box = left_half(grid, ahead)
            found.extend([box, box + 1])
            return explore(box + step) and explore(box + 1 + step)
        return grid[ahead] != WALL

    return found if explore(robot + step) else None  # Wrong: not nearest first.


def depth_first_by_cells(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:
        return cells_to_push(grid, robot, step)
    found = [robot]

    def explore(cell: Cell) -> bool:
        if grid[cell] in OTHER_HALF and cell not in found:
            found.append(cell)
            return explore(cell + OTHER_HALF[grid[cell]]) and explore(cell + step)
        return grid[cell] != WALL

    return found if explore(robot + step) else None  # Wrong: not nearest first.


def pushes_the_whole_span(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    if abs(step) == 1:
        return cells_to_push(grid, robot, step)
    cells, front = [robot], [robot]
    while front:
        span = range(min(front) + step, max(front) + step + 1)  # Wrong: gaps too.
        if any(grid[ahead] == WALL for ahead in span):
            return None
        boxes = {left_half(grid, ahead) for ahead in span if grid[ahead] in "[]"}
        front = [box + half for box in sorted(boxes) for half in (0, 1)]
        cells += front
    return cells


def scores_both_halves(grid: Grid, width: int) -> int:
    return sum(gps(c, width) for c, tile in enumerate(grid) if tile in "O[]")  # Wrong.


def scores_the_right_half(grid: Grid, width: int) -> int:
    return sum(gps(c, width) for c, tile in enumerate(grid) if tile in "O]")  # Wrong.


def scores_the_nearest_edge(grid: Grid, width: int) -> int:
    total = 0
    for cell, tile in enumerate(grid):
        row, column = divmod(cell, width)
        if tile == "[":
            column = min(column, width - 2 - column)  # Wrong: always from the left.
        if tile in "O[":
            total += 100 * row + column
    return total


def swaps_the_axes(cell: Cell, width: int) -> int:
    y, x = divmod(cell, width)
    return 100 * x + y  # Wrong: the row is y.


def reads_one_line(lines: list[Line]) -> str:
    return read_moves(lines[:1])  # Wrong: there are more.


def takes_newlines_for_moves(lines: list[Line]) -> str:
    text = "\n".join(read_moves([line]) for line in lines)
    return "".join(move if move in "^<>" else "v" for move in text)  # Wrong: `else`.
