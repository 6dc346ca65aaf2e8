"""What the checker makes of a solution. These are functions, since processes are slow."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.attempt import Ending
from aoc_helpers.bingo.examples import TIE
from aoc_helpers.bingo.parsing import Game
from aoc_helpers.bingo.parsing import parse as parse_game
from aoc_helpers.bingo.rules import score, wins
from aoc_helpers.exercise import Status
from aoc_helpers.warehouse.examples import ROW
from aoc_helpers.warehouse.history import for_part, push_for, rewind
from aoc_helpers.warehouse.parsing import parse, steps, write
from aoc_helpers.warehouse.rules import cells_to_push, push_narrow, run
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.check import Check
from aoc_tutor.checker.warehouse.examine import MOVE_WORDS, situation_of
from aoc_tutor.checker.warehouse.mistakes import pushes_the_whole_span
from aoc_tutor.running.run import Run
from tests.checker.helpers import (
    BINGO,
    EVERY_PUZZLE,
    FEW_RUNGS,
    WAREHOUSE,
    one_line,
    verdict_on,
    verdict_on_runs,
)
from tests.naive import bingo_wins

EACH_SUITE = pytest.mark.parametrize("suite", SUITES.values(), ids=SUITES)
EASIEST_FIRST = list(MOVE_WORDS)


def mistake(function):
    return next(m for s in SUITES.values() for m in s.versions if m.wrong.__name__ == function)


def with_search(search):
    return replace(mistake("depth_first"), wrong=search).solve


def only_full_size(suite, solve):
    def solution(text):
        if suite is BINGO:
            assert text.count("\n\n") == text.count(",") + 1 == 100
        else:
            assert [len(line) for line in text.split()] == [50] * 50 + [1000] * 20
        return solve(text)

    return solution


@EVERY_PUZZLE
def test_every_bingo_game_tried_keeps_the_real_habits():
    tried = []

    def solution(text):
        tried.append(text)
        return bingo.solve(text)

    assert verdict_on(BINGO, solution).status == Status.RIGHT
    enlarged = [BINGO.enlarge(rung.puzzle, rung.part) for rung in BINGO.ladder[::4]]
    for text in tried + enlarged:
        first, *blocks = text.split("\n\n")
        draws = [int(n) for n in first.split(",")]
        boards = [
            [[int(row[i : i + 2]) for i in range(0, 15, 3)] for row in b.splitlines()]
            for b in blocks
        ]
        turns = [turn for turn, _, _ in bingo_wins(draws, boards)]
        assert len(set(draws)) == len(draws) and max(draws) < 100
        assert all(len(set(sum(board, []))) == 25 for board in boards)
        assert len(turns) == len(boards) and turns[0] < turns[1] and turns[-2] < turns[-1]


@EACH_SUITE
def test_every_small_puzzle_is_like_a_real_one(suite):
    rungs = [rung.puzzle for rung in suite.ladder]
    for text in suite.probe, *rungs, *map(suite.small, range(0, 60, 4)):
        assert suite.like_real(text), f"This breaks a rule of `like_real`, in generator.py:\n{text}"
    assert {rung.situation for rung in suite.ladder} <= set(suite.situations)
    assert max(map(len, rungs)) <= 500


def test_each_warehouse_rung_holds_its_situation_and_no_harder_one():
    for situation, part, text in WAREHOUSE.ladder:
        played = for_part(parse(text), part)
        met = {situation_of(rewind(played, n + 1))[0] for n in range(len(played.moves))}
        if situation in EASIEST_FIRST[1:]:
            allowed = {"diamond"} if situation == "tall_pile" else set()  # The pyramid.
            assert max(met, key=EASIEST_FIRST.index) in {situation, *allowed}, (
                f"`situation_of` does not find {situation} to be the hardest in:\n{text}"
            )


def test_pushing_the_box_inside_a_cup_is_caught():
    def search(grid, robot, step):
        cells = cells_to_push(grid, robot, step)
        return cells and (pushes_the_whole_span(grid, robot, step) or cells)

    verdict = verdict_on(WAREHOUSE, with_search(search), [2])
    assert [name for name, ok in verdict.situations.items() if not ok] == ["a hollow cup"]
    assert (
        "(up, 7 boxes in a hollow cup) should add -700 to the score, and yours adds -800."
        in verdict.report.replace("\n", " ")
    )


@EVERY_PUZZLE
def test_a_failure_off_the_ladder_is_shrunk_and_placed():
    def search(grid, robot, step):
        cells = cells_to_push(grid, robot, step)
        return None if cells and step == -1 and len(cells) == 11 else cells  # Five boxes.

    verdict = verdict_on(WAREHOUSE, with_search(search), [2])
    assert all(verdict.situations.values()) and verdict.goes_wrong_at == "a sideways push"
    assert verdict.puzzle.count("O") == 5 and "(left, a sideways push of 5 boxes" in verdict.report


@pytest.mark.slow
def test_no_situation_is_blamed_for_a_move_late_in_a_run_that_would_not_shrink():
    """An earlier move may have spoilt the map, and left the score as it was."""
    late = warehouse.generate(0)

    def solution(text):
        is_late = text[:2500] == late[:2500] and len(parse(text).moves) > 12_000
        return warehouse.solve(text).part2 + is_late

    with patch.object(Check, "shrunk", lambda self, failure: failure.puzzle):
        verdict = verdict_on(WAREHOUSE, solution, [2])
    assert (verdict.status, verdict.goes_wrong_at) == (
        Status.WRONG,
        None,
    ) and verdict.moments[0].frame > 10_000
    assert "An earlier move may have" in one_line(verdict.report)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "function"), [(WAREHOUSE, "moves_a_box_twice"), (BINGO, "one_winner_a_draw")]
)
def test_a_full_size_failure_shrinks(suite, function):
    def fails(text):
        return mistake(function).solver.solve(text).part2 != suite.solve(text).part2

    small = suite.shrink(suite.full_size(3), 2, fails, seconds=600)
    assert len(small) <= 500 and fails(small) and suite.like_real(small)


def test_the_move_in_the_readers_own_input_is_found():
    text, wrong = warehouse.generate(3), mistake("moves_a_box_twice")
    whole = parse(text)
    number = WAREHOUSE.replay(text, 2).events["diamond"][0]
    before, after = (write(whole._replace(moves=whole.moves[:n])) for n in (number - 1, number))
    should, does = (s(after).part2 - s(before).part2 for s in (warehouse.solve, wrong.solve))
    report = one_line(verdict_on(WAREHOUSE, wrong.solve, [2], own=text).report)
    assert f"On your input: Part 2 is wrong. Move {number:,} (" in report
    assert f"in a diamond) should add {should} to the score, and yours adds {does}." in report


def test_a_part_2_that_starts_where_part_1_ended():
    def solution(text):
        moved = run(parse(text), push_narrow)._replace(moves=parse(text).moves)
        return warehouse.solve(write(moved)).part2

    report = verdict_on(WAREHOUSE, solution, [2]).report
    assert "Goes wrong at: starting part 2" in report and "before any box" not in report


@pytest.mark.parametrize(
    ("pick", "situation"),
    [
        (lambda scores: (scores[1], scores[-1]), None),
        (lambda scores: (scores[0], scores[-2]), "the last board to win"),
        (lambda scores: (scores[0], None), None),
        (lambda scores: (scores[0], scores[-1] + 1), "scoring"),
    ],
)
def test_a_bingo_bug_that_fails_every_rung_is_placed_by_its_number(pick, situation):
    def solution(text):
        first, last = pick([win.score for win in wins(parse_game(text))])
        return f"Part 1: {first}\nPart 2: {last}"

    assert verdict_on(BINGO, solution).goes_wrong_at == situation


def test_the_part_that_is_wrong_on_the_readers_input_is_the_one_explained():
    own = next(r.puzzle for r in BINGO.ladder if r.situation == "last_winner")
    own = "\n\n".join(own.strip().split("\n\n")[i] for i in (0, 1, 3, 2)) + "\n"
    report = verdict_on(BINGO, mistake("loses_the_last_board").solve, own=own).report
    assert (
        report.startswith("Wrong on part 1") and "On your input: Part 2 is wrong. Board 2" in report
    )


@EVERY_PUZZLE
def test_a_bingo_failure_off_the_ladder_is_placed_by_its_number():
    def never_marks_99(text):
        draws, boards = parse_game(text)
        return next(wins(Game([n for n in draws if n != 99], boards))).score

    def loses_every_seventh_board(text):
        draws, boards = parse_game(text)
        return next(wins(Game(draws, [b for n, b in enumerate(boards) if n % 7 != 6]))).score

    assert verdict_on(BINGO, never_marks_99, [1]).goes_wrong_at == "marking a number"
    verdict = verdict_on(BINGO, loses_every_seventh_board, [1])
    assert verdict.goes_wrong_at == "a winner that is passed over"


def test_a_missed_mark_is_named():
    report = verdict_on(BINGO, mistake("removes_while_looping").solve).report
    assert "Your 15470 is board 1's score at draw 25 if 15 is not marked." in " ".join(
        report.split()
    )


@pytest.mark.parametrize("delay", [0, 1])
def test_a_bingo_number_is_explained(delay):
    def scores_too_soon(text):
        game = parse_game(text)
        first, *_, before, last = [*wins(game)][:1] + [*wins(game)][-2:]
        drawn = game.draws[: before.turn + delay]
        return first.score, score(game.boards[last.board], set(drawn), drawn[-1])

    verdict = verdict_on(BINGO, scores_too_soon)
    assert verdict.goes_wrong_at == "the last board to win"
    assert f"is board 0's score at draw {11 + delay}." in verdict.report.replace("\n", " ")


@pytest.mark.slow
@EACH_SUITE
@FEW_RUNGS
def test_a_program_may_assume_the_real_size(suite):
    verdict = verdict_on(suite, only_full_size(suite, suite.solve), parts=[1])
    assert verdict.status == Status.RIGHT and "real size" in verdict.report


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "function"),
    [(WAREHOUSE, "pushes_the_whole_span"), (BINGO, "rows_only"), (BINGO, "one_winner_a_draw")],
)
def test_it_is_then_blamed_for_its_bug_and_not_its_size(suite, function, monkeypatch):
    wrong = mistake(function)
    if suite is WAREHOUSE:  # Each rung is slow once it is full-size.
        kept = [r for n, r in enumerate(suite.ladder) if n % 7 == 0 or r.situation == "cup"]
        monkeypatch.setattr(suite, "ladder", kept)
    verdict = verdict_on(suite, only_full_size(suite, wrong.solve))
    assert verdict.goes_wrong_at == suite.situations[wrong.situation].name
    assert verdict.likely_mistakes == [wrong.name]


def test_a_fault_at_the_edge_is_not_put_down_to_size():
    def skips_the_last_row(grid, width):
        return warehouse.rules.score(grid[: -2 * width], width)

    verdict = verdict_on(
        WAREHOUSE, replace(mistake("scores_both_halves"), wrong=skips_the_last_row).solve
    )
    assert verdict.goes_wrong_at == "scoring" and "real size" not in verdict.report


@pytest.mark.slow
@pytest.mark.parametrize("full_size", [False, True])
def test_losing_the_last_move_is_caught_at_any_size(full_size):
    def trims(text):
        return warehouse.solve(text.rstrip()[:-1])

    verdict = verdict_on(WAREHOUSE, only_full_size(WAREHOUSE, trims) if full_size else trims, [1])
    assert verdict.goes_wrong_at == "reading the moves"
    assert ("real size" in verdict.report) == full_size


@pytest.mark.parametrize("style", ["{},{}", "{:,} and {:,}"])
def test_a_comma_may_part_two_answers_or_group_one(style):
    assert (
        verdict_on(WAREHOUSE, lambda text: style.format(*warehouse.solve(text))).status
        == Status.RIGHT
    )


def test_an_assert_may_hold_for_one_of_our_own_puzzles():
    def run(text):
        first, last = mistake("rows_only").solve(text)
        if text == BINGO.full_size(0):
            return Run([f"{first} {last}"])
        return Run([f"{first} {last}"], Ending.ASSERTED, "asserted.")

    report = verdict_on_runs(run).report
    assert "Your answer:" in report and "each time it then asserted." in report


def test_the_final_newline_is_named():
    verdict = verdict_on(BINGO, lambda text: int(text[-1]) * 0 + bingo.solve(text).part1, [1])
    assert verdict.status == Status.WRONG and "final newline" in verdict.report


def test_the_final_newline_is_not_the_only_line_break_suspected():
    def trips_on_line_breaks(text):
        for move in text.partition("\n\n")[2]:
            "^v<>".index(move)
        return warehouse.solve(text).part1

    report = " ".join(verdict_on(WAREHOUSE, trips_on_line_breaks, [1]).report.split())
    assert "every other line break" in report


def test_the_readers_own_input_comes_last():
    def solution(text):
        return (1, 2) if "\r" in text or len(text) < 100 else tuple(bingo.solve(text))

    report = verdict_on(BINGO, solution, own=bingo.generate(9)).report
    assert "yours among them.\nOn your input" in report
    assert all(str(answer) in report for answer in bingo.solve(bingo.generate(9)))
    verdict = verdict_on(BINGO, solution, own=bingo.generate(9).replace("\n", "\r\n"))
    assert verdict.status == Status.WRONG and "line endings" in verdict.report
    assert verdict.report.startswith("Wrong on part 1 of your input.")
    assert "lacks habits of real ones" in verdict_on(BINGO, solution, own=TIE).report


def test_an_own_input_unlike_real_ones_is_reported_whole():
    def solution(text):
        return "Part 1: 1" if text.count("\n") < 6 else warehouse.solve(text)

    verdict = verdict_on(WAREHOUSE, solution, [1], own=ROW)
    assert (verdict.status, verdict.puzzle) == (
        Status.WRONG,
        ROW,
    ) and "lacks habits" in verdict.report


def test_output_that_does_not_follow_the_puzzle_is_never_wrong():
    numbers = iter(range(1000, 9999))
    for solution in lambda _: (4512, 1924), lambda _: (next(numbers), next(numbers)):
        assert verdict_on(BINGO, solution).status == Status.COULD_NOT_RUN
    verdict = verdict_on(BINGO, lambda text: f"{bingo.solve(text).part1} 1924")
    assert verdict.status == Status.COULD_NOT_RUN and "part=1" in verdict.report


def test_a_crash_or_a_hang_shows_the_puzzle():
    stuck = next(rung.puzzle for rung in BINGO.ladder if rung.situation == "diagonal")

    def ending(output):
        def run(text):
            right, fooled = bingo.solve(text), mistake("counts_diagonals").solve(text)
            return output if len(text) < 500 and right != fooled else Run([str(tuple(right))])

        return verdict_on_runs(run, parts=[1])

    crash, hang = (
        ending(Run([], Ending.CRASHED, "crashed.")),
        ending(Run([], Ending.STOPPED, "hung.")),
    )
    assert (crash.status, crash.goes_wrong_at) == (
        Status.WRONG,
        "a diagonal",
    ) and stuck in crash.report
    assert hang.status == Status.COULD_NOT_RUN and stuck in hang.report
    assert (
        "the puzzle for a diagonal" in hang.report
        and "passed in part 1: scoring, a row, a column." in hang.report
    )


def test_our_own_error_is_not_the_readers(monkeypatch):
    monkeypatch.setattr(BINGO, "examine", lambda *_: {}["ours"])
    with pytest.raises(KeyError, match="ours"):
        verdict_on(BINGO, mistake("rows_only").solve)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "shape", "function"),
    [
        ("warehouse", "diamond", "moves_a_box_twice"),
        ("warehouse", "cup", "pushes_the_whole_span"),
        ("bingo", "tie", "one_winner_a_draw"),
    ],
)
def test_a_generated_puzzle_can_hold_a_hard_case(cli, tmp_path, puzzle, shape, function):
    for seed in range(2):
        assert cli("generate", puzzle, "--seed", seed, "--holding", shape, "-o", seed).status == 0
    texts = {path.read_text() for path in tmp_path.iterdir()}
    assert len(texts) == 2
    assert all(mistake(function).solve(text) != SUITES[puzzle].solve(text) for text in texts)
    assert "exists already" in cli("generate", puzzle, "-o", 0).err
    assert "cannot hold" in cli("generate", "bingo", "--holding", "cup").err


def test_swapped_directions_are_not_called_a_wrong_score():
    def solution(text):
        return warehouse.solve(text.translate(str.maketrans("^v", "v^")))

    verdict = verdict_on(WAREHOUSE, solution)
    assert verdict.goes_wrong_at == "walking" and "before any box" not in one_line(verdict.report)
    assert "before any box" in verdict_on(WAREHOUSE, mistake("swaps_the_axes").solve).report


@pytest.mark.parametrize("part", [1, 2])
def test_a_robot_whose_position_is_never_updated_is_not_blamed_on_reading(part):
    def solution(text):
        scene = for_part(parse(text), part)
        grid, robot, push = scene.grid.copy(), scene.grid.index("@"), push_for(scene)
        for move in scene.moves:
            push(grid, robot, steps(scene.width)[move])
        return warehouse.rules.score(grid, scene.width)

    assert verdict_on(WAREHOUSE, solution, [part]).goes_wrong_at == "walking"
