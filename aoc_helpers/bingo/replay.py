"""The film of a whole game."""

from collections.abc import Callable

from aoc_helpers.bingo.history import GameState, announce, by_turn, warnings
from aoc_helpers.bingo.panels import FEW, TILES, game_panels, redraw
from aoc_helpers.bingo.parsing import Game, parse
from aoc_helpers.bingo.rules import Place, Win, wins
from aoc_helpers.bingo.stepper import inside_draw
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.tiles import Panel
from aoc_helpers.puzzle import count
from aoc_helpers.text import MAX_REPLAY_BYTES, refuse_past

MAX_CELLS, MAX_BOARDS, MAX_SIDE, MAX_DRAWS = 50_000, 2_000, 10, 10_000


def replay(text: str, part: int = 2) -> Film:
    """One game serves both parts, so `part` changes nothing."""
    game = parse_for_replay(text)
    winners, filming = by_turn(wins(game)), Filming(GameState(game), "Before the first draw.")
    for turn, number in enumerate(game.draws, 1):
        filming.draw(number, winners.get(turn, []))
    film = filming.film
    film.notes, film.still_at = warnings(text), next(iter(winners), film.last)
    turns = list(winners if len(game.boards) > FEW else range(1, film.last + 1))
    cells = len(game.boards) * len(game.boards[0]) * len(game.boards[0][0])
    film.highlights = turns[: min(100, 150_000 // cells)]  # Each of them holds every board.
    return film


def parse_for_replay(text: str) -> Game:
    refuse_past(len(text), MAX_REPLAY_BYTES, "bytes", "a replay")
    draws, boards = game = parse(text)
    height, width = len(boards[0]), len(boards[0][0])
    refuse_past(len(boards), MAX_BOARDS, "boards", "a replay")
    refuse_past(max(height, width), MAX_SIDE, "numbers on a side of a board", "a replay")
    refuse_past(len(boards) * height * width, MAX_CELLS, "numbers on all boards", "a replay")
    refuse_past(len(draws), MAX_DRAWS, "draws", "a replay")
    return game


class Filming:
    """A film that grows by one draw at a time."""

    def __init__(
        self,
        state: GameState,
        opening: str,
        *more_panels: Panel,
        speak: Callable[[GameState], str] = lambda state: "",
    ) -> None:
        self.state, self.game, self.speak = state, Game([], state.boards), speak
        self.new: list[Place] = []
        self.order: list[Win] = []
        self.focus = 0
        first = Frame(
            [*game_panels(state), *more_panels], opening, self.standing(), spoken=speak(state)
        )
        self.film = Film("Bingo", TILES, first, "Draw")
        self.film.events = {"winning draw": [], "tie": []}
        self.film.inside = lambda turn: inside_draw(self.game, turn)

    def draw(self, number: int, winners: list[Win]) -> None:
        state, film = self.state, self.film
        self.game.draws.append(number)
        old, self.new = self.new, state.mark(number)
        self.order += winners
        state.won |= {win.board for win in winners}
        redraw(film, state, {b for b, _, _ in old + self.new}, self.new)
        playing = [b for b, _, _ in self.new if b not in state.won]
        self.focus = max(playing, key=state.fullest, default=self.focus)
        if winners:
            self.focus = winners[0].board
            film.events["winning draw"].append(film.last + 1)
        if len(winners) > 1:
            film.events["tie"].append(film.last + 1)
        caption = f"Number {number} marks {count(len(self.new), 'cell')}: {announce(winners)}."
        if not self.new and number in state.index:
            caption = f"Number {number} has been drawn before, so nothing changes."
        film.end_frame(caption, self.standing(), focus=self.focus, spoken=self.speak(state))

    def standing(self) -> str:
        if not self.order:
            return "No board has won yet."
        scores = f"First score {self.order[0].score}, latest {self.order[-1].score}."
        return f"Won so far: {len(self.order)} of {len(self.state.boards)}. {scores}"
