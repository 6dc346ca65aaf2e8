"""nbval compares the stored outputs. These tests keep that comparison switched on."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.exercise import Status
from aoc_helpers.tracing import source_of
from aoc_tutor.chapters import counters, exercises_by_chapter, wide_boxes
from tests.cells import run_cells
from tools.refresh import edition

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("0*.ipynb"))
CHAPTERS, WITH_EXERCISES = NOTEBOOKS[:8], NOTEBOOKS[:7]
EACH = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@EACH
def test_stored_form(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.edition == edition(notebook), "make notebooks"
    assert not any(re.search(r"\d\d", cell.id) for cell in notebook.cells), "Give it a name."
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    if path in CHAPTERS:
        assert "Run All Cells" in notebook.cells[0].source and "**You need**" in prose
        assert notebook.cells[1].id == "set-up" and notebook.cells[1].source.count("\n") < 4
        assert "answers" in [cell.id for cell in notebook.cells]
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


@pytest.mark.parametrize("path", WITH_EXERCISES, ids=lambda path: path.stem)
def test_each_exercise_starts_unwritten_and_passes_with_its_solution_pasted_over_the_cell(path):
    names, cells = {}, code_cells(path)
    run_cells(cells[:1], names)
    stubs = [cell for cell in cells if re.search(r"\nchapter\.\w+\.check\(\w+\)$", cell)]
    assert len(stubs) == len(exercises_by_chapter()[path.name]) > 0
    for stub in stubs:
        (before,) = run_cells([stub], names)
        (after,) = run_cells([before.solution()], names)
        assert (before.status, after.status) == (Status.NOT_WRITTEN, Status.RIGHT)


def test_an_exercise_that_refuses_changes_to_its_lists_says_so():
    for name, exercises in exercises_by_chapter().items():
        for exercise in exercises.values():
            if list in map(type, exercise.case(1)) and not exercise.starter:
                stub = cell_with_id(ROOT / "notebooks" / name, exercise.name)
                assert ("Leave " in stub) != exercise.may_change_arguments, exercise.name


@EACH
def test_each_link_to_a_section_finds_it(path):
    for cell in nbformat.read(path, 4).cells:
        for file, name in re.findall(r"\]\((\w+\.ipynb)?#([^)]+)\)", cell.source):
            # JupyterLab finds a heading's own anchor only once its cell has been on show.
            assert name.startswith("cell-id=")
            assert cell_with_id(path.with_name(file or path.name), name[8:]).startswith("## ")


@pytest.mark.parametrize(
    ("path", "idea"), [(NOTEBOOKS[1], "show-tick"), (NOTEBOOKS[3], "show-search")]
)
def test_the_idea_comes_within_700_words_and_both_answers_within_1300(path, idea):
    words, before = 0, {}
    for cell in nbformat.read(path, 4).cells:
        before[cell.id] = words
        if cell.cell_type == "markdown":
            words += len(re.sub(r"(?s)<details>.*?</details>", "", cell.source).split())
    assert before[idea] <= 700 and before["answers"] <= 1300


@pytest.mark.parametrize(
    "functions", [(warehouse.cells_to_push, warehouse.shift), (bingo.tick, bingo.wins)]
)
def test_the_readme_shows_the_real_code(functions):
    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"```python\n{source_of(*functions)}```" in readme, "Copy it into README.md again."


@pytest.mark.parametrize(
    ("puzzle", "chapter", "file"),
    [(bingo, counters, "day04.txt"), (warehouse, wide_boxes, "day15.txt")],
)
def test_the_program_to_take_away_agrees_with_solve(tmp_path, puzzle, chapter, file):
    (tmp_path / "program.py").write_text(chapter.script().gist, "utf-8")
    for seed, (encoding, ending) in enumerate([("utf-8", "\n"), ("utf-8-sig", "\r\n")]):
        (tmp_path / file).write_text(text := puzzle.generate(seed), encoding, newline=ending)
        command = [sys.executable, "-S", "program.py"]  # -S hides all that is installed.
        printed = subprocess.check_output(command, cwd=tmp_path, text=True)
        assert printed == f"{puzzle.solve(text)}\n"


@pytest.mark.slow
def test_notebook_8s_bug_is_the_one_that_it_says():
    cells = {cell.id: cell.source for cell in nbformat.read(NOTEBOOKS[7], 4).cells}
    mended = cells["patrol"].replace("if tile(row + down", "while tile(row + down")
    *_, player = run_cells([cells["set-up"], mended, cells["glider"], cells["against"]])
    assert player.films[0].notes == ["The runs never differ."]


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
