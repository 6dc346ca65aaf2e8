"""Notebook 4: trace the search, mend it, write it, and solve part 2 with it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.exercise.values import brief
from aoc_helpers.markup import Markup, fold, show
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.player.widget import Player, Widget
from aoc_helpers.warehouse import examples, rules
from aoc_helpers.warehouse.first_tries import depth_first, first_try, pushes_one_column, shove
from aoc_helpers.warehouse.history import moved, push_with
from aoc_helpers.warehouse.parsing import ROBOT, WALL, Cell, Warehouse, first_move, parse, steps
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.rules import Search, cells_to_push, score, shift, solve, widen
from aoc_helpers.warehouse.stepper import inside_push, step_through, watch
from aoc_tutor import forms
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import (
    draw_move,
    draw_run,
    each_move,
    is_small,
    pyramid_with_gaps,
    scattered,
    upside_down,
    whole_puzzles,
    with_a_wall,
)
from aoc_tutor.checker.warehouse.mistakes import moves_while_checking

SCRIPT_START = f"""\
WALL, BOX, FLOOR, ROBOT = "#", "O", ".", "@"
WIDER = {rules.WIDER}
OTHER_HALF = {rules.OTHER_HALF}
"""
SCRIPT_END = """\
with open("day15.txt", encoding="utf-8-sig") as file:
    map_text, move_text = file.read().strip().split("\\n\\n")
narrow = map_text.split()
wide = ["".join(WIDER[tile] for tile in row) for row in narrow]
for part, rows, push in [(1, narrow, push_narrow), (2, wide, push_wide)]:
    grid, width = list("".join(rows)), len(rows[0])
    robot = grid.index(ROBOT)
    for move in "".join(move_text.split()):
        robot = push(grid, robot, steps(width)[move])
    print(f"Part {part}:", score(grid, width))
"""


def script() -> Markup:
    """The real rules, as a program that needs no package."""
    code = steps, rules.push_narrow, cells_to_push, shift, rules.push_wide, rules.gps, score
    return fold("warehouse.py", show(SCRIPT_START, *code, SCRIPT_END))


def vanishing_box() -> Still:
    titles = "The robot pushes four boxes up", "Three arrive"
    caption = "Blue boxes are being pushed. Dashes mark the cells that end up wrong."
    return draw.gone_wrong(examples.DIAMOND, push_with(first_try), titles, caption)


def one_column_only() -> Still:
    titles = "Both boxes should move", "One column only"
    caption = "The top box is outside the robot's column, so half of it gets crushed."
    two_boxes = examples.WALL_BESIDE.replace("[]####", "[]..##").replace("@.", ".@")
    return draw.gone_wrong(two_boxes, push_with(pushes_one_column), titles, caption)


def moving_too_soon() -> Still:
    titles = "A wall blocks one branch", "Moving too soon"
    caption = "Nothing should move, but the free branch went before the wall was found."
    return draw.gone_wrong(examples.BLOCKED_BRANCH, moves_while_checking, titles, caption)


def depth_first_tears() -> Still:
    caption = "The top box (6, 7) is found before one that pushes it (8, 9), so 8 lands on 7."
    return draw.tried(examples.DIAMOND, depth_first, caption)


def inside_first_try() -> Player:
    return Player(step_through(examples.DIAMOND, "Diamond", first_try))


def inside_shove() -> Player:
    scene, (_, robot, step) = parse(examples.SIDEWAYS), first_move(examples.SIDEWAYS)
    return Player(watch(scene, "shove", shove, robot, step))


def shoving_upwards() -> Still:
    grid, robot, step = first_move(examples.CHAIN)
    shove(grid, robot, step)
    return draw.changed(examples.CHAIN, grid, "After shove")


def replay_at_a_diamond(text: str) -> Player:
    film = replay(text)
    film.start = film.still_at = film.events["diamond"][0]
    return Player(film)


def your_input() -> Widget:
    return forms.your_input("warehouse", solve, replay)


def your_heap() -> Widget:
    prompt = "Type a map and its moves, to step through the last move."
    return forms.InputForm(
        prompt, lambda text: [step_through(text)], text=examples.FORK, name="heap"
    )


def my_queue() -> list[Cell]:
    return [55, 45, 44, 35, 36, 34, 33, 26, 27]


my_search = cells_to_push  # The solution below uses the reader's name for the earlier one.


def my_part2(text: str) -> int:
    grid, width, moves = widen(parse(text))
    robot = grid.index(ROBOT)
    for move in moves:
        step = steps(width)[move]
        cells = my_search(grid, robot, step)
        if cells is not None:
            shift(grid, cells, step)
            robot += step
    return score(grid, width)


def entries_that_agree(got: Any, right: list[Cell]) -> int:
    pairs = zip_longest(got, right) if isinstance(got, list | tuple) else [(None, right[0])]
    return next((n for n, (theirs, ours) in enumerate(pairs) if theirs != ours), len(right))


def judge_queue(got: Any, right: list[Cell], scene: Warehouse) -> str:
    """The first entry that differs, and why the right one belongs there."""
    if not isinstance(got, list | tuple):
        return f"Expected a list of cells, but got {brief(got)}."
    n = entries_that_agree(got, right)
    if n == len(right):
        return "" if len(got) == n else f"The queue ends after entry {n}, but yours goes on."
    if not got:
        return "Entry 1 is missing. The queue starts with the robot's cell."
    if n == len(got):
        return f"Entry {n + 1} is missing. Look ahead of each cell that you have, in turn."
    if n == 0:
        why = "The queue starts with the robot's cell."
    elif n % 2:
        why = f"It is the half that lies ahead of cell {right[n] + scene.width}, whose turn it is."
    else:
        why = f"It is the other half of the box at cell {right[n - 1]}."
    return f"Entry {n + 1} should be {right[n]}, not {brief(got[n])}. {why}"


def draw_queue(got: Any, right: list[Cell], scene: Warehouse) -> Still:
    still, agreed = draw.cell_numbers(examples.HEAP), right[: entries_that_agree(got, right)]
    still.panels.append(draw.numbered(scene, agreed, "Right so far"))
    return still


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
    for scene in with_a_wall(parse(UNEVEN_BRANCHES), "##"):
        yield from each_move(scene, "^")
        yield from each_move(upside_down(scene), "v")
    for seed in range(16):
        yield from each_move(scattered(seed, 9, 12, ["[]"] * 7 + ["##"], tries=20 + 3 * seed))
    yield from each_move(parse(examples.pyramid(12)), "^")
    for seed in range(8):
        yield from each_move(pyramid_with_gaps(seed, 12), "^")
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
        return draw_move(got, right, scene)
    caption = "Your cells, numbered in your order, and what moving them in reverse does."
    return draw.moved_in_reverse(scene, list(got), moved(scene, right or []), caption)


def watch_search(search: Search, failing: Warehouse | None) -> list[Film]:
    if failing:
        return [inside_push(failing, "The failing case", search)]
    return [step_through(text, name, search) for name, text in examples.SHAPES.items()]


QUEUE = Exercise(
    "my_queue",
    my_queue,
    lambda: [Case((), parse(examples.HEAP))],
    [
        "Start with the robot, 55. The map is 10 wide, so the cell ahead of it is 45.",
        "45 is half a box, so 45 joins, and then its other half. Now look ahead of 45.",
        "Look ahead of all the cells in one row before any in the next.",
    ],
    judge=judge_queue,
    draw=draw_queue,
    off_limits=[first_try, cells_to_push],
)
SEARCH = Exercise(
    "my_search",
    cells_to_push,
    wide_pushes,
    [
        "Start a list with the robot. Loop over it, and add to its end as you go.",
        "Look one step ahead of each cell. A wall ends everything. Half a box brings the other.",
        "Add the half that is ahead first, and then its other half. Sideways, that order matters.",
        "A box can be reached twice: in a diamond, and sideways from its own other half.",
    ],
    judge=judge_search,
    draw=draw_search,
    watch=watch_search,
    off_limits=[cells_to_push],
)
MEND = replace(
    SEARCH,
    name="second_try",
    hints=[
        "Before the loop, make a set called seen.",
        "Let a box join the queue only if ahead is not in seen.",
        "When two halves join the queue, add both to seen.",
    ],
    watch=lambda search, failing: [],  # The notebook's own player follows.
    starter=first_try,
)
PART_2 = Exercise(
    "my_part2",
    my_part2,
    whole_puzzles,
    [
        "Start with grid, width, moves = widen(parse(text)). The rest is much like part 1.",
        "If my_search gives cells, shift them, and move the robot one step.",
    ],
    seconds=10,
    draw=lambda got, right, start: draw_run(widen(start), right),
    remark=lambda function: "The last was a full-size puzzle.",
    off_limits=[solve, rules.run, rules.push_wide],
)
