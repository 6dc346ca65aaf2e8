"""Notebook 7: a maze, bingo with diagonals, and boxes that are two rows tall."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from aoc_helpers.bingo.parsing import Board
from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.exercise.values import brief
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import sprite
from aoc_helpers.tracing import Function, Listing, TracedLine
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.panels import PLAIN, TILES, is_grid, panel
from aoc_helpers.warehouse.parsing import FLOOR, ROBOT, WALL, Cell, Grid, Step, Warehouse, steps
from aoc_helpers.warehouse.stepper import watch
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import is_small, scattered, single_boards, upside_down, with_a_wall
from aoc_tutor.chapters.counters import cost_beside, draw_board

Maze = tuple[Warehouse, Cell]  # The robot stands on the start. The cell is the goal.
LARGE_MAZE_NOTE = "In a maze this large, a search that explores cells again can run out of time."


# The same trap in a push to the right, with a tall box as the lid.
SIDEWAYS_LID = """\
########
#@n[]n.#
#.uOOu.#
########
"""

# A wall that stops this push may face a cell from anywhere in the queue.
UNEVEN_STACKS = """\
#######
#.....#
#.O...#
#.n...#
#.u...#
#.O.n.#
#.O.u.#
#.[][]#
#..[].#
#..@..#
#######
"""


def fewest_moves(grid: Grid, width: int, start: Cell, goal: Cell) -> int | None:
    queue, seen = deque([start]), {start: 0}
    while len(queue) > 0:
        cell = queue.popleft()
        if cell == goal:
            return seen[cell]
        for ahead in [cell - width, cell + width, cell - 1, cell + 1]:
            if grid[ahead] != WALL and ahead not in seen:
                seen[ahead] = seen[cell] + 1
                queue.append(ahead)
    return None


def shortest_path(grid: Grid, width: int, start: Cell, goal: Cell) -> list[Cell] | None:
    queue, came_from = deque([start]), {start: start}
    while len(queue) > 0:
        cell = queue.popleft()
        for ahead in [cell - width, cell + width, cell - 1, cell + 1]:
            if grid[ahead] != WALL and ahead not in came_from:
                came_from[ahead] = cell
                queue.append(ahead)
    if goal not in came_from:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return list(reversed(path))


def push_tall(grid: Grid, width: int, robot: Cell, step: Step) -> Grid:
    other_half = {"O": 0, "[": +1, "]": -1, "n": +width, "u": -width}
    queue, seen = [robot], {robot}
    for cell in queue:
        ahead = cell + step
        if grid[ahead] == WALL:
            return grid
        if grid[ahead] in other_half:
            for part in [ahead, ahead + other_half[grid[ahead]]]:
                if part not in seen:
                    queue.append(part)
                    seen.add(part)
    lifted = {}
    for cell in queue:
        lifted[cell] = grid[cell]
        grid[cell] = FLOOR
    for cell in lifted:
        grid[cell + step] = lifted[cell]
    return grid


def as_typed(text: str, move: str = "") -> Warehouse:
    """One of our own maps, which may hold tiles that the parser would refuse."""
    rows = text.split()
    return Warehouse(list("".join(rows)), len(rows[0]), move)


def maze(text: str) -> Maze:
    return as_typed(text.replace("G", FLOOR)), as_typed(text).grid.index("G")


def maze_arguments(scene: Warehouse, goal: Cell) -> tuple[Grid, int, Cell, Cell]:
    return scene.grid, scene.width, scene.robot, goal


def maze_case(scene: Warehouse, goal: Cell, note: str = "") -> Case:
    return Case(maze_arguments(scene, goal), (scene, goal), note)


def winding(side: int) -> Maze:
    """One corridor that runs to and fro over a square, with the robot and the goal at its ends."""
    corridor, to_the_right = FLOOR * (side - 2), WALL * (side - 3) + FLOOR
    rows = [corridor, to_the_right, corridor, to_the_right[::-1]] * (side // 4) + [corridor]
    rows[0], rows[-1] = ROBOT + corridor[1:], corridor[1:] + "G"
    return maze("\n".join([WALL * side, *(WALL + row + WALL for row in rows), WALL * side]))


def mazes() -> Iterator[Case]:
    """The first that a search with no `seen` fails is the one on which it can never end."""
    rooms = ["#####\n#@.G#\n#####", "#####\n#G.@#\n#####", "######\n#@.#G#\n######"]
    notes = ["", "", "There is no way to this goal, so the search ends only if its queue runs dry."]
    for text, note in zip([*rooms, examples.MAZE], [*notes, ""], strict=True):
        yield maze_case(*maze(text), note)
    yield maze_case(*winding(11))
    scenes = [maze(examples.MAZE)[0], upside_down(maze(examples.MAZE)[0])]
    scenes.append(scattered(0, 12, 5, [WALL], tries=6))  # Taller than it is wide.
    scenes.append(scattered(0, 11, 11, [WALL], tries=25))  # Heading for the goal can mislead.
    scenes.append(as_typed("#####\n#@#.#\n#####"))  # The robot is walled in.
    for scene in *scenes, scattered(1, 50, 50, [WALL], tries=900):
        goals = [cell for cell, tile in enumerate(scene.grid) if tile != WALL]
        note = "" if is_small(scene) else LARGE_MAZE_NOTE
        for goal in goals if is_small(scene) else goals[::200]:
            yield maze_case(scene, goal, note)
    yield maze_case(*winding(47), "This way is over 1,000 moves long.")


def distances_in(scene: Warehouse) -> dict[Cell, int]:
    """The fewest moves to each cell that the robot can reach."""
    floor = [cell for cell, tile in enumerate(scene.grid) if tile == FLOOR]
    found = {cell: fewest_moves(*maze_arguments(scene, cell)) for cell in floor}
    return {cell: moves for cell, moves in found.items() if moves is not None}


def draw_maze(scene: Warehouse, goal: Cell, distances: bool = True) -> Still:
    special, caption = {goal: sprite(scene.grid[goal], "goal")}, ""
    if distances and is_small(scene):
        caption = "Each number is the fewest moves to that cell."
        for cell, moves in distances_in(scene).items():
            special[cell] = special.get(cell, PLAIN[FLOOR]) + str(moves)
    return Still(TILES, [panel(scene, "From the robot to the ring", special)], caption)


def draw_ripple(scene: Warehouse, goal: Cell, *radii: int) -> Still:
    """The search, at the moment when its queue holds just the cells that are that far away."""
    panels, distances = [], distances_in(scene)
    for radius in radii:
        special = {goal: sprite(FLOOR, "goal")}
        for cell, moves in distances.items():
            if moves <= radius:
                special[cell] = sprite(".*" if moves == radius else FLOOR, label=moves)
        panels.append(panel(scene, f"The frontier is {radius} moves away", special))
    return Still(TILES, panels, "Numbered cells have been seen. The blue ones are the frontier.")


def draw_ways_back(scene: Warehouse, goal: Cell) -> Still:
    """Each cell points to the one that it was reached from."""
    arrows = dict(zip(steps(scene.width).values(), "↑↓←→", strict=True))
    on_path, special = shortest_path(*maze_arguments(scene, goal)) or [], {}
    for cell in distances_in(scene):
        *_, came_from, _ = shortest_path(*maze_arguments(scene, cell)) or []
        tiles = [FLOOR, "goal"] if cell == goal else [".*" if cell in on_path else FLOOR]
        special[cell] = sprite(*tiles, label=arrows[came_from - cell])
    caption = "From the ring, the arrows lead over the blue cells to the robot."
    return Still(TILES, [panel(scene, "Where each cell was reached from", special)], caption)


def draw_cells_of(scene: Warehouse, goal: Cell) -> Still:
    """A verdict on a path speaks of cells by their numbers."""
    if not is_small(scene):
        return draw_maze(scene, goal)
    cells = {cell: cell for cell, tile in enumerate(scene.grid) if tile != WALL}
    return draw.labelled(scene, cells, f"From cell {scene.robot} to cell {goal}")


def judge_path(got: Any, right: list[Cell] | None, failing: Maze) -> str:
    """Any of the shortest paths is right."""
    grid, width, start, goal = maze_arguments(*failing)
    if right is None:
        return "" if got is None else f"There is no way, so expected None, but got {brief(got)}."
    if not (isinstance(got, list | tuple) and got and all(type(cell) is int for cell in got)):
        return f"Expected a list of cells, such as {brief(right)}, but got {brief(got)}."
    if (got[0], got[-1]) != (start, goal):
        return f"The path must start with {start} and end with {goal}. Yours is {brief(got)}."
    for cell, ahead in pairwise(got):
        if ahead - cell not in steps(width).values() or grid[ahead] == WALL:
            return f"The robot cannot go from cell {cell} to cell {ahead}, as in {brief(got)}."
    if len(got) > len(right):
        return f"Your path takes {len(got) - 1} moves, but there is one of {len(right) - 1}."
    return ""


def watch_maze(function: Function, failing: Maze | None) -> list[Film]:
    scene, goal = failing or maze(examples.MAZE)
    _, *arguments = maze_arguments(scene, goal)
    return [watch(scene, "Your search", function, *arguments)] if is_small(scene) else []


def tall_pushes() -> Iterator[Case]:
    kinds, lids = ["O", "[]", "nu"], [as_typed(examples.LID), as_typed(SIDEWAYS_LID)]
    small = [scattered(seed, 9, 9, kinds, tries=4 + seed) for seed in range(50)]
    large = [scattered(seed, 50, 50, [*kinds * 9, WALL], tries=2200) for seed in range(3)]
    walled = with_a_wall(as_typed(UNEVEN_STACKS, "^"), WALL)
    lids += [upside_down(lid) for lid in lids]
    for grid, width, moves in *small[:10], *lids, *small[10:], *walled, *large:
        for move in moves or steps(width):
            arguments = grid, width, grid.index(ROBOT), steps(width)[move]
            yield Case(arguments, Warehouse(grid, width, move))


def draw_reversed(scene: Warehouse) -> Still:
    """What moving push_tall's queue in reverse would do."""
    robot, step = scene.robot, scene.step
    lines: list[TracedLine] = []
    grid = scene.grid.copy()
    Listing(push_tall).follow(lambda: push_tall(grid, scene.width, robot, step), lines.append)
    caption = "The top box (7, 8) joins the queue before 9, which then lands on it."
    return draw.moved_in_reverse(scene, lines[-1].names["queue"], grid, caption)


def judge_grid(got: Any, right: Grid, scene: Warehouse) -> str:
    expected = f"Expected a grid, a list of {len(right)} tiles"
    if not isinstance(got, list | tuple):
        return f"{expected}, but got {brief(got)}."
    if len(got) != len(right):
        return f"{expected}, but got {len(got)} of them."
    for cell, tile in enumerate(got):
        if tile not in list(PLAIN):
            return f"Cell {cell} of your grid holds {brief(tile)}. It should hold {right[cell]!r}."
    return "" if list(got) == right else "The grid is wrong in the dashed cells."


def draw_push(got: Any, right: Grid, scene: Warehouse) -> Still:
    still = draw.maps(
        {"Before": scene, "It should end like this": Warehouse(right, scene.width, "")}
    )
    if is_grid(got, len(right)):
        still.panels.append(draw.beside_right(scene, list(got), right, "Yours"))
    return still


def watch_push(function: Function, failing: Warehouse | None) -> list[Film]:
    scene = failing or as_typed(examples.LID, "^")
    if not is_small(scene):
        return []
    return [watch(scene, "Your push", function, scene.width, scene.robot, scene.step)]


FEWEST_MOVES = Exercise(
    "fewest_moves",
    fewest_moves,
    mazes,
    [
        "Start the queue with the start. Take cells from its front until you take the goal.",
        "Let seen be a dictionary from each cell to its distance. A new cell is one farther.",
        "Add a cell to seen as it joins the queue. If the queue runs dry, there is no way.",
    ],
    draw=lambda got, right, failing: draw_maze(*failing),
    watch=watch_maze,
)
SHORTEST_PATH = Exercise(
    "shortest_path",
    shortest_path,
    mazes,
    [
        "Search as before. When ahead joins the queue, set came_from[ahead] = cell.",
        "came_from can do the job of seen. Put the start in it too, so that it never joins again.",
        "Start a list with the goal. Add the cell that its last one came from, until the start.",
    ],
    may_change_arguments=True,
    judge=judge_path,
    draw=lambda got, right, failing: draw_cells_of(*failing),
    watch=lambda function, failing: watch_maze(function, failing) if failing else [],
)
PUSH_TALL = Exercise(
    "push_tall",
    push_tall,
    tall_pushes,
    [
        "The search is notebook 4's. The other half of an n is +width away, and of a u, -width.",
        "An O has no other half. Take care not to queue it twice.",
        "Note each cell's tile, then clear all those cells, and only then write the tiles back.",
    ],
    may_change_arguments=True,
    judge=judge_grid,
    draw=draw_push,
    watch=watch_push,
)


def diagonal_turn(board: Board, draws: list[int]) -> int | None:
    side = len(board)
    index = {}
    for r in range(side):
        for c in range(side):
            index[board[r][c]] = (r, c)
    rows, columns = [0] * side, [0] * side
    falling, rising = 0, 0  # The counters of the two diagonals.
    marked = set()
    for turn, number in enumerate(draws, 1):
        if number in index and number not in marked:
            marked.add(number)
            r, c = index[number]
            rows[r] += 1
            columns[c] += 1
            if r == c:
                falling += 1
            if r + c == side - 1:
                rising += 1
            if side in [rows[r], columns[c], falling, rising]:
                return turn
    return None


DIAGONAL_TURN = Exercise(
    "diagonal_turn",
    diagonal_turn,
    lambda: single_boards((2, 2), (3, 3), (3, 3), (4, 4), (1, 1), (6, 6)),
    [
        "Add two counters to winning_turn's. Which cells tick each?",
        "On one diagonal, r == c. On the other, r + c is always the same.",
        "The middle cell of a 3 × 3 board is on both diagonals, so give each its own if.",
    ],
    may_change_arguments=True,
    draw=draw_board,
    remark=lambda function: cost_beside(diagonal_turn, function),
)
