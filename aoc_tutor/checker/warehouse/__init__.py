"""What the checker knows of the warehouse."""

from pathlib import Path

from aoc_helpers.warehouse import generator, parsing, rules
from aoc_helpers.warehouse.replay import replay
from aoc_tutor.checker.mistake import Modules
from aoc_tutor.checker.suite import Suite
from aoc_tutor.checker.warehouse import comparison, mistakes, puzzles
from aoc_tutor.checker.warehouse.examine import examine
from aoc_tutor.checker.warehouse.reductions import REDUCTIONS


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
