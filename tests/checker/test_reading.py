import pytest

from aoc_helpers import Answers
from aoc_helpers.checker.program import NoAnswer
from aoc_helpers.checker.reading import read_answers

UNHELPFUL = Answers(-1, -1)  # So that the reader cannot lean on the right answer.


@pytest.mark.parametrize(
    "output",
    [
        "Part 1: 4321\nPart 2: 1987\n",
        "p1=4321 p2=1987",
        "p2=1987\np1=4321",
        "4321\n1987\n",
        "(4321, 1987)",
        "4321,1987",
        "{'part1': 4321, 'part2': 1987}",
        "Part One\n4321\nPart Two\n1987\ndone in 0.53 s",
        "Day 4 part 1: 4321 (12ms)\nDay 4 part 2: 1987 (3.5 ms)",
        "\x1b[32mPart 1\x1b[0m: \x1b[1m4,321\x1b[0m\nPart 2: 1,987",
        "First winner: board 3 scores 4321.\nLast winner: board 17 scores 1987.",
        "Part 1: last number 24, score 4321\nPart 2: last number 13, score 1987",
        "1: 4321\n2: 1987",
        "read 100 boards\n4321.0\n1987.0\nElapsed: 12",
        "Part 1: 4321 Part 2: 1987\nchecked 20000 moves",
    ],
)
def test_both_answers_however_labelled(output):
    assert read_answers(output, [1, 2], UNHELPFUL) == {1: 4321, 2: 1987}
    assert read_answers(output, [2], UNHELPFUL) == {2: 1987}


@pytest.mark.parametrize("output", ["1987", "The answer is 1987.", "result: 1987", "board 7\n1987"])
def test_one_answer(output):
    assert read_answers(output, [2], Answers(0, 1987)) == {2: 1987}


def test_an_ambiguous_comma_gets_the_benefit_of_the_doubt():
    assert read_answers("150,234", [1, 2], Answers(150, 234)) == {1: 150, 2: 234}


@pytest.mark.parametrize(
    "output", ["", "hello", "Part 1: 4321", "Part 1: 4321\nPart 2: None", "4321"]
)
def test_no_number(output):
    with pytest.raises(NoAnswer, match="no number for part"):
        read_answers(output, [1, 2], UNHELPFUL)


def test_a_list_of_every_winner_is_not_held_against_a_program():
    output = "board 3 scores 4321\nboard 1 scores 500\nboard 2 scores 1987 on turn 80"
    assert read_answers(output, [1, 2], Answers(4321, 1987)) == {1: 4321, 2: 1987}


def test_swapped_answers_are_not_excused():
    assert read_answers("1987\n4321", [1, 2], Answers(4321, 1987))[2] == 4321
