"""A still: panels of sprites and a caption. It is drawn only when it is shown."""

import json
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from aoc_helpers.player.tiles import Panel, Tileset

if TYPE_CHECKING:
    from PIL.Image import Image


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

    def image(self, density: int, width: int = 0) -> "Image":
        """With that many pixels to a CSS pixel, and at least that wide."""
        from aoc_helpers.player.drawing import lay_out

        return lay_out(*self, density=density, width=width)

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        from aoc_helpers.player.drawing import DENSITY, png

        image = self.image(DENSITY)
        return png(image), {"width": image.width // DENSITY, "alt": self.alt}


def checksum(data: object) -> str:
    """For reprs. nbval cannot compare pixels, which vary with fonts, but it compares this."""
    return f"{zlib.crc32(json.dumps(data).encode()):08x}"
