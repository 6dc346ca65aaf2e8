"""Links to a playground's position."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest

from aoc_helpers import PuzzleError
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.playground import playground as bingo_playground
from aoc_helpers.warehouse.examples import TOUR, YARD
from aoc_helpers.warehouse.playground import playground
from tools.site import links

POSITION = {"puzzle": "warehouse", "text": YARD, "part": 2, "rule": "no seen set", "actions": ["^"]}
VERSION_1 = (
    "1.eNqrVioorarKSVWyUipPLErNyC8tTlXSUSpJrSgBCimjgJg8ZWU9OEDlI-SjY6NjUeRBXCBGqHdA0o9qPtDmgsQi"
    "oM1GOkpFpWBX5eUrFKem5gGJEqBsYnJJZn5esZJVtFJSfoWCsTFQLE4pthYAOnMx6g"
)


def fragment_of(value):
    return "1." + urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("game", "actions", "rule"),
    [
        (playground(YARD), ["box 33", "^", "remove 61", "<"], "no seen set"),
        (playground(TOUR, part=1), ["v", ">", "<"], ""),
        (bingo_playground(SMALL), ["3", "9", "5"], ""),
    ],
)
def test_a_link_opens_at_the_frame_that_was_on_show(game, actions, rule):
    played, frame = {"actions": actions, "rule": rule}, len(actions) - 1
    game.answer({"input": played})
    opening = links.read(links.write(game.origin, played, frame)).opening()
    (film,) = opening["films"]
    assert film.start == frame and film.frame(frame) == game.films[0].frame(frame)
    assert opening["playground"]["input"]["rule"] == rule


def test_a_link_of_version_1_still_opens():
    (film,) = links.read(VERSION_1).films
    assert film.frame(film.start).caption == "Up: pushes 3 boxes. A box vanishes!"


def test_a_link_that_is_cut_off_anywhere_is_called_damaged():
    for end in range(len(VERSION_1)):
        with pytest.raises(PuzzleError, match="damaged"):
            links.read(VERSION_1[:end])


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        ("2.abc", "newer edition"),
        ("1." + "a" * 5000, "too large"),
        (fragment_of(POSITION | {"actions": ["^"] * 10_000}), "too large"),
        (fragment_of([]), "damaged"),
        (fragment_of(POSITION | {"puzzle": "os"}), "damaged"),
        (fragment_of(POSITION | {"actions": [1]}), "damaged"),
        (fragment_of(POSITION | {"part": 3}), "no part 3"),
        (fragment_of(POSITION | {"text": "print(1)"}), "cannot be played"),
        (fragment_of(POSITION | {"rule": "your function"}), "no rule called"),
        (fragment_of(POSITION | {"actions": ["print(1)"]}), "neither a move nor an edit"),
    ],
    ids=range(10),
)
def test_a_bad_link_gets_a_message(fragment, words):
    with pytest.raises(PuzzleError, match=words):
        links.read(fragment)


@pytest.mark.parametrize(
    ("rule", "moves", "words"),
    [("your function", 1, "no code"), ("no seen set", 9000, "too large")],
)
def test_no_link_is_made_that_would_not_open(rule, moves, words):
    with pytest.raises(PuzzleError, match=words):
        links.write(playground(YARD).origin, {"rule": rule, "actions": ["^"] * moves}, moves)
