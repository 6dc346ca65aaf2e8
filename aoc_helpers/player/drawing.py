"""Pixels. matplotlib draws each tile and each piece of text once, and stills are pasted from them.

It draws in its default style, so that nothing in a reader's matplotlibrc reaches a picture.
"""

import io
import textwrap
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image

from aoc_helpers.player.still import Panel, Still
from aoc_helpers.player.tiles import INK, PAPER, SLATE, Sprite, Tileset

WIDTH, MARGIN, GAP, LARGEST_CELL, TALLEST, TEXT_LINE = 780, 10, 22, 38, 520, 20  # In CSS pixels.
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
                patch.set(linestyle=(0, (2, 1))) if shape.dashed else patch.set(capstyle="round")
                figure.add_artist(patch)

    return plot(len(tiles.shapes) * SIDE // DENSITY, SIDE // DENSITY, paint)


@lru_cache(4096)
def word_mask(word: str, size: float, weight: Any) -> Any:
    font = FontProperties(family="DejaVu Sans", style="normal", weight=weight, size=size)
    box = round(size * (len(word) + 1)), round(1.4 * size)
    renderer: Any = RendererAgg(*box, 72)  # type: ignore[no-untyped-call]
    renderer.draw_text(renderer.new_gc(), 0, size, word, font, 0)
    mask = np.array(renderer.buffer_rgba())[..., 3]
    return mask[:, : np.flatnonzero(mask.any(axis=0)).max(initial=0) + 1]


def lettering(text: str, size: float, weight: str = "normal") -> Image.Image:
    """A line of text as a mask, with its baseline `size` pixels down. Words recur: lines do not."""
    space = np.zeros((round(1.4 * size), round(0.35 * size)), np.uint8)
    masks = [mask for word in text.split(" ") for mask in (space, word_mask(word, size, weight))]
    return Image.fromarray(np.hstack(masks[1:]))


@lru_cache(4096)
def sprite_image(tiles: Tileset, sprite: Sprite, size: int) -> Image.Image:
    names, _, label = sprite.partition("|")
    if label and size >= 12:
        image, points = (
            sprite_image(tiles, f"{names}|", size).copy(),
            size * min(0.42, 1.2 / len(label)),
        )
        mask = lettering(label.strip(), points)
        image.paste(INK, ((size - mask.width) // 2, round(size / 2 - 0.64 * points)), mask)
        return image
    image = Image.new("RGBA", (SIDE, SIDE), PAPER)
    for name in names.split():
        left = list(tiles.shapes).index(name) * SIDE
        image.alpha_composite(atlas(tiles).crop((left, 0, left + SIDE, SIDE)))
    return image.convert("RGB").resize((size, size), Image.Resampling.BOX)


def mosaic(tiles: Tileset, panel: Panel, size: int) -> Image.Image:
    kinds = {sprite: n for n, sprite in enumerate(set(panel.sprites))}
    pixels = np.array([sprite_image(tiles, sprite, size) for sprite in kinds])
    cells = pixels[np.reshape([kinds[s] for s in panel.sprites], (panel.rows, panel.columns))]
    return Image.fromarray(cells.swapaxes(1, 2).reshape(panel.rows * size, -1, 3))


@style.context("default")
def draw(still: Still, density: int = DENSITY, width: int = 0) -> Image.Image:
    """Panels laid out in rows, as words are in a paragraph, above the caption and the notes."""
    panels, inner = still.panels, WIDTH - 2 * MARGIN
    largest = _largest_cell(panels)
    pieces: list[tuple[Image.Image, str, int, int]] = []  # Each with its ink, if it is text.
    x = y = bottom = MARGIN
    for panel in panels:
        cell = max(1, min(largest, inner // panel.columns, TALLEST // panel.rows))
        title = lettering(panel.title, 12 * density, "bold")
        span = max(cell * panel.columns, title.width // density)
        if x > MARGIN and x + span > WIDTH - MARGIN:
            x, y = MARGIN, bottom + GAP // 2
        grid = mosaic(still.tiles, panel, cell * density)
        pieces += (title, INK, x, y), (grid, "", x, y + TEXT_LINE)
        width = max(width, x + span + MARGIN)
        x, bottom = x + span + GAP, max(bottom, y + TEXT_LINE + cell * panel.rows)
    width = max(width, 560 if still.caption else 0)
    for ink, text in (INK, still.caption), *((SLATE, note) for note in still.notes):
        for line in textwrap.wrap(text, int(width / 7.3)):
            pieces.append((lettering(line, 13 * density), ink, MARGIN, bottom + 7))
            bottom += TEXT_LINE
    image = Image.new("RGB", (width * density, (bottom + MARGIN + 4) * density), PAPER)
    for piece, ink, x, y in pieces:
        image.paste(ink or piece, (x * density, y * density), piece if ink else None)
    return image


def _largest_cell(panels: list[Panel]) -> int:
    """As many panels go in the first row as can, with cells that are still easy to read."""
    for count in range(len(panels), 1, -1):
        free = WIDTH - 2 * MARGIN - GAP * (count - 1)
        if (cell := free // sum(panel.columns for panel in panels[:count])) >= 27:
            return min(cell, LARGEST_CELL)
    return LARGEST_CELL


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "png")
    return out.getvalue()
