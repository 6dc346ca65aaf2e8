"""What the checker knows of the warehouse."""

from pathlib import Path

from aoc_helpers.checker.suite import Suite
from aoc_helpers.checker.warehouse import comparison, puzzles
from aoc_helpers.checker.warehouse.examine import examine
from aoc_helpers.checker.warehouse.reductions import REDUCTIONS
from aoc_helpers.warehouse import generator, mistakes, parsing, rules
from aoc_helpers.warehouse.replay import replay

SUITE = Suite(
    name="warehouse",
    folder=Path(__file__).parent,
    modules=(mistakes, parsing, rules),
    solve=rules.solve,
    generate=generator.generate,
    tidy=lambda text: parsing.write(parsing.parse(text)),
    like_real=generator.like_real,
    small=puzzles.small,
    full_size=generator.generate,
    reductions=REDUCTIONS,
    rung_puzzles=puzzles.reflections,
    enlarge=puzzles.enlarge,
    reading="reading the moves",
    examine=examine,
    first_difference=comparison.first_difference,
    side_by_side=comparison.side_by_side,
    replay=replay,
)
