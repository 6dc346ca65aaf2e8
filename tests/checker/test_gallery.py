"""Every known mistake is exposed, caught and named."""

import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.exercise import Status
from aoc_tutor.checker import SUITES
from aoc_tutor.checker import suite as suite_module
from aoc_tutor.checker.judgement import diagnosis
from tests.checker.helpers import BINGO, WAREHOUSE, verdict_on

EACH_SUITE = pytest.mark.parametrize("suite", SUITES.values(), ids=SUITES)
VERSIONS = [pytest.param(s, m, id=m.wrong.__name__) for s in SUITES.values() for m in s.versions]
MISTAKES = [case for case in VERSIONS if case.values[1] in case.values[0].mistakes]


def named(report):
    start = "Likely mistake: "
    return [line.removeprefix(start) for line in report.splitlines() if line.startswith(start)]


@pytest.mark.parametrize(("suite", "mistake"), VERSIONS)
def test_its_puzzle_exposes_it(suite, mistake):
    def fails(text):
        index = mistake.part - 1
        return mistake.solve(text)[index] not in (None, suite.solve(text)[index])

    assert suite.like_real(mistake.puzzle), "It breaks a rule of `like_real`, in generator.py."
    assert fails(mistake.puzzle)
    if mistake in suite.mistakes:
        smaller = suite.shrink(mistake.puzzle, mistake.part, fails)
        assert len(smaller) == len(mistake.puzzle) <= 500, f"Put this in gallery.toml:\n{smaller}"


@pytest.mark.parametrize(("suite", "mistake"), VERSIONS)
def test_check_names_it_and_its_situation(suite, mistake):
    verdict = verdict_on(suite, mistake.solve)
    assert verdict.status == Status.WRONG and named(verdict.report) == [mistake.name]
    assert verdict.report.count("\nGoes wrong at:") == 1
    assert f"\nGoes wrong at: {suite.situations[mistake.situation].name}\n" in verdict.report
    assert len(verdict.puzzle) <= 500 and suite.like_real(verdict.puzzle)


@pytest.mark.parametrize(("suite", "mistake"), MISTAKES)
def test_diagnose_names_it_from_the_probe(suite, mistake):
    report, found = diagnosis(suite, suite.probe, 2, mistake.solve(suite.probe).part2, "check")
    assert [m for m in found if m in suite.mistakes] == [mistake]
    assert mistake.name in named(report) and mistake.puzzle.rstrip() in report


def test_diagnose_tries_other_ways_to_write_a_mistake():
    text = "#######\n#.....#\n#.....#\n#...O.#\n#@OO..#\n#...O.#\n#.....#\n#######\n\n>>>>vv>>>^\n"
    _, found = diagnosis(WAREHOUSE, text, 2, 1132, "check")
    assert [m.wrong.__name__ for m in found] == [
        "moves_a_box_two_cells",
        "depth_first_from_the_left",
    ]


@EACH_SUITE
def test_diagnose_guesses_nothing(suite):
    right = suite.solve(suite.probe).part2
    assert "is the right answer" in diagnosis(suite, suite.probe, 2, right, "check")[0]
    report, found = diagnosis(suite, suite.probe, 2, right + 1, "check")
    assert "No known mistake" in report and not found and not named(report)


@pytest.mark.parametrize("seed", range(3))
def test_diagnose_blames_no_mistake_for_0_since_so_many_give_it(seed):
    """A program that lets every board win again ends on a full board, with ties handled well."""
    text = bingo.generate(seed)
    assert BINGO.mistakes[0].solve(text).part2 == 0
    report, found = diagnosis(BINGO, text, 2, 0, "check")
    assert not found and not named(report) and "No known" not in report
    assert "win again" in report and "check can run your code" in report


def test_diagnose_says_what_ran_out_of_time(monkeypatch):
    def too_slow(seconds, call):
        raise TimeoutError

    monkeypatch.setattr(suite_module, "run_with_timeout", too_slow)
    report, _ = diagnosis(BINGO, BINGO.probe, 2, 1, "check")
    assert "Not ruled out" in report and "One winner" in report and "No known" not in report


def test_diagnose_finds_the_move_in_a_full_size_run(cli):
    text = warehouse.generate(3)
    first_diamond = WAREHOUSE.replay(text, 2).events["diamond"][0]
    got = WAREHOUSE.mistakes[2].solve(text).part2
    result = cli("diagnose", "warehouse", "-", "--part", 2, "--got", f"{got:,}", stdin=text)
    assert named(result.out) == ["Moving a box twice"]
    assert f"Move {first_diamond:,} is the first" in result.out


def test_mistakes_leave_the_real_solver_alone():
    before = bingo.solve(BINGO.probe)
    assert all(mistake.solve(BINGO.probe) != before for mistake in BINGO.mistakes)
    assert bingo.solve(BINGO.probe) == before


@pytest.mark.parametrize(("suite", "mistake"), VERSIONS)
def test_it_replaces_a_real_function_and_shows_in_a_real_situation(suite, mistake):
    assert callable((vars(suite.parsing) | vars(suite.rules))[mistake.replaces])
    assert mistake.situation in suite.situations
