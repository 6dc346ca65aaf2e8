"""The right run and a mistaken one, side by side."""

from itertools import zip_longest

from aoc_helpers.checker.casebook import Mistake
from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import sprite
from aoc_helpers.warehouse import rules
from aoc_helpers.warehouse.history import describe, for_part, history
from aoc_helpers.warehouse.panels import TILES, panel
from aoc_helpers.warehouse.parsing import ROBOT, parse


def side_by_side(text: str, part: int, mistake: Mistake) -> Film:
    right, wrong = (for_part(read(text), part) for read in (parse, mistake.solver.parse))
    pairs = [(None, None), *zip_longest(history(right), history(wrong, mistake.solver))]
    result: list[Frame] = []
    for moves in pairs:
        for side, move in zip((right, wrong), moves, strict=True):
            for cell, tile in move.changes.items() if move else ():
                side.grid[cell] = tile
        differing = [c for c, tile in enumerate(right.grid) if tile != wrong.grid[c]]
        panels = []
        for name, side, solver, move in zip(
            ("Right", "Wrong"), (right, wrong), (rules, mistake.solver), moves, strict=True
        ):
            special = {move.robot: sprite(ROBOT, move.arrow)} if move else {}
            if move and move.wall is not None and side is right:
                special[move.wall] = sprite("blocks")
            special |= {cell: sprite(side.grid[cell], "differs") for cell in differing}
            panels.append(
                panel(side, f"{name}: score {solver.score(side.grid, side.width)}", special)
            )
        idle = "The real moves are over." if result else "The start."
        caption = describe(moves[0]) if moves[0] else idle
        result.append(Frame(panels, caption + " The dashed cells differ." * bool(differing)))
    return film_of(mistake.name, TILES, result, "Move")
