"""Both playgrounds, asked as the browser asks them."""

import re
from itertools import accumulate
from random import Random

import pytest

from aoc_helpers import warehouse
from aoc_helpers.attempt import run_with_timeout
from aoc_helpers.bingo import playground as bingo_play
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.parsing import parse as parse_bingo
from aoc_helpers.player.packing import pack
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse import playground as drive
from aoc_helpers.warehouse.parsing import parse
from aoc_helpers.warehouse.playground import RULES, playground
from aoc_helpers.warehouse.playground.effects import edit, outcome
from aoc_helpers.warehouse.rules import shift
from aoc_tutor.chapters.cases import scattered
from tests.cells import written
from tests.naive import bingo_wins, warehouse_after, warehouse_score
from tests.warehouse.test_films import tiles

RIGHT = "the right search"
YARD = """\
##############
##..........##
##.......#..##
##..[][]....##
##...[].[]..##
##....@.....##
##############
"""


def ask(content, actions, rule=RIGHT, **more):
    return content.answer({"input": {"actions": list(actions), "rule": rule}, **more})


def spelt_out(changes):
    words = [changes["words"][number] for number in changes["values"]]
    return list(zip(accumulate(changes["gaps"]), words, strict=True))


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


@pytest.mark.parametrize("seed", range(4))
def test_any_moves_edits_and_undos_equal_simulating_afresh(seed):
    text = warehouse.generate(seed, side=7, moves=0, boxes=0.4)

    def action(rng):
        tool = rng.choice(["box", "box", "box", "wall", "robot", "remove"])
        return rng.choice("^v<>") if rng.random() < 0.75 else f"{tool} {rng.randrange(98)}"

    rules = list(RULES) if seed % 2 else [RIGHT]
    for content, actions, rule in play_at_random(lambda: playground(text), action, rules, seed):
        frame = content.films[0].frame(len(actions))
        assert tiles(frame.panels[0]).count("@") == 1
        assert content.films[0].inside(len(actions)).data()
        reply = ask(content, actions, rule, copy=len(actions))
        assert "stray half" in reply["error"] if "error" in reply else parse(reply["text"])
        if rule == RIGHT:
            copied = reply["text"]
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
        (["box 33", "^"], RIGHT, {drive.DIAMOND}),
        (["box 33", "^"], "no seen set", {drive.DIAMOND, drive.VANISH}),
        (["box 33", "^"], "depth-first", {drive.DIAMOND}),  # It is pushed, and torn.
        (">>^^", RIGHT, {drive.HIDDEN_WALL}),
        (">>>^^", RIGHT, set()),  # This wall is in the robot's own column.
        (["box 36", "^"], "one column only", set()),  # Two boxes each lose one half.
        (["box 21", "box 32", "^", "^"], "one column only", set()),  # So they do here, by a stray.
        (["remove 48", "box 33", "wall 20", "^"], RIGHT, set()),  # Beyond a gap in its column.
        ("v", RIGHT, set()),
    ],
)
def test_warehouse_challenges(actions, rule, met):
    reply = ask(playground(YARD), actions, rule)
    assert set(reply["met"]) & set(drive.WIDE_CHALLENGES) == met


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
    assert list(ask(bingo_play.playground(SMALL), calls.split(), "")["met"]) == met


def test_a_readers_function_joins_the_menu_once_written_and_cannot_break_the_game():
    def with_body(body):
        return playground(YARD, search=written(f"def f(grid, robot, step):\n    {body}"))

    assert with_body("raise NotImplementedError").controls.rules == list(RULES)
    for body, words in [
        ("return [robot][1]", "IndexError"),
        ("return None", "no wall stops it"),
        ("return [robot, 20]", "wall"),
        ("grid[robot] = '.'", "changed the map"),
        ("breakpoint()", "cannot pause"),
        ("return [robot + step]", "robot in the wrong place"),
        ("return []", "the robot's too"),
        ("return False", "or give None if the move is blocked"),
    ]:
        content = with_body(body)
        ask(content, "^", "your function")
        before, after = content.films[0].frames([0, 1])
        assert words in after.caption and tiles(after.panels[0]) == tiles(before.panels[0])
        inside = content.films[0].inside(1)
        assert not inside.frame(inside.last).caption.startswith("Done")


def test_a_map_with_moves_opens_after_them():
    (film,) = playground(examples.TOUR).films
    assert (film.start, film.frame(16).detail) == (16, f"Score {warehouse_score(examples.TOUR, 2)}")


@pytest.mark.parametrize(
    ("action", "changes"),
    [
        ("box 17", {17: "[", 18: "]"}),
        ("box 36", {35: "[", 36: "]"}),  # A wall is to its right.
        ("box 63", {}),  # There is one free cell between two boxes.
        ("remove 47", {46: ".", 47: "."}),
        ("remove 37", {37: "."}),
        ("remove 17", {}),
        ("box 47", {}),
        ("box 28", {}),
        ("remove 41", {}),
        ("wall 76", {}),
        ("robot 17", {17: "@", 76: "."}),
    ],
)
def test_what_a_click_changes(action, changes):
    content = playground(YARD)
    ask(content, [action])
    before, after = (tiles(frame.panels[0]) for frame in content.films[0].frames([0, 1]))
    assert {cell: tile for cell, tile in enumerate(after) if tile != before[cell]} == changes


def last_frame(content, actions, rule=RIGHT):
    ask(content, actions, rule)
    return content.films[0].frame(len(actions))


def boxes(tiles):
    return {found.start() for found in re.finditer(r"\[\]", tiles)}


def halves(tiles):
    return tiles.count("[") + tiles.count("]")


def number(pattern, caption):
    found = re.search(pattern, caption)
    return int(found[1].replace("A", "1").replace("Half a", "1")) if found else 0


@pytest.mark.parametrize("rule", RULES)
def test_every_caption_and_challenge_is_true_of_the_maps_before_and_after(rule):
    rng, captions = Random(rule), []
    room = "\n".join(["#" * 8, *["#......#"] * 6, "#...@..#", "#" * 8])
    for _ in range(25):
        heap = [f"box {rng.randrange(3, 7) * 16 + rng.randrange(5, 12)}" for _ in range(16)]
        content, actions = playground(room), heap + rng.choices("^^v<>", k=30)
        met = ask(content, actions, rule)["met"]
        frames = list(content.films[0].frames(range(len(heap), len(actions) + 1)))
        for arrow, old, new in zip(actions[len(heap) :], frames, frames[1:], strict=False):
            before, after, caption = tiles(old.panels[0]), tiles(new.panels[0]), new.caption
            step = {"^": -16, "v": 16, "<": -1, ">": 1}[arrow]
            pushed = number(r"pushes (\d+)", caption)
            vanished = number(r"(A|\d+) box(?:es)? vanish", caption)
            lost = number(r"(Half a|\d+) (?:box is|halves are) lost", caption)
            assert ("Nothing moves" in caption) == (before == after)
            assert 2 * vanished + lost == halves(before) - halves(after)
            assert vanished <= max(0, len(boxes(before)) - len(boxes(after)))
            assert pushed <= sum(box + step in boxes(after) for box in boxes(before))
            if "walks" in caption:
                assert before.replace("@", ".") == after.replace("@", ".")
            if not {"[", "]"} & set(before.replace("[]", "") + after.replace("[]", "")) and pushed:
                # The boxes' cells add up to so much more, less those that vanished.
                assert vanished or sum(boxes(after)) - sum(boxes(before)) == pushed * step
            if len(boxes(after)) < len(boxes(before)):
                assert caption.endswith("!")
        captions += [frame.caption for frame in frames]
        assert (drive.VANISH in met) == any("vanish" in frame.caption for frame in frames)
    assert any("pushes 3" in caption for caption in captions)
    assert any(caption.endswith("!") for caption in captions) == (rule != RIGHT)


@pytest.mark.parametrize("rule", RULES)
def test_the_boxes_said_to_move_or_vanish_are_the_ones_that_did(rule):
    """Told from the maps alone, which is possible while they start with no stray halves."""
    for seed in range(300):
        before, width, _ = scattered(seed, 9, 12, ["[]"], tries=10 + seed % 40)
        for step in -width, width, -1, 1:
            cells = RULES[rule](before, before.index("@"), step) or []
            after, said = before.copy(), outcome(before, cells, step)
            shift(after, cells, step)
            old, new = "".join(before), "".join(after)
            stayed = boxes(old) - set(said.moved)
            assert {box + step for box in said.moved} <= boxes(new)
            assert 2 * said.vanished + said.halves_lost == halves(old) - halves(new)
            if not said.damage():
                assert boxes(new) == stayed | {box + step for box in said.moved}
            elif not (said.halves_lost or said.torn):
                assert len(boxes(new)) == len(boxes(old)) - said.vanished


def test_one_column_is_told_what_it_moved_and_what_it_lost():
    one_column = "one column only"
    assert last_frame(playground(YARD), "^", one_column).caption.startswith("Up: pushes 2 boxes.")
    assert last_frame(playground(YARD), ["box 36", "^"], one_column).caption.endswith(
        "2 halves are lost!"
    )


def test_a_right_search_that_copies_the_grid_is_shown_its_wall():
    search = written("def f(grid, *move):\n    return cells_to_push(grid.copy(), *move)")
    content = playground(YARD, search=search)
    frame = last_frame(content, ">>^^", "your function")
    assert "a wall (×) stops the push" in frame.caption and frame.panels[0].sprites[37] == "blocks|"
    assert drive.HIDDEN_WALL in content.play.met


def test_a_search_may_give_numpy_integers():
    search = written("import numpy\ndef f(*move):\n    return numpy.array(cells_to_push(*move))")
    content = playground(YARD, search=search)
    assert pack(ask(content, "^", "your function"))
    assert content.films[0].frame(1).caption == "Up: pushes 3 boxes."


def test_an_edit_keeps_its_meaning_under_another_rule():
    actions = ["^", "remove 32"]  # Only the right rule pushes a box there.
    assert last_frame(playground(YARD), actions).caption == "You remove a box."
    frame = last_frame(playground(YARD), actions, "one column only")
    assert frame.caption == "There is nothing there to remove."


def test_a_click_on_a_stray_half_removes_only_that():
    grid = list("#####" + "#[[]#" + "#####")
    assert edit(grid, 5, "remove 6", "[]") == ({6: "."}, "You remove half a box.")


def test_a_map_with_a_stray_half_is_not_copied_as_a_puzzle():
    reply = ask(playground(YARD), ["^", "wall 17"], "one column only", copy=2)
    assert "stray half" in reply["error"]


@pytest.mark.parametrize(
    ("row", "moves", "met"),
    [
        ("#@OO.#", ">", [drive.PUSH_TWO]),
        ("#@OO.#", ">>", [drive.JAM, drive.PUSH_TWO]),
        ("#@O..#", ">", []),
        ("#@OOO#", ">", [drive.JAM]),
        ("#@OO.#", "<", []),  # A wall stops the robot, and not a push.
    ],
)
def test_the_two_challenges_with_narrow_boxes(row, moves, met):
    content = playground(f"######\n{row}\n######", part=1)
    assert content.controls.challenges == [drive.PUSH_TWO, drive.JAM]
    assert sorted(ask(content, moves, "")["met"]) == met


def test_narrow_boxes_keep_their_code_when_the_last_is_removed():
    content = playground("#####\n#@O.#\n#####", part=1)
    ask(content, ["remove 7", ">"], "")
    assert content.films[0].inside(2).code[0].startswith("def push_narrow")


@pytest.mark.parametrize("bad", ["box", "box -1", "lift 17", "", "^^"])
def test_the_actions_before_a_failed_one_leave_no_trace(bad):
    content = playground(YARD)
    assert "neither a move nor an edit" in ask(content, ["<", bad])["error"]
    assert ask(content, ">") == ask(playground(YARD), ">")


def test_an_endless_rule_is_stopped_in_round_numbers_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(drive, "RULE_SECONDS", 0.2)
    content = playground(YARD, search=written("def f(*move):\n    while True: pass"))
    assert "still running after 0.2 s" in ask(content, "^", "your function")["error"]
    assert last_frame(content, "^").caption == "Up: pushes 3 boxes."


def test_the_opening_is_the_same_after_play():
    content = playground(YARD)
    first = pack(content.opening())
    ask(content, "^<")
    assert pack(content.opening()) == first


def test_the_picture_is_also_given_in_words():
    assert last_frame(playground(YARD), "<").spoken == (
        "The robot is at row 5, column 5. Up is the left half of a box. Down is a wall."
        " Left is floor. Right is floor."
        " Boxes start at row 3, column 4; row 3, column 6; row 4, column 5; row 4, column 8."
        " Inner walls are at row 2, column 9."
    )
    spoken = last_frame(bingo_play.playground(SMALL), ["9"], "").spoken
    assert spoken.startswith("Board 0, row 0: 3, 9 marked, 5.")


def test_a_row_of_boxes_is_no_diamond_and_its_wall_is_not_hidden():
    content = playground("############\n#@[][][]..##\n############")
    assert ask(content, ">>>")["met"] == {drive.PUSH_TWO: 1, drive.JAM: 3}


def test_a_stopped_call_leaves_the_line_where_it_was_stuck():
    endless = written("def f():\n    while True:\n        int()")
    with pytest.raises(TimeoutError) as stopped:
        run_with_timeout(0.1, endless)
    assert stopped.traceback[-1].name == "f"


def test_a_refused_move_leaves_no_trace_for_the_next():
    search = written("""
def f(grid, robot, step):
    return [robot] if step == 14 else cells_to_push(grid, robot, step)
""")
    refused = last_frame(playground(YARD, search=search), "v^", "your function")
    assert refused == last_frame(playground(YARD), "^")


def test_look_inside_starts_from_the_map_before_the_move():
    content = playground(YARD)
    ask(content, "<")
    assert tiles(content.films[0].inside(1).frame(0).panels[0]) == YARD.replace("\n", "")


def test_a_box_whose_halves_part_company_is_torn_apart():
    search = written("def f(grid, robot, step):\n    return [robot, robot + step]")
    content = playground("######\n#....#\n#.[].#\n#.@..#\n######", search=search)
    assert last_frame(content, "^", "your function").caption.endswith("A box is torn apart!")


def test_two_torn_boxes_are_counted():
    search = written(
        "def f(grid, robot, step):\n    return [robot, robot + step, robot + 2 * step]"
    )
    content = playground("######\n#....#\n#.[].#\n#.[].#\n#.@..#\n######", search=search)
    assert last_frame(content, "^", "your function").caption.endswith("2 boxes are torn apart!")


def test_bingo_takes_only_numbers_and_copies_the_calls_up_to_the_frame_on_show():
    content = bingo_play.playground(SMALL)
    assert "whole number" in ask(content, ["nine"], "")["error"]
    assert ask(content, ["3", "9", "5"], "", copy=2)["text"].startswith("3,9\n")


@pytest.mark.parametrize(("height", "damage"), [(2, "A box vanishes!"), (3, "2 boxes vanish!")])
def test_with_no_seen_set_the_bottom_box_of_a_square_stack_moves(height, damage):
    stack = "\n".join(["######", "#....#", *["#.[].#"] * height, "#.@..#", "######"])
    frame = last_frame(playground(stack), "^", "no seen set")
    assert frame.caption == f"Up: pushes 1 box. {damage}"


def test_a_wide_map_with_no_box_is_not_copied_since_it_would_be_widened_again():
    content = playground("######\n#@[].#\n######")
    assert "no box" in ask(content, ["remove 8"], copy=1)["error"]


def inside_captions(actions, rule):
    content = playground(YARD)
    ask(content, actions, rule)
    film = content.films[0].inside(len(actions))
    return " ".join(frame.caption for frame in film.frames(range(film.last + 1)))


def test_look_inside_does_not_call_a_stray_half_a_box():
    said = inside_captions(["box 33", "^", "remove 19", "^"], "depth-first")
    assert said.count("has lost its other half") == 1 and "new box" not in said


@pytest.mark.parametrize("rule", RULES)
def test_look_inside_names_the_wall_under_every_rule(rule):
    said = inside_captions(">>>^^", rule)
    assert "A wall!" in said


def test_look_inside_agrees_with_the_playground_about_an_iterator():
    search = written("def f(*move):\n    return iter(cells_to_push(*move))")
    content = playground(YARD, search=search)
    assert last_frame(content, "^", "your function").caption == "Up: pushes 3 boxes."
    film = content.films[0].inside(1)
    assert film.frame(film.last).caption == "Done."


def test_a_tear_is_told_beside_a_lost_half():
    caption = last_frame(playground(YARD), ["box 33", "^"], "depth-first").caption
    assert caption.endswith("Half a box is lost! A box is torn apart!")


@pytest.mark.parametrize(
    ("rule", "wall"), [(RIGHT, 32), ("one column only", 19), ("depth-first", 19)]
)
def test_of_two_walls_the_cross_is_on_the_one_that_the_rule_met(rule, wall):
    game = drive.Drive(parse(YARD), RULES[rule])
    game.act(["box 33", "wall 32", "wall 19", "^"])
    assert game.moves[-1].wall == wall
