import json
import subprocess
import sys

import pytest
from PIL import Image

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.warehouse.examples import FORK, TOUR


def test_every_shared_case(cli, cases):
    listed = json.loads((cases / "answers.json").read_text())
    assert {case["file"] for case in listed} == {
        f"{p.parent.name}/{p.name}" for p in cases.glob("*/*")
    }
    for case in listed:
        first, second = (
            str(case[part]).replace("None", "no answer") for part in ("part1", "part2")
        )
        result = cli("solve", case["puzzle"], cases / case["file"])
        assert result.out == f"Part 1: {first}\nPart 2: {second}\n", case["file"]


def test_a_missing_answer_is_put_in_words(cli):
    assert cli("solve", "warehouse", "-", stdin=FORK).out == "Part 1: no answer\nPart 2: 412\n"


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_unreadable_file(cli, name):
    result = cli("solve", "bingo", name)
    assert result.status == 2 and f"Cannot read {name}" in result.err


@pytest.mark.parametrize(
    ("name", "puzzle", "date"), [("bingo", bingo, (2021, 4)), ("warehouse", warehouse, (2024, 15))]
)
def test_generated_puzzles_agree_with_the_rust_solver(cli, name, puzzle, date):
    rust = pytest.importorskip("advent_of_code")
    texts = [cli("generate", name, "--seed", seed).out for seed in range(8)]
    assert len(set(texts)) == 8 and texts[3] == puzzle.generate(3)
    for text in texts:
        assert puzzle.solve(text) == tuple(int(rust.solve(*date, p, text.rstrip())) for p in (1, 2))


def test_solving_loads_no_drawing():
    code = (
        "import sys, aoc_helpers.cli, aoc_helpers.bingo, aoc_helpers.warehouse; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "aoc_helpers.bingo.rules" in loaded
    assert not {"matplotlib", "ipywidgets", "numpy"} & set(loaded)


@pytest.mark.parametrize(
    ("puzzle", "text", "frames"), [("bingo", SMALL, 15), ("warehouse", FORK, 2)]
)
def test_gif_has_every_step_and_a_bar_that_fills(cli, puzzle, text, frames):
    assert cli("replay", puzzle, "-", "-o", "run.gif", stdin=text).status == 0
    with Image.open("run.gif") as gif:
        assert gif.n_frames == frames
        reds = []
        for frame in 0, frames - 1:
            gif.seek(frame)
            reds.append(gif.convert("RGB").getpixel((gif.width - 9, gif.height - 2))[0])
    assert reds[0] > 200 and reds[1] < 50


def test_replay_never_overwrites(cli, tmp_path):
    (tmp_path / "run.html").write_text("mine")
    assert cli("replay", "warehouse", "-", "-o", "run.html", stdin=TOUR).status == 2
    assert (tmp_path / "run.html").read_text() == "mine"
    assert ".html or .gif" in cli("replay", "warehouse", "-", "-o", "run.png", stdin=TOUR).err


def test_lab_copies_only_what_is_missing(cli, tmp_path):
    folder = tmp_path / "my notes"
    folder.mkdir()
    (folder / "01_parsing.ipynb").write_text("mine")
    result = cli("lab", folder, "--copy-only")
    assert result.status == 0 and "Kept your" in result.out
    assert (folder / "01_parsing.ipynb").read_text() == "mine"
    assert len(list(folder.glob("*.ipynb"))) == 6
