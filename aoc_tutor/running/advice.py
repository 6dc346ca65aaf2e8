"""Why a command failed, going by its standard error, and only such advice as can help."""

import re
from collections.abc import Sequence
from pathlib import Path

from aoc_helpers.attempt import Ending
from aoc_helpers.text import printable
from aoc_tutor.running.account import LACKED_BY_STAND_IN
from aoc_tutor.running.folder import MAX_BYTES, MAX_FILES
from aoc_tutor.running.run import ABOUT_AN_ASSERT

ERROR_LINE = re.compile(r"(?!\s).*(error|exception|panic)", re.IGNORECASE)
CANNOT_START = re.compile(
    r"ModuleNotFoundError|ImportError|SyntaxError|IndentationError|LoadError|can't open file"
    r"|Cannot find module|MODULE_NOT_FOUND|NoClassDefFound|: (command )?not found"
)
NO_FILE = re.compile(
    r"No such file|FileNotFound|NoSuchFile|ENOENT|(cannot|not) find (the )?(file|path)",
    re.IGNORECASE,
)
ABSOLUTE_PATH = re.compile(r"""(?:['"]|(?:Exception:| -) )((?:/|[A-Za-z]:[/\\])[^'"]*)""")
FAILED_ASSERT = re.compile(r"AssertionError|assertion\b.* failed", re.IGNORECASE)

ONE_WHOLE_FILE = (
    "A path in its code must be relative. If the puzzle is pasted into its code, or split over two"
    " files, make it read one whole file."
)
HOW_TO_FEED = (
    "It never answered a puzzle of ours. Each is offered on standard input, and in place of any"
    " file in this folder that holds one. If it takes a file name, write '{}' in its place. If it"
    f" opens some other file, name that with --as PATH. {ONE_WHOLE_FILE}"
)
NOT_AS_TOLD = f"It never answered a puzzle that it was given {{}}. {ONE_WHOLE_FILE}"


def around_the_error(lines: list[str]) -> list[str]:
    """Python names the error after its traceback, and Node and Java before theirs."""
    errors = [number for number, line in enumerate(lines) if ERROR_LINE.match(line)]
    return lines[: errors[-1] + 2][-4:] if errors else lines[-4:]


def kind_of_crash(error: Sequence[str], scratch: Path, file_is_named: bool) -> tuple[Ending, str]:
    """How it finished, and what to do. The command may already name the file that it reads."""
    text = "\n".join(error)
    if re.search(LACKED_BY_STAND_IN, text):
        return Ending.LACKING, "Here aocd is a stand-in, which only serves input and takes answers."
    if CANNOT_START.search(text):
        return Ending.LACKING, "Mend that first: the command must work in this terminal."
    if missing := [line for line in error if NO_FILE.search(line)]:
        path = ABSOLUTE_PATH.search(missing[-1])
        if path and scratch.name not in path[1]:
            return Ending.LACKING, "That path is absolute. Make it relative, in the program."
        if file_is_named:
            return Ending.LACKING, "It needs that file, which is not the one that you named."
        return Ending.LACKING, "If that file is its input, name it with --as PATH."
    if FAILED_ASSERT.search(text):
        return Ending.ASSERTED, ABOUT_AN_ASSERT
    return Ending.CRASHED, ""


def about_a_hang(seconds: float, slowest: float | None) -> str:
    """`slowest` is the longest that it took to finish another puzzle of that size, if any."""
    if slowest is not None and seconds > 20 * slowest:
        return "It was quick on other puzzles of this size, so look for an endless loop."
    return "Look for an endless loop. If it is only slow, or builds first, raise --timeout."


def about_size(folder: Path) -> str:
    return (
        f"It is run in a copy of its folder, but {printable(folder)} is too large to copy: the"
        f" limit is {MAX_FILES:,} files and {MAX_BYTES // 10**6} MB. Put the program and its input"
        " in a folder of their own."
    )
