"""What a student gets for one exercise."""

from typing import NamedTuple

from aoc_helpers.exercise import Status

BEST_FIRST = [Status.RIGHT, Status.WRONG, Status.COULD_NOT_RUN, Status.NOT_WRITTEN]


class Mark(NamedTuple):
    status: Status
    reason: str = ""


Marks = dict[str, Mark]  # By the name of the exercise's function.


class Work(NamedTuple):
    """The marks of a notebook, or of a student."""

    marks: Marks
    troubles: list[str]  # Why a notebook could not be run to its end.


def keep_best(marks: Marks, name: str, mark: Mark) -> None:
    """A student may have several tries at an exercise. Of equals, the latest counts."""
    marks[name] = min(mark, marks.get(name, mark), key=lambda m: BEST_FIRST.index(m.status))
