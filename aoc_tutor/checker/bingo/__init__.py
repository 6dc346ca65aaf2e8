"""What the checker knows of bingo."""

from pathlib import Path

from aoc_helpers.bingo import generator, parsing, rules
from aoc_helpers.bingo.replay import replay
from aoc_tutor.checker.bingo import comparison, mistakes, puzzles
from aoc_tutor.checker.bingo.examine import examine
from aoc_tutor.checker.bingo.reductions import REDUCTIONS
from aoc_tutor.checker.mistake import Modules
from aoc_tutor.checker.suite import Suite


class BingoSuite(Suite):
    name, day = "bingo", 4
    folder = Path(__file__).parent
    modules = Modules(mistakes, parsing, rules)
    reductions = REDUCTIONS
    why_zero = (
        "A board with every cell marked scores 0, so you may be scoring one long after it won."
        " Can a board win again in your code? Do you take every winner of a draw, or only one?"
    )

    solve = staticmethod(rules.solve)
    generate = staticmethod(generator.generate)
    like_real = staticmethod(generator.like_real)
    small = staticmethod(puzzles.small)
    make_full_size = staticmethod(puzzles.full_size)
    rung_puzzles = staticmethod(puzzles.scripted)
    enlarge = staticmethod(puzzles.enlarge)
    examine = staticmethod(examine)
    first_difference = staticmethod(comparison.first_difference)
    side_by_side = staticmethod(comparison.side_by_side)
    replay = staticmethod(replay)

    def tidy(self, text: str) -> str:
        return parsing.write(parsing.parse(text))
