"""The puzzles that the checker knows."""

from aoc_helpers.checker import bingo, warehouse

SUITES = {suite.name: suite for suite in (bingo.SUITE, warehouse.SUITE)}
