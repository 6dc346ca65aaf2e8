"""From text to a Game. Boards are told apart by the blank lines between them."""

from typing import NamedTuple

from aoc_helpers.bingo.validation import check_shapes, draws_and_rows
from aoc_helpers.puzzle import Line
from aoc_helpers.text import clean_lines

Board = list[list[int]]


class Game(NamedTuple):
    draws: list[int]
    boards: list[Board]


def parse(text: str) -> Game:
    """The draws and the boards, or a PuzzleError that says what is wrong."""
    lines = clean_lines(text)
    first, rows = draws_and_rows(lines)
    draws = [int(word) for word in first.split(",")]
    boards = [read_rows(block) for block in split_boards(rows)]
    check_shapes(boards, lines)
    return Game(draws, boards)


def read_rows(block: list[Line]) -> Board:
    return [list(map(int, row.split())) for _, row in block]


def split_boards(lines: list[Line]) -> list[list[Line]]:
    """Group the lines into boards. A jump in the line numbers means a blank line."""
    blocks: list[list[Line]] = []
    previous = -1
    for number, row in lines:
        if number > previous + 1:
            blocks.append([])  # Filed as it starts, so the last board needs no ending.
        blocks[-1].append((number, row))
        previous = number
    return blocks


def write(game: Game) -> str:
    """The opposite of parse, laid out as real inputs are."""
    boards = ("\n".join(" ".join(f"{n:2}" for n in row) for row in board) for board in game.boards)
    return "\n\n".join([",".join(map(str, game.draws)), *boards]) + "\n"
