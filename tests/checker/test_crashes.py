"""A crash that comes before both answers could be in either part."""

import pytest

from aoc_helpers import warehouse
from aoc_helpers.exercise import Status
from aoc_helpers.warehouse import rules
from aoc_helpers.warehouse.parsing import parse
from tests.checker.helpers import FEW_RUNGS, WAREHOUSE, one_line, verdict_on

SMALL_INPUT = warehouse.generate(5, side=20, moves=2000)


def crashes_in_part_2(text):
    def push(grid, robot, step):
        return None + 1 if grid[robot + step] in "[]" else rules.push_wide(grid, robot, step)

    rules.run(rules.widen(parse(text)), push)
    return warehouse.solve(text)


def needs_the_real_width(text):
    wide = rules.run(rules.widen(parse(text))._replace(width=100), rules.push_wide)
    return warehouse.solve(text).part1, rules.score(wide.grid, 100)


def test_it_is_blamed_on_no_part_and_no_situation():
    verdict = verdict_on(WAREHOUSE, crashes_in_part_2, own=warehouse.generate(5))
    report = one_line(verdict.report)
    assert verdict.status == Status.WRONG and verdict.goes_wrong_at is None
    assert report.startswith("No answer to either part") and "TypeError" in report
    assert "Goes wrong" not in report and "narrow" not in report and "part=1 or part=2" in report


def test_the_advice_leads_to_the_cause():
    verdict = verdict_on(WAREHOUSE, crashes_in_part_2, parts=[2])
    assert verdict.goes_wrong_at == "a sideways push"


@pytest.mark.slow
@FEW_RUNGS
def test_one_part_may_need_the_real_size():
    verdict = verdict_on(WAREHOUSE, needs_the_real_width)
    assert verdict.status == Status.RIGHT and "need the real size" in verdict.report


@pytest.mark.slow
@FEW_RUNGS
def test_a_small_input_is_named_as_the_trouble_if_it_needs_the_real_size():
    verdict = verdict_on(WAREHOUSE, needs_the_real_width, parts=[2], own=SMALL_INPUT)
    assert verdict.goes_wrong_at is None and "smaller than a real one" in one_line(verdict.report)


def test_on_the_readers_input_no_move_of_one_part_is_blamed_for_it():
    def solve(text):
        part1, part2 = warehouse.solve(text)
        return part1 + 1, part2 // (text != SMALL_INPUT)

    report = verdict_on(WAREHOUSE, solve, own=SMALL_INPUT).report
    assert "On your input: Your program crashed." in report
