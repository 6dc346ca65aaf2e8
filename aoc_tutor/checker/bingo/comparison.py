"""The right game and a mistaken one, side by side."""

from aoc_helpers.bingo.history import GameState, announce, by_turn
from aoc_helpers.bingo.panels import TILES, board_panel
from aoc_helpers.bingo.parsing import parse
from aoc_helpers.bingo.rules import Win, wins
from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import Panel, sprite
from aoc_tutor.checker.mistake import Mistake
from aoc_tutor.checker.suite import Difference


def winners_panel(orders: dict[str, list[Win]], turn: int, places: int) -> Panel:
    """A row for each program: the boards that it has reported so far, in order."""
    sprites = []
    for name, order in orders.items():
        row = [sprite("won", "new" if w.turn == turn else "", label=w.board) for w in order]
        sprites += [sprite(label=name), *row, *[sprite("cell")] * (places - len(row))]
    return Panel("Winners reported", places + 1, sprites)


def first_difference(text: str, part: int, mistake: Mistake) -> Difference:
    game = parse(text)
    right, wrong = by_turn(wins(game)), by_turn(mistake.solver.wins(mistake.solver.parse(text)))
    turn = min(t for t in right | wrong if right.get(t) != wrong.get(t))
    should, does = announce(right.get(turn, [])), announce(wrong.get(turn, []))
    where = f"Draw {turn} (number {game.draws[turn - 1]}) is the first to go wrong."
    return Difference(turn, f"{where} Right: {should}. With the mistake: {does}.")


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
