"""Messages and scripts, packed for the browser: for the widget, or for a page of its own."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from aoc_helpers.player.content import Message
from aoc_helpers.player.film import Film
from aoc_helpers.player.tiles import Tileset
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable

WEB = Path(__file__).with_name("web")
STYLE = (WEB / "player.css").read_text("utf-8")


def script(entry: str) -> str:
    """A module with all that it imports, as the one file that a widget or a page needs."""
    names, imports = [entry], re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)
    for name in names:
        names += imports.findall((WEB / name).read_text("utf-8"))
    sources = ((WEB / name).read_text("utf-8") for name in dict.fromkeys(reversed(names)))
    return imports.sub("", "".join(sources))


@cache
def encoded_atlas(tiles: Tileset) -> Message:
    from aoc_helpers.player.drawing import atlas, png

    return {"names": list(tiles.shapes), "png": b64encode(png(atlas(tiles))).decode()}


def pack(
    message: Message, *, atlases: bool = True, highlights: bool = False, level: int = 1
) -> bytes:
    """Compressed JSON, with the films' tiles if asked, and the insides of their highlights."""
    films: list[Film] = message.get("films", [])
    data = [film.data() for film in films]
    for film, entry in zip(films, data, strict=True):
        if highlights and film.inside:
            entry["insides"] = {frame: film.inside(frame).data() for frame in film.highlights}
    drawn = {film.tiles.name: encoded_atlas(film.tiles) for film in films if atlases}
    text = json.dumps(message | {"films": data, "atlases": drawn}, separators=(",", ":"))
    return zlib.compress(text.encode(), level)


def page(film: Film, note: str) -> str:
    """One self-contained page."""
    packed = b64encode(pack({"films": [film]}, highlights=True)).decode()
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<title>{escape(film.title)}</title><style>{STYLE}</style>
<body style="font-family: system-ui, sans-serif; max-width: 70rem; margin: auto; padding: 1rem">
<h1>{escape(film.title)}</h1><p style="white-space: pre-line">{escape(note)}</p>
<div class="aoc-player" data-packed="{packed}"><noscript>This needs JavaScript.</noscript></div>
<script type="module">{script("page.js")}
mountInPage(document.querySelector("[data-packed]"));</script>
"""


def writer_for(path: Path) -> Callable[[Film, str], bytes]:
    """What makes a film and a note into a page or a GIF, as the name asks."""
    if path.suffix.lower() == ".html":
        return lambda film, note: page(film, note).encode()
    if path.suffix.lower() != ".gif":
        raise PuzzleError(f"The name must end in .html or .gif: {printable(path)}")
    from aoc_helpers.player.gif import gif

    return gif
