"""Wrong versions of one function each, as people write them. gallery.toml explains them."""

from collections.abc import Iterator

from aoc_helpers.bingo.parsing import Board, Game
from aoc_helpers.bingo.rescan import has_full_line
from aoc_helpers.bingo.rules import Counters, Place, Win, score, tick


def one_winner_a_draw(game: Game) -> Iterator[Win]:
    playing, marked = dict(enumerate(game.boards)), set()
    for turn, number in enumerate(game.draws, 1):
        marked.add(number)
        for board in playing:
            if has_full_line(playing[board], marked):
                yield Win(turn, board, score(playing.pop(board), marked, number))
                break  # Wrong: another may have won too.


def leaves_the_draw(game: Game) -> Iterator[Win]:
    marked: dict[int, set[int]] = {b: set() for b in range(len(game.boards))}
    for turn, number in enumerate(game.draws, 1):
        for board in marked:
            marked[board].add(number)
            if has_full_line(game.boards[board], marked[board]):
                yield Win(turn, board, score(game.boards[board], marked.pop(board), number))
                break  # Wrong: later boards never get this mark.


def removes_while_looping(game: Game) -> Iterator[Win]:
    playing = [(b, set[int]()) for b in range(len(game.boards))]
    for turn, number in enumerate(game.draws, 1):
        for board, marked in playing:
            marked.add(number)
            if has_full_line(game.boards[board], marked):
                playing.remove((board, marked))  # Wrong: the loop skips one.
                yield Win(turn, board, score(game.boards[board], marked, number))


def wins_again(game: Game) -> Iterator[Win]:
    marked, winners = set(), []
    for turn, number in enumerate(game.draws, 1):
        marked.add(number)
        for board, numbers in enumerate(game.boards):
            if has_full_line(numbers, marked):  # Wrong: even if it won before.
                winners.append(board)
                yield Win(turn, board, score(numbers, marked, number))
                if len(winners) == len(game.boards):
                    return


def counts_diagonals(game: Game) -> Iterator[Win]:
    playing, marked = dict(enumerate(game.boards)), set()
    for turn, number in enumerate(game.draws, 1):
        marked.add(number)
        for board, rows in list(playing.items()):
            diagonals = [
                {row[i] for i, row in enumerate(rows)},
                {row[~i] for i, row in enumerate(rows)},
            ]
            if has_full_line(rows, marked) or any(d <= marked for d in diagonals):  # Wrong.
                yield Win(turn, board, score(playing.pop(board), marked, number))


def zero_means_marked(game: Game) -> Iterator[Win]:
    playing = dict(enumerate(game.boards))
    for turn, number in enumerate(game.draws, 1):
        for board, rows in list(playing.items()):
            playing[board] = [[0 if n == number else n for n in row] for row in rows]
            if has_full_line(playing[board], {0}):  # Wrong: 0 is a real number.
                yield Win(turn, board, score(playing.pop(board), {0}, number))


def negative_means_marked(game: Game) -> Iterator[Win]:
    playing, negatives = dict(enumerate(game.boards)), set()
    for turn, number in enumerate(game.draws, 1):
        if -number < 0:  # Wrong: a negated 0 is still 0.
            negatives.add(number)
        for board, rows in list(playing.items()):
            if has_full_line(rows, negatives):
                yield Win(turn, board, score(playing.pop(board), negatives, number))


def rows_only(places: list[Place], rows: Counters, columns: Counters) -> list[int]:
    filled = tick(places, rows, columns)
    return [board for board in filled if len(columns[board]) in rows[board]]  # Wrong.


def sums_the_marked(board: Board, marked: set[int], number: int) -> int:
    return sum(n for line in board for n in line if n in marked) * number  # Wrong: `not in`.


def loses_the_last_board(text: str) -> list[Board]:
    boards, board = [], []
    for line in text.splitlines():
        if line != "":
            board.append([int(word) for word in line.split()])
        else:
            boards.append(board)
            board = []
    return boards  # Wrong: no blank line ended the last one.
