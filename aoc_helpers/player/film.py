"""A film: every frame of something, kept as changes.

Everything on show is a numbered slot: the caption, the lit line, each panel's title, each cell.
A frame is the few slots that change, so 20,000 frames cost little more than the first.
"""

import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from operator import sub
from typing import Any, Literal, NamedTuple

from aoc_helpers.player.still import Still, checksum
from aoc_helpers.player.tiles import Panel, Sprite, Tileset


class Frame(NamedTuple):
    panels: list[Panel]
    caption: str = ""
    detail: str = ""
    line: int = -1  # The lit line of the film's code.
    focus: int = 0  # The card on show, or the top left cell that a map's magnifier must hold.
    focus_end: int = -1  # The bottom right one, if that is another.
    spoken: str = ""  # What the picture shows, for a screen reader.


FIRST_PANEL = len(Frame._fields) - 1  # The slots before it hold a frame's other fields.


class Film:
    def __init__(
        self,
        title: str,
        tiles: Tileset,
        first: Frame,
        unit: str = "Frame",
        unfinished: bool = False,
    ) -> None:
        """If the first frame is `unfinished`, it goes on until `end_frame`."""
        self.title, self.tiles, self.unit = title, tiles, unit
        self.code: list[str] = []
        self.layout: Literal["code below", "code beside"] = "code below"
        self.notes: list[str] = []  # Paragraphs that hold in every frame.
        self.events: dict[str, list[int]] = {}  # The frames in which each kind happens.
        self.start = 0  # The frame that it opens at.
        self.still_at: int | None = None  # The frame for its still, if not that one.
        self.inside: Callable[[int], Film] | None = None  # The film of one frame's insides.
        self.highlights: list[int] = []  # The frames whose insides a page with no Python carries.
        self.origin: list[int] | None = None  # For a pointer: first row, first column, if complex.
        self._panels = first.panels
        sizes = (1 + len(panel.sprites) for panel in first.panels)
        self._offsets = list(accumulate(sizes, initial=FIRST_PANEL))
        self._now: list[str | int | None] = [None] * self._offsets[-1]
        self._words: dict[str | int, int] = {}  # Each value that a slot ever holds has a number.
        self._slots, self._values = array("i"), array("i")
        self._ends = [0]  # Frame n is the changes from _ends[n] up to _ends[n + 1].
        for index, panel in enumerate(first.panels):
            self.put_panel(index, panel)
        if not unfinished:
            self.end_frame(*first[1:])

    @property
    def last(self) -> int:
        return len(self._ends) - 2

    def put_panel(self, index: int, panel: Panel) -> None:
        self._set(self._offsets[index], enumerate([panel.title, *panel.sprites]))

    def put(self, panel: int, sprites: dict[int, Sprite]) -> None:
        self._set(self._offsets[panel] + 1, sprites.items())

    def word(self, value: str | int) -> int:
        return self._words.setdefault(value, len(self._words))

    def put_words(self, panel: int, cells: Any, words: Any) -> None:
        """`put` in bulk, from NumPy arrays, for cells that are known to have changed."""
        self._slots.frombytes((cells + self._offsets[panel] + 1).astype("i").tobytes())
        self._values.frombytes(words.tobytes())

    def end_frame(
        self,
        caption: str,
        detail: str = "",
        line: int = -1,
        focus: int = 0,
        focus_end: int = -1,
        spoken: str = "",
    ) -> None:
        self._set(0, enumerate((caption, detail, line, focus, focus_end, spoken)))
        self._ends.append(len(self._slots))

    def _set(self, first: int, values: Iterable[tuple[int, str | int]]) -> None:
        for n, value in values:
            if self._now[first + n] != value:
                self._now[first + n] = value
                self._slots.append(first + n)
                self._values.append(self.word(value))

    def frames(self, numbers: Iterable[int]) -> Iterator[Frame]:
        """Those frames, which must be in rising order."""
        now: list[Any] = [None] * len(self._now)
        done, words = 0, list(self._words)
        for number in numbers:
            if not 0 <= number <= self.last:
                raise IndexError(f"The frames run from 0 to {self.last}.")
            since = slice(done, done := self._ends[number + 1])
            latest = dict(zip(self._slots[since], self._values[since], strict=True))
            for slot, word in latest.items():
                now[slot] = words[word]
            panels = [
                panel._replace(title=now[at], sprites=now[at + 1 : at + 1 + len(panel.sprites)])
                for panel, at in zip(self._panels, self._offsets, strict=False)
            ]
            yield Frame(panels, *now[:FIRST_PANEL])

    def frame(self, number: int) -> Frame:
        return next(self.frames([number]))

    def stills(self, numbers: Sequence[int], magnify: bool = True) -> Iterator[Still]:
        for number, frame in zip(numbers, self.frames(numbers), strict=True):
            cards = [panel for panel in frame.panels if panel.role == "card"]
            others = [panel for panel in frame.panels if panel.role != "card"]
            caption = f"{self.unit} {number:,} of {self.last:,}. {frame.caption}"
            shown = cards[frame.focus : frame.focus + 1] + others
            maps = [panel for panel in others if panel.role == "map" and magnify]
            shown[len(maps) : len(maps)] = [panel.magnified(frame.focus) for panel in maps]
            yield Still(self.tiles, shown, caption, [frame.detail, *self.notes])

    def changes(self, since: int = 0) -> dict[str, Any]:
        """The frames from that one on, as film.js reads them. Each value is spelt out once."""
        start, words = self._ends[since], list(self._words)
        slots, values = self._slots[start:].tolist(), self._values[start:].tolist()
        return {
            "since": since,
            "words": {number: words[number] for number in sorted(set(values))},
            "gaps": list(map(sub, slots, [0, *slots])),  # They pack smaller than the slots.
            "values": values,
            "ends": self._ends[since + 1 :],
            "events": self.events,
        }

    def checksum(self) -> str:
        changes = zlib.crc32(self._slots + self._values)
        return checksum([changes, list(self._words), self.code, self.notes, self.events])

    def data(self) -> dict[str, Any]:
        """The whole film, as film.js reads it."""
        panels = zip(self._panels, self._offsets, strict=False)
        settings = "title", "unit", "code", "layout", "notes", "start", "origin"
        return self.changes() | {
            **{name: vars(self)[name] for name in settings},
            "tiles": self.tiles.name,
            "canLookInside": self.inside is not None,
            "panels": [
                {"at": at, "columns": p.columns, "rows": p.rows, "role": p.role} for p, at in panels
            ],
            "size": len(self._now),
        }


def film_of(title: str, tiles: Tileset, frames: Sequence[Frame], unit: str = "Frame") -> Film:
    """From whole frames. Long films use `put` and `end_frame`, which skip what stands still."""
    film = Film(title, tiles, frames[0], unit)
    for frame in frames[1:]:
        for index, panel in enumerate(frame.panels):
            film.put_panel(index, panel)
        film.end_frame(*frame[1:])
    return film
