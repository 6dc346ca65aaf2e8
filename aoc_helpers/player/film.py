"""A film: every step of something, kept as changes.

Everything on show is a numbered slot: the caption, the lit line, each panel's title, each cell.
A step is the few slots that change, so 20,000 steps cost little more than the first.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from aoc_helpers.player.tiles import Look, Tileset

FIRST_PANEL = 4  # The slots before it hold the caption, the detail, the line and the focus.


class Panel(NamedTuple):
    """A titled grid of looks.

    A "map" gets a magnifier that follows the focus. Of the "card" panels only the one in focus is
    shown, unless the reader picks another: cell n of the "overview" stands for card n.
    """

    title: str
    columns: int
    looks: list[Look]
    role: Literal["plain", "map", "overview", "card"] = "plain"

    @property
    def rows(self) -> int:
        return len(self.looks) // self.columns


class Frame(NamedTuple):
    panels: list[Panel]
    caption: str = ""
    detail: str = ""
    line: int = -1  # The lit line of the film's code.
    focus: int = 0


class Film:
    def __init__(self, title: str, tiles: Tileset, first: Frame, unit: str = "Step") -> None:
        self.title, self.tiles, self.unit = title, tiles, unit
        self.code: list[str] = []
        self.notes: list[str] = []  # Paragraphs that hold at every step.
        self.events: dict[str, list[int]] = {}  # The steps at which each kind happens.
        self.start = 0  # The step it opens at.
        self.cover: int | None = None  # The step for its still picture, if not that one.
        self.close_up: Callable[[int], Film] | None = None  # The film of one step's insides.
        self.highlights: list[int] = []  # The close-ups that a page with no kernel carries.
        self._panels = first.panels
        sizes = (1 + len(panel.looks) for panel in first.panels)
        self._offsets = list(accumulate(sizes, initial=FIRST_PANEL))
        self._now: list[str | int | None] = [None] * self._offsets[-1]
        self._words: dict[str | int, int] = {}
        self._slots: list[int] = []
        self._values: list[int] = []
        self._ends: list[int] = []
        self.add(first)

    @property
    def last(self) -> int:
        return len(self._ends) - 1

    def add(self, frame: Frame) -> None:
        """A whole step at once. Long films use `put` and `cut`, which skip what stands still."""
        for index, panel in enumerate(frame.panels):
            self.put_panel(index, panel)
        self.cut(*frame[1:])

    def put_panel(self, index: int, panel: Panel) -> None:
        self._set(self._offsets[index], enumerate([panel.title, *panel.looks]))

    def put(self, panel: int, looks: dict[int, Look]) -> None:
        self._set(self._offsets[panel] + 1, looks.items())

    def cut(self, caption: str, detail: str = "", line: int = -1, focus: int = 0) -> None:
        """End the step."""
        self._set(0, enumerate((caption, detail, line, focus)))
        self._ends.append(len(self._slots))

    def _set(self, first: int, values: Iterable[tuple[int, str | int]]) -> None:
        now, words = self._now, self._words
        for n, value in values:
            if now[first + n] != value:
                now[first + n] = value
                self._slots.append(first + n)
                self._values.append(words.setdefault(value, len(words)))

    def frame(self, step: int) -> Frame:
        """What is on show at a step."""
        if not 0 <= step <= self.last:
            raise IndexError(f"The steps run from 0 to {self.last}.")
        end, words = self._ends[step], list(self._words)
        latest = dict(zip(self._slots[:end], self._values[:end], strict=True))
        now: list[Any] = [words[latest[slot]] for slot in range(len(self._now))]
        panels = [
            panel._replace(title=now[at], looks=now[at + 1 : at + 1 + len(panel.looks)])
            for panel, at in zip(self._panels, self._offsets, strict=False)
        ]
        return Frame(panels, *now[:FIRST_PANEL])

    def data(self) -> dict[str, Any]:
        """The film as player.js reads it."""
        panels = zip(self._panels, self._offsets, strict=False)
        return {
            **{
                key: getattr(self, key)
                for key in ("title", "unit", "code", "notes", "events", "start")
            },
            "closeUp": self.close_up is not None,
            "panels": [
                {"at": at, "columns": p.columns, "rows": p.rows, "role": p.role} for p, at in panels
            ],
            "size": len(self._now),
            "words": list(self._words),
            "slots": self._slots,
            "values": self._values,
            "ends": self._ends,
        }


def film_of(title: str, tiles: Tileset, frames: Sequence[Frame], unit: str = "Step") -> Film:
    film = Film(title, tiles, frames[0], unit)
    for frame in frames[1:]:
        film.add(frame)
    return film
