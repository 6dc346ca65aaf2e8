"""The puzzles that the checker knows."""

from aoc_tutor.checker.bingo import BingoSuite
from aoc_tutor.checker.warehouse import WarehouseSuite

SUITES = {suite.name: suite for suite in (BingoSuite(), WarehouseSuite())}
