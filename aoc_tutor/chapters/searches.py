"""How a reader's search for the cells to push is tried, judged and shown."""

from collections.abc import Iterator
from typing import Any

from aoc_helpers.exercise import Case
from aoc_helpers.exercise.values import brief
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.history import moved
from aoc_helpers.warehouse.parsing import WALL, Cell, Warehouse, parse
from aoc_helpers.warehouse.rules import Search
from aoc_helpers.warehouse.stepper import inside_push, step_through
from aoc_tutor.chapters import cases, draw
from aoc_tutor.chapters.cases import each_move, is_small, scattered, upside_down

SIDEWAYS_NOTE = (
    "This push is sideways, so a box's far half lies ahead of its own near half."
    " The near half must join the queue first, and neither may join twice."
)


RING = """\
############
##........##
##...[]...##
##..[][]..##
##.[].[]..##
##..[][]..##
##...[]...##
##....@...##
############

^
"""

# A wall can stop this push ahead of either half of a box, at any depth, or stand between its
# branches and stop nothing.
UNEVEN_BRANCHES = """\
##############
##..........##
##.[].......##
##[]........##
##.[].......##
##[].....[].##
##.[]...[]..##
##..[][][]..##
##...[][]...##
##....[]....##
##.....@....##
##############

^
"""


def wide_pushes() -> Iterator[Case]:
    """In the order of notebook 4, so that a search with no `seen` first fails on the diamond."""
    heaps = [
        (examples.CHAIN, ""),
        (examples.FORK, ""),
        (examples.BLOCKED_BRANCH, ""),
        (
            examples.DIAMOND,
            "This is the diamond: two boxes push the same one, each by a different half.",
        ),
        (examples.STACK, "Here both halves of one box push the next."),
        (examples.HOLLOW_CUP, ""),
        (examples.WALL_BESIDE, ""),
        (RING, "Here the push splits into two branches, which meet again."),
    ]
    yield from each_move(parse(examples.FORK), "<>v")
    for text, note in heaps:
        yield from each_move(parse(text), "^", note)
        yield from each_move(upside_down(parse(text)), "v", note)
    yield from each_move(parse(examples.SIDEWAYS), ">", SIDEWAYS_NOTE)
    yield from each_move(parse(examples.SIDEWAYS_LEFT), "<", SIDEWAYS_NOTE)
    for scene in cases.with_a_wall(parse(UNEVEN_BRANCHES), "##"):
        yield from each_move(scene, "^")
        yield from each_move(upside_down(scene), "v")
    for seed in range(16):
        yield from each_move(scattered(seed, 9, 12, ["[]"] * 7 + ["##"], tries=20 + 3 * seed))
    yield from each_move(parse(examples.pyramid(12)), "^")
    for seed in range(8):
        yield from each_move(cases.pyramid_with_gaps(seed, 12), "^")
    for seed in range(3):
        yield from each_move(scattered(seed, 50, 100, ["[]"] * 30 + ["##"], tries=2500))


def is_cells(got: Any, scene: Warehouse) -> bool:
    if not isinstance(got, list | tuple):
        return False
    return all(type(cell) is int and 0 <= cell < len(scene.grid) for cell in got)


def judge_search(got: Any, right: list[Cell] | None, scene: Warehouse) -> str:
    """Any order is right in which no cell, moving last to first, lands on another."""
    if right is None:
        blocked = f"A wall blocks this move, so expected None, but got {brief(got)}."
        return "" if got is None else blocked
    if isinstance(got, set | dict):
        return f"Expected a list, but got a {type(got).__name__}. The order of the cells matters."
    if not is_cells(got, scene):
        return f"Expected a list of cells, such as {brief(right)}, but got {brief(got)}."
    if missing := [cell for cell in right if cell not in got]:
        return f"Cell {missing[0]} must move, but is not in your list: {brief(got)}."
    if extra := [cell for cell in got if cell not in right]:
        return f"Cell {extra[0]} does not move, but is in your list: {brief(got)}."
    if repeated := [cell for cell in right if got.count(cell) > 1]:
        return f"Cell {repeated[0]} is in your list more than once: {brief(got)}."
    step = scene.step
    for n, cell in reversed(list(enumerate(got))):
        if cell + step in got[:n]:
            lands = f"Moving last to first, cell {cell} lands on {cell + step}, which has not left."
            return f"Right cells, wrong order: {brief(got)}. {lands}"
    return ""


def draw_search(got: Any, right: list[Cell] | None, scene: Warehouse) -> Still:
    can_be_moved = got and is_cells(got, scene) and all(scene.grid[cell] != WALL for cell in got)
    if not (can_be_moved and is_small(scene)):
        return cases.draw_move(got, right, scene)
    caption = "Your cells, numbered in your order, and what moving them in reverse does."
    return draw.moved_in_reverse(scene, list(got), moved(scene, right or []), caption)


def watch_search(search: Search, failing: Warehouse | None) -> list[Film]:
    if failing:
        return [inside_push(failing, "The failing case", search)]
    return [step_through(text, name, search) for name, text in examples.SHAPES.items()]
