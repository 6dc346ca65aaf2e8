"""nbval compares the stored outputs. These tests keep that comparison switched on."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("0*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_form(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert (
                cell.execution_count
                and "NBVAL" not in cell.source
                and not cell.metadata.get("tags")
            )
            for output in cell.outputs:
                data = output.get("data", {})
                assert output.get("name") != "stderr" and not any("widget" in kind for kind in data)
                if data.get("text/plain", "").startswith(("<Player", "<InputForm", "<Picture")):
                    assert data["image/png"] and output.metadata["image/png"]["alt"]
    n = NOTEBOOKS.index(path)
    assert all(
        other.name in notebook.cells[-1].source
        for other in NOTEBOOKS[max(0, n - 1) : n + 2]
        if other != path
    )


def test_the_wheel_lists_every_notebook():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"][
        "targets"
    ]["wheel"]
    assert list(wheel["force-include"]) == [f"notebooks/{path.name}" for path in NOTEBOOKS]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("03_pushing_boxes.ipynb", "after moving cell 9", "after moving cell 8"),
        (
            "aoc_helpers/warehouse/parsing.py",
            '"v": +width',
            '"v": -width',
        ),  # In no shown source there.
    ],
    ids=["a stored number", "a rule"],
)
def test_nbval_notices_a_change_to(tmp_path, file, old, new):
    shutil.copytree(ROOT / "aoc_helpers", tmp_path / "aoc_helpers")
    shutil.copy(NOTEBOOKS[2], tmp_path)
    text = (tmp_path / file).read_text("utf-8")
    assert old in text
    (tmp_path / file).write_text(text.replace(old, new), "utf-8")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-x",
        "--nbval",
        "--nbval-current-env",
        NOTEBOOKS[2].name,
    ]
    result = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "outputs differ" in result.stdout
