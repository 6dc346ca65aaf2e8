"""Films packed for the browser: for the widget, or inside a page that needs no kernel."""

import io
import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path

from tqdm import tqdm

from aoc_helpers.player.film import Film

SCRIPT = Path(__file__).with_name("player.js").read_text("utf-8")
STYLE = Path(__file__).with_name("player.css").read_text("utf-8")
PAGE_ASSETS = f"""<style>{STYLE}</style><script type="module">{SCRIPT}
document.querySelectorAll("[data-reel]").forEach(standalone);</script>"""


def pack(films: Sequence[Film], *, kernel: bool = True) -> bytes:
    """Films that share a tileset, as compressed JSON. With no kernel, close-ups travel along."""
    data = [film.data() for film in films]
    for film, entry in zip(films, data, strict=True):
        if film.close_up and not kernel:
            steps = tqdm(film.highlights, "Close-ups", leave=False, delay=1, disable=None)
            entry["closeUps"] = {step: film.close_up(step).data() for step in steps}
    atlas = io.BytesIO()
    films[0].tiles.atlas.save(atlas, "png")
    reel = {
        "films": data,
        "tiles": films[0].tiles.names,
        "atlas": b64encode(atlas.getvalue()).decode(),
    }
    return zlib.compress(json.dumps(reel, separators=(",", ":")).encode(), level=1)


def embed(films: Sequence[Film]) -> str:
    """The HTML for one player, on a page that has PAGE_ASSETS."""
    reel = b64encode(pack(films, kernel=False)).decode()
    return (
        f'<div class="aoc-player" data-reel="{reel}"><noscript>The player needs'
        " JavaScript.</noscript></div>"
    )


def page(film: Film, note: str) -> str:
    """One self-contained page."""
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<title>{escape(film.title)}</title>{PAGE_ASSETS}
<body style="font-family: system-ui, sans-serif; max-width: 70rem; margin: auto; padding: 1rem">
<h1>{escape(film.title)}</h1><p style="white-space: pre-line">{escape(note)}</p>{embed([film])}
"""
