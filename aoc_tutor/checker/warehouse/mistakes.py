"""Wrong versions of one function each, and their runs beside the right one. See gallery.toml."""

from itertools import zip_longest

from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import sprite
from aoc_helpers.puzzle import Line
from aoc_helpers.warehouse import rules
from aoc_helpers.warehouse.history import describe, for_part, history
from aoc_helpers.warehouse.panels import TILES, panel
from aoc_helpers.warehouse.parsing import FLOOR, ROBOT, WALL, Cell, Grid, Step, parse, read_moves
from aoc_helpers.warehouse.rules import OTHER_HALF, cells_to_push, gps, shift
from aoc_tutor.checker.suite import Finding, Mistake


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


def first_difference(text: str, part: int, mistake: Mistake) -> Finding:
    right, wrong = (for_part(read(text), part) for read in (parse, mistake.solver.parse))
    if mistake.replaces in ("score", "gps"):
        sentence = "No move goes wrong. The boxes are in the right places, and the score is wrong."
        return Finding(0, sentence)
    pairs = zip_longest(history(right), history(wrong, mistake.solver))
    for number, (should, does) in enumerate(pairs, 1):
        start = f"Move {number:,} is the first to go wrong"
        if should is None or does is None or should.arrow != does.arrow:
            read = [repr(move.arrow) if move else "nothing" for move in (should, does)]
            return Finding(number, f"{start}. It is {read[0]}, but the mistake reads {read[1]}.")
        if should.changes != does.changes:
            cells = should.changes | does.changes
            cell = min(c for c in cells if should.changes.get(c) != does.changes.get(c))
            row, column = divmod(cell, right.width)
            where = f"at row {row}, column {column}"
            return Finding(number, f"{start}, {where}. It should be: {describe(should)}")
    raise ValueError("The mistake makes no difference to this puzzle.")


def side_by_side(text: str, part: int, mistake: Mistake) -> Film:
    right, wrong = (for_part(read(text), part) for read in (parse, mistake.solver.parse))
    pairs = [(None, None), *zip_longest(history(right), history(wrong, mistake.solver))]
    result: list[Frame] = []
    for moves in pairs:
        for side, move in zip((right, wrong), moves, strict=True):
            for cell, tile in move.changes.items() if move else ():
                side.grid[cell] = tile
        differing = [c for c, tile in enumerate(right.grid) if tile != wrong.grid[c]]
        panels = []
        for name, side, solver, move in zip(
            ("Right", "Wrong"), (right, wrong), (rules, mistake.solver), moves, strict=True
        ):
            special = {move.robot: sprite(ROBOT, move.arrow)} if move else {}
            if move and move.wall is not None and side is right:
                special[move.wall] = sprite("blocks")
            special |= {cell: sprite(side.grid[cell], "differs") for cell in differing}
            panels.append(
                panel(side, f"{name}: score {solver.score(side.grid, side.width)}", special)
            )
        idle = "The real moves are over." if result else "The start."
        caption = describe(moves[0]) if moves[0] else idle
        result.append(
            Frame(panels, f"{caption} The dashed cells differ." if differing else caption)
        )
    return film_of(mistake.name, TILES, result, "Move")
