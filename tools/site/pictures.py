"""Stills and charts for a page. Their words are text, so they stay legible on a phone."""

import io
import zlib
from html import escape
from pathlib import Path

from PIL import Image

from aoc_helpers.player.drawing import DENSITY, cell_size, mosaic, png
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import Panel
from aoc_tutor.chapters.chart import Chart

PHONE = 370  # The width of a chart on a narrow screen, in CSS pixels.


def still_html(still: Still, site: Path) -> str:
    def panel_html(panel: Panel) -> str:
        image = png(mosaic(still.tiles, panel, cell_size(panel), DENSITY))
        return (
            f"<div><b>{escape(panel.title)}</b>{img(image, panel.title or still.alt, site)}</div>"
        )

    panels = "".join(map(panel_html, still.panels))
    words = escape(" ".join([still.caption, *still.notes]).strip())
    caption = f"<figcaption>{words}</figcaption>" if words else ""
    return f'<figure class="still"><div class="panels">{panels}</div>{caption}</figure>'


def chart_html(chart: Chart, site: Path) -> str:
    narrow = attributes(chart.png(PHONE, titled=False), "srcset", site)
    wide = img(chart.png(titled=False), chart.alt, site)
    picture = f'<picture><source media="(max-width: 600px)" {narrow}>{wide}</picture>'
    return f'<figure class="still"><b>{escape(chart.title)}</b>{picture}</figure>'


def stored_picture_html(image: bytes, width: int | None, alt: str, site: Path) -> str:
    """A picture from a notebook, at the width that it has there."""
    density = Image.open(io.BytesIO(image)).width / width if width else 1
    return f'<figure class="still">{img(image, alt, site, density)}</figure>'


def img(image: bytes, alt: str, site: Path, density: float = DENSITY) -> str:
    return f'<img {attributes(image, "src", site, density)} alt="{escape(alt)}">'


def attributes(image: bytes, source: str, site: Path, density: float = DENSITY) -> str:
    """Save a PNG, and say where it is and how large, so that the page keeps room for it."""
    name = f"pictures/{zlib.crc32(image):08x}.png"
    (site / "pictures").mkdir(exist_ok=True)
    (site / name).write_bytes(image)
    width, height = Image.open(io.BytesIO(image)).size
    return f'{source}="{name}" width="{width / density:.0f}" height="{height / density:.0f}"'
