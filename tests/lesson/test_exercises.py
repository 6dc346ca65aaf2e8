import pytest

from aoc_helpers.bingo.exercises import READ_BOARD, WINNING_TURN
from aoc_helpers.lesson.source import source_of
from aoc_helpers.warehouse import mistakes
from aoc_helpers.warehouse.exercises import BOXES_MOVED, NEIGHBOURS, SEARCH

ALL = [READ_BOARD, WINNING_TURN, NEIGHBOURS, BOXES_MOVED, SEARCH]


def edited(exercise, old, new):
    """The solution, with one slip in it."""
    source, names = source_of(exercise.solution), dict(exercise.solution.__globals__)
    assert old in source
    exec(source.replace(old, new), names)
    return exercise, names[exercise.solution.__name__]


@pytest.mark.parametrize("exercise", ALL)
def test_the_solution_passes_and_a_stub_does_not_raise(exercise):
    def stub(*arguments):
        raise NotImplementedError

    assert exercise.check(exercise.solution).gist.startswith("✓")
    assert "Not written yet" in exercise.check(stub).gist


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        edited(READ_BOARD, "line.split()", "line.split(' ')"),
        edited(READ_BOARD, " if line.strip()", ""),
        edited(READ_BOARD, "int(word)", "word"),
        edited(WINNING_TURN, "places.pop(number)", "places[number]"),
        edited(WINNING_TURN, "== height", "== width"),
        edited(WINNING_TURN, "draws, 1", "draws"),
        edited(NEIGHBOURS, "cell + width", "cell + width + 1"),
        edited(BOXES_MOVED, "return 0 if", "return boxes if"),
        edited(BOXES_MOVED, "while", "if"),
        edited(SEARCH, " and ahead not in seen", ""),
        edited(SEARCH, "return queue", "return sorted(queue)"),
        edited(SEARCH, "return queue", "return grid.clear()"),
        (SEARCH, mistakes.depth_first),
        (SEARCH, mistakes.misses_a_wall),
        (SEARCH, mistakes.moves_a_box_twice),
        (SEARCH, mistakes.pushes_the_whole_span),
        (SEARCH, mistakes.pushes_one_column),
    ],
)
def test_a_plausible_slip_fails_with_a_picture(exercise, attempt):
    result = exercise.check(attempt)
    assert result.gist.startswith("✗") and "<img" in result.html


def test_any_safe_order_is_accepted():
    _, attempt = edited(SEARCH, "return queue", "return sorted(queue, reverse=step < 0)")
    assert SEARCH.check(attempt).gist.startswith("✓")


def test_what_the_reader_returns_stays_text():
    assert "&lt;script&gt;" in READ_BOARD.check(lambda text: "<script>").html
