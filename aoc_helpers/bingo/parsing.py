"""From text to a Game. Boards are told apart by the blank lines between them."""

from typing import NamedTuple

from aoc_helpers.bingo.validation import mended

Board = list[list[int]]


class Game(NamedTuple):
    draws: list[int]
    boards: list[Board]


def parse(text: str) -> Game:
    """The draws and the boards, or a PuzzleError that says what is wrong."""
    draws, boards = mended(text).split("\n\n", 1)
    return Game([int(word) for word in draws.split(",")], read_boards(boards))


def read_boards(text: str) -> list[Board]:
    return [read_rows(block) for block in text.split("\n\n")]


def read_rows(block: str) -> Board:
    return [list(map(int, line.split())) for line in block.splitlines()]


def write(game: Game) -> str:
    """The opposite of parse, laid out as real inputs are."""
    boards = ("\n".join(" ".join(f"{n:2}" for n in row) for row in board) for board in game.boards)
    return "\n\n".join([",".join(map(str, game.draws)), *boards]) + "\n"
