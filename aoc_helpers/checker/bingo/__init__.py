"""What the checker knows of bingo."""

from pathlib import Path

from aoc_helpers.bingo import generator, mistakes, parsing, rules
from aoc_helpers.bingo.replay import replay
from aoc_helpers.checker.bingo import comparison, puzzles
from aoc_helpers.checker.bingo.examine import examine
from aoc_helpers.checker.bingo.reductions import REDUCTIONS
from aoc_helpers.checker.suite import Suite

SUITE = Suite(
    name="bingo",
    folder=Path(__file__).parent,
    modules=(mistakes, parsing, rules),
    solve=rules.solve,
    generate=generator.generate,
    tidy=lambda text: parsing.write(parsing.parse(text)),
    like_real=generator.like_real,
    small=puzzles.small,
    full_size=puzzles.full_size,
    reductions=REDUCTIONS,
    rung_puzzles=puzzles.scripted,
    enlarge=puzzles.enlarge,
    reading="reading the input",
    examine=examine,
    first_difference=comparison.first_difference,
    side_by_side=comparison.side_by_side,
    replay=replay,
)
