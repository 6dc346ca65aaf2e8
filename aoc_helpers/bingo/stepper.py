"""The film of one draw, made by tracing the real rules."""

from aoc_helpers.bingo.panels import TILES, Table, redraw
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.bingo.rules import Place, build_index, score, tick, wins
from aoc_helpers.player.film import Film, Frame, Panel
from aoc_helpers.player.tiles import look
from aoc_helpers.puzzle import count
from aoc_helpers.tracing import Listing, Moment

PAGE, SECONDS = 9, 60


def entry_panel(number: int, places: list[Place], at: int) -> Panel:
    """The index entry, a place to a column, a page at a time. Place `at` is framed."""
    size, first = min(PAGE, len(places)), max(0, at) // PAGE * PAGE
    page, looks = range(first, min(first + size, len(places))), []
    for part, name in enumerate(["board", "row", "col."]):
        looks.append(look(label=name))
        looks += [look("cell", "new" * (n == at), label=places[n][part]) for n in page]
        looks += [look()] * (size - len(page))
    paged = f": from place {first + 1} of {len(places)}" * (len(places) > PAGE)
    return Panel(f"index[{number}]{paged}", size + 1, looks)


def inside_draw(game: Game, turn: int) -> Film:
    """The film of one draw, counted from 1."""
    if not 1 <= turn <= len(game.draws):
        raise IndexError(f"The draws run from 1 to {len(game.draws)}.")
    return Recorder(game, turn).film


class Recorder:
    def __init__(self, game: Game, turn: int) -> None:
        self.turn, self.number = turn, game.draws[turn - 1]
        self.table = Table.after(game, turn - 1)
        self.places = build_index(game.boards).get(self.number, [])
        self.at, self.board, self.begun, self.returned = -1, 0, False, False
        panels = [*self.table.panels(), entry_panel(self.number, self.places, -1)]
        self.entry = len(panels) - 1
        first = Frame(panels, f"Before draw {turn}. Step forward to run one line.")
        self.film = Film(f"Draw {turn}: number {self.number}", TILES, first)
        listing, so_far = Listing([wins, tick, score]), Game(game.draws[:turn], game.boards)
        listing.follow(lambda: list(wins(so_far)), self.watch, SECONDS)
        self.film.code, self.film.cover = listing.lines, self.film.last

    def watch(self, moment: Moment) -> None:
        if not self.begun and moment.names.get("turn") != self.turn:
            return
        previous = self.board
        if caption := self.narrate(moment):
            at = -1 if self.returned else self.at
            redraw(self.film, self.table, {previous, self.board}, self.places[at : at + 1])
            self.film.put_panel(self.entry, entry_panel(self.number, self.places, at))
            self.film.cut(caption, f"number = {self.number}", moment.line, self.board)

    def narrate(self, moment: Moment) -> str:
        """Follow what a line did, and say it. A line that is not worth a step gets no sentence."""
        names, table, number = moment.names, self.table, self.number
        board, row, column = (names.get(name, 0) for name in ("board", "row", "column"))
        match moment.text.split():
            case ["for", "turn,", *_] if not self.begun:
                self.begun = True
                return f"Draw {self.turn} is the number {number}."
            case ["if", "number", *_] if number in names["marked"]:
                return f"{number} was drawn before: skip it."
            case ["marked.add(number)"]:
                return f"{number} is new, so it joins the marked numbers."
            case ["places", *_]:
                return f"The index has {count(len(self.places), 'place')} for {number}."
            case ["for", "board,", *_] if self.at + 1 < len(self.places):
                self.at, self.board = self.at + 1, board
                table.rows, table.columns = names["rows"], names["columns"]  # The real counters.
                table.marked.add(self.places[self.at])
                return f"Next place: board {board}, row {row}, column {column}."
            case ["rows[board][row]", *_]:
                return f"The counter of row {row} ticks to {table.rows[board][row]}."
            case ["columns[board][column]", *_]:
                return f"The counter of column {column} ticks to {table.columns[board][column]}."
            case ["filled.append(board)"]:
                self.film.events.setdefault("full line", []).append(self.film.last + 1)
                return f"A counter is full, so note board {board}. Its win is settled afterwards."
            case ["return", "filled"]:
                self.returned, filled = True, ", ".join(map(str, names["filled"])) or "none"
                return f"Every place is counted. Boards with a newly full line: {filled}."
            case ["if", "board", *_] if board in names["won"]:
                self.board = board
                return f"Board {board} won earlier, and wins only once."
            case ["won.add(board)"]:
                self.board = board
                table.won.add(board)
                return f"Board {board} has not won before, so it wins."
            case ["return", "unmarked", *_]:
                self.film.events.setdefault("score", []).append(self.film.last + 1)
                left = [n for line in names["numbers"] for n in line if n not in names["marked"]]
                terms = " + ".join(map(str, left)) or 0
                return f"Score: ({terms}) × {number} = {names['unmarked'] * number}."
        return ""
