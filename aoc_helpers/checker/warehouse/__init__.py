"""What the checker knows of the warehouse."""

from pathlib import Path

from aoc_helpers.checker.mistake import Modules
from aoc_helpers.checker.suite import Suite
from aoc_helpers.checker.warehouse import comparison, puzzles
from aoc_helpers.checker.warehouse.examine import examine
from aoc_helpers.checker.warehouse.reductions import REDUCTIONS
from aoc_helpers.warehouse import generator, mistakes, parsing, rules
from aoc_helpers.warehouse.replay import replay


class WarehouseSuite(Suite):
    name, day = "warehouse", 15
    folder = Path(__file__).parent
    modules = Modules(mistakes, parsing, rules)
    reductions = REDUCTIONS
    why_zero = (
        "A map with no boxes scores 0. Does your scoring look for O in part 1, and [ in part 2?"
    )

    solve = staticmethod(rules.solve)
    generate = staticmethod(generator.generate)
    like_real = staticmethod(generator.like_real)
    small = staticmethod(puzzles.small)
    make_full_size = staticmethod(generator.generate)
    rung_puzzles = staticmethod(puzzles.reflections)
    enlarge = staticmethod(puzzles.enlarge)
    examine = staticmethod(examine)
    first_difference = staticmethod(comparison.first_difference)
    side_by_side = staticmethod(comparison.side_by_side)
    replay = staticmethod(replay)

    def tidy(self, text: str) -> str:
        return parsing.write(parsing.parse(text))
