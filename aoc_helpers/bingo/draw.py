"""The stills of boards that the notebooks show."""

from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import TILES, board_panel
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.player.still import Still


def boards(
    game: Game, turn: int = 0, caption: str = "", *, counters: bool = False, ring: int | None = None
) -> Still:
    """The boards after some draws, with a frame round each cell that holds the number `ring`."""
    state = GameState(game, turn)
    ringed = [] if ring is None else state.index.get(ring, [])
    panels = [board_panel(state, b, ringed, counters) for b in range(len(game.boards))]
    return Still(TILES, panels, caption)
