"""Files: from text as people really save and paste it, to clean numbered lines."""

import os
import re
import sys
from pathlib import Path

from aoc_helpers.puzzle import Line, PuzzleError

MAX_BYTES, MAX_LINES, MAX_REPLAY_BYTES = 20_000_000, 2_000_000, 1_000_000

# What people save in place of their input, by how its first line starts.
MISHAPS = {
    r".{0,60}log in": "this is the site's request to log in. Log in, then save your input again.",
    r"<(!doctype|html|head|body|pre)": "this is a web page. Save your input as plain text.",
}


def read(path: str) -> str:
    """The text of a file, or of standard input for '-'."""
    try:
        with sys.stdin.buffer if path == "-" else open(os.path.expanduser(path), "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"Cannot read {printable(path)}: {error.strerror}.") from None
    refuse_past(len(data), MAX_BYTES, "bytes", "solving")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise PuzzleError(f"Line {number}: the file is not UTF-8. Save it as UTF-8.") from None


def printable(name: object) -> str:
    """A name that is safe to show: a terminal would obey its control characters."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(name))


def fault(line: Line, cause: str, column: int = 0) -> PuzzleError:
    """An error that quotes the line, or the part around `column` if the line is long."""
    number, text = line
    start = max(0, column - 60)
    excerpt = text[start : start + 100]
    if start > 0:
        excerpt = f"…{excerpt}"
    if len(text) > start + 100:
        excerpt = f"{excerpt}…"
    return PuzzleError(f"Line {number}: {cause}\n    {printable(excerpt)}")


def write_new(path: Path, content: bytes) -> None:
    """Write a file that is not there yet. Leave none behind rather than a cut-off one."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise


class TooLarge(PuzzleError):
    pass


def refuse_past(amount: int, limit: int, what: str, task: str = "") -> None:
    if amount > limit:
        why = f"the limit is {limit:,} {what}."
        raise TooLarge(f"The input is too large for {task}: {why}" if task else why)


def clean_lines(text: str) -> list[Line]:
    """The lines that hold something, stripped, each with its number in the file."""
    refuse_past(len(text), MAX_BYTES, "bytes", "solving")
    raw = text.replace("\ufeff", "").splitlines()
    refuse_past(len(raw), MAX_LINES, "lines", "solving")
    lines = [(n, line) for n, line in enumerate(map(str.strip, raw), 1) if line]
    if "```" in text or "~~~" in text:
        lines = [line for line in lines if not re.fullmatch(r"(```+|~~~+) ?[a-z]*", line[1])]
    if not lines:
        raise PuzzleError("The input is empty.")
    for start, cause in MISHAPS.items():
        if re.match(start, lines[0][1], re.IGNORECASE):
            raise fault(lines[0], cause)
    if "\0" in lines[0][1]:
        raise fault(lines[0], "the file is not UTF-8 text. Save it as UTF-8.")
    return lines


def whole_number(text: str) -> int:
    """A number as people copy it, perhaps with commas or spaces between the thousands."""
    if not re.fullmatch(r"-?(\d{1,40}|\d{1,3}([, _]\d{3}){1,12})", text.strip()):
        raise PuzzleError(f"Expected a whole number, not {text[:40]!r}.")
    return int(re.sub("[, _]", "", text))
