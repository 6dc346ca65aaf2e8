"""Both playgrounds, asked as the browser asks them."""

from random import Random

import pytest

from aoc_helpers import warehouse
from aoc_helpers.bingo import playground as bingo_play
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.parsing import parse as parse_bingo
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse import playground as warehouse_play
from aoc_helpers.warehouse.playground import RULES, playground
from tests.cells import written
from tests.naive import bingo_wins, warehouse_after, warehouse_score
from tests.warehouse.test_films import tiles

RIGHT = "the right search"


def ask(content, actions, rule=RIGHT, **more):
    return content.answer({"input": {"actions": list(actions), "rule": rule}, **more})


def spelt_out(changes):
    return [
        (s, changes["words"][v]) for s, v in zip(changes["slots"], changes["values"], strict=True)
    ]


def play_at_random(make, new_action, rules, seed):
    """Yields after each action, undo or change of rule, once the patched film equals a new one."""
    rng, content, actions, rule = Random(seed), make(), [], rules[0]
    first = content.films[0].changes()
    held, ends = spelt_out(first), first["ends"]
    for _ in range(60):
        keep = rng.randint(0, len(actions)) if rng.random() < 0.08 else len(actions)
        actions, since = (
            [*actions[:keep], *(new_action(rng) for _ in range(rng.randint(1, 3)))],
            keep + 1,
        )
        if rng.random() < 0.1:
            rule, since = rng.choice(rules), 0
        changes = ask(content, actions, rule, since=since)["changes"]
        held = held[: ends[since - 1] if since else 0] + spelt_out(changes)
        ends = ends[:since] + changes["ends"]
        afresh = ask(make(), actions, rule)["changes"]
        assert (held, ends) == (spelt_out(afresh), afresh["ends"])
        yield content, actions, rule


@pytest.mark.parametrize("seed", range(6))
def test_any_moves_edits_and_undos_equal_simulating_afresh(seed):
    text = warehouse.generate(seed, side=7, moves=0, boxes=0.4)

    def action(rng):
        tool = rng.choice(["box", "box", "box", "wall", "robot"])
        return rng.choice("^v<>") if rng.random() < 0.75 else f"{tool} {rng.randrange(98)}"

    rules = list(RULES) if seed % 2 else [RIGHT]
    for content, actions, rule in play_at_random(lambda: playground(text), action, rules, seed):
        frame = content.films[0].frame(len(actions))
        assert tiles(frame.panels[0]).count("@") == 1
        assert content.films[0].inside(len(actions)).data()
        copied = ask(content, actions, rule, copy=len(actions))["puzzle"]
        if rule == RIGHT:
            assert tiles(frame.panels[0]) == warehouse_after(copied, 2)
            assert frame.detail == f"Score {warehouse_score(copied, 2)}"


def test_any_calls_and_undos_equal_playing_afresh():
    boards = parse_bingo(SMALL).boards
    plays = play_at_random(
        lambda: bingo_play.playground(SMALL), lambda r: str(r.randrange(16)), [""], 0
    )
    for content, actions, _ in plays:
        turns = {turn for turn, _, _ in bingo_wins(list(map(int, actions)), boards)}
        assert content.films[0].events["winning draw"] == sorted(turns)


@pytest.mark.parametrize(
    ("actions", "rule", "met"),
    [
        ("^", RIGHT, set()),
        (["box 33", "^"], RIGHT, {warehouse_play.DIAMOND}),
        (["box 33", "^"], "no seen set", {warehouse_play.DIAMOND, warehouse_play.VANISH}),
        (">>>^^", RIGHT, {warehouse_play.HIDDEN_WALL}),
        (">>>>^^", RIGHT, set()),  # This wall is in the robot's own column.
        ("v", RIGHT, set()),
    ],
)
def test_warehouse_challenges(actions, rule, met):
    reply = ask(playground(examples.YARD), actions, rule)
    assert set(reply["met"]) & set(warehouse_play.CHALLENGES[2:]) == met


@pytest.mark.parametrize(
    ("calls", "met"),
    [
        ("8 12 3", []),
        ("3 9 5", [bingo_play.QUICK_WIN]),
        ("3 3 9 5", []),
        ("3 9 12 14 5", [bingo_play.TIE]),
    ],
)
def test_bingo_challenges(calls, met):
    assert ask(bingo_play.playground(SMALL), calls.split(), "")["met"] == met


def test_a_readers_function_joins_the_menu_once_written_and_cannot_break_the_game():
    def with_body(body):
        return playground(examples.YARD, search=written(f"def f(grid, robot, step):\n    {body}"))

    assert with_body("raise NotImplementedError").controls.rules == list(RULES)
    for body, words in [
        ("return [robot][1]", "IndexError"),
        ("return None", "met no wall"),
        ("return [robot, 20]", "wall"),
        ("return []", "robot in the wrong place"),
    ]:
        content = with_body(body)
        ask(content, "^", "your function")
        before, after = content.films[0].frames([0, 1])
        assert words in after.caption and tiles(after.panels[0]) == tiles(before.panels[0])


def test_a_map_with_moves_opens_after_them():
    (film,) = playground(examples.TOUR).films
    assert (film.start, film.frame(16).detail) == (16, f"Score {warehouse_score(examples.TOUR, 2)}")


@pytest.mark.parametrize(
    ("action", "changes"),
    [
        ("box 17", {17: "[", 18: "]"}),
        ("box 37", {36: "[", 37: "]"}),  # A wall is to its right.
        ("box 67", {}),  # There is one free cell between a box and the wall.
        ("wall 47", {46: ".", 47: "."}),
        ("box 38", {38: "."}),
        ("box 28", {}),
        ("box 41", {}),
        ("wall 76", {}),
        ("robot 17", {17: "@", 76: "."}),
    ],
)
def test_what_a_click_changes(action, changes):
    content = playground(examples.YARD)
    ask(content, [action])
    before, after = (tiles(frame.panels[0]) for frame in content.films[0].frames([0, 1]))
    assert {cell: tile for cell, tile in enumerate(after) if tile != before[cell]} == changes
