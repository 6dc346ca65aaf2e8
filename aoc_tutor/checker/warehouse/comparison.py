"""The right run and a mistaken one, side by side."""

from itertools import zip_longest

from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import sprite
from aoc_helpers.warehouse import rules
from aoc_helpers.warehouse.history import describe, for_part, history
from aoc_helpers.warehouse.panels import TILES, panel
from aoc_helpers.warehouse.parsing import ROBOT, parse
from aoc_tutor.checker.mistake import Mistake
from aoc_tutor.checker.suite import Difference


def first_difference(text: str, part: int, mistake: Mistake) -> Difference:
    right, wrong = (for_part(read(text), part) for read in (parse, mistake.solver.parse))
    if mistake.replaces in ("score", "gps"):
        sentence = "No move goes wrong. The boxes are in the right places, and the score is wrong."
        return Difference(0, sentence)
    pairs = zip_longest(history(right), history(wrong, mistake.solver))
    for number, (should, does) in enumerate(pairs, 1):
        start = f"Move {number:,} is the first to go wrong"
        if should is None or does is None or should.arrow != does.arrow:
            read = [repr(move.arrow) if move else "nothing" for move in (should, does)]
            return Difference(number, f"{start}. It is {read[0]}, but the mistake reads {read[1]}.")
        if should.changes != does.changes:
            cells = should.changes | does.changes
            cell = min(c for c in cells if should.changes.get(c) != does.changes.get(c))
            row, column = divmod(cell, right.width)
            where = f"at row {row}, column {column}"
            return Difference(number, f"{start}, {where}. It should be: {describe(should)}")
    raise ValueError("The mistake makes no difference to this puzzle.")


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
        result.append(
            Frame(panels, f"{caption} The dashed cells differ." if differing else caption)
        )
    return film_of(mistake.name, TILES, result, "Move")
