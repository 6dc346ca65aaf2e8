"""Mend the harmless damage in a bingo input, and name the rest."""

import re
from itertools import chain, pairwise
from statistics import mode

from aoc_helpers.puzzle import Line, PuzzleError, count, fault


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
    zeros = " ".join([text for _, text in lines]).translate(str.maketrans("123456789", "0" * 9))
    if not zeros.strip(f"0 {also}") and "0" * 19 not in zeros:  # The usual case, found quickly.
        return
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


def check_shapes(boards: list[list[list[int]]], lines: list[Line]) -> None:
    """Every board must have the shape that most have."""
    widths, heights = list(map(len, chain.from_iterable(boards))), list(map(len, boards))
    rows, width, height = lines[-len(widths) :], mode(widths), mode(heights)
    if set(widths) != {width}:
        n = next(n for n, found in enumerate(widths) if found != width)
        cause = f"this row has {count(widths[n], 'number')}, but others have {width}."
        raise fault(rows[n], f"{cause} Is a board ragged or cut off?")
    if set(heights) != {height}:
        n = next(n for n, found in enumerate(heights) if found != height)
        cause = f"this board has {count(heights[n], 'row')}, but others have {height}."
        raise fault(rows[n * height], f"{cause} Is one cut off, or a blank line misplaced?")
    no_blank_lines = lines[-1][0] - lines[0][0] < len(lines)
    if no_blank_lines and height > width > 1 and height % width == 0:
        raise fault(rows[width], "one tall board, or several? Put a blank line before each.")
