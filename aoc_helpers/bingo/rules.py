"""Bingo by counters.

A drawn number touches few cells. So look up where it stands, add one to the counter of each of
those rows and columns, and leave the rest alone. A counter that fills up is a win.

     4  [12]  1    1
    10  [ 5]  6    1        The 14 stands at row 2, column 1. It ticks those two counters,
     2  [14]  9    1        and the column's reaches 3. No other cell is read.

     0    3   0
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aoc_helpers.bingo.parsing import Board, Game, parse
from aoc_helpers.puzzle import Answers

Place = tuple[int, int, int]  # (b, r, c): the numbers of a board, a row and a column.
Counters = list[list[int]]  # rows[b][r], or columns[b][c].


class Win(NamedTuple):
    turn: int  # Which draw, counting from 1.
    board: int
    score: int


def build_index(boards: list[Board]) -> dict[int, list[Place]]:
    """For each number, every place where it stands, in file order."""
    index = defaultdict(list)
    for b, board in enumerate(boards):
        for r, row in enumerate(board):
            for c, number in enumerate(row):
                index[number].append((b, r, c))
    return dict(index)


def new_counters(boards: list[Board]) -> tuple[Counters, Counters]:
    """A zero for each row, and a zero for each column, of each board."""
    rows = [[0] * len(board) for board in boards]
    columns = [[0] * len(board[0]) for board in boards]
    return rows, columns


def tick(places: list[Place], rows: Counters, columns: Counters) -> list[int]:
    """Count a mark at each place. Return the number of each board where that fills a line."""
    height, width = len(rows[0]), len(columns[0])
    filled = []
    for b, r, c in places:
        rows[b][r] += 1
        columns[b][c] += 1
        if rows[b][r] == width or columns[b][c] == height:
            filled.append(b)
    return filled


def score(board: Board, marked: set[int], number: int) -> int:
    """The sum of the unmarked numbers, times the number just drawn."""
    return number * sum(n for row in board for n in row if n not in marked)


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
        for b in tick(places, rows, columns):
            if b not in won:
                won.add(b)
                yield Win(turn, b, score(game.boards[b], marked, number))


def solve(text: str) -> Answers:
    """The scores of the first and the last board to win."""
    scores = [win.score for win in wins(parse(text))]
    if len(scores) == 0:
        return Answers(None, None)
    return Answers(scores[0], scores[-1])
