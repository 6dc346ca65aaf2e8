"""Every exercise in the book, found afresh, so that a new one is tested without being listed."""

from aoc_tutor.chapters import exercises_by_chapter
from tools.site.cells import define

EXERCISES = {
    name: each for found in exercises_by_chapter().values() for name, each in found.items()
}


def pasted(exercise, code=None):
    """The function that this code defines, as in a reader's cell. By default, the solution."""
    names = dict(exercise.solution.__globals__)
    define(code or exercise.solution_source, names)
    return names[exercise.name]
