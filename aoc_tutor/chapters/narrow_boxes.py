"""Notebook 3: pushing a row of narrow boxes."""

from collections.abc import Iterator

from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.player.still import Still
from aoc_helpers.player.widget import Player, Widget
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.panels import TILES, lit, panel, with_label
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, WALL, Cell, Grid, Step, parse, steps
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.rules import gps, push_narrow, run, score, solve
from aoc_helpers.warehouse.stepper import inside_push
from aoc_tutor import forms
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import draw_move, draw_run, each_move, whole_puzzles


def the_jump() -> Still:
    """The same push told in two ways, with a letter on each box to tell them apart."""
    before = parse(examples.ROW)
    after, first = run(before, push_narrow), before.grid.index(BOX)
    lettered = {
        "Before": (before, enumerate("ABC", first)),
        "Every box moves along": (after, enumerate("ABC", first + 1)),
        "Or A jumps to the end": (after, enumerate("BCA", first + 1)),
    }
    shown = [
        panel(scene, title, {cell: with_label(lit(BOX), letter) for cell, letter in letters})
        for title, (scene, letters) in lettered.items()
    ]
    return Still(TILES, shown, "Rub out the letters, and the last two maps are the same.")


def box_scores(text: str) -> Still:
    end = run(parse(text), push_narrow)
    worth = {cell: gps(cell, end.width) for cell, tile in enumerate(end.grid) if tile == BOX}
    total = f"{' + '.join(map(str, worth.values()))} = {sum(worth.values())}"
    return draw.labelled(end, worth, "Notebook 1's warehouse, after its last move", total)


def inside_pushes(titled: dict[str, str]) -> Player:
    return Player(*(inside_push(parse(text), title) for title, text in titled.items()))


def your_input() -> Widget:
    return forms.your_input("warehouse", solve, lambda text: replay(text, part=1))


def boxes_moved(grid: Grid, robot: Cell, step: Step) -> int:
    boxes = 0
    end = robot + step
    while grid[end] == BOX:
        boxes += 1
        end += step
    if grid[end] == WALL:
        return 0
    return boxes


def my_part1(text: str) -> int:
    grid, width, moves = parse(text)
    robot = grid.index(ROBOT)
    for move in moves:
        step = steps(width)[move]
        boxes = boxes_moved(grid, robot, step)
        if boxes > 0:
            grid[robot + (boxes + 1) * step] = BOX
        if boxes > 0 or grid[robot + step] == FLOOR:
            grid[robot], grid[robot + step] = FLOOR, ROBOT
            robot += step
    return score(grid, width)


def narrow_pushes() -> Iterator[Case]:
    crowded = [generate(seed, side=5 + seed % 3 * 2, moves=0, boxes=0.5) for seed in range(24)]
    full_size = [generate(seed, moves=0, boxes=0.88) for seed in range(12)]
    for text in examples.ROW, examples.ROW_AT_WALL, *sorted(crowded, key=len), *full_size:
        yield from each_move(parse(text))


BOXES_MOVED = Exercise(
    "boxes_moved",
    boxes_moved,
    narrow_pushes,
    [
        "Walk from the robot, one step at a time, for as long as you see boxes.",
        "The first tile that is not a box decides. What if it is a wall?",
    ],
    draw=draw_move,
)
PART_1 = Exercise(
    "my_part1",
    my_part1,
    whole_puzzles,
    [
        "Start with grid, width, moves = parse(text). Find the robot once, and keep track of it.",
        "boxes_moved gives 0 for a walk and for a blocked move. The tile ahead tells them apart.",
        "If some boxes move, put one just past the end of the row. Then move the robot.",
    ],
    seconds=10,
    draw=lambda got, right, start: draw_run(start, right),
    remark=lambda function: "The last was a full-size puzzle.",
    off_limits=[solve, run, push_narrow],
)
