"""nbval compares the stored outputs. These tests keep that comparison switched on."""

import builtins
import dis
import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.exercise import Exercise, Status, Verdict
from aoc_helpers.markup import Markup
from aoc_helpers.player.widget import Widget
from tests.cells import run_cells
from tools.refresh import edition

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("0*.ipynb"))
EACH = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@EACH
def test_stored_form(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.edition == edition(notebook), "make notebooks"
    assert "Run All Cells" in notebook.cells[0].source and notebook.cells[1].id == "set-up"
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert "**You need**" in prose and "## Terms" in prose
    numbers = [int(n) for n in re.findall(r"\*\*Exercise (\d+):", prose)]
    assert numbers == list(range(1, len(numbers) + 1))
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
    """Less those that draw with pyplot, which needs a kernel."""
    cells = nbformat.read(path, 4).cells
    return [c.source for c in cells if c.cell_type == "code" and "notebook_only" not in c.metadata]


def cell_with_id(path, name):
    return next(cell.source for cell in nbformat.read(path, 4).cells if cell.id == name)


@pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)
def test_the_reader_has_something_to_do_every_ten_cells(path):
    doing = r"\*\*Exercise|\.check\(|\.play\(|\.scrub\(|Player\(|[Ff]orm\(|your_input\(|Slider\("
    marks = ["!" if re.search(doing, cell.source) else "." for cell in nbformat.read(path, 4).cells]
    assert "." * 11 not in "".join(marks)


@EACH
def test_each_exercise_starts_unwritten_and_passes_with_its_solution_pasted_over_the_cell(path):
    names, cells = {}, code_cells(path)
    run_cells(cells[:1], names)
    stubs = [cell for cell in cells if re.search(r"\n[A-Z_\d]+\.check\(\w+\)$", cell)]
    assert len(stubs) == sum(isinstance(value, Exercise) for value in names.values()) > 0
    for stub in stubs:
        (before,) = run_cells([stub], names)
        (after,) = run_cells([before.solution()], names)
        assert (before.status, after.status) == (Status.NOT_WRITTEN, Status.RIGHT)


@EACH
def test_an_exercise_that_refuses_changes_to_its_lists_says_so_first(path):
    names, cells = {}, [cell.source for cell in nbformat.read(path, 4).cells]
    run_cells(code_cells(path)[:1], names)
    for text, stub in pairwise(cells):
        if found := re.search(r"NotImplementedError\n+([A-Z_\d]+)\.check\(\w+\)$", stub):
            exercise = names[found[1]]
            if list in map(type, exercise.case(1)):
                forbids = re.search("do not change|change neither|as they are", text)
                assert bool(forbids) != exercise.may_change_arguments, exercise.name


@pytest.mark.parametrize(
    ("puzzle", "path", "file", "script"),
    [
        (bingo, NOTEBOOKS[1], "day04.txt", "bingo.py"),
        (warehouse, NOTEBOOKS[3], "day15.txt", "warehouse.py"),
    ],
)
def test_the_whole_solver_is_a_script_that_agrees_with_solve(tmp_path, puzzle, path, file, script):
    (tmp_path / script).write_text(cell_with_id(path, "whole-solver"))
    for seed, ending in enumerate(["\n", "\r\n", "\n"]):
        (tmp_path / file).write_text(text := puzzle.generate(seed), newline=ending)
        command = [sys.executable, "-S", script]  # -S hides all that is installed.
        printed = subprocess.check_output(command, cwd=tmp_path, text=True)
        assert printed == f"{tuple(puzzle.solve(text))}\n"


def test_the_code_in_the_numpy_aside_prints_what_it_says(capsys):
    prose = "".join(cell.source for cell in nbformat.read(NOTEBOOKS[5], 4).cells)
    (code,) = re.findall(r"```python\n(.*?)\n```", prose, re.DOTALL)
    exec(code, {})
    assert code.endswith(f"# {capsys.readouterr().out.strip()}")


def global_names(code):
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif hasattr(instruction.argval, "co_code"):
            yield from global_names(instruction.argval)


@pytest.mark.slow
@EACH
def test_any_function_shown_has_its_names_in_the_set_up_cell(path):
    names, cells, shown = {}, code_cells(path), []
    run_cells(cells[:1], names)
    for output in run_cells(cells[1:], names.copy()):
        if isinstance(output, Markup) and output.gist.startswith("def "):
            shown.append(output.gist)
        elif isinstance(output, Verdict):
            shown.append(output.solution().rpartition("\n\n")[0])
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


@pytest.mark.slow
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
