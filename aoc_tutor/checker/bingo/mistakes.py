"""Wrong versions of one function each, and their games beside the right one. See gallery.toml."""

from collections.abc import Iterator

from aoc_helpers.bingo.history import GameState, announce, by_turn
from aoc_helpers.bingo.panels import TILES, board_panel
from aoc_helpers.bingo.parsing import Board, Game, parse
from aoc_helpers.bingo.rescan import has_full_line
from aoc_helpers.bingo.rules import Counters, Place, Win, score, tick, wins
from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import Panel, sprite
from aoc_tutor.checker.suite import Finding, Mistake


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


def first_difference(text: str, part: int, mistake: Mistake) -> Finding:
    game = parse(text)
    right, wrong = by_turn(wins(game)), by_turn(mistake.solver.wins(mistake.solver.parse(text)))
    turn = min(t for t in right | wrong if right.get(t) != wrong.get(t))
    should, does = announce(right.get(turn, [])), announce(wrong.get(turn, []))
    where = f"Draw {turn} (number {game.draws[turn - 1]}) is the first to go wrong."
    return Finding(turn, f"{where} Right: {should}. With the mistake: {does}.")


def side_by_side(text: str, part: int, mistake: Mistake) -> Film:
    game, solver = parse(text), mistake.solver
    orders = {"right": list(wins(game)), "wrong": list(solver.wins(solver.parse(text)))}
    frames = []
    for turn, number in enumerate([-1, *game.draws]):
        state, boards = GameState(game, turn), range(len(game.boards))
        so_far = {name: [w for w in order if w.turn <= turn] for name, order in orders.items()}
        new = state.index.get(number, [])
        panels = [board_panel(state, board, new, counters=False) for board in boards]
        panels.append(winners_panel(so_far, turn, len(boards)))
        should, does = (announce(by_turn(order).get(turn, [])) for order in orders.values())
        caption = f"The number {number} is drawn. Right: {should}. Wrong: {does}."
        right, wrong = (order[0 if part == 1 else -1].score for order in orders.values())
        outcome = f"In the end, part {part} should be {right}. The mistake makes it {wrong}."
        frames.append(Frame(panels, caption if turn else "The start.", outcome))
    return film_of(mistake.name, TILES, frames, "Draw")


def winners_panel(orders: dict[str, list[Win]], turn: int, places: int) -> Panel:
    """A row for each program: the boards that it has reported so far, in order."""
    sprites = []
    for name, order in orders.items():
        row = [sprite("won", "new" if w.turn == turn else "", label=w.board) for w in order]
        sprites += [sprite(label=name), *row, *[sprite("cell")] * (places - len(row))]
    return Panel("Winners reported", places + 1, sprites)
