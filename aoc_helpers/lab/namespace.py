"""Find the exercises among a notebook's names, and the reader's answers to them."""

from typing import Any

from aoc_helpers.lesson.exercise import Exercise
from aoc_helpers.tracing import Function

Names = dict[str, Any]


def exercises_in(names: Names) -> dict[str, Exercise]:
    """By the name of the function that each asks for."""
    return {value.name: value for value in list(names.values()) if isinstance(value, Exercise)}


def new_answer(exercise: Exercise, before: Names, after: Names) -> Function | None:
    """The reader's function for an exercise, if it was defined in between."""
    function: Function | None = after.get(exercise.name)
    if not callable(function) or function is before.get(exercise.name):
        return None
    module = getattr(function, "__module__", None) or ""
    if function is exercise.solution or module.startswith("aoc_helpers."):
        return None  # It came with the exercise, or with the book.
    return function
