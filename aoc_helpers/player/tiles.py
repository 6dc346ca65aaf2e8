"""The palette, and the tiles that every picture is made of. matplotlib draws them all."""

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Patch, Polygon, Rectangle
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image

# After Okabe and Ito's palette for colour-blind readers. Shapes repeat what colours say.
INK, PAPER, GREY, SLATE = "#1c2128", "#ffffff", "#d9dce1", "#59616d"
SAND, AMBER, BROWN = "#f6f4ee", "#f2c063", "#8a5a00"
BLUE, SKY, RED, GREEN, MINT = "#0072b2", "#a5d6f3", "#d55e00", "#007a58", "#a8e3cd"

SIDE = 96  # Pixels a tile: enough for the largest cell on a high-density screen.

Look = str  # How one cell looks: tile names from the bottom up, "|", and a label.


def look(*tiles: str, label: object = "") -> Look:
    return f"{' '.join(filter(None, tiles))}|{label}"


# Shapes measure in cells, from the top left. Whatever leaves the cell is cut off.
def rect(x: float, y: float, width: float, height: float, fill: str, **style: Any) -> Patch:
    return Rectangle((x, y), width, height, **_style(fill, **style))


def rounded(x: float, y: float, width: float, height: float, fill: str, **style: Any) -> Patch:
    return FancyBboxPatch(
        (x, y), width, height, "round,pad=0,rounding_size=0.12", **_style(fill, **style)
    )


def disc(x: float, y: float, radius: float, fill: str, **style: Any) -> Patch:
    return Circle((x, y), radius, **_style(fill, **style))


def stroke(points: list[tuple[float, float]], edge: str, line: float) -> Patch:
    return Polygon(points, closed=False, capstyle="round", **_style("none", edge, line))


def _style(fill: str, edge: str = "none", line: float = 0, **more: Any) -> dict[str, Any]:
    return {"facecolor": fill, "edgecolor": edge, "linewidth": line * SIDE, **more}


class Tileset:
    def __init__(self, shapes: dict[str, list[Patch]]) -> None:
        self.shapes = shapes
        self.names = list(shapes)

    @cached_property
    def atlas(self) -> Image.Image:
        """All the tiles in one row."""
        figure = Figure((len(self.names) * SIDE / 72, SIDE / 72), dpi=72, facecolor="none")
        for column, patches in enumerate(self.shapes.values()):
            place = Affine2D().scale(SIDE, -SIDE).translate(column * SIDE, SIDE)
            for patch in map(copy, patches):
                patch.set(transform=place, clip_box=TransformedBbox(Bbox.unit(), place))
                figure.add_artist(patch)
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
        return Image.fromarray(np.array(canvas.buffer_rgba()))

    def stack(self, look: Look, size: int) -> Image.Image:
        """The tiles of a look, one on another, without its label."""
        image = Image.new("RGBA", (SIDE, SIDE), PAPER)
        for name in look.partition("|")[0].split():
            left = self.names.index(name) * SIDE
            image.alpha_composite(self.atlas.crop((left, 0, left + SIDE, SIDE)))
        return image.resize((size, size), Image.Resampling.BOX)
