"""How a warehouse looks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from matplotlib.patches import Patch

from aoc_helpers.lesson.trace import within
from aoc_helpers.player import tiles as ink
from aoc_helpers.player.film import Panel
from aoc_helpers.player.still import Picture, still
from aoc_helpers.player.tiles import Look, Tileset, disc, look, rect, rounded, stroke
from aoc_helpers.warehouse.history import Move, for_part, history
from aoc_helpers.warehouse.parsing import ROBOT, Cell, Warehouse, first_move, parse, steps, write
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_narrow, push_wide, run, shift

CHEVRONS = {
    "^": [(0.28, 0.6), (0.5, 0.34), (0.72, 0.6)],
    "v": [(0.28, 0.4), (0.5, 0.66), (0.72, 0.4)],
    "<": [(0.6, 0.28), (0.34, 0.5), (0.6, 0.72)],
    ">": [(0.4, 0.28), (0.66, 0.5), (0.4, 0.72)],
}


def _shapes() -> dict[str, list[Patch]]:
    floor = rect(0, 0, 1, 1, ink.SAND, edge=ink.GREY, line=0.04)
    cross = [(0.28, 0.28), (0.72, 0.72), (0.5, 0.5), (0.72, 0.28), (0.28, 0.72)]
    shapes = {
        ".": [floor],
        "#": [rect(0, 0, 1, 1, ink.SLATE)],
        "@": [floor, disc(0.5, 0.5, 0.46, ink.BLUE)],
        "blocks": [rect(0, 0, 1, 1, ink.RED), stroke(cross, ink.PAPER, 0.12)],
        "badge": [rounded(0.2, 0.24, 0.6, 0.52, ink.PAPER)],
        "wide-badge": [rounded(0.05, 0.28, 0.9, 0.44, ink.PAPER)],
        "cell": [rect(0, 0, 1, 1, "none", edge=ink.INK, line=0.22)],
        "ahead": [disc(0.5, 0.5, 0.43, "none", edge=ink.RED, line=0.11)],
        "differs": [
            rect(0.03, 0.03, 0.94, 0.94, "none", edge=ink.RED, line=0.06, linestyle=(0, (2, 1)))
        ],
        "done": [rect(0, 0, 1, 1, ink.PAPER + "99")],
        **{arrow: [stroke(points, ink.PAPER, 0.12)] for arrow, points in CHEVRONS.items()},
    }
    # Each half draws the whole crate, and keeps the part in its own cell.
    for tile, (x, width) in {"O": (0.09, 0.82), "[": (0.09, 1.82), "]": (-0.91, 1.82)}.items():
        shapes[tile] = [floor, rounded(x, 0.09, width, 0.82, ink.AMBER, edge=ink.BROWN, line=0.05)]
        shapes[tile + "*"] = [
            floor,
            rounded(x, 0.09, width, 0.82, ink.SKY, edge=ink.BLUE, line=0.14),
        ]
        shapes[tile + "!"] = [
            floor,
            rounded(x, 0.09, width, 0.82, ink.AMBER, edge=ink.RED, line=0.14),
        ]
    return shapes


TILES = Tileset(_shapes())
PLAIN = {tile: look(tile) for tile in "#.@O[]"}
FACING = {arrow: look(ROBOT, arrow) for arrow in CHEVRONS}


def lit(tile: str, stuck: bool = False) -> str:
    """A box in the push has a heavy outline: blue if it can move, red if it is stuck."""
    return tile + "*!"[stuck] if tile in "O[]" else tile


def badge(label: object) -> str:
    return "badge" if len(str(label)) < 3 else "wide-badge"


def spotlight(grid: Sequence[str], move: Move, width: int) -> dict[Cell, Look]:
    """The cells that stand out after a move: robot, boxes, and the wall that blocked."""
    looks = {move.robot: FACING[move.arrow]}
    if move.wall is not None:
        looks[move.wall] = look("blocks")
    for box in move.boxes:
        left = box + steps(width)[move.arrow] * (move.wall is None)
        for cell in (left, left + 1) if grid[left] == "[" else (left,):
            looks[cell] = look(lit(grid[cell], stuck=move.wall is not None))
    return looks


def queue_labels(order: Iterable[Cell]) -> dict[Cell, str]:
    """Each cell's place in a queue. One that is in it twice gets both."""
    places = defaultdict(list)
    for place, cell in enumerate(order, 1):
        places[cell].append(str(place))
    return {cell: "&".join(numbers[:2]) for cell, numbers in places.items()}


def panel(
    warehouse: Warehouse, title: str = "", special: Mapping[Cell, Look] | None = None
) -> Panel:
    looks = [PLAIN[tile] for tile in warehouse.grid]
    for cell, special_look in (special or {}).items():
        looks[cell] = special_look
    return Panel(title, warehouse.width, looks)


def with_axes(inner: Panel, top: int = 0, left: int = 0) -> Panel:
    """The panel with its row and column numbers around it."""
    width = inner.columns
    looks = [look(), *(look(label=left + column) for column in range(width))]
    for row in range(inner.rows):
        looks += [look(label=top + row), *inner.looks[row * width : (row + 1) * width]]
    return Panel(inner.title, width + 1, looks)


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
    after = run(before, push_wide if before.wide else push_narrow)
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
    return still(
        TILES,
        [
            _numbered(text, cells_to_push(*first_move(text)), title)
            for title, text in titled.items()
        ],
        caption,
    )


def portrait(text: str, part: int) -> Picture:
    """A small puzzle, and how it should end."""
    return before_and_after(write(for_part(parse(text), part)), "What should happen.")
