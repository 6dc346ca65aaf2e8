"""Pixels. matplotlib draws each tile once, and stills are laid out and pasted from them.

It draws in its default style, so that nothing in a reader's matplotlibrc reaches a picture.
"""

import io
import textwrap
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib import get_data_path, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image, ImageDraw, ImageFont

from aoc_helpers.player.tiles import INK, PAPER, SLATE, Panel, Sprite, Tileset

LEGIBLE, SMALLEST = 11, 6  # Sizes of text, in CSS pixels. Below the second, a label is left out.
DENSITY = 2  # Pixels to a CSS pixel, for high-density screens.
SIDE = 128  # Pixels to a tile: enough for the largest cell on such a screen.

# In CSS pixels.
WIDTH, TALLEST, MARGIN, GAP, TEXT_LINE = 780, 520, 10, 22, 20
LARGEST_CELL, EASY_CELL = 38, 27
CAPTION_WIDTH, LETTER_WIDTH = 560, 7.3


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


class Piece(NamedTuple):
    fill: Image.Image | str  # A picture, or the colour of some text.
    x: int
    y: int
    mask: Image.Image | None = None  # That text.


def lay_out(
    tiles: Tileset,
    panels: list[Panel],
    caption: str,
    notes: Sequence[str],
    *,
    density: int,
    width: int,
) -> Image.Image:
    """Panels in rows, as words are in a paragraph, above the caption and the notes."""
    largest, pieces = _largest_cell(panels), []
    x = y = bottom = MARGIN
    for panel in panels:
        cell = cell_size(panel, largest)
        title = lettering(panel.title, 12 * density, "DejaVuSans-Bold")
        span = max(cell * panel.columns, title.width // density)
        if x > MARGIN and x + span > WIDTH - MARGIN:
            x, y = MARGIN, bottom + GAP // 2
        pieces.append(Piece(INK, x, y, title))
        pieces.append(Piece(mosaic(tiles, panel, cell, density), x, y + TEXT_LINE))
        width = max(width, x + span + MARGIN)
        x, bottom = x + span + GAP, max(bottom, y + TEXT_LINE + cell * panel.rows)
    if caption:
        width = max(width, CAPTION_WIDTH)
    for ink, text in (INK, caption), *((SLATE, note) for note in notes):
        for line in textwrap.wrap(text, int(width / LETTER_WIDTH)):
            pieces.append(Piece(ink, MARGIN, bottom + 7, lettering(line, 13 * density)))
            bottom += TEXT_LINE
    image = Image.new("RGB", (width * density, (bottom + MARGIN + 4) * density), PAPER)
    for fill, x, y, mask in pieces:
        image.paste(fill, (x * density, y * density), mask)
    return image


def cell_size(panel: Panel, largest: int = LARGEST_CELL) -> int:
    """The largest that fits. Labels may make a panel taller than usual, but never wider."""
    wanted = max(min(largest, TALLEST // panel.rows), room_for_labels(panel))
    return max(1, min(wanted, (WIDTH - 2 * MARGIN) // panel.columns))


def _largest_cell(panels: list[Panel]) -> int:
    """As many panels go in the first row as can, with cells that are still easy to read."""
    for count in range(len(panels), 1, -1):
        row = panels[:count]
        cell = (WIDTH - 2 * MARGIN - GAP * (count - 1)) // sum(panel.columns for panel in row)
        may_be_tiny = all(panel.role in ("grid", "map") for panel in row)
        if may_be_tiny or cell >= max(EASY_CELL, *map(room_for_labels, row)):
            return min(cell, LARGEST_CELL)
    return LARGEST_CELL
