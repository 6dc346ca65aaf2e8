"""The marks of a class, for a terminal or a spreadsheet."""

import csv
import io
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from aoc_helpers.exercise import Status
from aoc_helpers.text import printable

MAX_REASON = 800  # Characters.
MOST_FAILED = 5  # How many to list.
BEST_FIRST = [Status.RIGHT, Status.WRONG, Status.COULD_NOT_RUN, Status.NOT_WRITTEN]


class Mark(NamedTuple):
    status: Status
    reason: str = ""


@dataclass
class Work:
    """The marks of a notebook, or of a student, by the name of each exercise's function."""

    marks: dict[str, Mark] = field(default_factory=dict)
    troubles: list[str] = field(default_factory=list)  # Why some of it could not be run.
    notes: list[str] = field(default_factory=list)

    def give(self, name: str, mark: Mark) -> None:
        """A student may have several tries at an exercise. Of equals, the latest counts."""
        tries = mark, self.marks.get(name, mark)
        self.marks[name] = min(tries, key=lambda each: BEST_FIRST.index(each.status))

    def merge(self, other: "Work") -> None:
        self.troubles += other.troubles
        self.notes += other.notes
        for name, mark in other.marks.items():
            self.give(name, mark)


class Table:
    def __init__(self, students: dict[str, Work], always: list[str]) -> None:
        """It has a column for each exercise that anyone's work holds, and for those in `always`."""
        fullest_first = sorted(students.values(), key=lambda work: -len(work.marks))
        found = [name for work in fullest_first for name in work.marks]
        self.columns = list(dict.fromkeys(found + always))
        self.students = students

    def marks(self, work: Work) -> dict[str, Mark]:
        missing = Mark(Status.NOT_WRITTEN, "" if work.notes else "Not in what was handed in.")
        if work.troubles:
            missing = Mark(Status.COULD_NOT_RUN)  # It may be in the notebook that did not run.
        return {name: work.marks.get(name, missing) for name in self.columns}

    def reasons(self, work: Work) -> list[str]:
        names = defaultdict(list)
        for name, mark in self.marks(work).items():
            if mark.reason:
                names[mark.reason].append(name)
        reasons = work.troubles + work.notes + [f"{', '.join(names[r])}: {r}" for r in names]
        return [printable(shorten(each, MAX_REASON)) for each in dict.fromkeys(reasons)]

    def rows(self) -> list[list[str]]:
        rows = [["student", *map(printable, self.columns), "total"]]
        for student, work in self.students.items():
            statuses = [mark.status.value for mark in self.marks(work).values()]
            rows.append([printable(student), *statuses, str(statuses.count(Status.RIGHT))])
        return rows

    def as_csv(self) -> bytes:
        reasons = ["reasons", *(" | ".join(self.reasons(w)) for w in self.students.values())]
        file = io.StringIO()
        for row, reason in zip(self.rows(), reasons, strict=True):
            student, *rest = map(never_a_formula, [*row, reason])
            if re.fullmatch(r"0\d+|\d{12,}", student):  # As a number, it would lose digits.
                student = f'="{student}"'
            csv.writer(file).writerow([student, *rest])
        return file.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents.

    def __str__(self) -> str:
        parts = list(blocks(self.rows(), shutil.get_terminal_size().columns))
        for student, work in self.students.items():
            if reasons := self.reasons(work):
                parts.append("\n    ".join([printable(student), *reasons]))
        if len(self.students) > 1:
            parts += self.most_failed()
        return "\n\n".join(parts)

    def most_failed(self) -> list[str]:
        failed = Counter(
            name
            for work in self.students.values()
            for name, mark in work.marks.items()
            if mark.status in (Status.WRONG, Status.COULD_NOT_RUN)
        )
        lines = [
            f"{printable(name)}: {number} of {len(self.students)}"
            for name, number in failed.most_common(MOST_FAILED)
        ]
        return ["\n    ".join(["Most often tried and failed", *lines])] if lines else []


def blocks(rows: list[list[str]], room: int) -> Iterator[str]:
    """As many columns at a time as fit, with the students' names beside each lot."""
    names, *columns = [
        [text.ljust(max(map(len, column)) + 2) for text in column]
        for column in zip(*rows, strict=True)
    ]
    lines = names
    for column in columns:
        if lines is not names and len(lines[0] + column[0]) > room:
            yield "\n".join(map(str.rstrip, lines))
            lines = names
        lines = [line + text for line, text in zip(lines, column, strict=True)]
    yield "\n".join(map(str.rstrip, lines))


def never_a_formula(text: str) -> str:
    """In some countries, a spreadsheet also starts a new cell at each semicolon."""
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@])""", r"\1'", text)
