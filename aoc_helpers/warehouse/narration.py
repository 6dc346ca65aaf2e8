"""A sentence for each line of a push, found by the line's text. `v.name` is its variable.

A line with no sentence gets the plain one that a reader's code gets: which variables changed.
"""

import reprlib
from collections.abc import Callable, Sized
from contextlib import suppress
from typing import Any

from aoc_helpers.puzzle import count
from aoc_helpers.warehouse.parsing import FLOOR, WALL, Grid, Step
from aoc_helpers.warehouse.rules import OTHER_HALF

NAMES = {"#": "a wall", ".": "floor", "@": "the robot", "O": "a box", "n": "the top of a box"}
NAMES |= {"[": "the left half of a box", "]": "the right half of a box", "u": "the foot of a box"}
NEXT_ENTRY = "for cell in queue:"
SHOWN = reprlib.aRepr.maxlist  # How many of a list's items `abridged` shows.


def _box_ahead(v: Any) -> str:
    if v.grid[v.ahead] not in OTHER_HALF:
        return "Floor: nothing to add."
    if v.ahead not in v.queue:
        return "That half is not in the queue yet."
    was = f"entry {v.queue.index(v.ahead) + 1}"
    if hasattr(v, "seen"):
        return f"Seen already, as {was}. It is not queued again."
    return f"It is in the queue already, as {was}. But nothing checks that!"


SENTENCES: dict[str, Callable[[Any], str]] = {
    # cells_to_push
    "queue, seen = [robot], {robot}": lambda v: "The queue starts with the robot's cell.",
    "if grid[ahead] in OTHER_HALF and ahead not in seen:": _box_ahead,
    "seen.update([ahead, other])": lambda v: "Both are seen (blue), so no route adds them again.",
    "ahead = cell + step": lambda v: f"Ahead of cell {v.cell} is {NAMES[v.grid[v.ahead]]}.",
    "if grid[ahead] == WALL:": lambda v: (
        "A wall! This cell cannot move." if v.grid[v.ahead] == WALL else "That is no wall."
    ),
    NEXT_ENTRY: lambda v: (
        f"Examine entry {v.entry}, the next in the queue: cell {v.cell}."
        if v.entry <= len(v.queue)
        else "No entry is left to examine, and none met a wall."
    ),
    "other = ahead + OTHER_HALF[grid[ahead]]": lambda v: (
        "A box moves whole: take its other half."
        if {v.grid[v.ahead], v.grid[v.other]} == set(OTHER_HALF)
        else "This half has lost its other half, but the code takes that cell anyway."
    ),
    "queue.extend([ahead, other])": lambda v: (
        f"Both cells join the back of the queue, as entries {len(v.queue) - 1} and {len(v.queue)}."
    ),
    "return None": lambda v: "Give up the whole push. Nothing has moved, so nothing needs undoing.",
    "return queue": lambda v: f"The push can go ahead, with {count(len(v.queue), 'cell')}.",
    # push_narrow
    "ahead = end = robot + step": lambda v: "Start the scan at the cell ahead of the robot.",
    "while grid[end] == BOX:": lambda v: f"The scan finds {NAMES[v.grid[v.end]]}.",
    "end += step": lambda v: "Look one cell further.",
    "if grid[end] == WALL:": lambda v: f"It has ended at {NAMES[v.grid[v.end]]}.",
    "return robot": lambda v: "The move is blocked. Nothing changes.",
    "grid[end] = grid[ahead]": lambda v: (
        "There is no box to move." if v.end == v.ahead else "Put a box on the free cell."
    ),
    "grid[ahead], grid[robot] = ROBOT, FLOOR": lambda v: "The robot moves forward.",
    "return ahead": lambda v: "The move is done.",
    # The first tries, where they differ.
    "if abs(step) == 1:": lambda v: "Is the move sideways? If so, use the right search.",
    "if grid[ahead] in OTHER_HALF:": _box_ahead,
    "if grid[ahead] in OTHER_HALF and (ahead - robot) % step == 0:": lambda v: (
        "Only half a box in the robot's own column joins the queue."
    ),
    "if not explore(ahead):": lambda v: "Follow this half to the very end. The other waits.",
    "return explore(other)": lambda v: "That branch is done. Now follow the other half.",
    "return grid[ahead] != WALL": lambda v: (
        "A wall! There is no room." if v.grid[v.ahead] == WALL else "This branch ends here."
    ),
    "if grid[ahead] != FLOOR:": lambda v: "Is something in the way?",
    "made_room = shove(grid, ahead, step)": lambda v: "This call waits, and a new one shoves that.",
    "if not made_room:": lambda v: f"Back in the call for cell {v.cell}. Was room made?",
    "grid[ahead], grid[cell] = grid[cell], FLOOR": lambda v: "Move into the free cell.",
    "return True": lambda v: "Tell the caller that this cell is free now.",
    "return False": lambda v: "Tell the caller that there is no room.",
}


def narrate_shift(entry: int, before: Grid, cell: int, step: Step) -> str:
    onto = before[cell + step]
    if before[cell] == FLOOR:
        return f"Entry {entry} is an empty cell. Its floor is copied over {NAMES[onto]}!"
    if onto != FLOOR:
        return f"Entry {entry} lands on {NAMES[onto]}, and overwrites it!"
    return f"Entry {entry} moves onto free floor."


def narrate_any(now: dict[str, Any], before: dict[str, Any], calls: str) -> str:
    """For code that we have not seen before: say which variables changed."""
    changes = [
        change
        for name, value in sorted(now.items())  # Their own order differs between Pythons.
        if not callable(value)
        for change in _changes(name, value, before)
    ]
    sentences = ["; ".join(changes) + "."] if changes else []
    if calls:
        sentences.append(f"The lit line calls {calls}.")
    # Not "nothing changed": it may have changed something that is out of our sight.
    return " ".join(sentences) or "The lit line has run."


def _changes(name: str, value: object, before: dict[str, Any]) -> list[str]:
    old, whole = before.get(name), [f"{name} is now {abridged(value)}"]
    if name not in before or type(old) is not type(value):
        return whole
    with suppress(Exception):  # Some values, such as arrays, give no plain answer to ==.
        if isinstance(old, list) and isinstance(value, list) and len(old) == len(value) > SHOWN:
            changed = [n for n, item in enumerate(value) if item != old[n]]
            if len(changed) <= SHOWN:
                return [f"{name}[{n}] is now {abridged(value[n])}" for n in changed]
        return whole if old is not value and old != value else []
    return whole


def abridged(value: object) -> str:
    text = reprlib.repr(value)
    return f"{text} ({len(value)} items)" if "..." in text and isinstance(value, Sized) else text
