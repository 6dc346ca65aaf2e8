from random import Random

import pytest

from aoc_helpers.bingo import generate, solve
from aoc_helpers.bingo.generator import like_real
from aoc_helpers.bingo.parsing import Game, parse, write
from aoc_helpers.bingo.rules import wins
from tests.naive import bingo_wins


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        pytest.param("1,4\n\n1 2\n3 4", (None, None), id="a diagonal is no win"),
        pytest.param("1,1\n\n1 2\n3 4", (None, None), id="a repeated draw counts once"),
        pytest.param("1,0\n\n1 0\n3 4", (0, 0), id="0 is a score"),
        pytest.param("5\n\n5 5\n3 4", (35, 35), id="a number twice on a board"),
        pytest.param("1,2,3\n\n1 2\n3 4", (14, 14), id="a board wins once"),
        pytest.param("1,2\n\n1 2\n3 4\n\n1 5\n2 6\n\n7 8\n9 3", (14, 22), id="ties in file order"),
        pytest.param("1,2,4\n\n1 2 3\n4 5 6", (56, 56), id="not square"),
        pytest.param("2,5\n\n\n\n1 2\n\n4 5", (2, 20), id="boards of one row"),
    ],
)
def test_rule(text, answers):
    assert solve(text) == answers


def test_agrees_with_the_naive_solver_on_any_shape():
    rng = Random(0)
    for _ in range(500):
        height, width = rng.randint(1, 4), rng.randint(1, 4)
        boards = [
            [rng.choices(range(12), k=width) for _ in range(height)]
            for _ in range(rng.randint(1, 5))
        ]
        game = Game(rng.choices(range(14), k=rng.randint(1, 15)), boards)
        assert list(wins(parse(write(game)))) == bingo_wins(*game)


def test_generated_games_are_full_size_and_like_real():
    draws, boards = parse(generate(5))
    assert sorted(draws) == list(range(100)) and len(boards) == 100
    assert not like_real(write(Game(draws + draws[:1], boards)))
    assert not like_real(write(Game(draws, boards + boards)))
