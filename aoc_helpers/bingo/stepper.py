"""The film of one draw, made by tracing the real rules."""

from types import SimpleNamespace

from aoc_helpers.bingo import narration
from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import TILES, game_panels, index_panel, redraw
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.bingo.rules import score, tick, wins
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.tracing import Listing, TracedLine

EVENTS = {narration.FULL_LINE: "full line", narration.SCORE: "score"}


def inside_draw(game: Game, turn: int) -> Film:
    """The film of one draw, counted from 1."""
    if not 1 <= turn <= len(game.draws):
        raise IndexError(f"The draws run from 1 to {len(game.draws)}.")
    state, number = GameState(game, turn - 1), game.draws[turn - 1]
    places = state.index.get(number, [])
    panels = [*game_panels(state), index_panel(state, number)]
    first = Frame(panels, f"Before draw {turn}. Go forward to run one line.")
    film = Film(f"Draw {turn}: number {number}", TILES, first)
    at, focus = -1, 0  # The place that is being counted, and the board on show.

    def watch(line: TracedLine) -> None:
        nonlocal at, focus
        if line.names.get("turn") != turn or line.text not in narration.SENTENCES:
            return
        over = {narration.NEXT_DRAW: film.last > 0, narration.NEXT_PLACE: at + 1 == len(places)}
        if over.get(line.text):
            return  # The loop has only found that it is over.
        v = SimpleNamespace(**line.names)
        state.rows, state.columns, state.won = v.rows, v.columns, v.won  # The real ones.
        if line.text == narration.NEXT_PLACE:
            at += 1
            state.marked.add(places[at])
        elif line.text == narration.COUNTED:
            at = -1
        if caption := narration.SENTENCES[line.text](v):
            previous = focus
            if line.text in (narration.NEXT_PLACE, narration.HAS_WON, narration.WINS):
                focus = v.b
            redraw(film, state, {previous, focus}, places[at : at + 1])
            film.put_panel(len(panels) - 1, index_panel(state, number, at))
            film.end_frame(caption, f"number = {number}", line.number, focus)
        if line.text in EVENTS:
            film.events.setdefault(EVENTS[line.text], []).append(film.last)

    listing = Listing(wins, tick, score)
    listing.require(narration.SENTENCES, narration.__file__)
    listing.follow(lambda: list(wins(Game(game.draws[:turn], game.boards))), watch)
    film.code, film.layout, film.still_at = listing.lines, "code beside", film.last
    return film
