import sys
from random import Random

import pytest

from aoc_helpers import PuzzleError
from aoc_helpers.warehouse import examples, generate
from aoc_helpers.warehouse.mistakes import depth_first
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.stepper import step_through
from tests.naive import warehouse_after, warehouse_score


def tiles(panel):
    """The map that a panel shows, less highlights and axes."""
    return "".join(look.replace("blocks", "#")[0] for look in panel.looks).replace("|", "")


@pytest.mark.parametrize("part", [1, 2])
def test_seeking_in_any_order_equals_simulating_afresh(part):
    rng = Random(part)
    for seed in range(8):
        text = generate(seed, side=8 + seed, moves=300, boxes=0.35)
        film = replay(text, part)
        for step in [300, 0, *rng.sample(range(301), 12)]:
            assert tiles(film.frame(step).panels[0]) == warehouse_after(text, part, step)
        assert film.frame(300).detail == f"Score {warehouse_score(text, part)}"


def test_events_and_captions():
    film = replay(examples.WIDE_TOUR)
    assert film.events == {
        "push": [2, 7, 8, 15],
        "blocked push": [9, 13, 14],
        "diamond": [7, 8],
        "largest push": [7, 8],
    }
    assert film.frame(7).caption == "Up: pushes 4 boxes in a diamond."
    assert sum("*" in look for look in film.frame(7).panels[0].looks) == 8
    assert film.frame(9).panels[0].looks.count("blocks|") == 1


@pytest.mark.parametrize("part", [1, 2])
def test_any_move_of_a_large_map_opens_in_the_stepper(part):
    film = replay(generate(3, moves=400), part)
    for step in range(1, 401, 3):
        inside = film.close_up(step)
        blocked = "wall" in film.frame(step).caption
        assert inside.frame(inside.last).caption == ("Done: blocked." if blocked else "Done.")


@pytest.mark.parametrize("text", [*examples.SHAPES.values(), examples.SIDEWAYS])
def test_stepper_ends_on_the_right_map(text):
    film = step_through(text)
    assert tiles(film.frame(film.last).panels[0]) == warehouse_after(text, 2)


def test_stepper_lights_the_line_that_it_speaks_of():
    film = step_through(examples.DIAMOND)
    frames = [film.frame(step) for step in range(film.last + 1)]
    (refusal,) = [frame for frame in frames if frame.caption.startswith("Seen already")]
    assert "not in seen" in film.code[refusal.line]
    assert [f.caption.split()[1] for f in frames if "moves onto" in f.caption] == list("987654321")


def spins(grid, robot, step):
    while True:
        pass


def grows(grid, robot, step):
    queue = [robot]
    for cell in queue:
        queue.append(cell)


def crashes(grid, robot, step):
    queue = [(1, 2), "odd", 10**9]
    return grid[queue[2]]


def returns_pairs(grid, robot, step):
    return [(robot, step)]


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (spins, "endless loop"),
        (grows, "endless loop"),
        (crashes, "IndexError"),
        (returns_pairs, "TypeError"),
        (depth_first, "overwrites it"),
    ],
)
def test_a_readers_search_ends_with_a_message(search, words):
    tracer = sys.gettrace()
    film = step_through(examples.DIAMOND, search=search)
    assert any(words in film.frame(step).caption for step in range(film.last + 1)[-12:])
    assert sys.gettrace() is tracer


@pytest.mark.parametrize(
    ("options", "limit"), [({"moves": 500_001}, "500,000 moves"), ({"side": 401}, "400 tiles")]
)
def test_limits(options, limit):
    with pytest.raises(PuzzleError, match=limit):
        replay(generate(**options))
