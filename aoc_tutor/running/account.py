"""Keep a program that uses the aocd library away from its author's account."""

import json
from pathlib import Path

from aoc_tutor.checker.suite import Suite

STAND_INS = Path(__file__).with_name("stand_ins")  # Goes first on the program's import path.
PUZZLE_VARIABLE = "AOC_HELPERS_PUZZLE"
LACKED_BY_STAND_IN = "stand-in for aocd has no|from 'aocd|'Puzzle' object has no attribute"


def aocd_variables(suite: Suite, puzzle: Path) -> dict[str, str]:
    """What the stand-in serves. If the real one is loaded all the same, it finds no session."""
    example = [suite.probe.rstrip(), *map(str, suite.solve(suite.probe))]
    nowhere = str(puzzle.with_name("aocd"))
    return {
        PUZZLE_VARIABLE: str(puzzle),
        "AOC_HELPERS_EXAMPLE": json.dumps(example),
        "AOC_SESSION": "",
        "AOCD_DIR": nowhere,
        "AOCD_CONFIG_DIR": nowhere,
    }


def served_mark(puzzle: Path) -> Path:
    """The stand-in makes this file when it serves that puzzle."""
    return Path(f"{puzzle}.served")
