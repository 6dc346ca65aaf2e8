"""How time and peak memory grow when the input is ten times as large."""

import gc
import tracemalloc
from collections.abc import Callable
from random import Random
from statistics import median

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.generator import random_game
from aoc_helpers.bingo.parsing import write
from aoc_helpers.player.packing import pack
from aoc_helpers.warehouse.replay import replay
from benchmarks.solving import milliseconds


def megabytes(call: Callable[[str], object], text: str) -> float:
    gc.collect()  # Also empties the free lists, which would hide a small input's tuples.
    tracemalloc.start()
    call(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    usual, long = warehouse.generate(), warehouse.generate(moves=200_000)
    games = [write(random_game(Random(0), boards, 100)) for boards in (100, 1000)]
    for name, call, texts, rounds in [
        ("solve, 10× boards", bingo.solve, games, 40),
        ("solve, 10× moves", warehouse.solve, [usual, long], 15),
        ("solve, 10× area", warehouse.solve, [usual, warehouse.generate(side=158)], 15),
        ("replay, 10× moves", lambda text: pack({"films": [replay(text)]}), [usual, long], 3),
    ]:
        times = [[milliseconds(call, text) for text in texts] for _ in range(rounds)]
        small, large = map(median, zip(*times, strict=True))
        light, heavy = (megabytes(call, text) for text in texts)
        print(
            f"{name}: {small:,.1f} to {large:,.1f} ms (×{large / small:.1f}), {light:.2f} to"
            f" {heavy:.2f} MB (×{heavy / light:.1f})"
        )
