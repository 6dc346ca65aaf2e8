"""Notebook 6: counting the work that the counters and `seen` save."""

from collections.abc import Callable
from random import Random

from aoc_helpers.bingo.generator import random_game
from aoc_helpers.bingo.parsing import Board, Game
from aoc_helpers.bingo.rescan import has_full_line
from aoc_helpers.bingo.rules import build_index, wins
from aoc_helpers.exercise import Exercise
from aoc_helpers.player.still import Still
from aoc_helpers.warehouse import cells_to_push, first_move, parse
from aoc_helpers.warehouse.examples import pyramid
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import single_boards
from aoc_tutor.chapters.chart import Chart, growth
from aoc_tutor.chapters.counters import draw_board, winning_turn


def pascals_triangle(rows: int, visits: list[int]) -> Still:
    counts = {cell: count for cell, count in enumerate(visits) if count}
    title = "How often each cell is visited, with no seen set"
    return draw.labelled(parse(pyramid(rows)), counts, title, "With seen, every number would be 1.")


def work(game: Game) -> dict[str, int]:
    """The cells visited by each way of playing."""
    index, side = build_index(game.boards), len(game.boards[0])
    won_on = {win.board: win.turn for win in wins(game)}
    indexing_and_scoring = 2 * len(game.boards) * side * side
    marks = [(turn, b) for turn, n in enumerate(game.draws, 1) for b, _, _ in index.get(n, [])]
    marks_in_play = sum(turn <= won_on[b] for turn, b in marks)
    return {
        "rescanning": rescanning_work(game),
        "index alone": indexing_and_scoring + marks_in_play * 2 * side,
        "index and counters": indexing_and_scoring + len(marks),
    }


def rescanning_work(game: Game) -> int:
    return sum(rescan_visits(board, game.draws) for board in game.boards)


def bigger_boards(sides: list[int]) -> Chart:
    games = [work(random_game(Random(1), boards=10, numbers=4 * n * n, side=n)) for n in sides]
    series = {way: [game[way] for game in games] for way in ("rescanning", "index and counters")}
    cells = [side * side for side in sides]
    return growth("Bigger boards, ten of them", "cells on a board", "cells visited", cells, series)


def taller_pyramids(visits: Callable[[int], int]) -> Chart:
    heights = list(range(2, 21, 2))
    queues = [cells_to_push(*first_move(pyramid(rows))) or [] for rows in heights]
    series = {"no seen set": list(map(visits, heights)), "the search": list(map(len, queues))}
    return growth(
        "One push of a pyramid", "rows of boxes", "cells visited", heights, series, log=True
    )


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
