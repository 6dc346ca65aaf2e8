import threading
from dataclasses import replace

import pytest

from aoc_helpers.bingo.exercises import DIAGONAL_TURN, MY_BINGO, READ_BOARD, WINNING_TURN
from aoc_helpers.lesson import exercise as exercise_module
from aoc_helpers.warehouse import examples, mistakes
from aoc_helpers.warehouse.elsewhere import FEWEST_MOVES, PUSH_TALL, as_typed
from aoc_helpers.warehouse.exercises import BOXES_MOVED, NEIGHBOURS, PART_1, PART_2, SEARCH
from tests.cells import written
from tests.naive import bingo_wins, warehouse_score

ALL = [READ_BOARD, WINNING_TURN, MY_BINGO, NEIGHBOURS, BOXES_MOVED, PART_1, SEARCH, PART_2]
ALL += [FEWEST_MOVES, DIAGONAL_TURN, PUSH_TALL]


def edited(exercise, old, new):
    """The solution, with one slip in it."""
    source, names = exercise.solution_source, dict(exercise.solution.__globals__)
    assert old in source
    exec(source.replace(old, new), names)
    return exercise, names[exercise.name]


# Written apart from the solutions, so that no solution is only compared with itself.
def by_rescanning(board, draws, diagonals=False):
    lines = [*board, *zip(*board, strict=True)]
    if diagonals:
        lines += [[r[i] for i, r in enumerate(board)], [r[~i] for i, r in enumerate(board)]]
    turns = range(1, len(draws) + 1)
    return next((t for t in turns if any(set(line) <= set(draws[:t]) for line in lines)), None)


def by_slicing(grid, robot, step):
    ahead = "".join(grid[robot + step :: step])
    return len(ahead) - len(rest) if (rest := ahead.lstrip("O"))[0] == "." else 0


def by_flooding(grid, width, start, goal):
    wet = {start}
    for moves in range(len(grid)):
        if goal in wet:
            return moves
        wet |= {c + s for c in wet for s in (1, -1, width, -width) if grid[c + s] != "#"}


def by_fixpoint(grid, width, robot, step):
    moving, partner = {robot}, {"[": 1, "]": -1, "n": width, "u": -width}
    for _ in range(20):
        moving |= {c + step for c in moving if grid[c + step] not in ".#"}
        moving |= {c + partner.get(grid[c], 0) for c in moving}
    if any(grid[c + step] == "#" for c in moving):
        return grid
    return [
        grid[c - step] if c - step in moving else "." if c in moving else grid[c]
        for c in range(len(grid))
    ]


def by_sorting(grid, robot, step):
    after = by_fixpoint(grid, 0, robot, step)
    if after is grid:
        return None
    cells = {robot}
    for _ in range(20):
        cells |= {c + step for c in cells if grid[c + step] in "[]"}
        cells |= {c + {"[": 1, "]": -1}.get(grid[c], 0) for c in cells}
    return sorted(cells, reverse=step < 0)


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        (READ_BOARD, lambda t: [[*map(int, row.split())] for row in t.strip("\n").split("\n")]),
        (WINNING_TURN, by_rescanning),
        (MY_BINGO, lambda draws, boards: [bingo_wins(draws, boards)[n][2] for n in (0, -1)]),
        (NEIGHBOURS, lambda cell, width: {cell + 1, cell - 1, cell + width, cell - width}),
        (BOXES_MOVED, by_slicing),
        (PART_1, lambda text: warehouse_score(text, 1)),
        (SEARCH, by_sorting),
        (PART_2, lambda text: warehouse_score(text, 2)),
        (FEWEST_MOVES, by_flooding),
        (DIAGONAL_TURN, lambda board, draws: by_rescanning(board, draws, diagonals=True)),
        (PUSH_TALL, by_fixpoint),
    ],
    ids=[exercise.name for exercise in ALL],
)
def test_a_right_answer_in_another_style_passes(exercise, attempt):
    assert exercise.check(attempt).text.startswith("✓")


@pytest.mark.parametrize("exercise", ALL, ids=lambda exercise: exercise.name)
def test_a_stub_shows_no_player_and_a_missing_return_is_named(exercise):
    stub = exercise.check(written("def stub(*arguments):\n    raise NotImplementedError"))
    assert stub.text.startswith("○ stub is not written yet") and not stub.films
    assert ("only look" in stub.text) == exercise.only_looks
    assert "returns nothing" in exercise.check(lambda *arguments: None).text


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        edited(READ_BOARD, "line.split()", "line.split(' ')"),
        edited(READ_BOARD, "if line.strip()", "if True"),
        edited(READ_BOARD, "int(word)", "word"),
        edited(WINNING_TURN, "places.pop(number)", "places[number]"),
        edited(WINNING_TURN, "== height", "== width"),
        edited(WINNING_TURN, "draws, 1", "draws"),
        edited(MY_BINGO, "results.sort()", "pass"),
        edited(NEIGHBOURS, "cell + width", "cell + width + 1"),
        edited(BOXES_MOVED, "return 0 if", "return boxes if"),
        edited(BOXES_MOVED, "while", "if"),
        edited(PART_1, "boxes > 0 or ", ""),
        edited(PART_2, "reversed(cells)", "cells"),
        edited(SEARCH, " and ahead not in seen", " and len(queue) < 99"),
        edited(SEARCH, "return queue", "return grid.clear()"),
        (SEARCH, mistakes.misses_a_wall),
        (SEARCH, mistakes.moves_a_box_twice),
        (SEARCH, mistakes.pushes_the_whole_span),
        (SEARCH, mistakes.pushes_one_column),
        edited(FEWEST_MOVES, "popleft", "pop"),
        edited(FEWEST_MOVES, "return None", "return -1"),
        edited(DIAGONAL_TURN, '("diagonal", 1)', '("diagonal", 0)'),
        (DIAGONAL_TURN, by_rescanning),
        edited(PUSH_TALL, "    lifted =", "    from aoc_helpers.warehouse.rules import shift\n"
               "    return shift(grid, queue, step) or grid\n    lifted ="),
    ],
)  # fmt: skip
def test_a_plausible_slip_fails_with_a_picture(exercise, attempt):
    verdict = exercise.check(attempt)
    assert verdict.text.startswith("✗") and verdict.still._repr_png_()


def test_right_cells_in_the_wrong_order_are_numbered():
    verdict = SEARCH.check(mistakes.depth_first)
    assert "Right cells, wrong order" in verdict.text
    labels = [sprite.partition("|")[2] for sprite in verdict.still.panels[0].sprites]
    assert "".join(labels) == "675489231"


def test_an_error_is_placed_on_the_readers_line_with_what_they_printed():
    source = "def at(grid):\n    return grid[999]\ndef f(grid, *_):\n    print('hi')\n    at(grid)"
    text = BOXES_MOVED.check(written(source)).text
    assert "IndexError" in text and "In at, line 2: return grid[999]" in text
    assert text.endswith("    hi")


def test_changing_the_arguments_is_wrong_only_where_the_text_says_so():
    def consumes(board, draws):
        return [by_rescanning(board, draws), draws.clear()][0]

    assert WINNING_TURN.check(consumes).text.startswith("✓")
    assert (
        "changed what it was given" in replace(WINNING_TURN, only_looks=True).check(consumes).text
    )


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "import queue; queue.Queue().get()",
        "while True:\n        try:\n            while True: print('again')\n        except: pass",
    ],
    ids=["one line", "blocked", "bare except"],
)
def test_endless_code_is_stopped(monkeypatch, capsys, body):
    monkeypatch.setattr(exercise_module, "SECONDS", 0.2)
    assert "endless loop" in SEARCH.check(written(f"def f(*_):\n    {body}")).text
    capsys.readouterr()
    threading.Event().wait(0.1)
    assert capsys.readouterr().out == ""


def test_what_the_reader_returns_stays_text(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda *things: shown.extend(things))
    READ_BOARD.check(lambda text: "<script>")._ipython_display_()
    assert "&lt;script&gt;" in shown[0].html and "<script>" not in shown[0].html


def test_the_lid_goes_up_whole():
    grid, width, _ = as_typed(examples.LID)
    after = PUSH_TALL.solution(grid, width, grid.index("@"), -width)
    assert "".join(after).replace("#", "") == ".[]." ".nO." ".uO." ".[]." ".@.." "...."  # fmt: skip
