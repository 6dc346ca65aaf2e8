"""The still pictures of boards that the notebooks show."""

from aoc_helpers.bingo.panels import TILES, Table
from aoc_helpers.bingo.parsing import Game, parse
from aoc_helpers.bingo.rules import build_index, wins
from aoc_helpers.player.still import Picture, still


def boards(
    game: Game, turn: int = 0, caption: str = "", *, counters: bool = False, ring: int | None = None
) -> Picture:
    """The boards after some draws, with a frame round each cell that holds the number `ring`."""
    table = Table.after(game, turn)
    ringed = [] if ring is None else build_index(game.boards).get(ring, [])
    cards = [table.card(board, ringed, counters) for board in range(len(game.boards))]
    return still(TILES, cards, caption)


def portrait(text: str, part: int) -> Picture:
    """A small game, at the win that the part asks for."""
    game = parse(text)
    win = list(wins(game))[0 if part == 1 else -1]
    caption = f"What should happen: board {win.board} wins on draw {win.turn}."
    return boards(game, win.turn, caption, ring=game.draws[win.turn - 1])
