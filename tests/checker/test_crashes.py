"""A crash that comes before both answers could be in either part."""

from pathlib import Path

import nbformat
import pytest

from aoc_helpers import warehouse
from aoc_tutor.checker.judgement import RIGHT, WRONG
from tests.cells import run_cells
from tests.checker.helpers import WAREHOUSE, one_line, verdict_on

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "04_wide_box_bfs.ipynb"
CRASHES_IN_PART_2 = '"]": [0, -1]', '"]": -1'
NEEDS_THE_REAL_WIDTH = "2 * width", "100"
SMALL_INPUT = warehouse.generate(5, side=20, moves=2000)


def whole_solver(old, new):
    """Notebook 4's solver, which returns its two answers together, with one change."""
    cells = [cell.source for cell in nbformat.read(NOTEBOOK, 4).cells]
    (source,) = [cell for cell in cells if "def solve_warehouse" in cell]
    assert old in source
    return run_cells([source.partition("file = ")[0].replace(old, new), "solve_warehouse"])[-1]


def test_it_is_blamed_on_no_part_and_no_situation():
    verdict = verdict_on(WAREHOUSE, whole_solver(*CRASHES_IN_PART_2), own=warehouse.generate(5))
    report = one_line(verdict.report)
    assert verdict.status == WRONG and verdict.goes_wrong_at is None
    assert report.startswith("No answer to either part") and "TypeError" in report
    assert "walking" not in report and "narrow" not in report and "part=1 or part=2" in report


def test_the_advice_leads_to_the_cause():
    solve = whole_solver(*CRASHES_IN_PART_2)
    verdict = verdict_on(WAREHOUSE, lambda text: solve(text)[1], parts=[2])
    assert verdict.goes_wrong_at == "a sideways push"


@pytest.mark.slow
def test_one_part_may_need_the_real_size():
    verdict = verdict_on(WAREHOUSE, whole_solver(*NEEDS_THE_REAL_WIDTH))
    assert verdict.status == RIGHT and "need the real size" in verdict.report


@pytest.mark.slow
def test_a_small_input_is_named_as_the_trouble_if_it_needs_the_real_size():
    solve = whole_solver(*NEEDS_THE_REAL_WIDTH)
    verdict = verdict_on(WAREHOUSE, lambda text: solve(text)[1], parts=[2], own=SMALL_INPUT)
    assert verdict.goes_wrong_at is None and "smaller than a real one" in one_line(verdict.report)


def test_on_the_readers_input_no_move_of_one_part_is_blamed_for_it():
    def solve(text):
        part1, part2 = warehouse.solve(text)
        return part1 + 1, part2 // (text != SMALL_INPUT)

    report = verdict_on(WAREHOUSE, solve, own=SMALL_INPUT).report
    assert "On your input: your program crashed." in report
