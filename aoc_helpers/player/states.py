"""Read the states of a simulation, in whatever shape they come, and keep only what changes."""

import math
import reprlib
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from itertools import chain, compress, count, repeat
from numbers import Number
from operator import is_not, ne
from typing import Any

import numpy as np

from aoc_helpers.markup import progress
from aoc_helpers.text import TooLarge, refuse_past

MAX_CELLS, MAX_CHANGES = 250_000, 10_000_000
SHAPES = (
    "A state is a string of lines, a list of strings or of lists, a 2-D array, a dict from"
    " (row, column) or a complex number to a value, or a set of such places. Each value is a"
    " number or a string."
)
Marks = Mapping[str, Callable[[Any], object]]


class Cells:
    """The values and the places that some runs have met. Each value has a number: 0 is empty."""

    def __init__(self) -> None:
        self.values: dict[Any, int] = {None: 0}
        self.rows = self.columns = range(0)
        self.rounded = self.complex_places = False

    def numbers(self, values: Any) -> Any:
        if isinstance(values, np.ndarray) and values.dtype != object:
            kinds = np.unique(values)
            return np.array(self.numbers(kinds.tolist()), int).take(kinds.searchsorted(values))
        return [self.values.get(value) or self._add(value) for value in values]

    def _add(self, value: Any) -> int:
        if not isinstance(value, str | Number | Enum | np.bool_ | None):
            raise TypeError(f"a cell holds a {type(value).__name__}")
        if isinstance(value, float | np.floating) and not value.is_integer():
            self.rounded = True  # Or a smooth field would have millions of values.
            value = float(f"{value:.4g}") if math.isfinite(value) else str(value)
        return self.values.setdefault(value, len(self.values))

    def place(self, cell: int) -> str:
        """A cell of the flat grid, as the states would name it."""
        row, column = self.rows[cell // len(self.columns)], self.columns[cell % len(self.columns)]
        return f"{column}{row:+}j" if self.complex_places else f"row {row}, column {column}"

    def stretch_to(self, rows_and_columns: list[list[int]]) -> None:
        rows, columns = (
            range(min([*new, *old[:1]]), max([*new, *old[-1:]]) + 1)
            for new, old in zip(rows_and_columns, (self.rows, self.columns), strict=True)
        )
        refuse_past((rows.stop - rows.start) * (columns.stop - columns.start), MAX_CELLS, "cells")
        self.rows, self.columns = rows, columns


class Recording:
    """One run. Each step is an array of the rows, the columns and the numbers of what changed."""

    def __init__(self, states: Iterable[Any], cells: Cells, marks: Marks, limit: int) -> None:
        if isinstance(states, str | Mapping | Set) or not isinstance(states, Iterable):
            raise TypeError("Give all the states, as in scrub(simulate(), against=[one, another]).")
        if not isinstance(marks, Mapping) or not all(map(callable, marks.values())):
            raise TypeError('Give marks a function for each name, as in marks={"full": is_full}.')
        self.cells, self.marks, self.stored = cells, marks, 0
        self.steps: list[Any] = []
        self.events: dict[str, list[int]] = {name: [] for name in marks}
        self.latest: Any = {}
        with progress("Recording steps") as bar:
            self.cut_short = self._record(iter(states), limit, bar.update)
        if not self.steps:
            raise ValueError("Step 0: there are no states. Was the generator used up earlier?")

    def _record(self, states: Iterator[Any], limit: int, tell: Callable[[], object]) -> str:
        """Returns why it stops before the end, if it does."""
        for step in count():
            tell()
            try:
                state = next(states)
            except StopIteration:
                break
            except Exception as error:
                if not step:
                    raise
                theirs = error.__traceback__ and error.__traceback__.tb_next
                traceback.print_exception(error.with_traceback(theirs))
                return f"raised {error!r} after step {step - 1:,}."
            try:
                refuse_past(step, limit, "steps, unless you give scrub a higher limit=")
                self._add(copy_of(state, self.latest))
            except TypeError as error:
                raise ValueError(f"Step {step:,}: {error}. {SHAPES}") from None
            except (ValueError, OverflowError) as error:
                if step and isinstance(error, TooLarge):
                    return f"is cut off after step {step - 1:,}: {error}"
                raise ValueError(f"Step {step:,}: {error}") from None
            for name, happens in self.marks.items():
                if happens(state):
                    self.events[name].append(step)
        return ""

    def _add(self, now: Any) -> None:
        before = self.latest
        rows_and_columns: Any
        values: Any
        if isinstance(now, np.ndarray) and getattr(before, "shape", None) == now.shape:
            changed = np.flatnonzero(before != now)
            rows_and_columns, values = np.divmod(changed, now.shape[1]), now.take(changed)
        elif isinstance(now, list) and isinstance(before, list) and size(before) == size(now):
            rows = compress(count(), map(is_not, before, now))
            places = [(r, c) for r in rows for c in compress(count(), map(ne, before[r], now[r]))]
            rows_and_columns, values = unzip(places), [now[r][c] for r, c in places]
        else:
            old, new = as_dict(before), as_dict(now)
            keys = list({key for key, _ in old.items() ^ new.items()})
            rows_and_columns = unzip(list(map(row_and_column, keys)))
            values = list(map(new.get, keys))
            self.cells.complex_places |= any(isinstance(key, complex) for key in keys)
            if keys:
                self.cells.stretch_to(rows_and_columns)
        self.stored += len(values)
        refuse_past(self.stored, MAX_CHANGES, "changed cells")
        self.steps.append(np.array([*rows_and_columns, self.cells.numbers(values)], "i"))
        self.latest = now


def unzip(places: list[tuple[int, int]]) -> list[list[int]]:
    return [[row for row, _ in places], [column for _, column in places]]


def copy_of(state: Any, before: Any) -> Any:
    """An array, a list of rows or a dict, which stays as it is when the state changes."""
    if isinstance(state, Mapping | Set):
        return dict(state) if isinstance(state, Mapping) else dict.fromkeys(state, True)
    if isinstance(state, np.ndarray) and state.ndim == 2:
        refuse_past(state.size, MAX_CELLS, "cells")
        return np.array(state)
    rows = state.strip("\r\n").splitlines() if isinstance(state, str) else state
    if not isinstance(rows, Sequence) or not all(
        hasattr(t, "__iter__") for t in set(map(type, rows))
    ):
        raise TypeError(f"{reprlib.repr(state)} is not a grid")
    earlier = chain(before if isinstance(before, list) else (), repeat(None))
    rows = [
        old if type(row) is type(old) and row == old else own_copy(row)  # Most need no new copy.
        for row, old in zip(rows, earlier, strict=False)
    ]
    if len(set(map(len, rows))) > 1:
        r = next(r for r, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(f"row {r} is {len(rows[r])} long, but row 0 is {len(rows[0])}.")
    refuse_past(math.prod(size(rows)), MAX_CELLS, "cells")
    return rows


def own_copy(row: Any) -> Any:
    return row if isinstance(row, str) else list(row)


def size(rows: list[Any]) -> tuple[int, int]:
    return len(rows), len(rows[0]) if rows else 0


def as_dict(state: Any) -> Any:
    if isinstance(state, dict):
        return state
    rows = state.tolist() if isinstance(state, np.ndarray) else state
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}


def row_and_column(place: Any) -> tuple[int, int]:
    """The real part of a complex number runs across, and the imaginary part down."""
    try:
        row, column = (place.imag, place.real) if hasattr(place, "imag") else place
        if (row, column) == (int(row), int(column)):
            return int(row), int(column)
    except (TypeError, ValueError):
        pass
    raise TypeError(f"{place!r} is not a place")
