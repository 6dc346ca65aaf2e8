import threading
from contextvars import copy_context
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import groupby, permutations

import numpy as np
import pytest

from aoc_helpers import Exercise, bingo, warehouse
from aoc_helpers.attempt import TIMEKEEPER
from aoc_helpers.bingo.parsing import Game, write
from aoc_helpers.exercise import Status
from aoc_helpers.tracing import source_of
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.first_tries import depth_first, first_try, pushes_one_column
from aoc_helpers.warehouse.parsing import first_move, parse, steps
from aoc_helpers.warehouse.rules import (
    OTHER_HALF,
    cells_to_push,
    push_narrow,
    push_wide,
    score,
    widen,
)
from aoc_tutor.chapters.costs import PYRAMID_VISITS, RESCAN_VISITS
from aoc_tutor.chapters.counters import MY_BINGO, WINNING_TURN, cost_beside
from aoc_tutor.chapters.debugging import IS_SOUND, REPAIR
from aoc_tutor.chapters.elsewhere import (
    DIAGONAL_TURN,
    FEWEST_MOVES,
    PUSH_TALL,
    SHORTEST_PATH,
    as_typed,
    maze,
    maze_arguments,
)
from aoc_tutor.chapters.narrow_boxes import BOXES_MOVED, PART_1
from aoc_tutor.chapters.text_to_data import NEIGHBOURS, READ_BOARD
from aoc_tutor.chapters.wide_boxes import MEND, PART_2, QUEUE, SEARCH
from aoc_tutor.checker.bingo.mistakes import (
    leaves_the_draw,
    one_winner_a_draw,
    removes_while_looping,
)
from aoc_tutor.checker.clinic import Clinic
from aoc_tutor.checker.warehouse import mistakes
from tests.cells import written
from tests.lesson.book import EXERCISES, pasted
from tests.naive import bingo_wins, warehouse_score

QUEUE_BY_THE_RULE = first_try(*first_move(examples.HEAP))
EACH = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def edited(exercise, old, new):
    """The solution, with one slip in it."""
    assert old in exercise.solution_source, "The solution has changed: update this slip to match."
    return exercise, pasted(exercise, exercise.solution_source.replace(old, new))


def other_half_joins_late(grid, robot, step):
    """One branch of a heap can then run ahead of another, which matters only where they meet."""
    queue = [robot]
    for cell in queue:
        if grid[cell + step] == "#":
            return None
        if grid[cell + step] in OTHER_HALF and cell + step not in queue:
            queue.append(cell + step)
        if grid[cell] in OTHER_HALF and cell + OTHER_HALF[grid[cell]] not in queue:
            queue.append(cell + OTHER_HALF[grid[cell]])
    return queue


def takes_the_box_in_a_cup(grid, robot, step):
    cells = cells_to_push(grid, robot, step)
    if cells is None or abs(step) == 1:
        return cells
    rows = [list(row) for _, row in groupby(sorted(cells), lambda cell: cell // abs(step))]
    span = [cell for row in rows for cell in range(row[0], row[-1] + 1) if grid[cell] in "[]@"]
    return sorted(span, reverse=step < 0)


def walls_only_ahead_of(some):
    """It finds the right cells, but asks only `some` of them whether they face a wall."""
    own = pasted(SEARCH)

    def search(grid, robot, step):
        no_walls = ["." if tile == "#" else tile for tile in grid]
        cells = own(no_walls, robot, step)
        asked = cells if abs(step) == 1 else [robot, *some(cells, abs(step))]
        return None if any(grid[cell + step] == "#" for cell in asked) else cells

    return search


def rows_of(cells, width):
    return [sorted(row) for _, row in groupby(cells, lambda cell: cell // width)]


@pytest.mark.parametrize(
    "some",
    [
        lambda cells, width: cells[::2],
        lambda cells, width: cells[1::2],
        lambda cells, width: cells[-4:],
        lambda cells, width: cells[:20],
        lambda cells, width: cells[:3] + rows_of(cells, width)[-1],
        lambda cells, width: sum(rows_of(cells, width)[-2:], []),
        lambda cells, width: sum(rows_of(cells, width)[-4:], []),
        lambda cells, width: [row[end] for row in rows_of(cells, width) for end in (0, -1)],
        lambda cells, width: [c for r in rows_of(cells, width) for c in range(r[0], r[-1] + 1)],
    ],
)
def test_a_search_must_look_for_a_wall_ahead_of_just_the_cells_that_move(some):
    assert SEARCH.check(walls_only_ahead_of(some), quick=True).status is Status.WRONG


def test_looking_ahead_of_every_cell_is_right():
    assert SEARCH.check(walls_only_ahead_of(lambda cells, _: cells)).status is Status.RIGHT


@pytest.mark.parametrize("some", ["[-4:]", "[:8]", "[::2]", "[1::2]"])
def test_a_tall_push_must_look_for_a_wall_ahead_of_every_cell(some):
    source = PUSH_TALL.solution_source.replace("grid[ahead] == WALL", "False").replace(
        "    lifted = {}",
        f"    if any(grid[c + step] == WALL for c in [robot, *queue{some}]):\n"
        "        return grid\n    lifted = {}",
    )
    assert PUSH_TALL.check(pasted(PUSH_TALL, source), quick=True).status is Status.WRONG


def score_with(push, grid, width, moves):
    robot = grid.index("@")
    for move in moves:
        robot = push(grid, robot, steps(width)[move])
    return score(grid, width)


def part_2_with(search):
    function = pasted(PART_2)
    function.__globals__["my_search"] = search
    return function


def test_a_list_too_long_to_draw_says_that_it_shows_a_part():
    *_, queue = SEARCH.check(other_half_joins_late).still.panels
    assert queue.title == "As a list: 15 of 17"


def test_a_dictionarys_keys_are_not_called_a_set():
    text = SEARCH.check(lambda grid, robot, step: {robot: None}.keys()).text
    assert "dict_keys" in text and "a set" not in text


# Written apart from the solutions, so that no solution is only compared with itself.
def by_rescanning(board, draws, diagonals=False):
    lines = [*board, *zip(*board, strict=True)]
    if diagonals:
        lines += [[r[i] for i, r in enumerate(board)], [r[~i] for i, r in enumerate(board)]]
    marked = set()
    for turn, number in enumerate(draws, 1):
        marked.add(number)
        if any(set(line) <= marked for line in lines):
            return turn


def by_slicing(grid, robot, step):
    ahead = "".join(grid[robot + step :: step])
    return len(ahead) - len(rest) if (rest := ahead.lstrip("O"))[0] == "." else 0


def flood(grid, width, source):
    distances, edge, moves = {}, {source}, 0
    while edge:
        distances |= dict.fromkeys(edge, moves)
        beside = {cell + step for cell in edge for step in (1, -1, width, -width)}
        edge, moves = {c for c in beside if grid[c] != "#" and c not in distances}, moves + 1
    return distances


def by_walking_downhill(grid, width, start, goal):
    far, path = flood(grid, width, goal), [start]
    while start in far and path[-1] != goal:
        beside = [path[-1] + step for step in (1, -1, width, -width)]
        path.append(min(filter(far.__contains__, beside), key=far.get))
    return tuple(path) if start in far else None


def moving_cells(grid, width, robot, step):
    moving, before, partner = {robot}, set(), {"[": 1, "]": -1, "n": width, "u": -width}
    while moving != before:
        before = moving.copy()
        moving |= {c + step for c in moving if grid[c + step] not in ".#"}
        moving |= {c + partner.get(grid[c], 0) for c in moving}
    return None if any(grid[c + step] == "#" for c in moving) else moving


def by_fixpoint(grid, width, robot, step):
    moving = moving_cells(grid, width, robot, step) or set()
    return [
        grid[c - step] if c - step in moving else "." if c in moving else grid[c]
        for c in range(len(grid))
    ]


def by_sorting(grid, robot, step):
    cells = moving_cells(grid, 0, robot, step)
    return cells and sorted(cells, reverse=step < 0)


def by_replacing(before, after):
    walls = all(now == "#" for was, now in zip(before, after, strict=True) if was == "#")
    return walls and not set("".join(after).replace("[]", ".")) & set("[]")


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        (READ_BOARD, lambda t: [[*map(int, row.split())] for row in t.split("\n") if row.strip()]),
        (WINNING_TURN, by_rescanning),
        (MY_BINGO, lambda draws, boards: [bingo_wins(draws, boards)[n][2] for n in (0, -1)]),
        (NEIGHBOURS, lambda cell, width: {cell + 1, cell - 1, cell + width, cell - width}),
        (BOXES_MOVED, by_slicing),
        (PART_1, lambda text: warehouse_score(text, 1)),
        (QUEUE, lambda: tuple(QUEUE_BY_THE_RULE)),
        (MEND, by_sorting),
        (SEARCH, by_sorting),
        (PART_2, lambda text: warehouse_score(text, 2)),
        (IS_SOUND, by_replacing),
        (REPAIR, by_sorting),
        (RESCAN_VISITS, lambda b, draws: (by_rescanning(b, draws) or len(draws)) * np.size(b)),
        (PYRAMID_VISITS, lambda rows: 2 ** (rows + 1) - 1),
        (FEWEST_MOVES, lambda grid, width, start, goal: flood(grid, width, start).get(goal)),
        (SHORTEST_PATH, by_walking_downhill),
        (DIAGONAL_TURN, partial(by_rescanning, diagonals=True)),
        (PUSH_TALL, by_fixpoint),
        (PUSH_TALL, lambda *push: tuple(by_fixpoint(*push))),
        (READ_BOARD, lambda text: np.loadtxt(text.splitlines(), int, ndmin=2)),
        (SEARCH, lambda *push: (cells := by_sorting(*push)) and list(np.array(cells))),
        (SEARCH, partial(by_sorting)),
        (PUSH_TALL, lambda *push: np.array(by_fixpoint(*push))),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_right_answer_in_another_style_passes(exercise, attempt):
    verdict = exercise.check(attempt)
    assert verdict.status is Status.RIGHT and verdict.text.startswith("✓"), verdict.text


@EACH
def test_a_stub_shows_no_player_and_a_missing_return_is_named(exercise):
    stub = exercise.check(written("def stub(*arguments):\n    raise NotImplementedError"))
    assert stub.text.startswith("○ stub is not written yet") and not stub.films
    assert stub.status is Status.NOT_WRITTEN
    forgot = exercise.check(written("def f(*arguments):\n    answer = 1"), quick=True).text
    assert "but got None" in forgot and "reaches no return" in forgot and "'#', " not in forgot


class Awkward:
    def __eq__(self, other):
        raise ValueError

    def __repr__(self):
        raise ValueError


@EACH
def test_nothing_that_is_returned_stops_the_notebook(exercise):
    cycle = []
    cycle.append(cycle)
    odd = [np.eye(3), [np.eye(2)], Awkward(), [Awkward()] * 9, cycle, 10**5000, [10**5000], b"x"]
    odd += [iter(int, 1), range(10**12), [[1], {2}], {1: [2]}, [-1], [1e9], [], "x" * 10**6]
    for value in odd:
        verdict = exercise.check(lambda *_, value=value: value)
        assert verdict.status is Status.WRONG and len(verdict.text) < 1500, verdict.text


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        edited(READ_BOARD, "line.split()", "line.split(' ')"),
        edited(READ_BOARD, "if len(words) > 0", "if line"),
        edited(READ_BOARD, "int(word)", "word"),
        (READ_BOARD, lambda t: [list(map(int, r.split())) for r in t.strip().splitlines() if r]),
        edited(WINNING_TURN, " and number not in marked", ""),
        edited(WINNING_TURN, "== height", "== width"),
        edited(WINNING_TURN, "draws, 1", "draws"),
        edited(WINNING_TURN, "rows[r] += 1", "rows[r] += 1; board[r][c] = None"),
        edited(WINNING_TURN, "(draws, 1)", "([draws.pop(0) for _ in draws[:]], 1)"),
        edited(MY_BINGO, "score_on[min(score_on)]", "min(score_on.values())"),
        edited(NEIGHBOURS, "cell + width", "cell + 8"),
        edited(BOXES_MOVED, "return 0", "return boxes"),
        edited(BOXES_MOVED, "while", "if"),
        edited(BOXES_MOVED, "== BOX", "== BOX and boxes < 9"),
        edited(PART_2, "grid, cells, step", "grid, cells[::-1], step"),
        edited(SEARCH, " and ahead not in seen", " and len(queue) < 99"),
        edited(SEARCH, "return queue", "return queue[:99]"),
        edited(SEARCH, "return queue", "return grid.clear()"),
        (SEARCH, other_half_joins_late),
        (PART_2, part_2_with(other_half_joins_late)),
        (PART_2, part_2_with(takes_the_box_in_a_cup)),
        (SEARCH, mistakes.misses_a_wall),
        (SEARCH, mistakes.moves_a_box_twice),
        (SEARCH, mistakes.pushes_the_whole_span),
        (SEARCH, pushes_one_column),
        (QUEUE, lambda: sorted(QUEUE_BY_THE_RULE, reverse=True)),
        (IS_SOUND, lambda before, after: by_replacing(after, after)),
        (IS_SOUND, lambda a, b: by_replacing(a, list("".join(b).replace("[[]]", "[][]")))),
        (NEIGHBOURS, lambda cell, width: [cell - width / 1, cell + width, cell - 1, cell + 1]),
        (READ_BOARD, lambda text: [list(map(int, r.split())) for r in text.strip().splitlines()]),
        edited(IS_SOUND, "after[cell] != WALL", "after[cell] == '.'"),
        edited(IS_SOUND, "after[cell] != WALL", "after[cell] in '.[]'"),
        (IS_SOUND, lambda *grids: all(grids[0].count(t) == grids[1].count(t) for t in "#[]")),
        edited(IS_SOUND, 'after[cell + 1] != "]"', "after[cell + 1] == '.'"),
        edited(IS_SOUND, 'after[cell - 1] != "["', "after[cell - 1] not in '[]'"),
        edited(IS_SOUND, "return True", "return before.count('[') == after.count('[')"),
        edited(BOXES_MOVED, "return boxes", "return (end - robot) / step - 1"),
        edited(READ_BOARD, "int(word)", "float(word)"),
        edited(FEWEST_MOVES, "if grid[ahead]", "if ahead < width * width and grid[ahead]"),
        edited(SHORTEST_PATH, "if grid[ahead]", "if ahead < width * width and grid[ahead]"),
        edited(IS_SOUND, 'after[cell - 1] != "["', "after[cell - 1] not in '[#'"),
        edited(IS_SOUND, "range(len(after))", "range(1, len(after))"),
        edited(IS_SOUND, "range(len(after))", "range(len(after) - 1)"),
        (NEIGHBOURS, lambda c, w: [n for n in (c - w, c + w, c - 1, c + 1) if n < w * w]),
        edited(WINNING_TURN, "[0] * height, [0] * width", "[0] * 5, [0] * 5"),
        edited(DIAGONAL_TURN, "[0] * side, [0] * side", "[0] * 5, [0] * 5"),
        edited(RESCAN_VISITS, "len(board) * len(board[0])", "min([25, sum(map(len, board))])"),
        edited(MY_BINGO, "for row in board", "for row in board[:5]"),
        edited(MY_BINGO, "winning_turn(board, draws)", "winning_turn(board, draws[:-1])"),
        edited(WINNING_TURN, "len(board[0])", "len(board[1])"),
        edited(RESCAN_VISITS, "return visits\n    return", "return visits\n    number\n    return"),
        edited(READ_BOARD, "if len(words) > 0", "if line not in ['', '  ']"),
        edited(READ_BOARD, "return rows", "return rows[:5]"),
        edited(READ_BOARD, "in words]", "in words[:5]]"),
        edited(PART_1, "score(grid,", "score(grid[: width * width],"),
        edited(FEWEST_MOVES, "popleft", "pop"),
        edited(FEWEST_MOVES, "not in seen", "not in seen and seen[cell] < 2 * width"),
        edited(SHORTEST_PATH, "path[-1] != start", "path[-1] != start and len(path) < 4 * width"),
        edited(READ_BOARD, "    for line in text.splitlines():\n        words = line.split()\n"
               "        if len(words) > 0:", "    lines = text.splitlines()\n"
               "    [lines.remove(line) for line in lines if not line.strip()]\n"
               "    for line in lines:\n        words = line.split()\n        if True:"),
        (READ_BOARD, lambda text: [list(map(int, row.split()))
                                   for row in text.strip().splitlines() if row not in ["", " "]]),
        edited(FEWEST_MOVES, "queue.popleft()", "min(queue, key=lambda c: seen[c]"
               " + abs(c // width - goal // width) + abs(c % width - goal % width))\n"
               "        queue.remove(cell)"),
        edited(MY_BINGO, "min(score_on)]", "min(100, *score_on)]"),
        edited(MY_BINGO, "in draws[:turn]", "in list(dict.fromkeys(draws))[:turn]"),
        edited(READ_BOARD, "len(words) > 0", "any(map(int, words))"),
        edited(IS_SOUND, "return True", "return '@' in after"),
        edited(IS_SOUND, "return True", "return after.count('@') < 2"),
        edited(READ_BOARD, "if len(words) > 0", "if line not in ['', ' ', '  ']"),
        edited(FEWEST_MOVES, "cell - 1, ", ""),
        edited(FEWEST_MOVES, "return None", "return -1"),
        edited(SHORTEST_PATH, "popleft", "pop"),
        edited(SHORTEST_PATH, "{start: start}", "{}"),
        edited(DIAGONAL_TURN, "side = len(board)", "side = len(board[1])"),
        edited(SHORTEST_PATH, "path[-1] != start", "path[-1] != start and len(path) < 1000"),
        edited(FEWEST_MOVES, "ahead not in seen", "seen[cell] + 1 < seen.get(ahead, 999)"),
        edited(READ_BOARD, "int(word)", "int(word[:2])"),
        edited(READ_BOARD, "line.split()",
               "line.strip().replace('  ', ' ').split(' ') if line.strip() else []"),
        edited(MY_BINGO, "sum(n for row in board for n in row if n not in draws[:turn])",
               "sum(n - n * draws[:turn].count(n) for row in board for n in row)"),
        edited(WINNING_TURN, "if number in index", "if number < 100 and number in index"),
        edited(DIAGONAL_TURN, "if number in index", "if number < 100 and number in index"),
        edited(RESCAN_VISITS, "marked.add(number)", "marked.add(number % 100)"),
        edited(MY_BINGO, "n not in draws[:turn]", "n not in draws[:turn] and n < 100"),
        edited(IS_SOUND, "    for cell in range(len(after)):\n"
               "        if before[cell] == WALL and after[cell] != WALL:\n"
               "            return False\n",
               "    if any(b == WALL != a for b, a in zip(before, after)):\n"
               "        return False\n    after = [tile for tile in after if tile != WALL]\n"
               "    after.append(WALL)\n    for cell in range(len(after)):\n"),
        edited(SHORTEST_PATH, "list(reversed(path))", "path"),
        (SHORTEST_PATH, lambda grid, width, start, goal: [start, goal]),
        edited(DIAGONAL_TURN, "rising", "falling"),
        edited(DIAGONAL_TURN, "if r + c", "elif r + c"),
        (DIAGONAL_TURN, by_rescanning),
        edited(PUSH_TALL, "    lifted = {}", "    from aoc_helpers.warehouse.rules import shift\n"
               "    return shift(grid, queue, step) or grid"),
        edited(PUSH_TALL, "    lifted = {}", "    from aoc_helpers.warehouse.rules import shift\n"
               "    queue.sort(key=lambda cell: cell // width, reverse=step < 0)\n"
               "    return shift(grid, queue, step) or grid"),
        edited(IS_SOUND, "before[cell] == WALL and after[cell] != WALL",
               "(before[cell] == WALL) != (after[cell] == WALL)"),
    ],
)  # fmt: skip
def test_a_plausible_slip_fails_with_a_picture(exercise, attempt):
    verdict = exercise.check(attempt)
    assert verdict.text[0] in "✗⚠" and verdict.still._repr_png_()


def test_right_cells_in_the_wrong_order_are_numbered():
    verdict = SEARCH.check(depth_first)
    assert "Right cells, wrong order" in verdict.text and "cell 35 lands on 25" in verdict.text
    labels = [sprite.partition("|")[2] for sprite in verdict.still.panels[0].sprites]
    assert "".join(labels) == "675489231"


def test_an_error_is_placed_on_the_readers_line_with_what_they_printed():
    source = "def at(grid):\n    return grid[999]\ndef f(grid, *_):\n    print('hi')\n    at(grid)"
    text = BOXES_MOVED.check(written(source)).text
    assert "IndexError" in text and "In at, line 2: return grid[999]" in text
    assert text.endswith("    hi")


def test_changing_the_arguments_is_wrong_unless_the_exercise_allows_it():
    def consumes(board, draws):
        return [by_rescanning(board, draws), draws.clear()][0]

    assert "changed what it was given" in WINNING_TURN.check(consumes).text
    lenient = replace(WINNING_TURN, may_change_arguments=True)
    assert lenient.check(consumes, quick=True).status is Status.RIGHT


@pytest.mark.parametrize("exercise", [MY_BINGO, RESCAN_VISITS, DIAGONAL_TURN, SHORTEST_PATH])
def test_an_exercise_that_does_not_forbid_it_lets_its_arguments_be_used_up(exercise):
    own = pasted(exercise)

    def consumes(first, *rest):
        return [own(first, *rest), first.clear()][0]

    assert exercise.check(consumes).status is Status.RIGHT


@pytest.mark.parametrize(
    ("exercise", "attempt", "ours"),
    [
        (MY_BINGO, lambda draws, boards: bingo.solve(write(Game(draws, boards))), "solve"),
        (PART_1, lambda text: warehouse.solve(text).part1, "solve"),
        (PART_2, lambda text: warehouse.solve(text).part2, "solve"),
        (PART_1, lambda text: score_with(push_narrow, *parse(text)), "push_narrow"),
        (PART_2, lambda text: score_with(push_wide, *widen(parse(text))), "push_wide"),
        (*edited(WINNING_TURN, "    rows, columns =", "    from aoc_helpers.bingo import rules\n"
                 "    rules.build_index([board])\n    rows, columns ="), "build_index"),
        (SEARCH, cells_to_push, "cells_to_push"),
        (MEND, lambda *push: cells_to_push(*push), "cells_to_push"),
        (SEARCH, lambda *push: (cells_to_push if abs(push[2]) > 1 else by_sorting)(*push),
         "cells_to_push"),
        (PART_1, lambda t: warehouse.solve(t).part1 if len(t) > 20_000 else warehouse_score(t, 1),
         "solve"),
        (NEIGHBOURS, lambda *given: NEIGHBOURS.solution(*given), "neighbours"),
    ],
)  # fmt: skip
def test_our_own_solver_earns_no_tick(exercise, attempt, ours):
    assert (
        f"✗ The results are right, but your function calls our {ours}."
        in exercise.check(attempt).text
    )


@pytest.mark.parametrize("mistake", Clinic("warehouse").mistakes.values(), ids=lambda m: m.name)
def test_every_mistake_in_the_gallery_is_refused_as_a_whole_solver(mistake):
    exercise = [PART_1, PART_2][mistake.part - 1]
    verdict = exercise.check(lambda text: mistake.solver.solve(text)[mistake.part - 1], quick=True)
    assert verdict.text.startswith("✗ Expected")


def test_a_right_part_2_can_be_tried_on_the_notebooks_wide_heaps():
    for text in examples.SHAPES.values():
        assert pasted(PART_2)(text) == warehouse.solve(text).part2


def test_the_books_own_index_and_counters_are_not_called_costly():
    def with_our_pieces(board, draws):
        return next((win.turn for win in bingo.rules.wins(Game(draws, [board]))), None)

    assert cost_beside(WINNING_TURN.solution, with_our_pieces) == ""


def test_a_raise_that_was_left_in_matters_only_if_it_is_reached():
    answer, stub = f"return {QUEUE_BY_THE_RULE}", "raise NotImplementedError"
    assert QUEUE.check(written(f"def f():\n    {answer}\n    {stub}")).status is Status.RIGHT
    verdict = QUEUE.check(written(f"def f():\n    queue = []\n    {stub}"))
    assert "f reached the line raise NotImplementedError" in verdict.text


def test_a_result_in_place_of_the_function_is_told_so():
    assert "with no brackets" in QUEUE.check(QUEUE_BY_THE_RULE).text


@pytest.mark.parametrize("result", [False, [], [-1]])
def test_a_player_does_not_move_what_is_no_list_of_cells(result):
    (film,) = SEARCH.check(written(f"def f(*_):\n    return {result}")).films
    assert film.frame(film.last).caption.startswith(f"It returns {result}, which is not")


def test_a_rescan_is_right_and_is_told_its_cost():
    assert "where our index and counters run" in WINNING_TURN.check(by_rescanning).text
    for exercise in WINNING_TURN, DIAGONAL_TURN:
        assert exercise.check(pasted(exercise)).text == "✓ Right on every case."


@pytest.mark.parametrize("wins", [one_winner_a_draw, leaves_the_draw, removes_while_looping])
def test_a_bug_in_ties_gets_a_small_game_that_can_be_run_again(wins):
    def my_bingo(draws, boards):
        scores = [win.score for win in wins(Game(draws, boards))]
        return scores[0], scores[-1]

    verdict = MY_BINGO.check(my_bingo, quick=True)
    call = verdict.text.partition("yourself: print(")[2].removesuffix(")")
    assert len(call) < 150 and eval(call) != eval(call, {"my_bingo": MY_BINGO.solution})


def test_a_large_case_can_be_run_again_and_the_solution_keeps_the_check():
    names = {"PART_2": PART_2, "right": warehouse_score}
    exec("def my_part2(text):\n    return len(text) < 20_000 and right(text, 2)", names)
    verdict = PART_2.check(names["my_part2"], quick=True)
    last = len(PART_2.all_cases())
    assert verdict.text.endswith(f"print(my_part2(*PART_2.case({last})))")
    assert PART_2.case(last) == (warehouse.generate(3),)
    assert verdict.solution().endswith("\n\nPART_2.check(my_part2)\n")


def test_a_slow_solver_has_longer_for_the_full_size_puzzle_and_a_stop_is_no_cross():
    limits, last = [], len(PART_1.all_cases())

    def timekeeper(seconds, call):
        limits.append(seconds)
        if len(limits) == last:
            raise TimeoutError("still running")
        return call()

    context = copy_context()
    context.run(TIMEKEEPER.set, timekeeper)
    verdict = context.run(PART_1.check, pasted(PART_1), quick=True)
    assert limits == [10] * (last - 1) + [120]
    assert verdict.text.startswith("⚠ Stopped") and "right on all the smaller" in verdict.text


def test_a_search_with_no_seen_meets_the_diamond_first():
    verdict = SEARCH.check(first_try, quick=True)
    assert "more than once" in verdict.reason and "the diamond" in verdict.text
    _, left_first = edited(SEARCH, "queue.extend(", "queue += sorted(")
    assert "The near half must join the queue first" in SEARCH.check(left_first).text


def test_a_maze_search_with_no_seen_is_told_why_it_never_ends():
    _, endless = edited(FEWEST_MOVES, " and ahead not in seen", "")
    verdict = replace(FEWEST_MOVES, seconds=0.2).check(endless)
    assert verdict.status is Status.COULD_NOT_RUN and "no way to this goal" in verdict.text


def test_depth_first_misses_the_mazes_shortest_way_whichever_way_it_tries_first():
    arguments = maze_arguments(*maze(examples.MAZE))
    ways = "cell - width, cell + width, cell - 1, cell + 1"
    for order in permutations(ways.split(", ")):
        source = FEWEST_MOVES.solution_source.replace(ways, ", ".join(order))
        assert pasted(FEWEST_MOVES, source.replace("popleft", "pop"))(*arguments) > 12
        assert pasted(FEWEST_MOVES, source)(*arguments) == 12


@pytest.mark.parametrize(
    ("queue", "words"),
    [
        ([], "Entry 1 is missing. The queue starts with the robot"),
        ([45], "Entry 1 should be 55, not 45. The queue starts with the robot"),
        ([55, 44, 45], "Entry 2 should be 45, not 44. It is the half that lies ahead of cell 55"),
        ([55, 45, 44, 35, 34], "be 36, not 34. It is the other half of the box at cell 35"),
        (QUEUE_BY_THE_RULE[:7], "Entry 8 is missing"),
        ([*QUEUE_BY_THE_RULE, 16], "The queue ends after entry 9"),
    ],
)
def test_a_traced_queue_is_shown_its_first_wrong_entry(queue, words):
    assert words in QUEUE.check(lambda: queue).text


@pytest.mark.parametrize("exercise", [MEND, REPAIR])
def test_code_to_mend_is_not_wrong_until_it_has_been_touched(exercise):
    source = source_of(exercise.starter).replace(exercise.starter.__name__, exercise.name)
    assert exercise.check(pasted(exercise, source)).text.startswith("○ Not mended yet.")
    touched = pasted(exercise, source.replace("return None", "return []"))
    assert exercise.check(touched, quick=True).status is Status.WRONG


def test_a_teachers_exercise_needs_no_picture_and_may_keep_its_solution():
    def solution(a, b):
        return Fraction(a, b)

    ratio = Exercise("ratio", solution, [(1, 2), (2, 3)], ["Divide."], show_solution=False)
    assert ratio.check(lambda a, b: Fraction(a) / b).status is Status.RIGHT
    verdict = ratio.check(lambda a, b: a / b)
    assert verdict.reason == "Expected Fraction(2, 3), but got 0.6666666666666666."
    assert "Divide." in verdict.help().html and "Fraction" not in verdict.help().html
    with pytest.raises(ValueError, match="each a tuple"):
        Exercise("ratio", solution, [1, 2]).check(solution)


def test_hints_open_in_order_and_the_solution_last():
    html = PART_1.check(lambda text: 0, quick=True).help().html
    parts = ["Hint 1", PART_1.hints[0], "Hint 2", PART_1.hints[1], "Solution"]
    assert sorted(parts, key=html.index) == parts


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "import queue; queue.Queue().get()",
        "while True:\n        try:\n            while True: print('again')\n        except: pass",
    ],
    ids=["one line", "blocked", "bare except"],
)
def test_endless_code_is_stopped(capsys, body):
    verdict = replace(SEARCH, seconds=0.2).check(written(f"def f(*_):\n    {body}"))
    assert "endless loop" in verdict.text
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


@pytest.mark.parametrize("exercise", [SEARCH, FEWEST_MOVES, SHORTEST_PATH, PUSH_TALL])
@pytest.mark.parametrize("line", ["grid.pop()", "grid.clear()", "grid.append('.')"])
def test_a_grid_that_changes_length_does_not_stop_the_notebook(exercise, line):
    verdict = exercise.check(written(f"def f(grid, *rest):\n    {line}\n    cell = 9"))
    (film,) = verdict.films
    said = [frame.caption for frame in film.frames(range(film.last + 1))]
    assert verdict.status is Status.WRONG and sum("The grid now has" in each for each in said) == 1


def test_the_failing_case_is_run_again_under_the_functions_own_name():
    assert "print(mine(" in NEIGHBOURS.check(written("def mine(cell, width):\n    return []")).text
    wrap = "def wrap(f):\n    def wrapper(*given):\n        return f(*given)\n    return wrapper\n"
    wrapped = written(f"{wrap}@wrap\ndef mine(cell, width):\n    return []")
    assert "print(mine(" in NEIGHBOURS.check(wrapped).text
    assert "print(neighbours(" in NEIGHBOURS.check(lambda cell, width: []).text


@pytest.mark.parametrize("tile", [" ", None, 0, []])
def test_a_grid_with_one_odd_tile_is_shown_that_tile(tile):
    verdict = PUSH_TALL.check(lambda grid, *rest: [*grid[:12], tile, *grid[13:]])
    assert verdict.reason.startswith(f"Cell 12 of your grid holds {tile!r}")


def test_a_search_that_gives_none_on_open_floor_is_not_shown_as_blocked():
    (film,) = SEARCH.check(written("def f(grid, robot, step):\n    queue = [robot]")).films
    assert "no wall stops" in film.frame(film.last).caption


@pytest.mark.parametrize("tile", [" ", "", None, 0])
def test_the_player_says_what_was_written_even_if_it_cannot_be_drawn(tile):
    code = f"def f(grid, width, robot, step):\n    grid[robot] = {tile!r}\n    return grid"
    (film,) = PUSH_TALL.check(written(code)).films
    assert film.frame(1).caption.endswith(f"] is now {tile!r}.")
    assert film.frame(2).caption == "The lit line has run."


def test_cells_are_not_blamed_when_the_grid_has_been_emptied():
    code = "def f(grid, robot, step):\n    grid.clear()\n    return [robot]"
    (film,) = SEARCH.check(written(code)).films
    assert "the grid is no longer the same size" in film.frame(film.last).caption


def test_a_maze_search_that_queues_cells_twice_is_told_why_it_is_slow():
    source = FEWEST_MOVES.solution_source.replace("not in seen", "not in done")
    source = source.replace("    while", "    done = set()\n    while")
    source = source.replace("        if cell ==", "        done.add(cell)\n        if cell ==")
    verdict = replace(FEWEST_MOVES, seconds=0.3).check(pasted(FEWEST_MOVES, source), quick=True)
    assert "a search that explores cells again" in verdict.text


def test_the_picture_of_a_win_by_a_diagonal_says_so():
    assert "a diagonal is full" in DIAGONAL_TURN.check(by_rescanning).still.caption
    assert "diagonal" not in WINNING_TURN.check(lambda board, draws: None).still.caption
