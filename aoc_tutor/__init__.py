"""The book's props, and all that judges a person's work. `aoc_helpers` has the lesson itself.

chapters/  each notebook's exercises and figures      checker/  finds the bug in a solution
marking/   marks a class                              running/  runs other people's code, confined
"""

from typing import TYPE_CHECKING

__all__ = ["Clinic"]

if TYPE_CHECKING:
    from aoc_tutor.checker.clinic import Clinic
else:

    def __getattr__(name: str) -> type:
        """Every command and every sandbox imports this package, and few need the Clinic."""
        if name != "Clinic":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from aoc_tutor.checker.clinic import Clinic

        return Clinic
