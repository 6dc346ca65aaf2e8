"""Call the numbers yourself."""

from collections.abc import Sequence
from itertools import chain

from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import game_panels, index_panel
from aoc_helpers.bingo.parsing import Board, Game, write
from aoc_helpers.bingo.replay import Filming, parse_for_replay
from aoc_helpers.bingo.rescan import lines
from aoc_helpers.bingo.rules import wins
from aoc_helpers.player.playground import Controls, Playground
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
    return Playground(lambda rule: Calling(boards), Controls(CHALLENGES, targets, entry="Call"), [])


class Calling:
    """An action is a number."""

    def __init__(self, boards: list[Board]) -> None:
        state = GameState(Game([], boards))
        self.index_at = len(game_panels(state))
        self.filming = Filming(state, "Click a number to call it.", index_panel(state, None))
        self.film, self.met = self.filming.film, set[str]()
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
                self.met.add(QUICK_WIN)
            if len(winners) > 1:
                self.met.add(TIE)

    def puzzle(self, frame: int) -> str:
        if not frame:
            raise PuzzleError("Call a number first: a game starts with its draws.")
        return write(self.filming.game._replace(draws=self.filming.game.draws[:frame]))
