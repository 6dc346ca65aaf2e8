"""The film of a whole run."""

from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.tiles import Sprite
from aoc_helpers.text import MAX_REPLAY_BYTES, refuse_past
from aoc_helpers.warehouse.history import Move, describe, for_part, history, rewind
from aoc_helpers.warehouse.panels import PLAIN, TILES, corners, panel, spotlight
from aoc_helpers.warehouse.parsing import Cell, Warehouse, parse
from aoc_helpers.warehouse.rules import cells_to_push, gps, score
from aoc_helpers.warehouse.stepper import inside_push

MAX_MOVES, MAX_SIDE, MAX_BOXES_MET = 500_000, 400, 1_000_000
HIGHLIGHT_CELLS = 2_000_000  # Tracing a push takes time in proportion to the map's area.


def replay(text: str, part: int = 2) -> Film:
    warehouse = parse_for_replay(text, part)
    filming, sizes = Filming(warehouse, f"Warehouse, part {part}"), {}
    film, events = filming.film, filming.film.events
    for number, move in enumerate(history(warehouse), 1):
        filming.move(move)
        if move.boxes and move.wall is None:
            sizes[number] = len(move.boxes)
    largest = max(sizes.values(), default=0)
    events["largest push"] = [number for number, size in sizes.items() if size == largest]
    rare = events["largest push"][:10] + events["diamond"][:90]
    rare = rare[: HIGHLIGHT_CELLS // len(warehouse.grid)]
    if part == 1:
        del events["diamond"]
    film.still_at = (events["largest push"] or [0])[0]
    film.highlights = rare if film.last > 100 else list(range(1, film.last + 1))
    search = cells_to_push if part == 2 else None
    film.inside = lambda n: inside_push(rewind(warehouse, n), f"Move {n:,}", search)
    return film


def parse_for_replay(text: str, part: int) -> Warehouse:
    refuse_past(len(text), MAX_REPLAY_BYTES, "bytes", "a replay")
    warehouse = parse(text)
    refuse_past(len(warehouse.moves), MAX_MOVES, "moves", "a replay")
    columns = warehouse.width // 2 if warehouse.wide else warehouse.width
    side = max(columns, len(warehouse.grid) // warehouse.width)
    refuse_past(side, MAX_SIDE, "tiles on a side", "a replay")
    return for_part(warehouse, part)


class Filming:
    """A film that grows by one move at a time."""

    def __init__(
        self, warehouse: Warehouse, title: str, opening: str = "The start.", spoken: str = ""
    ) -> None:
        self.grid, self.width = warehouse.grid.copy(), warehouse.width
        self.score, self.boxes_met = score(self.grid, self.width), 0
        self.lit: dict[Cell, Sprite] = {}
        whole = panel(warehouse)
        if whole.columns > 30 or whole.rows > 20:
            whole = whole._replace(title="The whole warehouse", role="map")
        first = Frame([whole], opening, f"Score {self.score}", focus=warehouse.robot, spoken=spoken)
        self.film = Film(title, TILES, first, "Move")
        self.film.events = {"push": [], "blocked push": [], "diamond": []}

    def move(self, move: Move, caption: str = "", spoken: str = "") -> None:
        for cell, tile in move.changes.items():
            if boxes_gained := (tile in "O[") - (self.grid[cell] in "O["):
                self.score += boxes_gained * gps(cell, self.width)
            self.grid[cell] = tile
        stale, self.lit = [*self.lit, *move.changes], spotlight(self.grid, move, self.width)
        self.film.put(0, {cell: PLAIN[self.grid[cell]] for cell in stale} | self.lit)
        focus, focus_end = corners(self.lit, self.width) if move.boxes else (move.robot, -1)
        caption, detail = caption or describe(move), f"Score {self.score}"
        self.film.end_frame(caption, detail, focus=focus, focus_end=focus_end, spoken=spoken)
        if move.boxes:
            self.boxes_met += len(move.boxes)
            refuse_past(self.boxes_met, MAX_BOXES_MET, "boxes pushed in all", "a replay")
            self.film.events["push" if move.wall is None else "blocked push"].append(self.film.last)
        if move.diamond:
            self.film.events["diamond"].append(self.film.last)
