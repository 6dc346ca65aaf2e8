"""The shapes of a warehouse's tiles."""

from aoc_helpers.player import tiles as ink
from aoc_helpers.player.tiles import Point, Shape, Tileset, disc, rect, stroke

# Each half of a box draws the whole crate, and keeps the part in its own cell: x, y, width, height.
CRATES = {"O": (0, 0, 1, 1), "[": (0, 0, 2, 1), "]": (-1, 0, 2, 1)}
CRATES |= {"n": (0, 0, 1, 2), "u": (0, -1, 1, 2)}
STYLES = {
    "": (ink.AMBER, ink.BROWN, 0.05),
    "*": (ink.SKY, ink.BLUE, 0.11),  # In the push.
    "!": (ink.AMBER, ink.RED, 0.11),  # In a blocked push.
}
# These point up. An arrow crosses from one cell to the next, so it too is drawn in halves.
CHEVRON = [(0.3, 0.58), (0.5, 0.36), (0.7, 0.58)]
ARROW = [(0.5, -0.27), (0.73, 0.04), (0.58, 0.04), (0.58, 0.25), (0.42, 0.25), (0.42, 0.04)]
ARROW += [(0.27, 0.04)]
CROSS = [(0.28, 0.28), (0.72, 0.72), (0.5, 0.5), (0.72, 0.28), (0.28, 0.72)]
FLOOR = Shape(rect(0, 0, 1, 1), ink.SAND, ink.GREY, 0.04)


def turned(points: list[Point], arrow: str) -> list[Point]:
    return [{"^": (x, y), "v": (x, 1 - y), "<": (y, x), ">": (1 - y, x)}[arrow] for x, y in points]


def _shapes() -> dict[str, list[Shape]]:
    shapes = {
        ".": [FLOOR],
        "#": [Shape(rect(0, 0, 1, 1), ink.SLATE)],
        "@": [FLOOR, Shape(disc(0.5, 0.5, 0.46), ink.BLUE)],
        ".*": [Shape(rect(0, 0, 1, 1), ink.SKY, ink.PAPER, 0.04)],
        "goal": [Shape(disc(0.5, 0.5, 0.38), ink.MINT, ink.GREEN, 0.12)],
        "blocks": [Shape(rect(0, 0, 1, 1), ink.RED), stroke(CROSS, ink.PAPER, 0.12)],
        "badge": [Shape(rect(0.2, 0.27, 0.6, 0.46, 0.12), ink.PAPER)],
        "wide-badge": [Shape(rect(0.05, 0.28, 0.9, 0.44, 0.12), ink.PAPER)],
        "cell": [Shape(rect(0, 0, 1, 1), edge=ink.INK, line=0.2)],
        "ahead": [Shape(disc(0.5, 0.5, 0.43), edge=ink.RED, line=0.11)],
        "differs": [Shape(rect(0.03, 0.03, 0.94, 0.94), edge=ink.RED, line=0.06, dashed=True)],
        "done": [Shape(rect(0, 0, 1, 1), ink.PAPER + "99")],
    }
    for arrow in "^v<>":
        shapes[arrow] = [stroke(turned(CHEVRON, arrow), ink.PAPER, 0.11)]
        for half, down in ("tail", 0), ("head", 1):
            points = turned([(x, y + down) for x, y in ARROW], arrow)
            shapes[half + arrow] = [Shape(points, ink.INK, ink.PAPER, 0.03)]
    for tile, (x, y, width, height) in CRATES.items():
        crate = rect(x + 0.09, y + 0.09, width - 0.18, height - 0.18, 0.12)
        shapes |= {tile + mark: [FLOOR, Shape(crate, *style)] for mark, style in STYLES.items()}
    return shapes


TILES = Tileset("warehouse", _shapes())
