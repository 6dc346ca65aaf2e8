"""Run a function on a grid, and keep a snapshot after each of its lines."""

from collections import deque
from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from aoc_helpers.attempt import plain_function, try_out
from aoc_helpers.timeout import Stop
from aoc_helpers.tracing import Function, Listing, TracedLine
from aoc_helpers.warehouse.history import BOXES, WatchedGrid
from aoc_helpers.warehouse.parsing import Cell, Grid
from aoc_helpers.warehouse.rules import shift
from aoc_helpers.warehouse.stepper.narration import NARRATED

MAX_LINES, SECONDS = 2000, 2
DRAWABLE = tuple(f"#@{BOXES}")  # A reader's code may put anything in the grid.


class Snapshot(NamedTuple):
    line: TracedLine  # With copies of its variables.
    grid: Grid  # Shared with the snapshot before, unless it has changed.
    read: dict[Cell, str]  # The cells looked at so far.


def record(
    start: Grid, function: Function, call: Callable[[Grid], str]
) -> tuple[Listing, list[Snapshot], str]:
    """The code that ran, its snapshots, and how it ended: what `call` returns, or the error."""
    function = plain_function(function)
    grid, listing = WatchedGrid(start), Listing(function)
    snapshots = [Snapshot(TracedLine("", -1, "", {}, 0), start, {})]

    def watch(line: TracedLine) -> None:
        if len(snapshots) > MAX_LINES:
            raise Stop(f"Stopped after {MAX_LINES:,} lines. Is there an endless loop?")
        names = {
            name: copy(value) if isinstance(value, list | set | dict | deque | bytearray) else value
            for name, value in line.names.items()
            if value is not grid
        }
        now = snapshots[-1].grid
        if now != grid:
            now = [tile if tile in DRAWABLE else "." for tile in grid]
        snapshots.append(Snapshot(line._replace(names=names), now, dict(grid.read)))

    def follow() -> str:
        try:
            return listing.follow(
                lambda: call(grid), watch, [function.__module__, shift.__module__]
            )
        except Stop as stop:
            return str(stop)

    if function in NARRATED:  # An error here is ours, and must not pass for the reader's.
        listing.require(NARRATED[function])
        return listing, snapshots, follow()
    attempt = try_out(function, follow, SECONDS)
    return listing, snapshots.copy(), attempt.trouble or attempt.value
