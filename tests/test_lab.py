"""The reader's copy of the book, and getting started."""

import json
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler

from aoc_helpers.lab import copies
from aoc_helpers.lab.saving import STATE, VIEW, keep_widgets

ROOT, FIRST = Path(__file__).parents[1], "01_parsing.ipynb"
OLD = json.dumps({"cells": ["my work"], "metadata": {}})


def test_lab_copies_only_what_is_missing(cli, tmp_path):
    folder = tmp_path / "my notes"
    folder.mkdir()
    (folder / FIRST).write_text("mine")
    result = cli("lab", folder, "--copy-only")
    assert result.status == 0 and "Kept your" in result.out and "older" not in result.out
    assert (folder / FIRST).read_text() == "mine"
    assert len(list(folder.glob("0*.ipynb"))) == 7


@pytest.mark.parametrize("old", [OLD, OLD.replace("{}", '{"edition": "another"}')])
def test_an_older_copy_is_kept_and_pointed_out(cli, tmp_path, old):
    (tmp_path / FIRST).write_text(old)
    said = cli("lab", ".", "--copy-only").out
    assert said.count("older than the book") == 1 and f"your {FIRST} is older" in said
    assert (tmp_path / FIRST).read_text() == old


def test_work_saved_in_a_clones_notebooks_carries_over(cli, tmp_path, monkeypatch):
    book = shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    monkeypatch.setattr(copies, "BOOK", book)
    (book / FIRST).write_text(OLD)
    (book / "inputs").mkdir()
    (book / "inputs" / "mine.txt").write_text("1,2")
    assert f"git checkout HEAD -- notebooks/{FIRST}" in cli("lab", "--copy-only").out
    assert Path("aoc-tutorial", FIRST).read_text() == OLD
    assert Path("aoc-tutorial/inputs/mine.txt").read_text() == "1,2"


def test_a_save_keeps_the_widgets_on_show_and_no_others(tmp_path):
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
    (tmp_path / "n.ipynb").write_text(json.dumps(notebook(earlier)))
    now = notebook({"new": model("N"), "rerun": model("N")}, "box", "new", "lost")
    saved = {"type": "notebook", "content": now}
    keep_widgets(saved, "/n.ipynb", SimpleNamespace(root_dir=tmp_path))
    assert set(now["metadata"]["widgets"][STATE]["state"]) == {"box", "a", "b", "link", "new"}
    assert [VIEW in output["data"] for output in now["cells"][0]["outputs"]] == [True, True, False]


def test_the_server_does_not_hold_back_small_messages():
    app = ServerApp(config_file=str(ROOT / "aoc_helpers/lab/settings/jupyter_server_config.json"))
    app.load_config_file()
    kind, handler = app.kernel_websocket_connection_class, Mock(spec=KernelWebsocketHandler)
    with patch.object(kind.__base__, "connect") as connect:
        assert kind(websocket_handler=handler).connect() is connect.return_value
    handler.set_nodelay.assert_called_once_with(True)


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
