"""Call the numbers yourself."""

from collections.abc import Sequence
from itertools import chain

from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import FEW, game_panels, index_panel
from aoc_helpers.bingo.parsing import Board, Game, write
from aoc_helpers.bingo.replay import Filming, parse_for_replay
from aoc_helpers.bingo.rescan import lines
from aoc_helpers.bingo.rules import wins
from aoc_helpers.player.playground import Controls, Origin, Playground
from aoc_helpers.puzzle import PuzzleError

QUICK_WIN, TIE = CHALLENGES = [
    "Win in the fewest calls possible.",
    "Make a tie: two boards win on one call.",
]


def playground(text: str) -> Playground:
    """The game's boards, with nothing drawn yet."""
    boards = parse_for_replay(text).boards
    # A board's panel has a counter after each row, which calls nothing.
    targets = [[str(number) for row in board for number in [*row, ""]] for board in boards]
    controls = Controls(CHALLENGES, targets, entry="Call")
    return Playground(Origin("bingo", text), lambda rule: Calling(boards), controls, [])


def spoken(state: GameState) -> str:
    """The boards in words, if they are few, for a reader who cannot see them."""
    if len(state.boards) > FEW:
        return ""
    sentences = []
    for b, board in enumerate(state.boards):
        for r, row in enumerate(board):
            cells = (f"{n} marked" if (b, r, c) in state.marked else n for c, n in enumerate(row))
            sentences.append(f"Board {b}, row {r}: {', '.join(map(str, cells))}.")
    return " ".join(sentences)


class Calling:
    """An action is a number."""

    def __init__(self, boards: list[Board]) -> None:
        state = GameState(Game([], boards))
        self.index_at = len(game_panels(state))
        opening = "Click a number to call it."
        self.filming = Filming(state, opening, index_panel(state, None), speak=spoken)
        self.film, self.met = self.filming.film, dict[str, int]()
        self.fewest = min(len(set(line)) for line in chain(*map(lines, boards)))

    def act(self, actions: Sequence[str]) -> None:
        game = self.filming.game
        for action in actions:
            if not (action.isascii() and action.isdigit()):
                raise PuzzleError(f"Call a whole number, not {action!r}.")
            number, turn = int(action), len(game.draws) + 1
            order = wins(Game([*game.draws, number], game.boards))
            winners = [win for win in order if win.turn == turn]
            self.film.put_panel(self.index_at, index_panel(self.filming.state, number))
            self.filming.draw(number, winners)
            if winners and turn == self.fewest:
                self.met.setdefault(QUICK_WIN, turn)
            if len(winners) > 1:
                self.met.setdefault(TIE, turn)

    def puzzle(self, frame: int) -> str:
        if not frame:
            raise PuzzleError("Call a number first: a game starts with its draws.")
        return write(self.filming.game._replace(draws=self.filming.game.draws[:frame]))
