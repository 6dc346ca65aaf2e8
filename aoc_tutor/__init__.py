"""The book's props, and all that judges a person's work. `aoc_helpers` has the lesson itself.

chapters/  each notebook's exercises and figures      checker/  finds the bug in a solution
marking/   marks a class                              running/  runs other people's code, confined
"""

from aoc_tutor.checker.clinic import Clinic

__all__ = ["Clinic"]
