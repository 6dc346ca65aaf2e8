"""The obvious way to spot a win: look at the whole board again. The counters replace it."""

from aoc_helpers.bingo.parsing import Board


def lines(board: Board) -> list[list[int]]:
    """The rows, then the columns."""
    columns = []
    for c in range(len(board[0])):
        columns.append([row[c] for row in board])
    return board + columns


def has_full_line(board: Board, marked: set[int]) -> bool:
    """Is any row or column wholly marked?"""
    full = [line for line in lines(board) if marked.issuperset(line)]
    return len(full) > 0
