import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.player import gif as gif_module
from aoc_helpers.player.still import Still
from aoc_helpers.warehouse.examples import FORK, TOUR

COMMAND = [sys.executable, "-m", "aoc_tutor.cli"]


def test_every_shared_case(cli, cases):
    listed = json.loads((cases / "answers.json").read_text())
    assert {case["file"] for case in listed} == {
        f"{p.parent.name}/{p.name}" for p in cases.glob("*/*.txt")
    }
    for case in listed:
        first, second = (
            str(case[part]).replace("None", "no answer") for part in ("part1", "part2")
        )
        result = cli("solve", case["puzzle"], cases / case["file"])
        assert result.out == f"Part 1: {first}\nPart 2: {second}\n", case["file"]


def test_a_missing_answer_is_put_in_words(cli):
    assert cli("solve", "warehouse", "-", stdin=FORK).out == "Part 1: no answer\nPart 2: 412\n"


@pytest.mark.parametrize("name", ["absent.txt", ".", "~input.txt"])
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


def test_replay_shows_the_part_asked_for_and_ends_on_the_answers(cli, monkeypatch):
    drawn, draw = [], Still.image
    monkeypatch.setattr(Still, "image", lambda s, **k: drawn.append(s) or draw(s, **k))
    for part, columns in (1, 8), (2, 16):
        cli("replay", "warehouse", "-", "--part", part, "-o", f"{part}.gif", stdin=TOUR)
        assert drawn[-1].panels[0].columns == columns
        assert drawn[-1].caption == "Part 1: 914   Part 2: 928"


def test_boards_that_never_win_are_mentioned(cli):
    assert cli("solve", "bingo", "-", stdin=SMALL).err == ""
    cut = SMALL.replace(",1,7,11,2,6,4,10,13", "")
    result = cli("solve", "bingo", "-", stdin=cut)
    assert result.out == "Part 1: 448\nPart 2: 441\n"
    assert "1 of the 3 boards never won in 6 draws" in result.err


def test_a_failed_write_leaves_no_file(tmp_path):
    resource = pytest.importorskip("resource")
    result = subprocess.run(
        [*COMMAND, "replay", "warehouse", "-", "-o", tmp_path / "run.html"],
        input=TOUR.encode(),
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000)),
    )
    assert result.returncode == 2 and b"too large" in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_readers_settings_change_nothing(cli, tmp_path):
    cli("replay", "warehouse", "-", "-o", "plain.gif", stdin=FORK)
    settings = (
        "savefig.bbox: tight",
        "text.usetex: True",
        "font.family: serif",
        "patch.antialiased: False",
    )
    (tmp_path / "matplotlibrc").write_text("\n".join(settings))
    result = subprocess.run(
        [*COMMAND, "replay", "warehouse", "-", "-o", "Łódź ✓.gif"],
        input=FORK.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1251"},
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert (tmp_path / "Łódź ✓.gif").read_bytes() == (tmp_path / "plain.gif").read_bytes()


def test_a_long_gif_spans_the_whole_run(cli, monkeypatch):
    captions, draw = [], Still.image
    monkeypatch.setattr(gif_module, "MAX_FRAMES", 3)
    monkeypatch.setattr(Still, "image", lambda s, **k: captions.append(s.caption) or draw(s, **k))
    cli("replay", "warehouse", "-", "-o", "run.gif", stdin=TOUR)
    assert captions[1].startswith("Move 8 of 16")


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "bingo", "a\x9b2J"],
        ["generate", "bingo", "-o", "a\x9b2J"],
        ["generate", "bingo", "-o", "a\x9b2J/in.txt"],
        ["replay", "bingo", "-", "-o", "a\x9b2J"],
        ["lab", "a\x9b2J", "--copy-only"],
    ],
)
def test_a_files_name_cannot_drive_the_terminal(cli, words):
    for result in cli(*words), cli(*words):  # The second time, the file may be there.
        said = result.out + result.err
        assert r"a\x9b2J" in said and "\x9b" not in said


def test_nor_can_a_spare_argument(cli, capsys):
    with pytest.raises(SystemExit):
        cli("solve", "bingo", "one", "two\x1b[2J")
    assert r"two\x1b[2J" in capsys.readouterr().err


def test_a_students_id_is_a_seed(cli):
    def puzzle(seed):
        return cli("generate", "bingo", "--seed", seed, "--holding", "tie").out

    assert puzzle("s2041877") == puzzle("s2041877") != puzzle("s2041878")
