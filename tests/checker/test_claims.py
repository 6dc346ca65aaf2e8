"""A cause is named only when it has been shown. Otherwise the report says less."""

import io
import re
from pathlib import Path

import nbformat
import pytest

from aoc_helpers import bingo, warehouse
from aoc_helpers.attempt import Ending
from aoc_helpers.bingo import parsing as games
from aoc_helpers.bingo.rules import score, wins
from aoc_helpers.exercise import Status
from aoc_helpers.warehouse import rules
from aoc_helpers.warehouse.history import for_part, push_for
from aoc_helpers.warehouse.parsing import Warehouse, parse, steps
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.judgement import judge
from aoc_tutor.checker.suite import Evidence
from aoc_tutor.checker.warehouse.examine import MOVE_WORDS, situation_of
from aoc_tutor.running.run import Feed, Run
from tests.checker.helpers import BINGO, WAREHOUSE, one_line, verdict_on, verdict_on_runs

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
OWN = warehouse.generate(5, side=20, moves=2000)


def verdict_on_source(path, parts, own=None):
    """For a Python program that opens its input. It runs here, since processes are slow."""
    code = compile(path.read_text(), path.name, "exec")

    def run(text):
        out = io.StringIO()
        names = {"open": lambda name: io.StringIO(text), "print": lambda *a: print(*a, file=out)}
        try:
            exec(code, names)
        except LookupError as error:
            return Run(out.getvalue().splitlines(), Ending.CRASHED, f"crashed: {error}")
        return Run(out.getvalue().splitlines(), took_puzzle=True)

    return judge(SUITES[path.name.split("_")[0]], lambda: [Feed(run)], parts, own=own)


@pytest.mark.parametrize("name", ["warehouse_column_numbers.py", "warehouse_one_box.py"])
def test_an_odd_habit_is_no_fault(cases, name):
    assert verdict_on_source(cases / "programs" / name, [1]).status == Status.RIGHT


def test_a_warehouse_that_always_scores_0_goes_wrong_at_scoring(cases):
    report = verdict_on_source(cases / "programs" / "warehouse_always_0.py", [1, 2]).report
    assert "GPS: 0 Goes wrong at: scoring" in one_line(report)


def test_a_half_that_is_left_behind_is_blamed_on_the_push_and_not_on_a_later_walk(cases):
    own = (cases / "warehouse" / "real_1.txt").read_text()
    verdict = verdict_on_source(cases / "programs" / "warehouse_stale_half.py", [2], own)
    assert verdict.goes_wrong_at == "one wide box" and "a chain" not in verdict.situations
    about_own = one_line(verdict.report).partition("On your input:")[2]
    assert "Move 155 (down, walking)" in about_own and "An earlier move may have" in about_own


def test_a_number_that_was_printed_is_read_though_large_maps_crash(cases):
    verdict = verdict_on_source(cases / "programs" / "warehouse_wrong_then_crash.py", [2], OWN)
    assert "Right answer: 718. Your answer: 709." in verdict.report
    assert verdict.goes_wrong_at == "scoring"


def test_an_empty_boards_0_is_no_real_boards_score(cases):
    verdict = verdict_on_source(cases / "programs" / "bingo_empty_board.py", [1, 2])
    assert "Your answer: 0." in verdict.report and "'s score" not in verdict.report
    assert (verdict.part, verdict.goes_wrong_at) == (1, None)


def test_a_0_after_the_last_draw_is_put_down_to_playing_on_and_to_no_one_board():
    def scores_at_the_end(text):
        game = games.parse(text)
        return score(game.boards[-1], set(game.draws), game.draws[-1])

    verdict = verdict_on(BINGO, scores_at_the_end, [2])
    assert verdict.goes_wrong_at == "play going on after a win" and "'s score" not in verdict.report


def test_a_number_that_is_a_boards_score_by_accident_is_not_called_that():
    text = BINGO.ladder[0].puzzle
    last = bingo.solve(text).part2
    assert "'s score" not in BINGO.examine(Evidence(text, 1, lambda _: last)).sentence
    finding = BINGO.examine(Evidence(text, 1, lambda text: bingo.solve(text).part2))
    assert finding.sentence.endswith(f"Your {last} is board 0's score at draw 20.")


def test_a_rung_that_fails_only_for_its_numbers_does_not_blame_its_situation():
    rung = next(rung for rung in BINGO.ladder if rung.situation == "column")
    verdict = verdict_on(
        BINGO, lambda text: bingo.solve(text).part1 + (rung.puzzle.strip() in text), [1]
    )
    assert (verdict.status, verdict.goes_wrong_at) == (Status.WRONG, None)


def test_marking_the_first_match_in_the_text_is_put_down_to_one_digit_numbers():
    def solution(text):
        first, *boards = text.split("\n\n")
        for number in first.split(","):
            boards = [re.sub(rf"\d?{number}\b", "x", board, count=1) for board in boards]
            for cells in map(str.split, boards):
                if any(
                    {*cells[5 * i : 5 * i + 5]} == {"x"} or {*cells[i::5]} == {"x"}
                    for i in range(5)
                ):
                    return int(number) * sum(int(cell) for cell in cells if cell != "x")

    assert verdict_on(BINGO, solution, [1]).goes_wrong_at == "one-digit numbers"


def test_a_right_answer_among_unlabelled_numbers_is_never_called_wrong():
    def run(text):
        first, last = bingo.solve(text)
        return Run([str(n) for n in (first, last, last + first)])

    verdict = verdict_on_runs(run, [2])
    assert verdict.status == Status.COULD_NOT_RUN and "Put “Part 2:”" in one_line(verdict.report)


def test_a_program_that_is_refused_something_after_its_answers_is_judged_on_them():
    def verdict(slip):
        def run(text):
            return Run([str(n + slip) for n in bingo.solve(text)], Ending.LACKING, "was refused.")

        return verdict_on_runs(run)

    assert (verdict(0).status, verdict(1).status) == (Status.RIGHT, Status.WRONG)
    assert "each time it then was refused." in one_line(verdict(0).report)


def slipping_at(kind, part, stays_behind=False):
    """Right but for one situation. There a free push is not made, or a blocked robot moves on."""

    def solution(text):
        grid, width, moves = scene = for_part(parse(text), part)
        if len(moves) > 100:  # The rest would be slow, and only rungs matter here.
            return 1
        robot = grid.index("@")
        for move in moves:
            step, after = steps(width)[move], grid.copy()
            now = Warehouse([*grid[:robot], "@", *grid[robot + 1 :]], width, move)
            moved = push_for(scene)(after, robot, step)
            if situation_of(now)[0] != kind:
                grid, robot = after, moved
            elif stays_behind:
                grid = after
            elif moved == robot and kind != "walking":
                robot += step
                grid[robot] = "@"
        return rules.score(grid, width)

    return solution


@pytest.mark.parametrize("kind", MOVE_WORDS)
def test_a_situation_is_passed_only_if_its_rungs_catch_a_slip_there(kind):
    part = 1 if kind == "narrow_push" else 2
    verdict = verdict_on(WAREHOUSE, slipping_at(kind, part), [part])
    failed = [name for name, passed in verdict.situations.items() if not passed]
    assert failed == [verdict.goes_wrong_at] == [WAREHOUSE.situations[kind].name]


@pytest.mark.parametrize(("kind", "part"), [("narrow_push", 1), ("sideways_push", 2)])
def test_walking_is_not_blamed_if_the_robot_fails_to_follow_a_push(kind, part):
    verdict = verdict_on(WAREHOUSE, slipping_at(kind, part, stays_behind=True), [part])
    assert verdict.goes_wrong_at == WAREHOUSE.situations[kind].name
    assert "walking" not in verdict.situations


def test_a_box_that_is_turned_round_is_blamed_on_the_sideways_push():
    def solution(text):
        def push(grid, robot, step):
            if abs(step) > 1:
                return rules.push_wide(grid, robot, step)
            ahead = end = robot + step
            while grid[end] in "[]":
                end += step
            if grid[end] == "#":
                return robot
            grid[end], grid[ahead], grid[robot] = grid[ahead], "@", "."
            return ahead

        grid, width, _ = rules.run(rules.widen(parse(text)), push)
        return rules.score(grid, width)

    assert verdict_on(WAREHOUSE, solution, [2]).goes_wrong_at == "a sideways push"


def test_a_robot_whose_column_is_not_doubled_is_not_said_to_need_the_real_size():
    def solution(text):
        narrow = parse(text)
        grid, width, _ = wide = rules.widen(narrow)
        row, column = divmod(narrow.grid.index("@"), narrow.width)
        grid[grid.index("@")] = "."
        if grid[start := row * width + column] == "#":
            start = row * width + 2
        grid[start if grid[start] == "." else grid.index(".")] = "@"
        return rules.score(rules.run(wide, rules.push_wide).grid, width)

    verdict = verdict_on(WAREHOUSE, solution, [2])
    assert verdict.goes_wrong_at == "starting part 2" and "real size" not in verdict.report


@pytest.mark.parametrize(
    ("misread", "words"),
    [
        (lambda moves: moves.rstrip()[:-1], "A last move is lost"),
        (lambda moves: "".join(line[:-1] for line in moves.split()), "A last move is lost"),
        (lambda moves: moves.replace("\n", "v"), "A line break after a move"),
    ],
)
def test_a_move_is_not_blamed_for_being_where_we_cut_the_puzzle(misread, words):
    def answer(text):
        grid, _, moves = text.partition("\n\n")
        return warehouse.solve(f"{grid}\n\n{misread(moves)}").part1

    text = "#######\n#@O...#\n#..O..#\n#.....#\n#.....#\n#.....#\n#######\n\n>>\n"
    finding = WAREHOUSE.examine(Evidence(text, 1, answer))
    assert finding.sentence.startswith(words) and finding.situation == "reading"


@pytest.mark.parametrize(
    ("moves", "blamed"), [(">>>", "sideways_push"), ("v>>>", None), ("^>>>", "walking")]
)
def test_off_the_ladder_a_move_is_blamed_only_if_no_earlier_one_could_be(moves, blamed):
    def answer(text):
        made = parse(text).moves
        return warehouse.solve(text).part2 + made.startswith(moves)

    text = f"#######\n#@O...#\n#OO...#\n#.....#\n#.....#\n#######\n\n{moves}\n"
    assert WAREHOUSE.examine(Evidence(text, 2, answer)).situation == blamed


def test_a_report_ends_with_the_cure_and_where_the_book_explains_it():
    (depth_first,) = [m for m in WAREHOUSE.versions if m.wrong.__name__ == "depth_first"]
    report = one_line(verdict_on(WAREHOUSE, depth_first.solve, [2]).report)
    pointer = "The book explains it in notebook 4, under “Why reverse order is safe”."
    assert report.endswith(f"Cure: {depth_first.cure} {pointer}")
    verdict = verdict_on(BINGO, lambda text: next(wins(games.parse(text))).score + 1, [1])
    pointer = "The book explains it in notebook 2, under “Both answers”."
    assert one_line(verdict.report).endswith(f"Cure: {BINGO.situations['scoring'].cure} {pointer}")


@pytest.mark.parametrize("suite", SUITES.values(), ids=SUITES)
def test_every_section_that_is_cited_is_in_the_book(suite):
    assert all(situation.book for situation in suite.situations.values())
    cited = {tuple(s) for each in (*suite.situations.values(), *suite.versions) for s in each.book}
    headings = {
        (int(path.name[:2]), heading)
        for path in NOTEBOOKS.glob("0*.ipynb")
        for cell in nbformat.read(path, 4).cells
        if cell.cell_type == "markdown"
        for heading in re.findall("^## (.*)", cell.source, re.MULTILINE)
    }
    assert cited - headings == set()


@pytest.mark.parametrize("separator", [",", "_", ".", " ", "'", "\u00a0", "\u202f"])
@pytest.mark.parametrize("style", ["Teil 1: {} Punkte\nTeil 2: {} Punkte", "| 4 | {} | {} |"])
def test_any_countrys_thousands_are_read_and_quoted_as_they_were_printed(style, separator):
    def printed(text):
        grouped = (f"{answer:,}".replace(",", separator) for answer in bingo.solve(text))
        return style.format(*grouped).splitlines()

    verdict = verdict_on_runs(lambda text: Run(printed(text), took_puzzle=True))
    assert verdict.status == Status.RIGHT
    assert one_line(printed(BINGO.full_size(0))[0]) in one_line(verdict.report)
