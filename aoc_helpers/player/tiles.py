"""What every picture is made of: a palette, tiles, and panels of them."""

from dataclasses import dataclass
from math import cos, pi, sin
from typing import Literal, NamedTuple

# After Okabe and Ito's palette for colour-blind readers. Shapes repeat what colours say.
INK, PAPER, GREY, SLATE = "#1c2128", "#ffffff", "#d9dce1", "#59616d"
SAND, AMBER, BROWN = "#f6f4ee", "#f2c063", "#8a5a00"
BLUE, SKY, RED, GREEN, MINT = "#0072b2", "#a5d6f3", "#d55e00", "#007a58", "#a8e3cd"
PINK, MIST = "#cc79a7", "#e9ecf0"

Point = tuple[float, float]
Sprite = str  # What one cell shows: tile names from the bottom up, "|", and a label.


class Shape(NamedTuple):
    """A polygon, measured in cells from the top left. Whatever leaves the cell is cut off."""

    points: list[Point]
    fill: str = "none"
    edge: str = "none"
    line: float = 0
    closed: bool = True
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Tileset:
    name: str
    shapes: dict[str, list[Shape]]


def sprite(*tiles: str, label: object = "") -> Sprite:
    return f"{' '.join(tiles)}|{label}"


def plain_colour(colour: str, label: str, written: bool = True) -> Sprite:
    """A tile named by two colours, its own and its label's, needs no place in a tileset."""
    red, green, blue = bytes.fromhex(colour[1:])
    legible = INK if 3 * red + 6 * green + blue > 1250 else PAPER
    return sprite(f"{colour}/{legible if written else colour}", label=label)


def overlay(under: Sprite, tile: str) -> Sprite:
    """The sprite with one more tile on top."""
    return under.replace("|", f" {tile}|", 1)


def rect(x: float, y: float, width: float, height: float, radius: float = 0) -> list[Point]:
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
    if not radius:
        return corners
    return [
        (cx + radius * cos(angle), cy + radius * sin(angle))
        for quarter, (cx, cy) in enumerate(corners)
        for angle in [(quarter + n / 12) * pi / 2 for n in range(13)]
    ]


def disc(x: float, y: float, radius: float) -> list[Point]:
    return rect(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def stroke(points: list[Point], colour: str, line: float) -> Shape:
    return Shape(points, edge=colour, line=line, closed=False)


class Panel(NamedTuple):
    """A titled grid of sprites.

    A "grid" shrinks to fit, even if its labels must go. So does a "map", and a player gives that a
    magnifier, which follows the focus. Of the "card" panels only the one in focus is shown, unless
    the reader picks another: cell n of the "overview" stands for card n.
    """

    title: str
    columns: int
    sprites: list[Sprite]
    role: Literal["plain", "grid", "map", "overview", "card"] = "plain"

    @property
    def rows(self) -> int:
        return len(self.sprites) // self.columns

    def magnified(self, cell: int) -> "Panel":
        """The cells round this one."""
        row, column = divmod(cell, self.columns)
        rows = range(self.rows)[max(0, row - 2) :][:7]
        columns = range(self.columns)[max(0, column - 3) :][:11]
        sprites = [self.sprites[r * self.columns + c] for r in rows for c in columns]
        return Panel("Magnified", len(columns), sprites)

    def transposed(self) -> "Panel":
        sprites = [each for c in range(self.columns) for each in self.sprites[c :: self.columns]]
        return Panel(self.title, self.rows, sprites)
