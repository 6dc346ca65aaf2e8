"""A seed gives the puzzle that it gave in every release."""

import zlib

import pytest

from aoc_helpers import bingo, warehouse


def test_each_seed_gives_the_same_puzzle():
    texts = ["".join(map(puzzle.generate, range(12))) for puzzle in (bingo, warehouse)]
    texts.append(bingo.generate(5, boards=7, numbers=40))
    texts.append(warehouse.generate(5, side=9, moves=70, boxes=0.4))
    assert [zlib.crc32(text.encode()) for text in texts] == [
        570937670,
        2198494158,
        3063782930,
        1186317131,
    ]


@pytest.mark.parametrize(
    ("puzzle", "shape", "checksum"),
    [
        ("warehouse", "diamond", 1495656613),
        ("warehouse", "cup", 3301983404),
        ("bingo", "tie", 597382083),
    ],
)
def test_each_seed_gives_the_same_puzzle_holding_a_shape(cli, puzzle, shape, checksum):
    seeds = 0, 1, 2, 101, 102, 103
    texts = [cli("generate", puzzle, "--seed", seed, "--holding", shape).out for seed in seeds]
    assert zlib.crc32("".join(texts).encode()) == checksum
