"""Notebook 1: reading a board, and the flat grid."""

from collections.abc import Iterator
from typing import Any

from aoc_helpers import bingo
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.parsing import Board, Game
from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.exercise.values import compare
from aoc_helpers.player.still import Still
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.parsing import BOX, FLOOR, Cell, Warehouse, parse
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import is_small, scattered

BINGO_TEXT, WAREHOUSE_TEXT = SMALL, examples.TOUR


def read_board(text: str) -> Board:
    rows = []
    for line in text.splitlines():
        words = line.split()
        if len(words) > 0:
            rows.append([int(word) for word in words])
    return rows


def board_texts() -> Iterator[Case]:
    texts = ["1 2\n3 4", "10 11\n12 13", "10  2\n13 14", " 1 12\n13  0\n", "\n1 2 3\n4 5 6\n\n"]
    texts += ["7\n8\n9", "1 2 3 4 5 6", "1\n2\n3\n4\n5\n6"]
    texts += ["100   7\n  8 123", "1234    5\n   6 7890", "1 2\n0 0", "0\n1"]
    for blank in "\n", " \n", "  \n", "     \n", "\n\n", "\n \n\n":
        texts += [f"1 2\n3 4\n{blank}", f"1 2\n{blank}3 4", f"{blank}1 2\n3 4"]
    texts += [bingo.generate(1).split("\n\n")[-1]]
    for text in texts:
        note = "One line of this text holds only spaces." if " \n" in text else ""
        yield Case((text,), Game([], [read_board(text)]), note)


READ_BOARD = Exercise(
    "read_board",
    read_board,
    board_texts,
    [
        "text.splitlines() gives the rows. Some may be empty, or hold only spaces.",
        "Compare ' 1 12'.split(' ') with ' 1 12'.split().",
    ],
    draw=lambda got, right, game: draw.boards(game, 0, "What the text describes."),
)


def neighbours(cell: Cell, width: int) -> list[Cell]:
    return [cell - width, cell + width, cell - 1, cell + 1]


def robots() -> Iterator[Case]:
    small = map(parse, [examples.ROW, examples.TOUR, examples.MAZE.replace("G", FLOOR)])
    tall = scattered(0, 12, 5, [BOX], tries=5)
    for scene in *small, tall, parse(generate(moves=0)):
        yield Case((scene.robot, scene.width), scene)


def judge_neighbours(got: Any, right: list[Cell], scene: Warehouse) -> str:
    in_any_order = isinstance(got, list | tuple | set) and len(got) == len(right)
    if in_any_order and all(cell in got for cell in right):
        return compare(sorted(got), sorted(right))  # They may still be floats.
    return compare(got, right)


def draw_cells(got: object, right: list[Cell], scene: Warehouse) -> Still:
    if not is_small(scene):
        return draw.outlined(scene, right, f"A map that is {scene.width} wide")
    return draw.labelled(scene, {cell: cell for cell in range(len(scene.grid))}, "The cells")


NEIGHBOURS = Exercise(
    "neighbours",
    neighbours,
    robots,
    [
        "The cell to the right is the next one in the list.",
        "How far on in the list is the same column of the next row?",
    ],
    judge=judge_neighbours,
    draw=draw_cells,
)
