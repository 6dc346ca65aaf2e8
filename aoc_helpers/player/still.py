"""Still pictures, drawn by matplotlib from the same panels and tiles as the player's."""

import io
import json
import textwrap
import zlib
from base64 import b64encode
from html import escape
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from aoc_helpers.player.film import Film, Frame, Panel
from aoc_helpers.player.tiles import INK, PAPER, SLATE, Tileset

# In CSS pixels. Pictures are drawn at twice this size, for high-density screens.
WIDTH, MARGIN, GAP, LARGEST_CELL, TEXT_LINE = 780, 10, 22, 34, 20


class Picture(NamedTuple):
    """A PNG that a notebook can show. nbval cannot compare pixels, so it compares the repr."""

    png: bytes
    width: int
    alt: str
    checksum: str  # Of what was drawn: fonts may change the pixels, but not this.

    def __repr__(self) -> str:
        return f"<Picture {self.checksum}: {self.alt}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        return self.png, {"width": self.width, "alt": self.alt}

    def html(self) -> str:
        source = f"data:image/png;base64,{b64encode(self.png).decode()}"
        return f'<img src="{source}" width="{self.width}" alt="{escape(self.alt)}">'


def checksum(data: object) -> str:
    return f"{zlib.crc32(json.dumps(data).encode()):08x}"


def picture(figure: Figure, alt: str, data: object) -> Picture:
    """A figure of 100 CSS pixels an inch, as a Picture of `data`."""
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=200, facecolor=PAPER, metadata={"Software": None})
    return Picture(png.getvalue(), round(figure.get_figwidth() * 100), alt, checksum(data))


def still(tiles: Tileset, panels: list[Panel], caption: str = "") -> Picture:
    """Panels side by side, above a caption."""
    alt = " ".join([caption, "; ".join(panel.title for panel in panels)]).strip()
    return picture(compose(tiles, panels, [caption]), alt, panels)


def film_figure(film: Film, step: int, *notes: str) -> Figure:
    frame = film.frame(step)
    caption = f"{film.unit} {step:,} of {film.last:,}. {frame.caption}"
    return compose(film.tiles, _on_show(frame), [caption, frame.detail, *film.notes, *notes], WIDTH)


def _on_show(frame: Frame) -> list[Panel]:
    cards = [panel for panel in frame.panels if panel.role == "card"]
    return cards[frame.focus : frame.focus + 1] + [p for p in frame.panels if p.role != "card"]


def compose(tiles: Tileset, panels: list[Panel], texts: list[str], width: int = 0) -> Figure:
    """Lay panels out in rows, as words are in a paragraph. The texts go underneath."""
    room = WIDTH - 2 * MARGIN
    placed, x, y, bottom = [], MARGIN, MARGIN, MARGIN
    abreast = (room - GAP * (len(panels) - 1)) // max(1, sum(panel.columns for panel in panels))
    largest = min(LARGEST_CELL, abreast) if abreast >= 22 else LARGEST_CELL
    for panel in panels:
        cell = max(1, min(largest, room // panel.columns, 520 // panel.rows))
        span = max(cell * panel.columns, round(7.4 * len(panel.title)))
        if x > MARGIN and x + span > WIDTH - MARGIN:
            x, y = MARGIN, bottom + GAP // 2
        placed.append((panel, x, y + TEXT_LINE, cell))
        width = max(width, x + span + MARGIN, 480 * any(texts))
        x, bottom = x + span + GAP, max(bottom, y + TEXT_LINE + cell * panel.rows)
    lines = [(s, n) for n, text in enumerate(texts) for s in textwrap.wrap(text, int(width / 7.2))]
    height = bottom + TEXT_LINE * len(lines) + MARGIN + 4
    figure = Figure((width / 100, height / 100), dpi=200, facecolor=PAPER)

    def write(
        x: float, y: float, text: str, size: float = 13, color: str = INK, **style: Any
    ) -> None:
        at = x / width, 1 - y / height
        figure.text(*at, text, size=size * 0.72, color=color, parse_math=False, **style)

    for panel, x, y, cell in placed:
        write(x, y - 7, panel.title, 12, weight="bold")
        figure.figimage(
            mosaic(tiles, panel, 2 * cell),
            2 * x,
            2 * (height - y - cell * panel.rows),
            origin="upper",
        )
        for n, look in enumerate(panel.looks):
            if (label := look.partition("|")[2]) and cell >= 12:
                row, column = divmod(n, panel.columns)
                size = cell * min(0.42, 1.3 / len(label))
                at = x + (column + 0.5) * cell, y + (row + 0.5) * cell + 0.36 * size
                write(*at, label, size, ha="center")
    for row, (line, n) in enumerate(lines, 1):
        write(MARGIN, bottom + TEXT_LINE * row, line, color=SLATE if n else INK)
    return figure


def mosaic(tiles: Tileset, panel: Panel, size: int) -> Any:
    """The panel's tiles as one array of pixels."""
    kinds = {look: n for n, look in enumerate(set(panel.looks))}
    stacks = np.array([tiles.stack(look, size) for look in kinds])
    cells = stacks[np.reshape([kinds[look] for look in panel.looks], (panel.rows, panel.columns))]
    return cells.swapaxes(1, 2).reshape(panel.rows * size, panel.columns * size, 4)
