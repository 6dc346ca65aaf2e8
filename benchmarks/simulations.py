"""`scrub` beside matplotlib's to_jshtml and mediapy's show_video, which needs ffmpeg.

Each way has a process of its own, for its peak memory. Its time runs from the first state to what
a notebook would be sent, after a warm-up on three states, and is the best of three.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

JSHTML_FRAMES = 50  # It takes too long for more, and drops frames past 20 MB.
SHADES = {".": 255, "X": 160, "@": 80, "#": 0}


def guard(steps: int) -> Iterator[list[list[str]]]:
    """She turns right at an obstacle or an edge, and now and then for no reason."""
    rng, side = Random(0), 130
    grid = [rng.choices(".#", [97, 3], k=side) for _ in range(side)]
    row, column, down, across = 65, 65, -1, 0
    for _ in range(steps):
        grid[row][column] = "@"
        yield grid
        r, c = row + down, column + across
        if 0 <= r < side and 0 <= c < side and grid[r][c] != "#" and rng.random() > 0.01:
            grid[row][column], row, column = "X", r, c
        else:
            down, across = across, -down


def life(steps: int) -> Iterator[Any]:
    alive = np.random.default_rng(0).random((100, 100)) < 0.3
    wrapped = np.arange(-1, 101) % 100
    for _ in range(steps):
        yield alive
        padded = alive.view(np.uint8).take(wrapped, 0).take(wrapped, 1)
        threes = padded[:-2] + padded[1:-1] + padded[2:]
        block = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:]
        alive[:] = (block == 3) | (alive & (block == 4))


def image(state: Any) -> Any:
    if isinstance(state, np.ndarray):
        return state * np.uint8(255)
    return np.array([[SHADES[tile] for tile in row] for row in state], np.uint8)


def with_scrub(states: Iterator[Any]) -> Any:
    from aoc_helpers import scrub

    player = scrub(states)
    player._repr_mimebundle_()
    return player


def with_mediapy(states: Iterator[Any]) -> str:
    import mediapy

    return mediapy.show_video([image(state) for state in states], return_html=True)


def with_jshtml(states: Iterator[Any]) -> str:
    from matplotlib.animation import FuncAnimation
    from matplotlib.figure import Figure

    images, figure = [image(state) for state in states], Figure()
    picture = figure.add_subplot().imshow(images[0])
    return FuncAnimation(figure, picture.set_data, images).to_jshtml()


def measure(way: Callable[[Iterator[Any]], Any], simulate: Any, steps: int) -> list[float]:
    way(islice(simulate(steps), 3))
    times = []
    for _ in range(3):
        start = time.perf_counter()
        shown = way(simulate(steps))
        times.append(time.perf_counter() - start)
    if not isinstance(shown, str):
        with TemporaryDirectory() as folder:
            shown.save(Path(folder, "run.html"))
            shown = Path(folder, "run.html").read_text("utf-8")
    return [min(times), len(shown), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]


def report(way: str, simulation: str, steps: int) -> None:
    command = [sys.executable, "-m", __spec__.name, f"with_{way}", simulation, str(steps)]
    seconds, size, memory = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    print(
        f"{simulation:6}{way:8}{steps:7,} frames {seconds:6.2f} s {1000 * seconds / steps:7.3f} ms"
        f" a frame {size / 1e6:6.2f} MB page {memory / 1e3:5.0f} MB of memory",
        flush=True,
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(globals()[sys.argv[1]], globals()[sys.argv[2]], int(sys.argv[3]))))
    else:
        for simulation, steps in ("guard", 5000), ("life", 1000):
            report("scrub", simulation, steps)
            report("mediapy", simulation, steps)
            report("jshtml", simulation, JSHTML_FRAMES)
            report("scrub", simulation, 10 * steps)
