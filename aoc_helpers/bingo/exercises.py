"""The bingo exercises: solutions, cases and hints."""

from collections.abc import Iterator
from random import Random

from aoc_helpers.bingo import draw
from aoc_helpers.bingo.generator import fold
from aoc_helpers.bingo.parsing import Board, Game
from aoc_helpers.lesson.exercise import Case, Exercise
from aoc_helpers.player.still import Still


def read_board(text: str) -> Board:
    rows = []
    for line in text.splitlines():
        if line.strip():
            rows.append([int(word) for word in line.split()])
    return rows


def winning_turn(board: Board, draws: list[int]) -> int | None:
    height, width = len(board), len(board[0])
    places = {board[r][c]: (r, c) for r in range(height) for c in range(width)}
    rows, columns = [0] * height, [0] * width
    for turn, number in enumerate(draws, 1):
        if number in places:
            r, c = places.pop(number)  # Popped, so a repeated draw finds nothing.
            rows[r] += 1
            columns[c] += 1
            if rows[r] == width or columns[c] == height:
                return turn
    return None


def board_texts() -> list[Case]:
    texts = "1 2\n3 4", "10 11\n12 13", "10  2\n13 14", " 1 12\n13  4\n", "\n1 2 3\n4 5 6\n\n"
    return [Case({"text": text}, Game([], [read_board(text)])) for text in texts]


def single_boards(*shapes: tuple[int, int]) -> Iterator[Case]:
    rng = Random(0)
    for height, width in shapes:
        cells = height * width
        for length in sorted(rng.choices(range(1, cells + 3), k=40)):
            board = fold(rng.sample(range(cells), cells), width)
            draws = rng.choices(range(cells + 1), k=length)
            yield Case({"board": board, "draws": draws}, Game(draws, [board]))


def draw_board(got: object, right: int | None, game: Game) -> Still:
    turn = right or len(game.draws)
    return draw.boards(game, turn, f"After draw {turn}.", counters=True)


READ_BOARD = Exercise(
    "read_board",
    read_board,
    board_texts,
    [
        "text.splitlines() gives the rows. Some may be empty.",
        "Compare ' 1 12'.split(' ') with ' 1 12'.split().",
    ],
    lambda got, right, game: draw.boards(game, 0, "What the text describes."),
)
WINNING_TURN = Exercise(
    "winning_turn",
    winning_turn,
    lambda: single_boards((2, 2), (2, 3), (3, 2), (3, 3)),
    [
        "Start with a dictionary from each number to its (row, column), and two lists of zeros.",
        "A row is full when its counter reaches the width. When is a column full?",
        "A number may be drawn twice. Make sure that it counts once.",
    ],
    draw_board,
)
