"""The right game and a mistaken one, side by side."""

from aoc_helpers.bingo.draw import TILES, Table
from aoc_helpers.bingo.parsing import parse
from aoc_helpers.bingo.rules import Win, build_index, wins
from aoc_helpers.bingo.words import announce, by_turn
from aoc_helpers.checker.casebook import Mistake
from aoc_helpers.player.film import Film, Frame, Panel, film_of
from aoc_helpers.player.tiles import look


def podium(name: str, order: list[Win], turn: int, places: int) -> Panel:
    """The boards reported as winners so far, in order."""
    so_far = [win for win in order if win.turn <= turn]
    looks = [look("won", "new" * (win.turn == turn), label=win.board) for win in so_far][-places:]
    latest = f", latest {so_far[-1].score}" if so_far else ""
    return Panel(
        f"{name}: {len(so_far)} won{latest}", places, looks + [look("cell")] * (places - len(looks))
    )


def side_by_side(text: str, part: int, mistake: Mistake) -> Film:
    game = parse(text)
    right, wrong = list(wins(game)), list(mistake.solver.wins(mistake.solver.parse(text)))
    index, result = build_index(game.boards), []
    for turn, number in enumerate([-1, *game.draws]):
        table = Table.after(game, turn)
        panels = [
            podium("Right", right, turn, max(6, len(game.boards))),
            podium("Wrong", wrong, turn, max(6, len(game.boards))),
        ]
        panels += [
            table.card(b, index.get(number, []), counters=False) for b in range(len(game.boards))
        ]
        should, does = (announce(by_turn(order).get(turn, [])) for order in (right, wrong))
        result.append(
            Frame(
                panels,
                (
                    f"The number {number} is drawn. Right: {should}. Wrong: {does}."
                    if turn
                    else "The start."
                ),
            )
        )
    return film_of(mistake.name, TILES, result, "Draw")
