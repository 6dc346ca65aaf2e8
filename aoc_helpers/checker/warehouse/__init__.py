"""The warehouse, as the checker needs it: puzzles to try, and where a mistake first shows."""

from itertools import zip_longest
from random import Random

from aoc_helpers.checker.casebook import Casebook, Mistake
from aoc_helpers.checker.warehouse.reductions import REDUCTIONS
from aoc_helpers.warehouse.generator import generate, like_real
from aoc_helpers.warehouse.history import describe, for_part, history
from aoc_helpers.warehouse.parsing import parse, write
from aoc_helpers.warehouse.rules import solve


def small(seed: int) -> str:
    """Crowded maps and long walks, since diamonds are rare. They grow with the seed."""
    rng = Random(seed)
    side, lines = 8 + seed // 4, rng.randint(2, 4) * (1 + seed)
    text = generate(seed, side=side, moves=40 * lines, boxes=rng.uniform(0.3, 0.42))
    return write(parse(text), per_line=40)


def first_slip(text: str, part: int, mistake: Mistake) -> tuple[int, str]:
    right, wrong = (for_part(read(text), part) for read in (parse, mistake.solver.parse))
    if mistake.replaces in ("score", "gps"):
        return 0, "No move goes wrong. The boxes are in the right places, and the scoring is wrong."
    pairs = zip_longest(history(right), history(wrong, mistake.solver))
    for number, (should, does) in enumerate(pairs, 1):
        start = f"Move {number:,} is the first to go wrong"
        if should is None or does is None or should.arrow != does.arrow:
            read = [repr(move.arrow) if move else "nothing" for move in (should, does)]
            return number, f"{start}. It is {read[0]}, but the mistake reads {read[1]}."
        if should.changes != does.changes:
            cells = should.changes | does.changes
            cell = min(c for c in cells if should.changes.get(c) != does.changes.get(c))
            row, column = divmod(cell, right.width)
            where = f"at row {row}, column {column}"
            return number, f"{start}, {where}. It should be: {describe(should)}"
    raise ValueError("The mistake makes no difference to this puzzle.")


CASEBOOK = Casebook(
    "aoc_helpers.warehouse",
    solve,
    lambda text: write(parse(text)),
    like_real,
    small,
    generate,
    REDUCTIONS,
    first_slip,
)
