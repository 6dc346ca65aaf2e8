"""A panel: the grid of sprites that stills and films are made of."""

from typing import Literal, NamedTuple

from aoc_helpers.player.tiles import Sprite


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
