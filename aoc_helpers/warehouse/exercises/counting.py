"""Notebook 6: how often a search with no `seen` visits the cells of a pyramid."""

from aoc_helpers.lesson.exercise import Exercise


def pyramid_visits(rows: int) -> int:
    total = 1  # The robot.
    in_this_row = 2
    for _ in range(rows):  # _ is the usual name for a variable that is never read.
        total += in_this_row
        in_this_row = 2 * in_this_row
    return total


PYRAMID_VISITS = Exercise(
    "pyramid_visits",
    pyramid_visits,
    [(rows,) for rows in [1, 2, 3, 4, 5, 6, 10, 20, 46]],
    [
        "The robot gets 1 visit. Add up the numbers in each row of the picture.",
        "The rows add up to 2, 4, 8, 16 and so on. Keep a total, and double as you go.",
    ],
)
