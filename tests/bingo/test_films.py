from random import Random

import pytest

from aoc_helpers import PuzzleError
from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.generator import generate, random_game
from aoc_helpers.bingo.parsing import Game, parse, write
from aoc_helpers.bingo.replay import replay
from tests.naive import bingo_wins


def shown(panel):
    """Each cell's label, and whether it is marked."""
    return [(sprite.partition("|")[2], "marked" in sprite) for sprite in panel.sprites]


def afresh(board, called):
    def hits(line):
        return str(sum(n in called for n in line)), False

    rows = [cell for row in board for cell in [*((str(n), n in called) for n in row), hits(row)]]
    return [*rows, *map(hits, zip(*board, strict=True)), ("count", False)]


@pytest.mark.parametrize("count", [1, 3, 11])
def test_seeking_in_any_order_equals_playing_afresh(count):
    rng = Random(count)
    boards = [[rng.choices(range(15), k=4) for _ in range(3)] for _ in range(count)]
    draws = rng.choices(range(17), k=25)
    film = replay(write(Game(draws, boards)))
    for turn in rng.sample(range(26), 26):
        frames = [film.frame(turn)]
        if turn:  # The inside of a draw ends where the draw does.
            inside = film.inside(turn)
            frames.append(inside.frame(inside.last))
        won = {board for _, board, _ in bingo_wins(draws[:turn], boards)}
        for frame in frames:
            for n, board in enumerate(boards):
                assert shown(frame.panels[n]) == afresh(board, draws[:turn])
                assert frame.panels[n].title.endswith("won") == (n in won)


def test_a_tie_is_marked_and_both_scores_are_worked_out():
    film = replay(TIE)
    assert film.events == {"winning draw": [3, 5], "tie": [3]}
    inside = film.inside(3)
    assert [inside.frame(step).caption for step in inside.events["score"]] == [
        "Score: (4 + 5) × 6 = 54.",
        "Score: (7 + 8) × 6 = 90.",
    ]


def test_an_old_winner_is_turned_away():
    inside = replay(SMALL).inside(11)
    assert any("won earlier" in inside.frame(step).caption for step in range(inside.last + 1))


def test_limits():
    with pytest.raises(PuzzleError, match="2,000 boards"):
        replay(write(random_game(Random(0), 2001, 100)))


def test_the_index_has_a_place_to_a_row():
    index = replay(SMALL).inside(6).frame(0).panels[-1]
    assert [label for label, _ in shown(index)[3:9]] == list("001122")


def test_among_many_boards_the_winner_is_shown_and_ticked():
    text = generate(1)
    turn, board, _ = bingo_wins(*parse(text))[0]
    film = replay(text)
    (still,) = film.stills([turn])
    card, overview = still.panels
    assert card.title == f"Board {board}: won"
    everyone = film.frame(turn + 25).panels[-1].sprites
    won = {b for t, b, _ in bingo_wins(*parse(text)) if t <= turn + 25}
    assert {b for b, sprite in enumerate(everyone) if "tick" in sprite} == won
    assert "tick" in overview.sprites[board]


def test_a_repeated_draw_says_so():
    film = replay("5,5,8\n\n5 6\n7 9\n")
    assert film.frame(1).caption.startswith("Number 5 marks 1 cell")
    assert film.frame(2).caption.startswith("Number 5 has been drawn before")
    assert film.frame(3).caption.startswith("Number 8 marks 0 cells")
