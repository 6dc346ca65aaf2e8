"""From text to a Game. Boards are told apart by the blank lines between them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from aoc_helpers.puzzle import Line, PuzzleError, count, fault
from aoc_helpers.text import clean_lines

Board = list[list[int]]


class Game(NamedTuple):
    draws: list[int]
    boards: list[Board]


def parse(text: str) -> Game:
    """The draws and the boards, or a PuzzleError that says what is wrong."""
    lines = clean_lines(text)
    end = 1
    while end < len(lines) and lines[end - 1][1].endswith(",") and "," in lines[end][1]:
        end += 1  # An editor wrapped the draws.
    draws = [number for line in lines[:end] for number in read_draws(line)]
    if end == len(lines):
        raise PuzzleError("There are no boards after the draws. Is the file cut off?")
    blocks = join_double_spaced(split_boards(lines[end:]))
    read = cache(read_number)  # The same hundred numbers come up again and again.
    try:
        boards = [[list(map(read, row.split())) for _, row in block] for block in blocks]
    except ValueError:
        raise next(strays(lines[end:])) from None
    check_shapes(blocks, boards)
    height, width = len(boards[0]), len(boards[0][0])
    if lines[-1][0] - lines[0][0] < len(lines) and height > width > 1 and height % width == 0:
        raise fault(lines[end + width], "one tall board, or several? Put a blank line before each.")
    return Game(draws, boards)


def split_boards(lines: list[Line]) -> list[list[Line]]:
    """Group the lines into boards. A jump in the line numbers means a blank line."""
    blocks: list[list[Line]] = []
    previous = -1
    for number, row in lines:
        if number > previous + 1:
            blocks.append([])  # Filed as it starts, so the last board needs no ending.
        blocks[-1].append((number, row))
        previous = number
    return blocks


def read_draws(line: Line) -> list[int]:
    if line[1].startswith("##"):
        raise fault(line, "this looks like a warehouse map, not a bingo game.")
    try:
        return [read_number(word.strip()) for word in line[1].removesuffix(",").split(",")]
    except ValueError:
        misplaced = fault(line, "expected the draws first, with one comma between numbers.")
        raise next(strays([line], also=","), misplaced) from None


def read_number(word: str) -> int:
    # int() alone is too kind: it takes 1_0 and -3.
    if not (word.isascii() and word.isdigit() and len(word) <= 18):
        raise ValueError(word)
    return int(word)


def strays(lines: list[Line], also: str = "") -> Iterator[PuzzleError]:
    """Where read_number failed, and on what."""
    for line in lines:
        if stray := re.search(rf"[^0-9\s{also}]|[0-9]{{19}}", line[1]):
            cause = f"stray {stray[0]!r}. Expected whole numbers of up to 18 digits."
            yield fault(line, cause, stray.start())


def join_double_spaced(blocks: list[list[Line]]) -> list[list[Line]]:
    """Square boards pasted with a blank line after every row are not boards of one row each."""
    if any(len(block) > 1 for block in blocks):
        return blocks
    rows = [block[0] for block in blocks]
    side = len(rows[0][1].split())
    joined = [rows[start : start + side] for start in range(0, len(rows), side)]
    evenly_spaced = all(len({b[0] - a[0] for a, b in pairwise(block)}) == 1 for block in joined)
    set_apart = len(joined) > 1 and joined[1][0][0] - rows[side - 1][0] > rows[1][0] - rows[0][0]
    return joined if evenly_spaced and set_apart else blocks


def check_shapes(blocks: list[list[Line]], boards: list[Board]) -> None:
    height, width = len(boards[0]), len(boards[0][0])
    for block, board in zip(blocks, boards, strict=True):
        for r, row in enumerate(board):
            if len(row) != width:
                found = f"this row has {count(len(row), 'number')}, but the first has {width}."
                raise fault(block[r], f"{found} Is a board ragged or cut off?")
        if len(board) != height:
            found = f"this board has {count(len(board), 'row')}, but the first has {height}."
            raise fault(block[0], f"{found} Is one cut off, or a blank line misplaced?")


def write(game: Game) -> str:
    """The opposite of parse, laid out as real inputs are."""
    boards = ("\n".join(" ".join(f"{n:2}" for n in row) for row in board) for board in game.boards)
    return "\n\n".join([",".join(map(str, game.draws)), *boards]) + "\n"
