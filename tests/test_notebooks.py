"""nbval compares the stored outputs. These tests keep that comparison switched on."""

import builtins
import dis
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

from aoc_helpers.lab.copies import EDITIONS
from aoc_helpers.lesson.exercise import Exercise, Verdict
from aoc_helpers.lesson.source import Markup
from aoc_helpers.player.widget import Widget
from tests.cells import run_cells
from tools.refresh import edition, execute

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("0*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_form(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.edition == EDITIONS[path.name] == edition(notebook), "make notebooks"
    assert "Run All Cells" in notebook.cells[0].source and notebook.cells[1].id == "set-up"
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert len(prose.split()) < 1500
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
                if data.get("text/plain", "").startswith(
                    ("<Player", "<InputForm", "<Still", "<Chart")
                ):
                    assert data["image/png"] and output.metadata["image/png"]["alt"]
    n = NOTEBOOKS.index(path)
    assert all(
        other.name in notebook.cells[-1].source
        for other in NOTEBOOKS[max(0, n - 1) : n + 2]
        if other != path
    )


def code_cells(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", [NOTEBOOKS[n] for n in (0, 1, 2, 3, 6)], ids=lambda p: p.stem)
def test_each_solution_passes_when_pasted_over_its_stub(path):
    notebook, names = nbformat.read(path, 4), {}
    run_cells(code_cells(path)[:1], names)
    stubs = [cell for cell in notebook.cells if "raise NotImplementedError" in cell.source]
    for cell in stubs:
        call = cell.source.splitlines()[-1]
        cell.source = names[call.partition(".")[0]].solution_source + call
    execute(notebook)
    assert len(stubs) == sum(isinstance(value, Exercise) for value in names.values()) > 0
    assert [cell.outputs[0].data["text/plain"][0] for cell in stubs] == ["✓"] * len(stubs)


def global_names(code):
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif hasattr(instruction.argval, "co_code"):
            yield from global_names(instruction.argval)


@pytest.mark.parametrize("path", NOTEBOOKS[:5] + NOTEBOOKS[6:], ids=lambda path: path.stem)
def test_any_function_shown_has_its_names_in_the_set_up_cell(path):
    names, cells, shown = {}, code_cells(path), []
    run_cells(cells[:1], names)
    for output in run_cells(cells[1:], names.copy()):
        if isinstance(output, Markup) and output.gist.startswith("def "):
            shown.append(output.gist)
        elif isinstance(output, Verdict):
            shown.append(output.exercise.solution_source)
        elif isinstance(output, Widget):
            shown += ["\n".join(film.code) for film in output.content.films]
    assert shown
    for source in shown:
        exec(source, names)
        needed = set(global_names(compile(source, "", "exec")))
        assert needed - set(names) - set(vars(builtins)) == set(), source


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
