"""Bingo by counters.

A drawn number touches few cells. So look up where it stands, add one to the counter of each of
those rows and columns, and leave the rest alone. A counter that fills up is a win.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aoc_helpers.bingo.parsing import Board, Game, parse
from aoc_helpers.puzzle import Answers

Place = tuple[int, int, int]  # board, row, column
Counters = list[list[int]]  # counters[board][line]


class Win(NamedTuple):
    turn: int  # Which draw, counting from 1.
    board: int
    score: int


def build_index(boards: list[Board]) -> dict[int, list[Place]]:
    """For each number, every place where it stands, in file order."""
    index = defaultdict(list)
    for board, numbers in enumerate(boards):
        for row, line in enumerate(numbers):
            for column, number in enumerate(line):
                index[number].append((board, row, column))
    return dict(index)


def new_counters(boards: list[Board]) -> tuple[Counters, Counters]:
    """A zero for each row, and a zero for each column, of each board."""
    rows = [[0] * len(numbers) for numbers in boards]
    columns = [[0] * len(numbers[0]) for numbers in boards]
    return rows, columns


def tick(places: list[Place], rows: Counters, columns: Counters) -> list[int]:
    """Count a mark at each place. Return the number of each board where that fills a line."""
    height, width = len(rows[0]), len(columns[0])
    filled = []
    for board, row, column in places:
        rows[board][row] += 1
        columns[board][column] += 1
        if rows[board][row] == width or columns[board][column] == height:
            filled.append(board)
    return filled


def score(numbers: Board, marked: set[int], number: int) -> int:
    """The sum of the unmarked numbers, times the number just drawn."""
    unmarked = 0
    for line in numbers:
        for n in line:
            if n not in marked:
                unmarked += n
    return unmarked * number


def wins(game: Game) -> Iterator[Win]:
    """Each board's win, in the order in which they happen."""
    index = build_index(game.boards)
    rows, columns = new_counters(game.boards)
    marked, won = set(), set()
    for turn, number in enumerate(game.draws, 1):
        if number in marked:
            continue  # Counting it again would fill a line too soon.
        marked.add(number)
        places = index.get(number, [])
        for board in tick(places, rows, columns):
            if board not in won:
                won.add(board)
                yield Win(turn, board, score(game.boards[board], marked, number))


def solve(text: str) -> Answers:
    """The scores of the first and the last board to win."""
    scores = [win.score for win in wins(parse(text))]
    return Answers(scores[0], scores[-1]) if scores else Answers(None, None)
