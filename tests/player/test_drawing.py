"""Pixels, at points whose colour no font can change."""

import os
import subprocess
import sys

import pytest
from matplotlib.figure import Figure
from PIL import ImageColor

from aoc_helpers.player import tiles as ink
from aoc_helpers.player.drawing import LARGEST_CELL, MARGIN, TEXT_LINE, cell_size, label_size
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import Panel
from aoc_helpers.warehouse.panels import TILES
from aoc_tutor.chapters.chart import growth


def test_a_still_has_each_tile_in_its_place_and_the_right_way_up():
    sprites = ["#|", "n|", "[|", ". tail^|", "u|", ".|8"]
    image = Still(TILES, [Panel("", 3, sprites)], "A caption").image(density=1)

    def at(x, y):
        return image.getpixel((MARGIN + x * LARGEST_CELL, MARGIN + TEXT_LINE + y * LARGEST_CELL))

    expected = {
        (0.5, 0.5): ink.SLATE,
        (1.5, 0.99): ink.AMBER,  # The top of a tall box runs on into its foot.
        (1.5, 1.01): ink.AMBER,
        (2.99, 0.5): ink.AMBER,
        (0.5, 1.12): ink.INK,  # An arrow that points up leaves by the top.
        (0.5, 1.88): ink.SAND,
    }
    assert {p: at(*p) for p in expected} == {p: ImageColor.getrgb(c) for p, c in expected.items()}
    assert min(at(2.5, y / 20)[0] for y in range(26, 35)) < 100, "the label"
    below = image.crop((0, MARGIN + TEXT_LINE + 2 * LARGEST_CELL, *image.size))
    assert below.convert("L").getextrema()[0] < 100, "the caption"


def test_panels_that_do_not_fit_in_one_row_go_on_to_the_next():
    one, three = (Still(TILES, [Panel("", 20, ["#|"] * 20)] * n).image(density=1) for n in (1, 3))
    assert three.width == one.width and three.height > 2 * one.height


@pytest.mark.parametrize("label", ["7", "99", "#99", "4999", "count"])
def test_no_label_is_under_11_pixels_however_tall_its_panel(label):
    assert label_size(label, cell_size(Panel("", 1, [f"|{label}"] * 40))) >= 11


@pytest.mark.slow
def test_a_cold_font_cache_prints_nothing(tmp_path):
    code = (
        "import threading; start = threading.Timer.start\n"  # As on a slow machine.
        "threading.Timer.start = lambda timer: timer.function() or start(timer)\n"
        "import aoc_helpers.player.drawing"
    )
    env = os.environ | {"MPLCONFIGDIR": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert result.stderr == b"" and list(tmp_path.glob("fontlist*"))


@pytest.mark.parametrize(("log", "scale"), [(False, "linear"), (True, "log")])
def test_a_chart_has_the_scale_that_its_axis_names(log, scale):
    axes = Figure().add_subplot()
    growth("", "x", "y", [1, 2], {"work": [10, 1000]}, log).plot(axes)
    assert (axes.get_yscale(), "log" in axes.get_ylabel()) == (scale, log)
