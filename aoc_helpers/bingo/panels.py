"""How boards and their counters look."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from math import ceil, sqrt

from aoc_helpers.bingo.parsing import Board, Game
from aoc_helpers.bingo.rules import Counters, Place, build_index, new_counters, tick, wins
from aoc_helpers.player import tiles as ink
from aoc_helpers.player.film import Film, Panel
from aoc_helpers.player.tiles import Look, Tileset, disc, look, rect, stroke

LEVELS = 20  # How finely a counter's tile fills.

TILES = Tileset(
    {
        "cell": [rect(0, 0, 1, 1, ink.SAND, edge=ink.GREY, line=0.05)],
        "line": [rect(0, 0, 1, 1, ink.MINT, edge=ink.GREEN, line=0.1)],
        "marked": [disc(0.5, 0.5, 0.4, ink.AMBER, edge=ink.BROWN, line=0.04)],
        "new": [rect(0, 0, 1, 1, "none", edge=ink.INK, line=0.17)],
        "won": [
            rect(0.08, 0.08, 0.84, 0.84, ink.MINT, edge=ink.GREEN, line=0.08),
            disc(0.84, 0.16, 0.16, ink.GREEN),
            stroke([(0.76, 0.16), (0.82, 0.23), (0.92, 0.09)], ink.PAPER, 0.04),
        ],
        **{
            f"fill{level}": [
                rect(0.1, 0.9, 0.8, -0.8 * level / LEVELS, ink.SKY),
                rect(0.1, 0.1, 0.8, 0.8, "none", edge=ink.BLUE, line=0.03),
            ]
            for level in range(LEVELS)
        },
    }
)


def gauge(share: float, label: object, new: bool = False) -> Look:
    return look("won" if share >= 1 else f"fill{int(share * LEVELS)}", "new" * new, label=label)


@dataclass
class Table:
    """A game in progress, as it is drawn."""

    boards: list[Board]
    rows: Counters
    columns: Counters
    marked: set[Place] = field(default_factory=set)
    won: set[int] = field(default_factory=set)

    @classmethod
    def after(cls, game: Game, turn: int) -> "Table":
        table, index = cls(game.boards, *new_counters(game.boards)), build_index(game.boards)
        for number in game.draws[:turn]:
            table.mark(index.get(number, []))
        table.won = {win.board for win in wins(game) if win.turn <= turn}
        return table

    @property
    def crowded(self) -> bool:
        """Too many boards to show them all in full?"""
        return len(self.boards) > 6

    def mark(self, places: list[Place]) -> list[Place]:
        """Mark the places, and return those that are new."""
        fresh = [place for place in places if place not in self.marked]
        self.marked.update(fresh)
        tick(fresh, self.rows, self.columns)
        return fresh

    def card(self, board: int, new: Collection[Place] = (), counters: bool = True) -> Panel:
        """One board, with its row counters on the right and its column counters below."""
        rows, columns = self.rows[board], self.columns[board]
        height, width = len(rows), len(columns)
        fresh = {(row, column) for b, row, column in new if b == board}
        looks = []
        for row, line in enumerate(self.boards[board]):
            for column, number in enumerate(line):
                paper = "line" if rows[row] == width or columns[column] == height else "cell"
                mark = "marked" * ((board, row, column) in self.marked)
                looks.append(look(paper, mark, "new" * ((row, column) in fresh), label=number))
            if counters:
                looks.append(gauge(rows[row] / width, rows[row], any(r == row for r, _ in fresh)))
        if counters:
            for column, marks in enumerate(columns):
                looks.append(gauge(marks / height, marks, any(c == column for _, c in fresh)))
            looks.append(look(label="count"))
        title = f"Board {board}" + (": won" if board in self.won else "")
        return Panel(title, width + counters, looks, "card" if self.crowded else "plain")

    def closeness(self, board: int) -> Look:
        rows, columns = self.rows[board], self.columns[board]
        return gauge(max(max(rows) / len(columns), max(columns) / len(rows)), board)

    def panels(self) -> list[Panel]:
        """Panel n is board n. If they are many, an overview follows."""
        panels = [self.card(board) for board in range(len(self.boards))]
        if self.crowded:
            side = ceil(sqrt(len(panels)))
            looks = [self.closeness(board) for board in range(len(panels))]
            title = "Every board's fullest line (✓ has won)"
            panels.append(Panel(title, side, looks + [look()] * (-len(looks) % side), "overview"))
        return panels


def redraw(film: Film, table: Table, changed: Iterable[int], new: Collection[Place]) -> None:
    """Bring some boards up to date, in a film that began with `table.panels()`."""
    ringed = defaultdict(list)
    for place in new:
        ringed[place[0]].append(place)
    for board in sorted(changed):
        film.put_panel(board, table.card(board, ringed[board]))
        if table.crowded:
            film.put(len(table.boards), {board: table.closeness(board)})
