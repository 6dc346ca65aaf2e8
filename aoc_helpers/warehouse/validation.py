"""Mend the harmless damage in a warehouse input, and name the rest."""

import re
from statistics import mode

from aoc_helpers.puzzle import Line, PuzzleError
from aoc_helpers.text import fault


def map_and_moves(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The rows of a sound map, and lines that hold only moves."""
    starts_moves = re.compile(r"[<>^vV&][^#]*$").match
    end = next((i for i, (_, line) in enumerate(lines) if starts_moves(line)), len(lines))
    check_map(lines[:end])
    for line in lines[end:]:
        refuse_stray(line, r"[^<>^vV\s]", "A move is one of ^ v < >.")
    moves = [(number, "".join(line.lower().split())) for number, line in lines[end:]]
    return [row.upper() for _, row in lines[:end]], moves


def check_map(lines: list[Line]) -> None:
    if not lines:
        raise PuzzleError("There is no map before the moves.")
    if re.match(r"\d+\s*,", lines[0][1]):
        raise fault(lines[0], "this looks like a bingo game, not a warehouse map.")
    width = mode(len(row) for _, row in lines)
    for line in lines:
        refuse_stray(line, r"[^#.@Oo\[\]]", "A map holds # . @ and O or []; moves are ^ v < >.")
        if len(line[1]) != width:
            found = f"this row is {len(line[1])} wide, but others are {width}."
            raise fault(line, f"{found} Is the map ragged or cut off?")
        if half := re.search(r"\[(?!\])|(?<!\[)\]", line[1]):
            raise fault(line, "half a box. A wide box is written [].", half.start())
        if line[1][0] != "#" or line[1][-1] != "#":
            raise fault(line, "there is a gap in the outer wall.")
    for line in lines[0], lines[-1]:
        if line[1].strip("#"):
            raise fault(line, "there is a gap in the outer wall. Is the map cut off?")
    robots = [line for line in lines for _ in range(min(2, line[1].count("@")))]
    if not robots:
        raise PuzzleError("The map has no robot (@).")
    if len(robots) > 1:
        raise fault(robots[1], "a second robot (@). There must be exactly one.")
    if any("[" in row for _, row in lines):
        for line in lines:
            refuse_stray(line, "[Oo]", "A map cannot mix narrow boxes with wide ones.")


def refuse_stray(line: Line, pattern: str, hint: str) -> None:
    if stray := re.search(pattern, line[1]):
        if re.match(r"&(amp;|lt;|gt;|#\w+;)", line[1][stray.start() :]):
            hint = "The arrows are HTML-escaped (&lt; for <). Copy the page's text, not its source."
        raise fault(line, f"stray {stray[0]!r}. {hint}", stray.start())


def warnings(sound_text: str) -> list[str]:
    return ["This map's boxes are wide already, so it has no part 1."] if "[" in sound_text else []
