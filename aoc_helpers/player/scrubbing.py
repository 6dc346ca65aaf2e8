"""`scrub(states)`: the book's player, for any simulation on a grid."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import cycle, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from aoc_helpers.player import tiles as ink
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.packing import writer_for
from aoc_helpers.player.states import Cells, Marks, Recording
from aoc_helpers.player.tiles import Panel, Shape, Sprite, Tileset, overlay, plain_colour, rect
from aoc_helpers.player.widget import Player
from aoc_helpers.puzzle import count

SQUARE = rect(0, 0, 1, 1)
OUTLINE = [Shape(SQUARE, edge=ink.PAPER, line=0.28), Shape(SQUARE, edge=ink.RED, line=0.2)]
TILES = Tileset("scrub", {"differs": OUTLINE})
PALETTE = [ink.BLUE, ink.AMBER, ink.GREEN, ink.PINK, ink.SKY, ink.BROWN, ink.MINT, ink.INK]
FEW_NUMBERS, FEW_CHANGES, FEW_ROWS, KEY_WIDTH = 5, 8, 24, 12


class Scrub(Player):
    def save(self, path: str | Path) -> None:
        """Write a self-contained .html page or a .gif, in place of any file of that name."""
        Path(path).expanduser().write_bytes(writer_for(Path(path))(self.films[0], ""))


def scrub(
    states: Iterable[Any],
    *,
    colors: Mapping[Any, Any] | None = None,
    marks: Marks | None = None,
    against: Iterable[Any] | None = None,
    limit: int = 100_000,
) -> Scrub:
    """A player for states that are strings, lists of rows, arrays, or dicts or sets of places.

    `colors` gives some values matplotlib's colours. `marks` names tests of a state, to jump by.
    `against` is a second run to compare with. `limit` is the most steps to take from either.
    """
    chosen = {label_of(value): to_hex(colour) for value, colour in (colors or {}).items()}
    cells = Cells()
    runs = {"Your run": Recording(states, cells, marks or {}, limit)}
    if against is not None:
        runs["The other run"] = Recording(against, cells, {}, limit)
    if not cells.rows:
        raise ValueError("Step 0: this state is empty, and so is every other.")
    film = film_runs(runs, cells, *sprites_and_keys(list(map(label_of, cells.values)), chosen))
    film.events |= runs["Your run"].events
    film.notes += [f"{name} {run.cut_short}" for name, run in runs.items() if run.cut_short]
    if cells.rounded:
        film.notes.append("Numbers that are not whole are kept to four significant digits.")
    return Scrub(film)


def label_of(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)[:40]


def sprites_and_keys(labels: list[str], chosen: dict[str, str]) -> tuple[list[Sprite], list[Panel]]:
    """A sprite for each label, and the panels that explain their colours."""
    is_number = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?").fullmatch
    scale = sorted(filter(is_number, set(labels) - set(chosen)), key=float)
    if len(scale) <= FEW_NUMBERS:
        scale = []
    # By rank, so that one huge number does not turn all the others one colour.
    shades = colormaps["viridis"](np.linspace(0, 1, len(scale)))
    colours = {"": ink.MIST} | dict(zip(scale, map(to_hex, shades), strict=True))
    kinds = sorted(set(labels) - set(colours))
    floor = next((label for label in (".", " ", "0", "False") if label in kinds), ".")
    usual, palette = {floor: ink.SAND, "#": ink.SLATE} | chosen, cycle(PALETTE)
    colours |= {label: usual.get(label) or next(palette) for label in kinds}
    keys = []
    ticks = [scale[n * (len(scale) - 1) // 5] for n in range(6) if scale]
    for title, shown in ("Key", kinds[: 4 * KEY_WIDTH]), ("Scale", ticks):
        if swatches := [plain_colour(colours[label], label) for label in shown]:
            columns = min(len(swatches), KEY_WIDTH)
            keys.append(Panel(title, columns, swatches + ["|"] * (-len(swatches) % columns)))
    written = [len(label) < 3 or bool(is_number(label)) for label in labels]
    return list(map(plain_colour, map(colours.__getitem__, labels), labels, written)), keys


def grids_of(runs: list[Recording], cells: Cells) -> Iterator[Any]:
    """At each step, a flat grid of numbers for each run. One that has ended stays as it is."""
    top, left, width = cells.rows.start, cells.columns.start, len(cells.columns)
    grids = np.zeros((len(runs), len(cells.rows) * width), "i")
    for changes in zip_longest(*(run.steps for run in runs), fillvalue=np.zeros((3, 0), "i")):
        for grid, (rows, columns, numbers) in zip(grids, changes, strict=True):
            grid.put((rows - top) * width + (columns - left), numbers)
        yield grids


def film_runs(
    runs: dict[str, Recording], cells: Cells, plain: list[Sprite], keys: list[Panel]
) -> Film:
    lasts = [len(run.steps) - 1 for run in runs.values()]
    width, area = len(cells.columns), len(cells.rows) * len(cells.columns)
    is_local = np.median([step.shape[1] for step in runs["Your run"].steps]) <= FEW_CHANGES
    is_large = max(len(cells.rows), width) > FEW_ROWS
    role: Any = "map" if is_large and (is_local or len(runs) > 1) else "grid"
    panels = [Panel(name, width, plain[:1] * area, role) for name in runs]
    film = Film("Simulation", TILES, Frame(panels + keys), "Step", unfinished=True)
    film.origin = [cells.rows.start, cells.columns.start, cells.complex_places]
    words = np.array([film.word(s) for s in [*plain, *(overlay(s, "differs") for s in plain)]], "i")
    values, before, differing, focus = list(cells.values), 0, [], 0
    for step, grids in enumerate(grids_of(list(runs.values()), cells)):
        is_compared = len(runs) > 1 and step <= min(lasts)
        differs: Any = np.flatnonzero(grids[0] != grids[1]) if is_compared else []
        now = grids.copy()
        if len(differs):
            now[:, differs] += len(plain)
        changed = list(map(np.flatnonzero, now != before))
        for panel, at in enumerate(changed):
            film.put_words(panel, at, words.take(now[panel].take(at)))
        caption = f"{count(len(changed[0]), 'cell')} changed." if step else "The start."
        if step > min(lasts):
            caption = f"{list(runs)[np.argmin(lasts)]} has ended."
        if len(differs):
            differing.append(step)
            focus = int(differs[0])
            yours, other = (repr(values[n]) if n else "nothing" for n in grids[:, focus])
            caption = f"They differ in {count(len(differs), 'cell')}. At {cells.place(focus)},"
            caption += f" yours has {yours}, and the other has {other}."
        elif len(changed[0]):  # The magnifier starts on the rarest value, such as a robot.
            rarest = np.bincount(grids[0])[grids[0, changed[0]]].argmin() if not step else 0
            focus = int(changed[0][rarest]) if role == "map" else 0
        film.end_frame(caption, focus=focus)
        before = now
    if len(runs) == 1:
        film.still_at = film.last
    else:
        film.events["difference"] = differing
        if differing or lasts[0] != lasts[1]:
            film.start = min(differing + lasts)
        film.notes.append(summary(differing, *lasts))
    return film


def summary(differing: list[int], yours: int, other: int) -> str:
    lengths = f"Yours ends at step {yours:,}, and the other at step {other:,}."
    if differing:
        first = f"The runs first differ at step {differing[0]:,}."
        return first if yours == other else f"{first} {lengths}"
    return "The runs never differ." if yours == other else f"They agree while both last. {lengths}"
