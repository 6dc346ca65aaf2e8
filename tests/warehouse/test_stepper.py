"""The stepper, on code that we did not write and on our own."""

import sys

import numpy as np
import pytest

from aoc_helpers import bingo
from aoc_helpers.bingo.stepper import SENTENCES as BINGO_SENTENCES
from aoc_helpers.tracing import Listing
from aoc_helpers.warehouse import examples, first_tries, narration, rules, stepper
from aoc_helpers.warehouse.first_tries import depth_first, first_try, no_seen, shove
from aoc_helpers.warehouse.panels import whole
from aoc_helpers.warehouse.parsing import first_move, parse
from aoc_helpers.warehouse.rules import cells_to_push
from aoc_helpers.warehouse.stepper import cells_in, step_through, watch
from tests.cells import written
from tests.naive import warehouse_after
from tests.warehouse.test_films import tiles

WITH_HELPERS = """
class Finder:
    def halves(self, grid, ahead):
        return [ahead, ahead + OTHER_HALF[grid[ahead]]]

def visit(grid, queue, seen, n, step):
    if n == len(queue):
        return queue
    cell = queue[n]
    if grid[cell + step] in "[]" and not seen[cell + step]:
        for half in Finder().halves(grid[:], cell + step):
            queue.append(half)
            seen[half] = True
    return visit(grid, queue, seen, n + 1, step)

def search(grid, robot, step):
    return visit(grid, [robot], [False] * len(grid), 0, step)
"""


def frames(film):
    return list(film.frames(range(film.last + 1)))


def count(frame, tile, panel=0):
    return sum(tile in sprite for sprite in frame.panels[panel].sprites)


def test_helpers_and_recursion_are_followed_and_flags_are_drawn_rightly():
    film = step_through(examples.DIAMOND, search=written(WITH_HELPERS))
    lit = {film.code[frame.line].strip() for frame in frames(film) if frame.line >= 0}
    assert {"seen[half] = True", "return [ahead, ahead + OTHER_HALF[grid[ahead]]]"} <= lit
    searched = film.frame(film.still_at)
    assert count(searched, "[*") == count(searched, "]*") == count(searched, "*") / 2 == 4
    assert film.frame(film.last).caption == "Done."


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n        pass", "only the first"),
        ("while True: pass", "endless loop"),
        ("queue = [robot]\n    for cell in queue:\n        queue.append(cell)", "only the first"),
        ("queue = [(1, 2), 'odd', 10**9]\n    return grid[queue[2]]", "IndexError"),
        ("return [(robot, step)]", "not a list of cells"),
        ("queue = iter([robot])\n    return list(queue) or 1 / 0", "Done."),
        ("raise NotImplementedError", "search is not written yet"),
    ],
)
def test_a_readers_search_ends_with_a_message(monkeypatch, body, words):
    monkeypatch.setattr(stepper, "TRACE_SECONDS", 0.5 if "endless" in words else 30)
    search, tracer = written(f"def search(grid, robot, step):\n    {body}"), sys.gettrace()
    film = step_through(examples.DIAMOND, search=search)
    assert words in film.frame(film.last).caption and sys.gettrace() is tracer
    assert (film.last == 0) == (body in ("while True: pass", "raise NotImplementedError"))


@pytest.mark.parametrize(
    ("search", "words"), [(depth_first, "overwrites it"), (first_try, "floor is copied over")]
)
def test_the_first_tries_go_wrong_in_plain_sight(search, words):
    assert any(words in f.caption for f in frames(step_through(examples.DIAMOND, search=search)))


def test_shove_tears_the_chain():
    film = watch(parse(examples.CHAIN), "Chain", shove, *first_move(examples.CHAIN)[1:])
    last = [sprite[0] for sprite in film.frame(film.last).panels[0].sprites]
    assert "".join(last).count("[]") == 2 and last.count("[") == 3


def test_the_graph_the_queue_and_the_ring_are_drawn_as_the_search_stands():
    film = step_through(examples.DIAMOND)
    searched = film.frame(film.still_at)
    assert count(searched, "tail^") == count(searched, "head^") == 5
    held = [sprite[1:] for sprite in searched.panels[1].sprites[-9:]]
    assert held == [str(cell) for cell in cells_to_push(*first_move(examples.DIAMOND))]
    for frame in frames(film):
        if frame.caption.startswith(("Examine", "Ahead")):
            assert count(frame, "ahead") == frame.caption.startswith("Ahead")


def test_each_line_of_a_readers_code_is_told_what_it_changed():
    function = written("""
def double(n):
    return 2 * n

def mine(grid, step):
    step = -step
    grid[1] = "."
    flags = [False] * len(grid)
    flags[20] = True
    if step:
        step = double(step)
    return step
""")
    film = watch(parse(examples.DIAMOND), "", function, 3)
    captions = [frame.caption for frame in frames(film)]
    assert captions[1:3] == ["step is now -3.", "grid[1] is now '.'."]
    assert captions[4:] == [
        "flags[20] is now True.",
        "The lit line has run.",
        "The lit line calls double.",
        "The lit line has run.",
        "step is now -6.",
        "It returns -6.",
    ]


@pytest.mark.parametrize("first_line", ["pass", "grid = grid.copy()"])
def test_a_push_that_returns_a_grid_ends_on_that_grid_with_no_stale_numbers(first_line):
    push = written(f"""
def push(grid, robot, step):
    {first_line}
    queue = cells_to_push(grid, robot, step)
    shift(grid, queue, step)
    return grid
""")
    film = watch(parse(examples.DIAMOND), "", push, *first_move(examples.DIAMOND)[1:])
    last = film.frame(film.last)
    assert tiles(last.panels[0]) == warehouse_after(examples.DIAMOND, 2)
    assert last.caption == "It returns this grid." and not count(last, "badge")


def test_numpy_integers_are_cells():
    for value in np.array([7, 3]), [np.int64(7), np.int32(3)], {np.int64(7): 0, np.int64(3): 1}:
        assert [(cell, type(cell)) for cell in cells_in(value, 9)] == [(7, int), (3, int)]
    assert cells_in(np.arange(9) == 4, 9) == [4]
    for value in [True], [9], [-1], [1.0], np.zeros((9, 2), int), np.int64(3), "7":
        assert cells_in(value, 9) == []


ROUNDS = """
def f(grid, robot, step):
    found, queue = [robot], [robot]
    while queue:
        new = []
        for cell in queue:
            if grid[cell + step] in OTHER_HALF and cell + step not in found + new:
                new += [cell + step, cell + step + OTHER_HALF[grid[cell + step]]]
        found, queue = found + new, new
    queue = found
    for cell in queue:
        step += 0
    for cell in queue:
        step += 0
    return None
"""


@pytest.mark.parametrize("search", [written(ROUNDS), depth_first], ids=["rounds", "depth-first"])
def test_the_entry_in_hand_is_the_cell_and_only_those_dealt_with_are_pale(search):
    scene, (_, robot, step) = parse(examples.DIAMOND), first_move(examples.DIAMOND)
    follower = stepper.Stepper(scene, search)
    code = follower.film("", lambda grid: str(search(grid, robot, step)), whole(scene)).code
    states = [stepper.with_variables(state, step) for state in follower.states]
    in_hand = [s for s in states if code[s.line].strip().startswith(("if grid", "step +="))]
    assert in_hand and all(s.queue[s.at] == s.pointers["cell"] and not s.done for s in in_hand)


def lines_of(*functions):
    listing = Listing(*functions)
    texts = map(listing.text, range(len(listing.lines)))
    return {text for text in texts if text and not text.startswith("def ")}


def test_each_line_of_the_rules_has_its_sentence_and_each_sentence_its_line():
    real = lines_of(rules.cells_to_push, rules.push_narrow)
    wrong = lines_of(first_try, no_seen, depth_first, shove, first_tries.pushes_one_column)
    assert real <= set(narration.SENTENCES) <= real | wrong, "Edit warehouse/narration.py to match."
    bingos = lines_of(bingo.wins, bingo.tick, bingo.score)
    assert set(BINGO_SENTENCES) <= bingos, "Edit bingo/stepper.py to match."


def test_a_tall_pile_has_its_queue_upright_to_fit_beside_it():
    pile = "\n".join(["######", "#....#", *["#.[].#"] * 12, "#.@..#", "######", "", "^"])
    grid, queue = step_through(pile).frame(0).panels
    assert queue.columns == 2 and queue.rows <= grid.rows
