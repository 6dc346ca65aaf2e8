"""Notebook 7's exercises on a grid: a maze, and boxes that are two rows tall."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Any

from aoc_helpers.lesson.exercise import Case, Exercise
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import sprite
from aoc_helpers.tracing import Function, Listing, TracedLine
from aoc_helpers.warehouse import draw, examples
from aoc_helpers.warehouse.exercises import next_moves, upside_down
from aoc_helpers.warehouse.panels import PLAIN, TILES, panel
from aoc_helpers.warehouse.parsing import FLOOR, ROBOT, WALL, Cell, Grid, Step, Warehouse, steps
from aoc_helpers.warehouse.stepper import watch

Maze = tuple[Warehouse, Cell]  # The robot stands on the start. The cell is the goal.


def fewest_moves(grid: Grid, width: int, start: Cell, goal: Cell) -> int | None:
    queue, seen = deque([start]), {start: 0}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return seen[cell]
        for ahead in [cell - width, cell + width, cell - 1, cell + 1]:
            if grid[ahead] != WALL and ahead not in seen:
                seen[ahead] = seen[cell] + 1
                queue.append(ahead)
    return None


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
    lifted = {cell: grid[cell] for cell in queue}
    for cell in lifted:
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


def maze_arguments(scene: Warehouse, goal: Cell) -> dict[str, Any]:
    return {
        "grid": scene.grid,
        "width": scene.width,
        "start": scene.grid.index(ROBOT),
        "goal": goal,
    }


def mazes() -> Iterator[Case]:
    for scene, _ in map(maze, ["#####\n#@.G#\n#####", "#####\n#@#G#\n#####", examples.MAZE]):
        for goal in [cell for cell, tile in enumerate(scene.grid) if tile != WALL]:
            yield Case(maze_arguments(scene, goal), (scene, goal))


def draw_maze(scene: Warehouse, goal: Cell, distances: bool = True) -> Still:
    special = {goal: sprite(FLOOR, "goal")}
    for cell, tile in enumerate(scene.grid):
        if distances and tile == FLOOR and (moves := fewest_moves(**maze_arguments(scene, cell))):
            special[cell] = special.get(cell, PLAIN[FLOOR]) + str(moves)
    caption = "Each number is the fewest moves to that cell." if distances else ""
    return Still(TILES, [panel(scene, "From the robot to the ring", special)], caption)


def watch_maze(attempt: Function, failing: Maze | None) -> list[Film]:
    scene, goal = failing or maze(examples.MAZE)
    return [watch(scene, "Your search", attempt, scene.width, scene.grid.index(ROBOT), goal)]


def tall_pushes() -> Iterator[Case]:
    rng, lid = Random(0), as_typed(examples.LID)
    scenes = [lid, upside_down(lid)]
    for _ in range(60):
        grid = as_typed(
            "#########\n" + "#.......#\n" * 3 + "#...@...#\n" + "#.......#\n" * 3 + "#########"
        ).grid
        for cell in rng.sample(range(10, 71), rng.randint(4, 40)):
            box = rng.choice([{cell: "O"}, {cell: "[", cell + 1: "]"}, {cell: "n", cell + 9: "u"}])
            if all(grid[at] == FLOOR for at in box):
                grid = [box.get(at, tile) for at, tile in enumerate(grid)]
        scenes.append(Warehouse(grid, 9, ""))
    for arguments, scene in next_moves(scenes):
        yield Case({"grid": scene.grid, "width": scene.width} | arguments, scene)


def draw_reversed(scene: Warehouse) -> Still:
    """What moving push_tall's queue in reverse would do."""
    robot, step, lines = (
        scene.grid.index(ROBOT),
        steps(scene.width)[scene.moves],
        list[TracedLine](),
    )
    grid = scene.grid.copy()
    Listing(push_tall).follow(lambda: push_tall(grid, scene.width, robot, step), lines.append)
    caption = "The lid joins the queue before the top of the stack, which then lands on it."
    return draw.moved_in_reverse(scene, lines[-1].names["queue"], grid, caption)


def is_grid(got: Any, right: Grid) -> bool:
    return isinstance(got, list) and len(got) == len(right) and all(t in list(PLAIN) for t in got)


def judge_grid(got: Any, right: Grid, scene: Warehouse) -> str:
    if not is_grid(got, right):
        return f"Expected a grid, a list of {len(right)} tiles, but got {repr(got)[:60]}."
    return "" if got == right else "The grid is wrong in the dashed cells."


def draw_push(got: Any, right: Grid, scene: Warehouse) -> Still:
    still = draw.maps(
        {"Before": scene, "It should end like this": Warehouse(right, scene.width, "")}
    )
    if is_grid(got, right):
        still.panels.append(draw.beside_right(scene, got, right, "Yours"))
    return still


def watch_push(attempt: Function, failing: Warehouse | None) -> list[Film]:
    grid, width, move = scene = failing or as_typed(examples.LID, "^")
    return [watch(scene, "Your push", attempt, width, grid.index(ROBOT), steps(width)[move])]


FEWEST_MOVES = Exercise(
    "fewest_moves",
    fewest_moves,
    mazes,
    [
        "Start the queue with the start. Take cells from its front until you take the goal.",
        "Let seen be a dictionary from each cell to its distance. A new cell is one farther.",
        "Add a cell to seen as it joins the queue. If the queue runs dry, there is no way.",
    ],
    lambda got, right, failing: draw_maze(*failing),
    watch=watch_maze,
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
    draw_push,
    judge_grid,
    watch_push,
)
