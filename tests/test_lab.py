"""The reader's copy of the book, and getting started."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from aoc_helpers.lab import CHAPTERS, STATE, VIEW, widgets_in
from aoc_helpers.lab.server import put_widgets_back, take_widgets_out
from aoc_helpers.player.saves import folder_of

ROOT, FIRST = Path(__file__).parents[1], "01_parsing.ipynb"


def test_lab_copies_only_what_is_missing(cli, tmp_path):
    folder = tmp_path / "my notes"
    folder.mkdir()
    (folder / FIRST).write_text("mine")
    result = cli("lab", folder, "--copy-only")
    assert result.status == 0 and "Kept your" in result.out and "Updated" not in result.out
    assert (folder / FIRST).read_text() == "mine"
    assert sorted(file.name for file in folder.iterdir()) == CHAPTERS and len(CHAPTERS) >= 7


def test_the_copy_that_takes_a_renamed_ones_name_has_saves_of_its_own(cli, tmp_path):
    cli("lab", tmp_path, "--copy-only")
    saves = folder_of(tmp_path / FIRST)
    mine = (tmp_path / FIRST).rename(tmp_path / "mine.ipynb")
    assert f"Kept your {mine}" in cli("lab", tmp_path, "--copy-only").out
    assert folder_of(mine) == saves != folder_of(tmp_path / FIRST)


def test_each_new_notebook_has_saves_of_its_own(tmp_path):
    first, second = ({"cells": [], "metadata": {}} for _ in range(2))
    for notebook in first, second:
        take_widgets_out(notebook, tmp_path / "Untitled.ipynb")
    assert first["metadata"]["saves"] != second["metadata"]["saves"]


def test_a_save_keeps_the_widgets_on_show_beside_the_notebook_and_no_others(tmp_path):
    def model(name, *parts):
        return {"model_name": name, "state": {"parts": [f"IPY_MODEL_{part}" for part in parts]}}

    def notebook(models, *views):
        outputs = [{"data": {VIEW: {"model_id": view}, "image/png": ""}} for view in views]
        return {
            "cells": [{"outputs": outputs}],
            "metadata": {"widgets": {STATE: {"state": models}}},
        }

    earlier = {"box": model("VBox", "a", "b"), "a": model("A"), "b": model("B"), "x": model("X")}
    earlier |= {"link": model("LinkModel", "a", "b"), "dead": model("LinkModel", "a", "x")}
    (path := tmp_path / "n.ipynb").write_text(json.dumps(notebook(earlier)))
    now = notebook({"new": model("N"), "rerun": model("N")}, "box", "new", "lost")
    take_widgets_out(now, path)
    assert now["metadata"] == {"saves": "n"}
    put_widgets_back(now, path)
    assert set(widgets_in(now)) == {"box", "a", "b", "link", "new"}
    assert [VIEW in output["data"] for output in now["cells"][0]["outputs"]] == [True, True, False]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_says_that_python_is_too_old_and_the_cure_works(tmp_path):
    for name in "Makefile", "requirements.txt", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    scripts = {
        "old": "exit 1",
        ".venv/bin/python": "exit 1",  # As an old Python left it.
        "new": '[ "$2" != venv ] || { mkdir -p .venv/bin && cp new .venv/bin/python; }',
    }
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    def make(python):
        command = ["make", ".venv/installed", f"PYTHON=./{python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    refusal = make("old")
    assert refusal.returncode and "too old: this needs Python 3.11" in refusal.stdout
    assert make("new").returncode == 0 and (tmp_path / ".venv" / "installed").exists()
