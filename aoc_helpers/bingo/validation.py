"""Mend the harmless damage in a bingo input, and name the rest."""

import re
from itertools import pairwise
from statistics import mode, multimode

from aoc_helpers.puzzle import Line, PuzzleError, count
from aoc_helpers.text import MAX_BYTES, clean_lines, fault

# A real input: up to 100 draws, and boards of 5 × 5 in padded columns. It needs no mending.
ROW = r"\n[ \d]\d [ \d]\d [ \d]\d [ \d]\d [ \d]\d"
AS_DOWNLOADED = re.compile(rf"(?:\d\d?,){{,99}}\d\d?(?:\n{ROW * 5})++\n?", re.ASCII)


def mended(text: str) -> str:
    """The same game with one blank line before each board, or a PuzzleError."""
    if len(text) <= MAX_BYTES and AS_DOWNLOADED.fullmatch(text):
        return text
    lines = clean_lines(text)
    draws, rows = draws_and_rows(lines)
    blocks = split_boards(rows)
    width = check_widths(rows)
    check_heights(blocks, width, lines)
    return "\n\n".join([draws, *["\n".join([row for _, row in block]) for block in blocks]])


def draws_and_rows(lines: list[Line]) -> tuple[str, list[Line]]:
    """The draws on one line, and the rows of the boards. Both hold only whole numbers."""
    end = 1
    while end < len(lines) and lines[end - 1][1].endswith(",") and "," in lines[end][1]:
        end += 1  # An editor wrapped the draws.
    draws, rows = lines[:end], lines[end:]
    for line in draws:
        if line[1].startswith("##"):
            raise fault(line, "this looks like a warehouse map, not a bingo game.")
        refuse_strays([line], also=",")
        if not all(word.strip().isdigit() for word in line[1].removesuffix(",").split(",")):
            raise fault(line, "expected the draws first, with one comma between numbers.")
    if not rows:
        raise PuzzleError("There are no boards after the draws. Is the file cut off?")
    refuse_strays(rows)
    return "".join(text for _, text in draws).removesuffix(","), single_spaced(rows)


def refuse_strays(lines: list[Line], also: str = "") -> None:
    """int() alone is too kind: it takes 1_0 and -3."""
    for line in lines:
        if stray := re.search(rf"[^0-9\s{also}]|[0-9]{{19}}", line[1]):
            cause = f"stray {stray[0]!r}. Expected whole numbers of up to 18 digits."
            raise fault(line, cause, stray.start())


def single_spaced(rows: list[Line]) -> list[Line]:
    """Square boards pasted with a blank line after every row are not boards of one row each."""
    side = len(rows[0][1].split())
    if not 1 < side < len(rows) or rows[1][0] == rows[0][0] + 1:
        return rows
    gaps = [below[0] - above[0] for above, below in pairwise(rows)]
    within_boards = {gap for n, gap in enumerate(gaps, 1) if n % side}
    if len(within_boards) > 1 or gaps[side - 1] <= gaps[0]:
        return rows
    return [(1 + n + n // side, text) for n, (_, text) in enumerate(rows)]


def split_boards(lines: list[Line]) -> list[list[Line]]:
    """Group the lines into boards. A jump in the line numbers means a blank line."""
    blocks: list[list[Line]] = []
    previous = -1
    for line in lines:
        if line[0] > previous + 1:
            blocks.append([])
        blocks[-1].append(line)
        previous = line[0]
    return blocks


def check_widths(rows: list[Line]) -> int:
    """Every row must be as wide as most are. Returns that width."""
    widths = [len(row.split()) for _, row in rows]
    if len(set(widths)) > 1:
        width = mode(widths)
        n = next(n for n, found in enumerate(widths) if found != width)
        cause = f"this row has {count(widths[n], 'number')}, but others have {width}."
        raise fault(rows[n], f"{cause} Is a board ragged or cut off?")
    return widths[0]


def check_heights(blocks: list[list[Line]], width: int, lines: list[Line]) -> None:
    """Every board must be as tall as most are. If that leaves a doubt, boards are square."""
    heights = list(map(len, blocks))
    all_squares = width in heights and all(each % width == 0 for each in heights)
    height = width if all_squares or width in multimode(heights) else mode(heights)
    for block in blocks:
        if len(block) == height:
            continue
        if len(block) % height == 0:
            cause = "a board seems to start here, with no blank line before it. Put one in."
            raise fault(block[height], cause)
        cause = f"this board has {count(len(block), 'row')}, but others have {height}."
        raise fault(block[0], f"{cause} Is one cut off, or a blank line misplaced?")
    if len(blocks) == 1 and height > width > 1 and height % width == 0:
        no_blank_lines = lines[-1][0] - lines[0][0] < len(lines)
        if no_blank_lines or looks_stacked(blocks[0], width):
            cause = "one tall board, or several? Put a blank line before each."
            raise fault(blocks[0][width], cause)


def looks_stacked(block: list[Line], side: int) -> bool:
    """A real board repeats no number. Does this one, though none of its squares does?"""
    numbers = [word for _, row in block for word in row.split()]
    squares = [set(numbers[n : n + side**2]) for n in range(0, len(numbers), side**2)]
    return side > 2 and len(set(numbers)) < len(numbers) == sum(map(len, squares))
