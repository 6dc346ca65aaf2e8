"""Time `solve` beside the Rust package advent-of-code, taking turns so that noise hits both."""

import platform
import subprocess
from collections.abc import Callable
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import advent_of_code

from aoc_helpers import bingo, warehouse


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    call(*arguments)
    return 1000 * (perf_counter() - start)


def rust(year: int, day: int, text: str) -> tuple[int, ...]:
    return tuple(int(advent_of_code.solve(year, day, part, text)) for part in (1, 2))


def gif_times() -> None:
    """The whole command, start-up included."""
    for name, puzzle in ("bingo", bingo), ("warehouse", warehouse):
        with TemporaryDirectory() as folder:
            command = ["aoc-helpers", "replay", name, "-", "-o", f"{folder}/run.gif"]
            run = partial(subprocess.run, input=puzzle.generate(3).encode(), capture_output=True)
            print(
                f"a full-size {name} GIF: {milliseconds(partial(run, check=True), command):,.0f} ms"
            )


if __name__ == "__main__":
    print(
        f"Python {platform.python_version()}, {platform.machine()}. Both parts, parsing included."
    )
    for name, puzzle, date in (
        ("bingo", bingo, (2021, 4)),
        ("warehouse", warehouse, (2024, 15)),
    ):
        texts = [puzzle.generate(seed).rstrip() for seed in range(5)]
        assert all(puzzle.solve(text) == rust(*date, text) for text in texts)
        pairs = [(milliseconds(puzzle.solve, t), milliseconds(rust, *date, t)) for t in texts * 40]
        ours, theirs = map(median, zip(*pairs, strict=True))
        ratio = median(a / b for a, b in pairs)
        print(f"{name}: {ours:.2f} ms, Rust {theirs:.2f} ms, ratio {ratio:.1f}")
        best = [
            min(milliseconds(call, *arguments, texts[0]) for _ in range(100))
            for call, arguments in [(puzzle.solve, ()), (rust, date)]
        ]
        print(f"  best of 100 in a row, caches warm: ratio {best[0] / best[1]:.1f}")
    gif_times()
