"""One sentence for each line of a push, as the stepper shows it."""

import reprlib
from typing import Any

from aoc_helpers.puzzle import count
from aoc_helpers.tracing import Moment
from aoc_helpers.warehouse.parsing import WALL

NAMES = {"#": "a wall", ".": "floor", "@": "the robot", "O": "a box"}
NAMES |= {"[": "the left half of a box", "]": "the right half of a box"}


def narrate_search(moment: Moment, grid: list[str], before: dict[str, Any]) -> str:
    """For cells_to_push. `before` has the variables as the line found them."""
    now, text = moment.names, moment.text
    queue, cell, ahead = now["queue"], now.get("cell"), now.get("ahead", 0)
    if text.startswith("queue, seen"):
        return "The queue starts with one entry: the robot's cell."
    if text.startswith("for cell"):
        if cell == before.get("cell"):
            return "No cell in the queue is left to examine, and none met a wall."
        return f"Examine entry {queue.index(cell) + 1}, the next in the queue."
    if text.startswith("ahead ="):
        return f"Ahead of entry {queue.index(cell) + 1} is {NAMES[grid[ahead]]}."
    if text.endswith("== WALL:"):
        return "A wall! This cell cannot move." if grid[ahead] == WALL else "That is no wall."
    if text.endswith("not in seen:"):
        if ahead in now["seen"]:
            return f"Seen already, as entry {queue.index(ahead) + 1}. It is not queued again."
        return "It is a box not seen before." if grid[ahead] in "[]" else "Floor: nothing to add."
    return {
        "box": "A box moves whole, so take its other half too.",
        "queue": (
            f"Both halves join the back of the queue, as entries {len(queue) - 1} and {len(queue)}."
        ),
        "seen.update(box)": "Both are now seen (blue), so no other route can add them.",
        "return": (
            "Give up the whole push. Nothing has moved, so there is nothing to undo."
            if text == "return None"
            else f"The push can go ahead, with {count(len(queue), 'cell')}."
        ),
    }[text.split()[0]]


def narrate_scan(moment: Moment, grid: list[str], before: dict[str, Any]) -> str:
    """For push_narrow."""
    end, same = grid[moment.names["end"]], moment.names["end"] == moment.names["ahead"]
    sentences = {
        "ahead = end": "Start the scan at the cell ahead of the robot.",
        "while": "A box: keep scanning." if end == "O" else "No box here: the scan is over.",
        "end +=": "Look one cell further.",
        "if": "It ended at a wall." if end == WALL else "It ended on floor, so there is room.",
        "return robot": "The move is blocked. Nothing changes.",
        "grid[end]": "There is no box to move." if same else "Put a box on the free cell.",
        "grid[ahead]": "The robot steps forward" + ("." if same else ", where the first box was."),
        "return ahead": "The move is done.",
    }
    return next(sentence for start, sentence in sentences.items() if moment.text.startswith(start))


def narrate_any(moment: Moment, grid: list[str], before: dict[str, Any]) -> str:
    """For a search that we have not seen before: say which variables changed."""
    changes = [
        f"{name} is now {reprlib.repr(value)}"
        for name, value in moment.names.items()
        if name not in ("grid", "robot", "step")
        and not callable(value)
        and before.get(name) != value
    ]
    return "; ".join(changes) + "." if changes else "The lit line changed no variable."
