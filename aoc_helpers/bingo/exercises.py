"""The bingo exercises: solutions, cases and hints."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from random import Random

from aoc_helpers.bingo import draw
from aoc_helpers.bingo.generator import fold
from aoc_helpers.bingo.parsing import Board, Game
from aoc_helpers.lesson.exercise import Case, Exercise


def read_board(text: str) -> Board:
    return [[int(word) for word in line.split()] for line in text.splitlines() if line.strip()]


def winning_turn(board: Board, draws: list[int]) -> int | None:
    height, width = len(board), len(board[0])
    places = {board[row][column]: (row, column) for row in range(height) for column in range(width)}
    rows, columns = [0] * height, [0] * width
    for turn, number in enumerate(draws, 1):
        if number in places:
            row, column = places.pop(number)  # Popped, so a repeated draw finds nothing.
            rows[row] += 1
            columns[column] += 1
            if rows[row] == width or columns[column] == height:
                return turn
    return None


def board_texts() -> Iterator[Case]:
    for text in "1 2\n3 4", "10 11\n12 13", "10  2\n13 14", " 1 12\n13  4\n", "\n1 2 3\n4 5 6\n\n":
        yield Case(
            {"text": text},
            partial(
                draw.boards, Game([], [read_board(text)]), 0, "The board that the text describes."
            ),
        )


def single_boards() -> Iterator[Case]:
    rng, games = Random(0), []
    for height, width in [(2, 2), (2, 3), (3, 2), (3, 3)] * 30:
        numbers = rng.sample(range(height * width), height * width)
        games.append(
            Game(rng.choices(range(len(numbers) + 1), k=rng.randint(1, 8)), [fold(numbers, width)])
        )
    for game in sorted(
        games, key=lambda game: (len(list(chain(*game.boards[0]))), len(game.draws))
    ):
        picture = partial(draw.boards, game, len(game.draws), "After all the draws.", counters=True)
        yield Case({"board": game.boards[0], "draws": game.draws}, picture)


READ_BOARD = Exercise(
    read_board,
    board_texts,
    [
        "text.splitlines() gives the rows. Some may be empty.",
        "Compare ' 1 12'.split(' ') with ' 1 12'.split().",
    ],
)
WINNING_TURN = Exercise(
    winning_turn,
    single_boards,
    [
        "Start with a dictionary from each number to its (row, column), and two lists of zeros.",
        "A row is full when its counter reaches the width. When is a column full?",
        "A number may be drawn twice. Make sure that it counts once.",
    ],
)
