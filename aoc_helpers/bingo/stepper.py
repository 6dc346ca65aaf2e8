"""The film of one draw, made by tracing the real rules."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import TILES, game_panels, index_panel, redraw
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.bingo.rules import score, tick, wins
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.puzzle import count
from aoc_helpers.tracing import Listing, TracedLine

NEXT_DRAW = "for turn, number in enumerate(game.draws, 1):"
NEXT_PLACE = "for b, r, c in places:"
FULL_LINE, COUNTED = "filled.append(b)", "return filled"
HAS_WON, WINS = "if b not in won:", "won.add(b)"
SCORE = "return number * sum(n for row in board for n in row if n not in marked)"


def working(v: Any) -> str:
    left = [n for row in v.board for n in row if n not in v.marked]
    return f"Score: ({' + '.join(map(str, left)) or 0}) × {v.number} = {sum(left) * v.number}."


# For each line that is worth a frame, by its text. `v.name` is a variable of that line.
SENTENCES: dict[str, Callable[[Any], str]] = {
    NEXT_DRAW: lambda v: f"Draw {v.turn} is the number {v.number}.",
    "continue": lambda v: f"{v.number} was drawn before: skip it.",
    "marked.add(number)": lambda v: f"{v.number} is new, so it joins the marked numbers.",
    "places = index.get(number, [])": lambda v: (
        f"The index has {count(len(v.places), 'place')} for {v.number}."
    ),
    NEXT_PLACE: lambda v: f"Next place: board {v.b}, row {v.r}, column {v.c}.",
    "rows[b][r] += 1": lambda v: f"The counter of row {v.r} ticks to {v.rows[v.b][v.r]}.",
    "columns[b][c] += 1": lambda v: f"The counter of column {v.c} ticks to {v.columns[v.b][v.c]}.",
    FULL_LINE: lambda v: f"A counter is full, so note board {v.b}. Its win is settled afterwards.",
    COUNTED: lambda v: f"Every place is counted. Boards with a newly full line: {v.filled}.",
    HAS_WON: lambda v: f"Board {v.b} won earlier, and wins only once." if v.b in v.won else "",
    WINS: lambda v: f"Board {v.b} has not won before, so it wins.",
    SCORE: working,
}
EVENTS = {FULL_LINE: "full line", SCORE: "score"}


def inside_draw(game: Game, turn: int) -> Film:
    """The film of one draw, counted from 1."""
    state, number = GameState(game, turn - 1), game.draws[turn - 1]
    places = state.index.get(number, [])
    panels = [*game_panels(state), index_panel(state, number)]
    first = Frame(panels, f"Before draw {turn}. Go forward to run one line.")
    film = Film(f"Draw {turn}: number {number}", TILES, first)
    at, focus = -1, 0  # The place that is being counted, and the board on show.

    def watch(line: TracedLine) -> None:
        nonlocal at, focus
        if line.names.get("turn") != turn or line.text not in SENTENCES:
            return
        over = {NEXT_DRAW: film.last > 0, NEXT_PLACE: at + 1 == len(places)}
        if over.get(line.text):
            return  # The loop has only found that it is over.
        v = SimpleNamespace(**line.names)
        state.rows, state.columns, state.won = v.rows, v.columns, v.won  # The real ones.
        if line.text == NEXT_PLACE:
            at += 1
            state.marked.add(places[at])
        elif line.text == COUNTED:
            at = -1
        if caption := SENTENCES[line.text](v):
            previous = focus
            if line.text in (NEXT_PLACE, HAS_WON, WINS):
                focus = v.b
            redraw(film, state, {previous, focus}, places[at : at + 1])
            film.put_panel(len(panels) - 1, index_panel(state, number, at))
            film.end_frame(caption, f"number = {number}", line.number, focus)
        if line.text in EVENTS:
            film.events.setdefault(EVENTS[line.text], []).append(film.last)

    listing = Listing(wins, tick, score)
    listing.follow(lambda: list(wins(Game(game.draws[:turn], game.boards))), watch)
    film.code, film.layout, film.still_at = listing.lines, "code beside", film.last
    return film
