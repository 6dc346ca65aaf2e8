"""The obvious way to spot a win: look at the whole board again. The counters replace it."""

from aoc_helpers.bingo.parsing import Board, Game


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


def rescanning_work(game: Game) -> int:
    """The cells visited if, after each draw, every board still playing is read once."""
    marked, playing, visits = set(), game.boards, 0
    for number in game.draws:
        marked.add(number)
        visits += sum(len(row) for board in playing for row in board)
        playing = [board for board in playing if not has_full_line(board, marked)]
    return visits
