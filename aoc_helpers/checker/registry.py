"""The puzzles that the checker knows."""

from aoc_helpers.checker.bingo import BingoSuite
from aoc_helpers.checker.warehouse import WarehouseSuite

SUITES = {suite.name: suite for suite in (BingoSuite(), WarehouseSuite())}
