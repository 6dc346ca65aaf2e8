"""The still pictures of warehouses that the notebooks show."""

from collections.abc import Iterable, Mapping

from aoc_helpers.player.film import Panel
from aoc_helpers.player.still import Picture, still
from aoc_helpers.player.tiles import Look, look
from aoc_helpers.tracing import within
from aoc_helpers.warehouse.history import for_part, history, push_for
from aoc_helpers.warehouse.panels import (
    TILES,
    badge,
    lit,
    panel,
    queue_labels,
    spotlight,
    with_axes,
)
from aoc_helpers.warehouse.parsing import ROBOT, Cell, Warehouse, first_move, parse, write
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_wide, run, shift


def _about_to_move(warehouse: Warehouse) -> dict[Cell, Look]:
    return {warehouse.grid.index(ROBOT): look(ROBOT, warehouse.moves[:1])}


def maps(titled: Mapping[str, Warehouse], caption: str = "") -> Picture:
    """Warehouses side by side. Each robot faces the way of its next move."""
    return still(
        TILES, [panel(w, title, _about_to_move(w)) for title, w in titled.items()], caption
    )


def before_and_after(text: str, caption: str = "") -> Picture:
    """A puzzle before its moves and after them, with the last move picked out."""
    before = parse(text)
    after = run(before, push_for(before))
    *_, last = history(before)
    title = "After" if last.wall is None else "After: a wall (×) blocks, nothing moves"
    panels = [
        panel(before, "Before", _about_to_move(before)),
        panel(after, title, spotlight(after.grid, last, after.width)),
    ]
    return still(TILES, panels, caption)


def tried(text: str, search: Search, caption: str = "") -> Picture:
    """The cells that a search returns, in its order, and what moving them in reverse does."""
    grid, robot, step = first_move(text)
    warehouse, cells = parse(text), within(1, lambda: search(grid, robot, step)) or []
    shift(grid, cells, step)
    right = run(warehouse, push_wide).grid
    wrong = {c: look(tile, "differs") for c, tile in enumerate(grid) if tile != right[c]}
    title = "After moving: dashed cells are wrong" if wrong else "After moving"
    after = panel(warehouse._replace(grid=grid), title, wrong)
    return still(TILES, [_numbered(text, cells, "The cells found, in order"), after], caption)


def _numbered(text: str, cells: list[Cell] | None, title: str) -> Panel:
    warehouse, labels = parse(text), queue_labels(cells or [])
    badges = {c: look(lit(warehouse.grid[c]), badge(n), label=n) for c, n in labels.items()}
    return panel(warehouse, title, _about_to_move(warehouse) | badges)


def changed(text: str, grid: list[str], title: str, caption: str = "") -> Picture:
    """A puzzle's map, beside the grid that some code has made of it."""
    before = parse(text)
    return maps({"Before": before, title: before._replace(grid=grid)}, caption)


def outlined(warehouse: Warehouse, cells: Iterable[Cell], title: str, caption: str = "") -> Picture:
    special = {cell: look(warehouse.grid[cell], "differs") for cell in cells}
    return still(TILES, [panel(warehouse, title, special)], caption)


def labelled(
    warehouse: Warehouse, labels: Mapping[Cell, object], title: str, caption: str = ""
) -> Picture:
    """A map with axes, and a label on some of its cells."""
    special = {c: look(warehouse.grid[c], badge(label), label=label) for c, label in labels.items()}
    return still(TILES, [with_axes(panel(warehouse, title, special))], caption)


def visit_order(titled: Mapping[str, str], caption: str = "") -> Picture:
    """For each puzzle's first move, the cells to push, numbered in the order of the search."""
    panels = [_numbered(t, cells_to_push(*first_move(t)), title) for title, t in titled.items()]
    return still(TILES, panels, caption)


def portrait(text: str, part: int) -> Picture:
    """A small puzzle, and how it should end."""
    return before_and_after(write(for_part(parse(text), part)), "What should happen.")
