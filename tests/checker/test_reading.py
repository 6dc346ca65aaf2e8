"""Each style of output is read twice: with right answers, and with wrong ones in their place."""

import pytest

from aoc_helpers import Answers
from aoc_tutor.checker.reading import SEPARATORS, Output, settle

RIGHT = [Answers(43210, 19870), Answers(28082, 30224), Answers(9150, 52234)]


def read(style, parts, offset):
    """The numbers read on the first sample. {a} and {b} are the answers that the program gives."""
    samples = []
    for n, (first, last) in enumerate(RIGHT):
        scores = [first, *range(5000 + n, 5003 + 2 * n), last]
        winners = "\n".join(f"board {b} scores {score}" for b, score in enumerate(scores))
        names = {"first": first, "last": last, "scores": scores, "winners": winners, "n": 18 + n}
        text = style.format(a=first + offset, b=last + offset, **names)
        samples.append((Output(text.splitlines(), separators=SEPARATORS), RIGHT[n]))
    return {part: samples[0][0].at(place).value for part, place in settle(samples, parts).items()}


@pytest.mark.parametrize("offset", [0, 7])
@pytest.mark.parametrize(
    "style",
    [
        "Part 1: {a}\nPart 2: {b}\n",
        "p1={a} p2={b}",
        "p2={b}\np1={a}",
        "{a}\n{b}\n",
        "({a}, {b})",
        "{a},{b}",
        "(np.int64({a}), np.int64({b}))",
        "{{'part1': {a}, 'part2': {b}}}",
        "Part One\n{a}\nPart Two\n{b}\ndone in 0.53 s",
        "Day 4 part 1: {a} ({n}ms)\nDay 4 part 2: {b} (3.5 ms)",
        "{a}\nPart 1 took {n} ms\n{b}\nPart 2 took {n} ms",
        "\x1b[32mPart 1\x1b[0m: \x1b[1m{a:,}\x1b[0m\nPart 2: {b:,}",
        "First winner: board {n} scores {a}.\nLast winner: board {n} scores {b}.",
        "Part 1: last number {n}, score {a}\nPart 2: last number {n}, score {b}",
        "Part 1: board {n} wins\nScore: {a}\nPart 2: board {n} wins\nScore: {b}",
        "1: {a}\n2: {b}",
        "read 100 boards\n{a}.0\n{b}.0\nElapsed: {n}",
        "Part 1: {a} Part 2: {b}\nchecked 20000 moves",
        "Part 1 example: 4512\n{a}\nPart 2 example: 1924\n{b}\n9021",
        "1{n}\n{n}\n{a}\n2{n}\n{n}\n{b}",
        "scores {scores}\nAnswer: {a}\nAnswer: {b}",
        "{winners}\n{a}\n{b}",
        "Part 1: score {a}\nPart 2: score {b}\nResult: 9{n}00",
        "score {a}, then score {b}, found in 9{n}000 steps",
        "{a}\n" + "robot at {n}, 3\n" * 500 + "{b}",
    ],
    ids=lambda style: style[:50],
)
def test_both_answers_however_printed(style, offset):
    first, last = (answer + offset for answer in RIGHT[0])
    assert read(style, [1, 2], offset) == {1: first, 2: last}
    assert read(style, [1], offset) == {1: first}
    assert read(style, [2], offset) == {2: last}


@pytest.mark.parametrize("offset", [0, 7])
@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize(
    "style",
    [
        "{x}",
        "The answer is {x}.",
        "board {n}\n{x}",
        "{x}\nwon by board {n}",
        "1{n}\n{n}\n{x}",
        "scores {scores}\nAnswer: {x}",
        "Answer: {x}\nscores {scores}",
        "{scores}\n{x}",
        "first {first} last {last}\nresult: {x}",
    ],
)
def test_one_answer_and_no_nearby_number(style, part, offset):
    style = style.replace("{x}", "{a}" if part == 1 else "{b}")
    assert read(style, [part], offset) == {part: RIGHT[0][part - 1] + offset}


@pytest.mark.parametrize("style", ["", "hello", "Part 1: {a}", "{a}", "1{n}\n{n}\n{b}", "{b}\n{b}"])
def test_a_part_that_is_not_printed_is_not_made_up(style):
    assert len(read(style, [1, 2], 0)) < 2


@pytest.mark.parametrize(
    ("style", "second"),
    [
        ("Part 1: {a}\nPart 2: None", None),
        ("{a}\n0", 0),
        ("({a}, 0)", 0),
        ("Part 1: {a}\nPart 1: {b}", 19870),
    ],
)
def test_a_broken_or_mislabelled_part_2(style, second):
    assert read(style, [1, 2], 0) == {1: 43210, 2: second}


def test_swapped_answers_are_not_excused():
    assert read("{b}\n{a}", [1, 2], 0) == {1: 19870, 2: 43210}
    assert read("Last: {b}\nFirst: {a}", [1, 2], 0) == {1: 43210, 2: 19870}


def test_a_bare_timing_is_not_taken_for_an_answer():
    runs = [(RIGHT[0], 51234), (RIGHT[1], 49876), (RIGHT[1], 50555)]
    samples = [(Output([str(right.part2), str(ticks)]), right) for right, ticks in runs]
    assert samples[0][0].at(settle(samples, [2])[2]).value == 19870


def test_a_list_of_every_winner_is_not_held_against_a_program():
    assert read("{winners}", [1, 2], 0) == {1: 43210, 2: 19870}
