"""The warehouse's exercises, in the book's order. Each has a solution, cases and hints."""

from aoc_helpers.warehouse.exercises.counting import PYRAMID_VISITS
from aoc_helpers.warehouse.exercises.debugging import IS_SOUND, REPAIR
from aoc_helpers.warehouse.exercises.narrow import BOXES_MOVED, NEIGHBOURS, PART_1
from aoc_helpers.warehouse.exercises.wide import MEND, PART_2, QUEUE, SEARCH

__all__ = [
    "NEIGHBOURS",
    "BOXES_MOVED",
    "PART_1",
    "QUEUE",
    "MEND",
    "SEARCH",
    "PART_2",
    "IS_SOUND",
    "REPAIR",
    "PYRAMID_VISITS",
]
