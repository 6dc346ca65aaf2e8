"""What a traced function's variables mean on the map, going by their names."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from numbers import Integral
from types import SimpleNamespace
from typing import NamedTuple

from aoc_helpers.tracing import Function
from aoc_helpers.warehouse.panels import entry_numbers
from aoc_helpers.warehouse.parsing import Cell, Grid, Warehouse, steps
from aoc_helpers.warehouse.rules import shift
from aoc_helpers.warehouse.stepper.narration import (
    NARRATED,
    NEXT_ENTRY,
    SENTENCES,
    narrate_any,
    narrate_shift,
)
from aoc_helpers.warehouse.stepper.recording import Snapshot

POINTERS = {"cell": "□", "end": "□", "ahead": "○"}  # The variables that are drawn on their cells.


class State(NamedTuple):
    """All that one frame shows."""

    caption: str
    grid: Grid
    line: int = -1
    depth: int = 0
    read: Mapping[Cell, str] = {}
    queue: list[Cell] = []
    at: int = -1  # The entry in hand.
    done: Collection[int] = ()  # The entries dealt with.
    seen: Collection[Cell] = ()
    labels: Mapping[Cell, object] = {}
    pointers: Mapping[str, Cell] = {}
    goal: Cell | None = None


def interpret(scene: Warehouse, snapshots: list[Snapshot], function: Function) -> Iterator[State]:
    size, entry, moved = len(scene.grid), 0, 0
    queue: list[Cell] = []
    step = steps(scene.width).get(scene.moves[:1], 0)
    yield State(caption="Before the first line. Go forward to run it.", grid=scene.grid)
    for before, now in pairwise(snapshots):
        line, names = now.line, now.line.names
        if line.function == shift.__name__ and line.depth == 1:
            if not line.text.startswith("for"):
                moved += 1
                yield _shifting(before.grid, now, moved, step)
            continue
        old_queue, queue = queue, cells_in(names.get("queue", names.get("found")), size)
        if queue[: len(old_queue)] != old_queue:
            entry = 0  # It is another queue.
        pointers = {name: cell for name in POINTERS for cell in cells_in([names.get(name)], size)}
        if step and "cell" in pointers and pointers.get("ahead") != pointers["cell"] + step:
            pointers.pop("ahead", None)  # Left over from the cell before.
        if line.text == NEXT_ENTRY:
            goes_on = entry == len(queue) or queue[entry : entry + 1] == [names.get("cell")]
            entry = entry + 1 if goes_on else 1  # Or the loop has started again.
        if queue and entry > len(queue):
            pointers = {}  # The loop is over.
        at = entry - 1 if entry else entry_numbers(queue).get(pointers.get("cell", -1), 0) - 1
        if (length := len(now.written)) not in (len(before.written), size):
            caption = f"The grid now has {length} tiles, not {size}, so it cannot be redrawn."
        elif function in NARRATED:
            variables = SimpleNamespace(**names, grid=now.grid, entry=entry)
            caption = SENTENCES[line.text](variables)
        else:
            earlier = {"grid": before.written} | now.earlier
            caption = narrate_any({"grid": now.written} | names, earlier, line.calls)
        seen = cells_in(names.get("seen"), size)
        yield State(
            caption=caption,
            grid=now.grid,
            line=line.number,
            depth=line.depth,
            read=now.read,
            queue=queue,
            at=at,
            done=range(entry - 1),  # Only this loop is known to take them in order.
            seen=seen,
            labels=entry_numbers(queue) if step else _distances(names.get("seen"), seen),
            pointers=pointers,
            goal=next(iter(cells_in([names.get("goal")], size)), None),
        )


def _shifting(before: Grid, now: Snapshot, moved: int, step: int) -> State:
    """Labels travel with the cells that have moved."""
    queue = cells_in(now.line.names["cells"], len(before))
    if not queue:
        caption = "These are not all cells of the map."
        return State(caption=caption, grid=now.grid, line=now.line.number)
    at = len(queue) - moved
    places = queue[:at] + [(cell + step) % len(before) for cell in queue[at:]]
    return State(
        caption=narrate_shift(at + 1, before, queue[at], step),
        grid=now.grid,
        line=now.line.number,
        queue=queue,
        at=at,
        done=range(at + 1, len(queue)),
        seen=[cell for cell in places if now.grid[cell] != "."],
        labels=entry_numbers(places),
    )


def _distances(seen: object, cells: list[Cell]) -> dict[Cell, int]:
    return {c: seen[c] for c in cells if type(seen[c]) is int} if isinstance(seen, dict) else {}


def cells_in(value: object, size: int) -> list[Cell]:
    """The cells that a reader's variable stands for. None at all, unless that is plain."""
    if isinstance(value, Mapping):
        value = [key for key in value if value[key] is not False]
    elif hasattr(value, "tolist"):  # A NumPy array.
        value = value.tolist()
    if not isinstance(value, Collection) or not all(isinstance(item, Integral) for item in value):
        return []
    if len(value) == size and all(flag in (0, 1) for flag in value):
        return [cell for cell, flag in enumerate(value) if flag]
    if all(not isinstance(cell, bool) and 0 <= cell < size for cell in value):
        return list(map(int, value))
    return []
