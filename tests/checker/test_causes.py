"""What a report says is the real cause, and its advice can help."""

import shutil
from itertools import count, cycle
from pathlib import Path
from random import Random

import pytest

from aoc_helpers import PuzzleError, bingo, warehouse
from aoc_helpers.attempt import Ending
from aoc_helpers.bingo import parsing as games
from aoc_helpers.bingo.rules import wins
from aoc_helpers.exercise import Status
from aoc_tutor.checker.check import Check
from aoc_tutor.checker.clinic import Clinic
from aoc_tutor.checker.function import function_feed
from aoc_tutor.checker.judgement import diagnosis, on_own_input
from aoc_tutor.checker.solution import Solution
from aoc_tutor.checker.suite import Evidence
from aoc_tutor.running.program import Program
from aoc_tutor.running.run import LineEndings, Run
from aoc_tutor.running.sandbox import Sandbox
from tests.checker.helpers import (
    BINGO,
    FEW_RUNGS,
    MINE,
    POSIX,
    PYTHON,
    WAREHOUSE,
    check_script,
    one_line,
    verdict_on,
    verdict_on_runs,
    write,
)

READ = "text = open('input.txt').read()\n"
LONG_ROW = "\n".join(["#" * 1005, f"#@{'O' * 1000}..#", "#" * 1005, "", ">\n"])


def printing(function):
    """A program that is seen to read its puzzle, and prints what the function returns."""
    return lambda text: Run(str(function(text)).splitlines(), took_puzzle=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "puzzle", "options", "status", "words"),
    [
        ("bingo_crlf.js", "real_crlf", ["--part", 1], 0, "each had CRLF line endings"),
        ("bingo_no_winner.js", "real_1", [], 1, "printed. Part 1: undefined"),
    ],
)
@FEW_RUNGS
def test_the_shared_programs(cli, cases, name, puzzle, options, status, words):
    runner, kind = PYTHON if name.endswith(".py") else ["node"], name.split("_")[0]
    if not shutil.which(runner[0]):
        pytest.skip("node is not installed")
    shutil.copy(cases / "programs" / name, name)
    shutil.copy(cases / kind / f"{puzzle}.txt", "input.txt")
    result = cli("check", kind, *options, "--", *runner, name)
    assert result.status == status and words in one_line(result.out)
    assert "final newline is dropped" not in one_line(result.out)


@pytest.mark.slow
@FEW_RUNGS
def test_the_shared_program_that_varies_is_never_told_to_strip(cli, cases):
    """Its threads race, so it may be right every time, and then no check could know."""
    shutil.copy(cases / "programs" / "bingo_varies.py", "day4.py")
    shutil.copy(cases / "bingo" / "real_1.txt", "input.txt")
    result = cli("check", "bingo", "--", *PYTHON, "day4.py")
    assert result.status in (0, 1) and "final newline" not in one_line(result.out)


def test_every_warehouse_has_two_boxes():
    puzzles = [rung.puzzle for rung in WAREHOUSE.ladder] + [m.puzzle for m in WAREHOUSE.versions]
    assert min(text.count("O") for text in puzzles) == 2
    assert not WAREHOUSE.like_real("#####\n#@O.#\n#...#\n#...#\n#####\n\n>\n")


@pytest.mark.parametrize(
    ("file", "given"),
    [("a\nb\n", "1\n2\n"), ("a\r\nb\r\n", "1\r\n2\r\n"), ("a\nb", "1\n2"), ("a\n\n", "1\n2\n\n")],
)
def test_a_puzzle_takes_the_line_endings_of_a_file(file, given):
    assert LineEndings.of(file).given_to("1\n2\n") == given


def test_line_endings_are_named_if_they_are_the_cause():
    crlf = LineEndings.of("a\r\nb\r\n")
    minds = printing(lambda text: [n + ("\r" in text) for n in bingo.solve(text)])
    verdict = verdict_on_runs(minds, endings=crlf)
    assert "Your file has CRLF line endings." in verdict.report and "\r\n" in verdict.puzzle
    other = verdict_on_runs(printing(BINGO.mistakes[0].solve), endings=crlf)
    assert other.goes_wrong_at == "a tie" and "Your file has" not in other.report


def test_answers_that_vary_are_not_put_down_to_the_final_newline():
    slips = cycle([0] * 12 + [1])
    verdict = verdict_on_runs(printing(lambda text: bingo.solve(text).part1 + next(slips)), [1])
    assert (verdict.status, verdict.goes_wrong_at) == (Status.WRONG, None)
    assert "answers vary from run to run" in verdict.report and "newline" not in verdict.report
    noise = count(1000)
    assert "vary from run to run" in verdict_on_runs(printing(lambda _: next(noise))).report


@pytest.mark.parametrize("parts", [[1], [2], [1, 2]])
@pytest.mark.parametrize(
    ("run", "words"),
    [
        (Run(["0"]), "Your answer: 0."),
        (Run(["Day 4, 2021", "Answer: 0"]), "Your answer: 0."),
        (Run(["no winner"]), "no answer to it in what your program printed. no winner"),
        (Run([], Ending.CRASHED, "crashed: IndexError."), "crashed: IndexError."),
    ],
)
def test_a_program_that_reads_its_puzzle_and_has_no_answer_is_wrong(run, words, parts):
    run.took_puzzle = True
    verdict = verdict_on_runs(lambda text: run, parts)
    assert verdict.status == Status.WRONG and words in one_line(verdict.report)
    assert verdict.puzzle.strip() in verdict.report and "--part" not in verdict.report
    if parts[0] == 1 or run.trouble:  # Nothing tells us why.
        assert verdict.goes_wrong_at is None
    run.took_puzzle = False
    assert verdict_on_runs(lambda text: run, parts).status == Status.COULD_NOT_RUN


def test_taking_the_highest_score_for_the_last_is_not_blamed_on_a_kind_of_line():
    def highest(text):
        scores = [win.score for win in wins(games.parse(text))]
        return scores[0], max(scores)

    report = one_line(verdict_on(BINGO, highest).report)
    assert "Goes wrong at: the last board to win" in report and "highest score" in report


def test_a_crash_before_part_2_is_wrong_unless_it_is_an_assert():
    def ending(finish):
        return verdict_on_runs(lambda t: Run([str(bingo.solve(t).part1)], finish, "fell over."))

    crash = ending(Ending.CRASHED)
    assert (crash.status, crash.part, crash.goes_wrong_at) == (Status.WRONG, 2, None)
    assert ending(Ending.ASSERTED).status == ending(Ending.LACKING).status == Status.COULD_NOT_RUN


@pytest.mark.parametrize("solved", [1, 2])
def test_advice_on_parts_leads_to_a_verdict(solved):
    program = printing(lambda text: bingo.solve(text)[solved - 1])
    otherwise = "If not, print “Part 1:” and “Part 2:” before its answers."
    for parts in [1, 2], [3 - solved]:
        report = one_line(verdict_on_runs(program, parts).report)
        assert report.endswith(f"say so with --part {solved}. {otherwise}")
    assert verdict_on_runs(program, [solved]).status == Status.RIGHT
    off_by_one = printing(lambda text: bingo.solve(text)[solved - 1] + 1)
    report = one_line(verdict_on_runs(off_by_one).report)
    assert report.endswith(f"--part 1 or --part 2. {otherwise}")
    assert verdict_on_runs(off_by_one, [solved]).status == Status.WRONG


@pytest.mark.parametrize(
    ("code", "after", "status", "words"),
    [
        pytest.param(READ + "1 / 0", [], 1, "ZeroDivisionError", marks=pytest.mark.slow),
        pytest.param("open(0).read(); print(0)", [], 1, "answer: 0", marks=pytest.mark.slow),
        ("1 / 0", [], 2, "never answered a puzzle of ours"),
        (READ + "import not_installed", [], 2, "Mend that first"),
        (READ + "assert len(text) == 5", [], 2, "switch it off"),
        ("open('/no/such/input.txt')", [], 2, "must be relative"),
        ("print(4512, 1924)", ["{}"], 2, "given as a file in place of {}"),
    ],
)
@FEW_RUNGS
def test_only_a_command_that_reads_its_puzzle_is_wrong(cli, code, after, status, words):
    write({"input.txt": MINE})
    result = check_script(cli, code, "--part", 1, after=after)
    assert result.status == status and words in one_line(result.out)
    assert ("--as" in result.out) == (status == 2 and READ not in code and not after)


def test_an_input_split_over_two_files_is_never_called_wrong(cli):
    grid, moves = warehouse.generate().split("\n\n")
    write({"map.txt": grid, "moves.txt": moves})
    code = "rows = open('map.txt').read().split(); print(1000 // (len(rows) == 50))"
    assert cli("check", "warehouse", "--", *PYTHON, "-c", code).status == 2


def test_a_hang_is_not_put_down_to_how_the_program_is_fed(cli):
    report = check_script(cli, "while True: pass", "--timeout", 0.1).out
    assert "--timeout" in report and "--as" not in report


def test_a_program_may_remove_its_inputs_folder(cli):
    mine = MINE.rstrip().replace("\n", "\r\n")
    write({"data/input.txt": mine})
    code = "import shutil; print(open('data/input.txt').read()); shutil.rmtree('data')"
    with Sandbox() as sandbox:
        feed, *_ = Program(BINGO, [*PYTHON, "-c", code], sandbox, None, None).feeds()
        assert [feed.run(text).lines for text in ("123", "456")] == [["123"], ["456"]]
    assert Path("data/input.txt").read_bytes() == mine.encode()
    assert str(feed.endings) == "CRLF line endings and no final newline"


def test_standard_error_is_read_if_nothing_else_is_printed(cli):
    code = "import sys; print(solve(open(0).read())[0], file=sys.stderr)"
    assert "say so with --part 1." in check_script(cli, code).out


@POSIX
@FEW_RUNGS
def test_a_file_name_cannot_steer_the_terminal(cli):
    name = "in\x1b[2J\nput"
    write({name: MINE})
    code = f"print(solve(open({name!r}).read())[0] + 1)"
    reports = [check_script(cli, code, "--part", 1, "--as", name).out]
    reports += [cli("check", "bingo", "--", word).out for word in (name, f"{name}.ipynb")]
    assert all("in\\x1b[2J\\nput" in report and "\x1b" not in report for report in reports)


def test_a_very_wide_map_is_cropped_to_the_move():
    def moves_nothing(text):
        return warehouse.solve(text.partition("\n\n")[0]).part1

    finding = WAREHOUSE.examine(Evidence(LONG_ROW, 1, moves_nothing))
    assert "@OOO" in finding.picture and max(map(len, finding.picture.splitlines())) < 88


def test_an_untidy_input_is_still_called_the_readers():
    def solution(text):
        return 1 if len(text) < 100 else bingo.solve(text).part1

    verdict = verdict_on(BINGO, solution, [1], own="1, 2\r\n\r\n1 2\r\n3 4")
    assert verdict.report.startswith("Wrong on part 1 of your input.")


def odd_game(rng):
    height, width = rng.randint(1, 3), rng.randint(1, 3)
    boards = [[rng.choices(range(7), k=width) for _ in range(height)] for _ in range(3)]
    draws = rng.choices(range(7), k=rng.randint(2, 9))
    return games.write(games.Game(draws, boards[: rng.randint(1, 3)]))


def odd_warehouse(rng):
    height, width = rng.randint(1, 4), rng.randint(1, 4)
    tiles = rng.choices("..OOO#", k=height * width)
    tiles[rng.randrange(len(tiles))] = "@"
    rows = ["#" + "".join(tiles[r * width : (r + 1) * width]) + "#" for r in range(height)]
    grid = "\n".join(["#" * (width + 2), *rows, "#" * (width + 2)])
    if rng.random() < 0.4:
        grid = grid.translate(str.maketrans(warehouse.rules.WIDER))
    return grid + "\n\n" + "".join(rng.choices("^v<>\n", k=rng.randint(0, 12)))


def diagnose_every_way(suite, text):
    """With each number that a known mistake gives, and then as the reader's own input."""
    try:
        right = suite.solve(text)
    except PuzzleError:
        return
    for part in [part for part in (1, 2) if right[part - 1] is not None]:
        wrong = {m.solve(text)[part - 1] for m in suite.versions} - {None, right[part - 1]}
        for got in wrong - {0}:  # No mistake is named for 0.
            report, found = diagnosis(suite, text, part, got, "check")
            assert found and "On your input:" in report
        if 0 in wrong:
            assert "mistakes give 0" in diagnosis(suite, text, part, 0, "check")[0]
        for got in [*wrong, -1, None]:
            feed = function_feed(lambda text, got=got: (got, got), [part])
            sentence, _ = on_own_input(Check(Solution(suite, feed, [part], text)), part)
            assert sentence.startswith(f"Part {part} is wrong.")


@pytest.mark.slow
@pytest.mark.parametrize(("suite", "odd"), [(BINGO, odd_game), (WAREHOUSE, odd_warehouse)])
def test_nothing_that_solve_accepts_ends_in_a_traceback(suite, odd):
    for seed in range(6):
        diagnose_every_way(suite, odd(Random(seed)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "text"), [(BINGO, "1,2\n\n1 2\n3 4"), (WAREHOUSE, LONG_ROW)], ids=["board", "row"]
)
def test_one_board_and_a_thousand_boxes(suite, text):
    diagnose_every_way(suite, text)
    assert "is not the answer" in Clinic(suite.name).diagnose(text, 2, 1)
