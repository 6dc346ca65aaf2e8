"""The marks of a class, for a terminal or a spreadsheet."""

import csv
import io
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from textwrap import shorten

from aoc_helpers.exercise import Status
from aoc_helpers.text import printable
from aoc_tutor.marking.marks import Mark, Marks, Work

MAX_REASON = 800  # Characters.
MOST_FAILED = 5  # How many to list.


class Table:
    def __init__(self, students: dict[str, Work], always: list[str]) -> None:
        """It has a column for each exercise that anyone's work holds, and for those in `always`."""
        fullest_first = sorted(students.values(), key=lambda work: -len(work.marks))
        found = [name for work in fullest_first for name in work.marks]
        self.columns = list(dict.fromkeys(found + always))
        self.students = students

    def marks(self, work: Work) -> Marks:
        missing = Mark(Status.NOT_WRITTEN, "Not in what was handed in.")
        if work.troubles:
            missing = Mark(Status.COULD_NOT_RUN)  # It may be in the notebook that did not run.
        return {name: work.marks.get(name, missing) for name in self.columns}

    def reasons(self, work: Work) -> list[str]:
        names = defaultdict(list)
        for name, mark in self.marks(work).items():
            if mark.reason:
                names[mark.reason].append(name)
        reasons = [f"{', '.join(names[reason])}: {reason}" for reason in names]
        return [printable(shorten(each, MAX_REASON)) for each in work.troubles + reasons]

    def rows(self) -> list[list[str]]:
        rows = [["student", *map(printable, self.columns)]]
        for student, work in self.students.items():
            statuses = [mark.status.value for mark in self.marks(work).values()]
            rows.append([printable(student), *statuses])
        return rows

    def as_csv(self) -> bytes:
        reasons = ["reasons", *(" | ".join(self.reasons(w)) for w in self.students.values())]
        file = io.StringIO()
        for row, reason in zip(self.rows(), reasons, strict=True):
            csv.writer(file).writerow(map(never_a_formula, [*row, reason]))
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
