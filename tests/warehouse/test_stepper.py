"""The stepper, on code that we did not write and on our own."""

import sys

import pytest

from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.first_tries import depth_first, first_try, no_seen, shove
from aoc_helpers.warehouse.parsing import first_move, parse
from aoc_helpers.warehouse.rules import cells_to_push
from aoc_helpers.warehouse.stepper import narration, recording, step_through, watch
from tests.cells import written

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
        ("while True:\n        pass", "endless loop"),
        ("while True: pass", "endless loop"),
        ("queue = [robot]\n    for cell in queue:\n        queue.append(cell)", "endless loop"),
        ("queue = [(1, 2), 'odd', 10**9]\n    return grid[queue[2]]", "IndexError"),
        ("return [(robot, step)]", "TypeError"),
        ("queue = iter([robot])\n    return list(queue) or 1 / 0", "Done."),
        ("raise NotImplementedError", "search is not written yet"),
    ],
)
def test_a_readers_search_ends_with_a_message(monkeypatch, body, words):
    monkeypatch.setattr(recording, "SECONDS", 1)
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


def test_a_narration_that_no_longer_fits_the_source_is_our_error(monkeypatch):
    sentences = narration.NARRATED[cells_to_push]
    monkeypatch.setitem(narration.SENTENCES, "return queue", lambda v: v.renamed)
    with pytest.raises(AttributeError):
        step_through(examples.DIAMOND)
    monkeypatch.setitem(sentences, "for cell in todo:", str)
    with pytest.raises(LookupError, match="does not fit the source"):
        step_through(examples.DIAMOND)


@pytest.mark.parametrize("search", [cells_to_push, first_try, no_seen, depth_first])
def test_every_line_of_our_searches_has_a_sentence(search):
    for text in examples.SHAPES.values():
        assert all(frame.caption for frame in frames(step_through(text, search=search)))
