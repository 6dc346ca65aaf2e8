"""The stills that the notebooks show."""

from collections.abc import Iterable, Mapping

from aoc_helpers.attempt import run_with_timeout
from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import TILES as BINGO_TILES
from aoc_helpers.bingo.panels import board_panel
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import Panel, Sprite, sprite
from aoc_helpers.warehouse import first_move, panels, parse
from aoc_helpers.warehouse.history import cells_met, corner, finished, history, moved
from aoc_helpers.warehouse.panels import TILES, panel
from aoc_helpers.warehouse.parsing import FLOOR, WALL, Cell, Grid, Warehouse
from aoc_helpers.warehouse.rules import Push, Search


def boards(
    game: Game, turn: int = 0, caption: str = "", *, counters: bool = False, ring: int | None = None
) -> Still:
    """The boards after some draws, with a frame round each cell that holds the number `ring`."""
    state = GameState(game, turn)
    ringed = [] if ring is None else state.index.get(ring, [])
    panels = [board_panel(state, b, ringed, counters) for b in range(len(game.boards))]
    return Still(BINGO_TILES, panels, caption)


def _about_to_move(warehouse: Warehouse) -> dict[Cell, Sprite]:
    return {warehouse.robot: panels.FACING[warehouse.moves[:1]]}


def maps(titled: Mapping[str, Warehouse], caption: str = "") -> Still:
    """Warehouses side by side. Each robot faces the way of its next move."""
    return Still(TILES, [panel(w, t, _about_to_move(w)) for t, w in titled.items()], caption)


def before_and_after(text: str, caption: str = "") -> Still:
    """A puzzle before its moves and after them, with the last move picked out."""
    before = parse(text)
    after = finished(before)
    *_, last = history(before)
    title = "After" if last.wall is None else "After: a wall (×) blocks, nothing moves"
    end = panel(after, title, panels.spotlight(after.grid, last, after.width))
    return Still(TILES, [panel(before, "Before", _about_to_move(before)), end], caption)


def tried(text: str, search: Search, caption: str = "") -> Still:
    """The cells that a search returns, in its order, and what moving them in reverse does."""
    warehouse, cells = parse(text), run_with_timeout(2, lambda: search(*first_move(text)))
    return moved_in_reverse(warehouse, cells or [], finished(warehouse).grid, caption)


def gone_wrong(text: str, push: Push, titles: tuple[str, str], caption: str = "") -> Still:
    """A puzzle's one move as it should be searched, beside what a faulty push makes of it."""
    scene, (grid, robot, step) = parse(text), first_move(text)
    push(grid, robot, step)
    before = _graph_on_map(scene, cells_met(scene), {}, titles[0])
    after = beside_right(scene, grid, finished(scene).grid, titles[1])
    return Still(TILES, [before, after], caption)


def moved_in_reverse(scene: Warehouse, cells: list[Cell], right: Grid, caption: str = "") -> Still:
    grid = moved(scene, cells)
    found = numbered(scene, cells, "The cells found, in order")
    queue = panels.queue_panel("As a list", scene.grid, cells, len(cells) or 1)
    return Still(TILES, [found, beside_right(scene, grid, right, "After moving"), queue], caption)


def beside_right(scene: Warehouse, grid: Grid, right: Grid, title: str) -> Panel:
    wrong = {cell: sprite(tile, "differs") for cell, tile in enumerate(grid) if tile != right[cell]}
    return panel(scene._replace(grid=grid), f"{title} (errors dashed)" if wrong else title, wrong)


def numbered(scene: Warehouse, cells: list[Cell], title: str) -> Panel:
    """A cell that is listed twice has both its numbers."""
    entries = {cell: [str(n) for n, each in enumerate(cells, 1) if each == cell] for cell in cells}
    return _graph_on_map(scene, cells, {cell: ",".join(entries[cell][:2]) for cell in cells}, title)


def cell_numbers(text: str, caption: str = "") -> Still:
    """A map, with the number of each cell that holds the robot or half a box."""
    scene = parse(text)
    things = [cell for cell, tile in enumerate(scene.grid) if tile not in (FLOOR, WALL)]
    special = {cell: panels.with_label(sprite(scene.grid[cell]), cell) for cell in things}
    return Still(TILES, [panel(scene, "The numbers of the cells", special)], caption)


def _graph_on_map(
    scene: Warehouse, cells: list[Cell], labels: Mapping[Cell, object], title: str
) -> Panel:
    special = _about_to_move(scene) | {cell: panels.lit(scene.grid[cell]) for cell in cells}
    special |= {cell: panels.with_label(special[cell], label) for cell, label in labels.items()}
    panels.add_arrows(special, scene.grid, scene.width, cells, scene.moves[0])
    ahead = [(cell + scene.step) % len(scene.grid) for cell in cells]
    special |= {cell: sprite("blocks") for cell in ahead if scene.grid[cell] == WALL}
    return panel(scene, title, special)


def visit_order(titled: Mapping[str, str], caption: str = "") -> Still:
    """For each puzzle's first move, the cells to push, numbered in the order of the search."""
    found = [numbered(parse(t), cells_met(parse(t)), title) for title, t in titled.items()]
    return Still(TILES, found, caption)


def _lettered(scene: Warehouse, title: str) -> Panel:
    cells = cells_met(scene)
    things = dict.fromkeys(corner(cell, scene.grid[cell], scene.width) for cell in cells)
    return _graph_on_map(scene, cells, dict(zip(things, "@ABCDEFGHIJ", strict=False)), title)


def pushes(titled: Mapping[str, str], caption: str = "") -> Still:
    """For each puzzle's first move, the boxes lettered, with arrows to those that they push."""
    return Still(TILES, [_lettered(parse(text), title) for title, text in titled.items()], caption)


def changed(text: str, grid: list[str], title: str, caption: str = "") -> Still:
    """A puzzle's map, beside the grid that some code has made of it."""
    before = parse(text)
    return maps({"Before": before, title: before._replace(grid=grid)}, caption)


def outlined(warehouse: Warehouse, cells: Iterable[Cell], title: str, caption: str = "") -> Still:
    special = {cell: sprite(warehouse.grid[cell], "differs") for cell in cells}
    return Still(TILES, [panel(warehouse, title, special)], caption)


def labelled(
    warehouse: Warehouse, labels: Mapping[Cell, object], title: str, caption: str = ""
) -> Still:
    """A map with axes, and a label on some of its cells."""
    special = {c: panels.with_label(sprite(warehouse.grid[c]), text) for c, text in labels.items()}
    with_axes = panels.window_panel(warehouse, title, special, panels.whole(warehouse))
    return Still(TILES, [with_axes], caption)


def around_robot(warehouse: Warehouse, title: str) -> Still:
    """The part of a large map that its next move is about."""
    special, window = _about_to_move(warehouse), panels.around(warehouse, next(history(warehouse)))
    return Still(TILES, [panels.window_panel(warehouse, title, special, window)])
