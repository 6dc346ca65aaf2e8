"""Notebook 6: counting the work that the counters and `seen` save."""

from aoc_helpers.bingo.parsing import Board
from aoc_helpers.bingo.rescan import has_full_line, rescanning_work
from aoc_helpers.exercise import Exercise
from aoc_tutor.chapters.cases import single_boards
from aoc_tutor.chapters.counters import draw_board, winning_turn


def rescan_visits(board: Board, draws: list[int]) -> int:
    marked, visits = set(), 0
    for number in draws:
        marked.add(number)
        visits += len(board) * len(board[0])
        if has_full_line(board, marked):
            return visits
    return visits


RESCAN_VISITS = Exercise(
    "rescan_visits",
    rescan_visits,
    lambda: single_boards((2, 2), (2, 3), (3, 2), (3, 3), (1, 3), (6, 7)),
    [
        "Keep a set of the numbers drawn, and a total that starts at 0.",
        "After each draw, add the number of cells on the board. Then ask has_full_line.",
    ],
    may_change_arguments=True,
    draw=lambda got, right, game: draw_board(got, winning_turn(game.boards[0], game.draws), game),
    off_limits=[rescanning_work],
)


def pyramid_visits(rows: int) -> int:
    total = 1  # The robot.
    in_this_row = 2
    for _ in range(rows):  # _ is the usual name for a variable that is never read.
        total += in_this_row
        in_this_row = 2 * in_this_row
    return total


PYRAMID_VISITS = Exercise(
    "pyramid_visits",
    pyramid_visits,
    [(rows,) for rows in [1, 2, 3, 4, 5, 6, 10, 20, 46]],
    [
        "The robot gets 1 visit. Add up the numbers in each row of the picture.",
        "The rows add up to 2, 4, 8, 16 and so on. Keep a total, and double as you go.",
    ],
)
