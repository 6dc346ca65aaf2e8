"""The film of a whole run."""

from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.tiles import Look
from aoc_helpers.text import MAX_REPLAY_BYTES, refuse_past
from aoc_helpers.warehouse.history import describe, for_part, history, rewind
from aoc_helpers.warehouse.panels import PLAIN, TILES, panel, spotlight
from aoc_helpers.warehouse.parsing import ROBOT, Cell, parse
from aoc_helpers.warehouse.rules import score
from aoc_helpers.warehouse.stepper import inside_push

MAX_MOVES, MAX_SIDE, MAX_BOXES_MET = 500_000, 400, 1_000_000


def replay(text: str, part: int = 2) -> Film:
    refuse_past(len(text), MAX_REPLAY_BYTES, "bytes", "a replay")
    warehouse = parse(text)
    refuse_past(len(warehouse.moves), MAX_MOVES, "moves", "a replay")
    side = max(warehouse.width // (1 + warehouse.wide), len(warehouse.grid) // warehouse.width)
    refuse_past(side, MAX_SIDE, "tiles on a side", "a replay")
    warehouse = for_part(warehouse, part)
    grid, width = warehouse.grid.copy(), warehouse.width
    total, first = score(grid, width), panel(warehouse)
    if first.columns > 30 or first.rows > 20:
        first = first._replace(title="The whole warehouse", role="map")
    start = Frame([first], "The start.", f"Score {total}", focus=grid.index(ROBOT))
    film = Film(f"Warehouse, part {part}", TILES, start, "Move")
    events: dict[str, list[int]] = {"push": [], "blocked push": [], "diamond": []}
    sizes, met = {}, 0
    lit: dict[Cell, Look] = {}
    for number, move in enumerate(history(warehouse), 1):
        for cell, tile in move.changes.items():
            grid[cell] = tile
        stale, lit = [*lit, *move.changes], spotlight(grid, move, width)
        film.put(0, {cell: PLAIN[grid[cell]] for cell in stale} | lit)
        total += move.gain
        film.cut(describe(move), f"Score {total}", focus=move.robot)
        if move.boxes:
            met += len(move.boxes)
            refuse_past(met, MAX_BOXES_MET, "boxes pushed in all", "a replay")
            events["push" if move.wall is None else "blocked push"].append(number)
            sizes[number] = len(move.boxes)
        if move.diamond:
            events["diamond"].append(number)
    largest = max((sizes[number] for number in events["push"]), default=0)
    events["largest push"] = [number for number in events["push"] if sizes[number] == largest]
    if part == 1:
        del events["diamond"]
    film.events = events
    film.cover = (events["largest push"] or [0])[0]
    rare = events["largest push"][:10] + events.get("diamond", [])[:90]
    film.highlights = rare if film.last > 100 else list(range(1, film.last + 1))
    film.close_up = lambda number: inside_push(rewind(warehouse, number), f"Move {number:,}")
    return film
