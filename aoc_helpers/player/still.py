"""A still: panels of sprites and a caption. It is drawn only when it is shown."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from aoc_helpers.player.tiles import Sprite, Tileset


class Panel(NamedTuple):
    """A titled grid of sprites.

    In a player, a "map" gets a magnifier that follows the focus. Of the "card" panels only the one
    in focus is shown, unless the reader picks another: cell n of the "overview" stands for card n.
    """

    title: str
    columns: int
    sprites: list[Sprite]
    role: Literal["plain", "map", "overview", "card"] = "plain"

    @property
    def rows(self) -> int:
        return len(self.sprites) // self.columns


class Still(NamedTuple):
    tiles: Tileset
    panels: list[Panel]
    caption: str = ""
    notes: Sequence[str] = ()

    @property
    def alt(self) -> str:
        return " ".join([self.caption, "; ".join(panel.title for panel in self.panels)]).strip()

    def __repr__(self) -> str:
        return f"<Still {checksum(self.panels)}: {self.alt}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        from aoc_helpers.player.drawing import DENSITY, draw, png

        image = draw(self)
        return png(image), {"width": image.width // DENSITY, "alt": self.alt}


def checksum(data: object) -> str:
    """For reprs. nbval cannot compare pixels, which vary with fonts, but it compares this."""
    return f"{zlib.crc32(json.dumps(data).encode()):08x}"
