"""Where each panel and each line of text goes in a still."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from aoc_helpers.player.drawing import lettering, mosaic, room_for_labels
from aoc_helpers.player.tiles import INK, PAPER, SLATE, Panel, Tileset

# In CSS pixels.
WIDTH, TALLEST, MARGIN, GAP, TEXT_LINE = 780, 520, 10, 22, 20
LARGEST_CELL, EASY_CELL = 38, 27
CAPTION_WIDTH, LETTER_WIDTH = 560, 7.3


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
