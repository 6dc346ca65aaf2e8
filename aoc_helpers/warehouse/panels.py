"""How a warehouse looks: its tiles, and panels made of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from matplotlib.patches import Patch

from aoc_helpers.player import tiles as ink
from aoc_helpers.player.film import Panel
from aoc_helpers.player.tiles import Look, Tileset, disc, look, rect, rounded, stroke
from aoc_helpers.warehouse.history import Move
from aoc_helpers.warehouse.parsing import ROBOT, Cell, Warehouse, steps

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
    styles = {
        "": (ink.AMBER, ink.BROWN, 0.05),
        "*": (ink.SKY, ink.BLUE, 0.14),
        "!": (ink.AMBER, ink.RED, 0.14),
    }
    for tile, (x, width) in {"O": (0.09, 0.82), "[": (0.09, 1.82), "]": (-0.91, 1.82)}.items():
        for mark, (fill, edge, line) in styles.items():
            shapes[tile + mark] = [floor, rounded(x, 0.09, width, 0.82, fill, edge=edge, line=line)]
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
