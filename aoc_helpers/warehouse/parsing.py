"""From text to a Warehouse. The map is one flat list, so a step is ±1 or ±width."""

import re
from typing import NamedTuple

from aoc_helpers.puzzle import Line, PuzzleError, fault
from aoc_helpers.text import clean_lines

Grid = list[str]
Cell = int  # row * width + column
Step = int

WALL, BOX, FLOOR, ROBOT = "#", "O", ".", "@"
WAYS = {"^": "up", "v": "down", "<": "left", ">": "right"}


class Warehouse(NamedTuple):
    grid: Grid
    width: int
    moves: str

    @property
    def wide(self) -> bool:
        return "[" in self.grid


def steps(width: int) -> dict[str, Step]:
    """What each move adds to a cell."""
    return {"^": -width, "v": +width, "<": -1, ">": +1}


def parse(text: str) -> Warehouse:
    """The map and the moves, or a PuzzleError that says what is wrong."""
    lines = clean_lines(text)
    starts_moves = re.compile(r"[<>^vV&][^#]*$").match
    end = next((i for i, (_, line) in enumerate(lines) if starts_moves(line)), len(lines))
    rows = read_map(lines[:end])
    return Warehouse(list("".join(rows)), len(rows[0]), read_moves(lines[end:]))


def read_moves(lines: list[Line]) -> str:
    """Every line of moves, joined. The line breaks mean nothing."""
    for line in lines:
        refuse_stray(line, r"[^<>^vV\s]", "A move is one of ^ v < >.")
    return "".join(word for _, line in lines for word in line.split()).lower()


def read_map(lines: list[Line]) -> list[str]:
    if not lines:
        raise PuzzleError("There is no map before the moves.")
    if re.match(r"\d+\s*,", lines[0][1]):
        raise fault(lines[0], "this looks like a bingo game, not a warehouse map.")
    width = len(lines[0][1])
    for line in lines:
        refuse_stray(line, r"[^#.@Oo\[\]]", "A map holds # . @ and O or []; moves are ^ v < >.")
        if len(line[1]) != width:
            found = f"this row is {len(line[1])} wide, but the first is {width}."
            raise fault(line, f"{found} Is the map ragged or cut off?")
        if half := re.search(r"\[(?!\])|(?<!\[)\]", line[1]):
            raise fault(line, "half a box. A wide box is written [].", half.start())
        if line[1][0] != WALL or line[1][-1] != WALL:
            raise fault(line, "there is a gap in the outer wall.")
    for line in lines[0], lines[-1]:
        if line[1].strip(WALL):
            raise fault(line, "there is a gap in the outer wall. Is the map cut off?")
    robots = [line for line in lines for _ in range(min(2, line[1].count(ROBOT)))]
    if not robots:
        raise PuzzleError("The map has no robot (@).")
    if len(robots) > 1:
        raise fault(robots[1], "a second robot (@). There must be exactly one.")
    if any("[" in row for _, row in lines):
        for line in lines:
            refuse_stray(line, "[Oo]", "A map cannot mix narrow boxes with wide ones.")
    return [row.upper() for _, row in lines]


def refuse_stray(line: Line, pattern: str, hint: str) -> None:
    if stray := re.search(pattern, line[1]):
        if re.match(r"&(amp;|lt;|gt;|#\w+;)", line[1][stray.start() :]):
            hint = "The arrows are HTML-escaped (&lt; for <). Copy the page's text, not its source."
        raise fault(line, f"stray {stray[0]!r}. {hint}", stray.start())


def write(warehouse: Warehouse, per_line: int = 1000) -> str:
    """The opposite of parse, laid out as real inputs are."""
    grid, width, moves = warehouse
    rows = ["".join(grid[start : start + width]) for start in range(0, len(grid), width)]
    lines = [moves[start : start + per_line] for start in range(0, len(moves), per_line)]
    return "\n".join([*rows, "", *lines]) + "\n"


def first_move(text: str) -> tuple[Grid, Cell, Step]:
    """A puzzle's grid, its robot and the step of its first move: what a push is given."""
    grid, width, moves = parse(text)
    return grid, grid.index(ROBOT), steps(width)[moves[0]]
