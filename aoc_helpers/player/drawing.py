"""Pixels. matplotlib draws each tile once, and stills are pasted from them.

It draws in its default style, so that nothing in a reader's matplotlibrc reaches a picture.
"""

import io
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import get_data_path, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image, ImageDraw, ImageFont

from aoc_helpers.player.tiles import INK, PAPER, Panel, Sprite, Tileset

LEGIBLE, SMALLEST = 11, 6  # Sizes of text, in CSS pixels. Below the second, a label is left out.
DENSITY = 2  # Pixels to a CSS pixel, for high-density screens.
SIDE = 128  # Pixels to a tile: enough for the largest cell on such a screen.


@style.context("default")
def plot(width: int, height: int, paint: Callable[[Any], None]) -> Image.Image:
    """What `paint` makes of a matplotlib figure of that many CSS pixels."""
    figure = Figure((width / 100, height / 100), dpi=100 * DENSITY, layout="constrained")
    paint(figure)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.array(canvas.buffer_rgba()))


@cache
def atlas(tiles: Tileset) -> Image.Image:
    """All the tiles in one row."""

    def paint(figure: Figure) -> None:
        figure.set(facecolor="none", layout_engine="none")
        for column, shapes in enumerate(tiles.shapes.values()):
            place = Affine2D().scale(SIDE, -SIDE).translate(column * SIDE, SIDE)
            for shape in shapes:
                patch = Polygon(shape.points, closed=shape.closed, fc=shape.fill, ec=shape.edge)
                patch.set(transform=place, clip_box=TransformedBbox(Bbox.unit(), place))
                patch.set(linewidth=shape.line * SIDE * 72 / figure.dpi)
                if shape.dashed:
                    patch.set(linestyle=(0, (2, 1)))
                else:
                    patch.set(capstyle="round")
                figure.add_artist(patch)

    return plot(len(tiles.shapes) * SIDE // DENSITY, SIDE // DENSITY, paint)


@lru_cache(1024)
def lettering(text: str, size: float, font_name: str = "DejaVuSans") -> Image.Image:
    """A line of text as a mask, with its baseline `size` pixels down."""
    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/{font_name}.ttf", size)
    line = text.replace("\n", " ")
    mask = Image.new("L", (round(font.getlength(line)) + 1, round(1.4 * size)))
    ImageDraw.Draw(mask).text((0, size), line, 255, font, anchor="ls")
    return mask


@lru_cache(4096)
def sprite_image(tiles: Tileset, sprite: Sprite, cell: int, density: int) -> Image.Image:
    names, _, label = sprite.partition("|")
    size = cell * density
    tile_names = names.split()
    paper, ink = tile_names.pop(0).split("/") if "/" in names else (PAPER, INK)
    if label and cell > 2 * SMALLEST and (points := label_size(label, cell)) >= SMALLEST:
        image = sprite_image(tiles, f"{names}|", cell, density).copy()
        mask = lettering(label.strip(), points * density)
        top = round(size / 2 - 0.64 * points * density)
        image.paste(ink, ((size - mask.width) // 2, top), mask)
        return image
    if not tile_names:
        return Image.new("RGB", (size, size), paper)
    image = Image.new("RGBA", (SIDE, SIDE), paper)
    for name in tile_names:
        left = list(tiles.shapes).index(name) * SIDE
        image.alpha_composite(atlas(tiles).crop((left, 0, left + SIDE, SIDE)))
    return image.convert("RGB").resize((size, size), Image.Resampling.BOX)


def label_size(label: str, cell: int) -> float:
    """In step with its cell, but no smaller than is legible, so long as that fits."""
    usual = cell * min(0.42, 1.2 / len(label))
    return max(usual, LEGIBLE * min(1, cell / _room_for(label)))


def room_for_labels(panel: Panel) -> int:
    """The smallest cell in which all the panel's labels are legible, if they must be."""
    if panel.role in ("grid", "map"):
        return 0
    labels = {sprite.partition("|")[2] for sprite in panel.sprites} - {""}
    return max(map(_room_for, labels), default=0)


def _room_for(label: str) -> int:
    return max(2 * LEGIBLE, lettering(label.strip(), LEGIBLE).width + 2)


def mosaic(tiles: Tileset, panel: Panel, cell: int, density: int = 1) -> Image.Image:
    kinds = {sprite: n for n, sprite in enumerate(set(panel.sprites))}
    pixels = np.array([sprite_image(tiles, sprite, cell, density) for sprite in kinds])
    cells = pixels[np.reshape([kinds[s] for s in panel.sprites], (panel.rows, panel.columns))]
    return Image.fromarray(cells.swapaxes(1, 2).reshape(panel.rows * cell * density, -1, 3))


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "png")
    return out.getvalue()
