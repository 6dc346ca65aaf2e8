"""Run a function on a grid, and keep a snapshot after each of its lines."""

from collections import deque
from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from aoc_helpers.attempt import plain_function, try_out
from aoc_helpers.tracing import Function, Listing, TracedLine
from aoc_helpers.warehouse.history import BOXES, WatchedGrid
from aoc_helpers.warehouse.parsing import Cell, Grid
from aoc_helpers.warehouse.rules import shift
from aoc_helpers.warehouse.stepper.narration import NARRATED, require_fit

MAX_LINES, TRACE_SECONDS = 2000, 2
DRAWABLE = tuple(f"#.@{BOXES}")  # A reader's code may put anything in the grid.
CONTAINERS = list, set, dict, deque, bytearray


class Snapshot(NamedTuple):
    line: TracedLine  # With copies of its variables.
    earlier: dict[str, Any]  # The same call's variables, before the line.
    written: list[Any]  # The real grid. Shared with the snapshot before, unless it has changed.
    grid: Grid  # As it can be drawn. While its length is wrong, the last that could be.
    read: dict[Cell, str]  # The cells looked at so far.


class LastFrame(NamedTuple):
    caption: str
    grid: Grid | None = None  # To show in place of the grid that the function was given.


class TooManyLines(BaseException):
    """Not an Exception, so that a reader's `except Exception` cannot swallow it."""


def record(
    start: Grid, function: Function, call: Callable[[Grid], LastFrame]
) -> tuple[Listing, list[Snapshot], LastFrame]:
    """The code that ran, its snapshots, and how it ended: what `call` returns, or the error."""
    function = plain_function(function)
    grid, listing = WatchedGrid(start), Listing(function)
    snapshots = [Snapshot(TracedLine("", -1, "", {}, 0), {}, start, start, {})]
    latest: dict[int, dict[str, Any]] = {}  # The variables of the call at each depth.

    def note(names: dict[str, Any], depth: int) -> None:
        latest[depth] = {
            name: copy(value) if isinstance(value, CONTAINERS) else value
            for name, value in names.items()
            if value is not grid
        }

    def watch(line: TracedLine) -> None:
        if len(snapshots) > MAX_LINES:
            raise TooManyLines
        earlier, written, drawn = latest[line.depth], snapshots[-1].written, snapshots[-1].grid
        note(line.names, line.depth)
        if written != grid:
            written = list(grid)
            if len(grid) == len(start):
                drawn = [tile if tile in DRAWABLE else "." for tile in written]
        line = line._replace(names=latest[line.depth])
        snapshots.append(Snapshot(line, earlier, written, drawn, dict(grid.read)))

    def follow() -> LastFrame:
        modules = function.__module__, shift.__module__
        try:
            return listing.follow(lambda: call(grid), watch, modules, on_entry=note)
        except TooManyLines:
            return LastFrame(f"The player shows only the first {MAX_LINES:,} lines that run.")

    if function in NARRATED:  # An error here is ours, and must not pass for the reader's.
        require_fit(listing, function)
        return listing, snapshots, follow()
    attempt = try_out(function, follow, TRACE_SECONDS)
    return listing, snapshots.copy(), attempt.value or LastFrame(attempt.trouble)
