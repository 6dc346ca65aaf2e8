"""Each fact in a report is the right one: its part, its numbers, its pictures and its command."""

from pathlib import Path

from aoc_helpers import bingo, warehouse
from aoc_helpers.exercise import Status
from aoc_tutor.checker.check import Check, Failure
from aoc_tutor.checker.clinic import Clinic
from aoc_tutor.checker.function import function_feed
from aoc_tutor.checker.judgement import Judgement
from aoc_tutor.checker.solution import Solution
from aoc_tutor.checker.suite import Evidence
from aoc_tutor.cli import how_to_replay
from aoc_tutor.running.run import Feed, Run, quote
from tests.checker.helpers import BINGO, FEW_RUNGS, MINE, SOLVE, WAREHOUSE, verdict_on


def connected(function, parts):
    solution = Solution(BINGO, function_feed(function, parts), parts)
    solution.find_answers()
    return solution


def test_diagnose_names_the_parts_and_numbers_that_it_means():
    clinic, first = Clinic("bingo"), bingo.solve(BINGO.probe).part1
    start = f"{first} is not the answer to part 2. It is the answer to part 1."
    assert clinic.diagnose(BINGO.probe, 2, first).startswith(start)
    mistake = next(mistake for mistake in BINGO.mistakes if mistake.part == 1)
    right, wrong = bingo.solve(mistake.puzzle).part1, mistake.solve(mistake.puzzle).part1
    report = clinic.diagnose(BINGO.probe, 2, mistake.solve(BINGO.probe).part2)
    assert f"Part 1 of this small puzzle is {right}. The mistake gives {wrong}:" in report


def test_a_wrong_part_2_is_set_beside_the_right_part_2():
    verdict = verdict_on(BINGO, lambda text: bingo.solve(text).part2 + 1, [2])
    right = bingo.solve(verdict.puzzle).part2
    assert f"Right answer: {right}. Your answer: {right + 1}." in verdict.report
    assert "should win last" in verdict.report and "\nUsual causes: " in verdict.report


def test_the_pictures_are_before_and_then_after():
    def moves_nothing(text):
        return warehouse.solve(text.partition("\n\n")[0]).part1

    text = "#####\n#@O.#\n#####\n\n>\n"
    picture = WAREHOUSE.examine(Evidence(text, 1, moves_nothing)).picture
    titles, _, row, _ = picture.splitlines()
    assert titles.split()[0] == "Before" and row.split() == ["#@O.#", "#.@O#"]


def test_an_untidy_input_is_told_apart_from_the_bug_that_the_ladder_found():
    def solution(text):
        is_fooled = "\r" in text or text.strip() == BINGO.ladder[0].puzzle.strip()
        return bingo.solve(text).part1 + is_fooled

    report = verdict_on(BINGO, solution, [1], own=MINE.replace("\n", "\r\n")).report
    assert "On your input: Part 1 is wrong. It is right on a tidy copy." in report


def test_one_right_answer_may_be_luck():
    solution, slips = connected(bingo.solve, [1]), iter([0, 0, 1, 0, 0, 0])
    text = BINGO.ladder[1].puzzle
    solution.feed = Feed(lambda _: Run([""], returned={1: bingo.solve(text).part1 + next(slips)}))
    assert not solution.is_always_right(text, 1)


def test_shrinking_does_not_trade_a_wrong_number_for_a_crash():
    def solution(text):
        return bingo.solve(text).part1 + 1 // (text.count("\n\n") > 3) + 1

    failure = Failure(bingo.generate(0, boards=8, numbers=30), 1)
    assert Check(connected(solution, [1])).shrunk(failure).count("\n\n") == 4


def test_the_replay_command_has_the_part_and_the_file():
    advice = how_to_replay(WAREHOUSE, Judgement(Status.WRONG, "", part=1), Path("my map"))
    assert advice.endswith('replay warehouse "my map" --part 1 -o failing.html')


def test_the_probe_table_has_part_1_first():
    first, last = bingo.solve(BINGO.probe)
    assert f"\n{first}  {last}  (no mistake)" in Clinic("bingo").probe_table().gist


@FEW_RUNGS
def test_the_form_can_check_part_2_alone():
    fields = [SOLVE + "print(solve(open(0).read())[1])", "part 2 only"]
    form = Clinic("bingo").program_form().content
    reply = form.take({"input": {"text": "", "fields": fields}}, lambda words: None)
    assert reply["report"].startswith("Right: part 2 of")


def test_quoted_output_cannot_steer_the_terminal():
    assert quote(["\x1b[31mred\x1b]0;title\x07\r"]) == "\n    red]0;title"
