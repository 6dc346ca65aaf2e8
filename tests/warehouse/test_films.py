from random import Random

import pytest

from aoc_helpers import PuzzleError
from aoc_helpers.warehouse import examples, generate
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.stepper import step_through
from tests.naive import warehouse_after, warehouse_score


def tiles(panel):
    """The map that a panel shows, less highlights and axes."""
    return "".join(sprite.replace("blocks", "#")[0] for sprite in panel.sprites).replace("|", "")


@pytest.mark.parametrize("part", [1, 2])
def test_seeking_in_any_order_equals_simulating_afresh(part):
    rng = Random(part)
    for seed in range(8):
        text = generate(seed, side=8 + seed, moves=300, boxes=0.35)
        film = replay(text, part)
        for frame in [300, 0, *rng.sample(range(301), 12)]:
            assert tiles(film.frame(frame).panels[0]) == warehouse_after(text, part, frame)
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
    assert sum("*" in sprite for sprite in film.frame(7).panels[0].sprites) == 8
    assert sum("head^" in sprite for sprite in film.frame(7).panels[0].sprites) == 5
    assert film.frame(9).panels[0].sprites.count("blocks|") == 1


@pytest.mark.parametrize("part", [1, 2])
def test_any_move_of_a_large_map_opens_in_the_stepper(part):
    film = replay(generate(3, moves=400), part)
    for frame in range(1, 401, 3):
        inside = film.inside(frame)
        blocked = "wall" in film.frame(frame).caption
        assert inside.frame(inside.last).caption == ("Done: blocked." if blocked else "Done.")


@pytest.mark.parametrize("text", [*examples.SHAPES.values(), examples.SIDEWAYS])
def test_stepper_ends_on_the_right_map(text):
    film = step_through(text)
    assert tiles(film.frame(film.last).panels[0]) == warehouse_after(text, 2)


def test_stepper_lights_the_line_that_it_speaks_of():
    film = step_through(examples.DIAMOND)
    frames = list(film.frames(range(film.last + 1)))
    (refusal,) = [frame for frame in frames if frame.caption.startswith("Seen already")]
    assert "not in seen" in film.code[refusal.line]
    assert [f.caption.split()[1] for f in frames if "moves onto" in f.caption] == list("987654321")


@pytest.mark.parametrize(
    ("options", "limit"), [({"moves": 500_001}, "500,000 moves"), ({"side": 401}, "400 tiles")]
)
def test_limits(options, limit):
    with pytest.raises(PuzzleError, match=limit):
        replay(generate(**options))


def test_a_page_carries_fewer_insides_of_a_larger_map():
    usual, huge = (replay(generate(1, side=side)) for side in (50, 400))
    assert set(usual.events["diamond"]) <= set(usual.highlights)
    assert len(huge.events["diamond"]) > len(huge.highlights) == 6


def test_a_narrow_map_with_no_boxes_is_still_stepped_through_as_narrow():
    assert replay("####\n#@.#\n####\n\n>", 1).inside(1).code[0].startswith("def push_narrow")


def test_the_magnifier_is_asked_to_hold_every_box_of_a_push():
    film = replay(generate(3, moves=3000))
    for frame in film.frames(film.events["push"]):
        (whole,) = frame.panels
        top, left = divmod(frame.focus, whole.columns)
        bottom, right = divmod(frame.focus_end, whole.columns)
        lit = [divmod(n, whole.columns) for n, sprite in enumerate(whole.sprites) if "*" in sprite]
        assert lit and all(top <= row <= bottom and left <= column <= right for row, column in lit)
