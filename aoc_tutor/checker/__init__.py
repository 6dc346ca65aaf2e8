"""Finds the mistake in a reader's solution.

`judgement.judge` is the place to start: it tries a solution on the ladder (`check`), shrinks a
failure, and words the report. `clinic` and `cli` are its faces in a notebook and a terminal.
Only `bingo/` and `warehouse/` know a puzzle: each makes a `Suite`.
"""

from aoc_tutor.checker.bingo import BINGO
from aoc_tutor.checker.warehouse import WAREHOUSE

SUITES = {suite.name: suite for suite in (BINGO, WAREHOUSE)}
