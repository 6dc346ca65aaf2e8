import pytest

from aoc_helpers.warehouse import examples, generate, solve
from aoc_helpers.warehouse.history import for_part, history
from aoc_helpers.warehouse.parsing import parse, steps
from aoc_helpers.warehouse.rules import push_narrow, push_wide
from tests.naive import warehouse_after, warehouse_score

SEEDED = [generate(seed, side=6 + seed % 12, moves=600, boxes=0.35) for seed in range(60)]


@pytest.mark.parametrize("name", examples.SHAPES)
def test_shapes(name):
    text = examples.SHAPES[name]
    assert solve(text) == (None, warehouse_score(text, 2))
    (move,) = history(parse(text))
    assert move.diamond == (name == "Diamond")
    assert (move.wall is not None) == (name == "Blocked branch")
    assert len(move.boxes) == {"Diamond": 4, "Hollow cup": 7}.get(name, 3)


def test_no_moves_scores_the_map_as_it_stands():
    assert solve("#####\n#@.O#\n#####") == (103, 106)


def test_agrees_with_the_naive_solver():
    for text in SEEDED:
        assert solve(text) == (warehouse_score(text, 1), warehouse_score(text, 2))
    assert any(move.diamond for text in SEEDED for move in history(for_part(parse(text), 2)))


@pytest.mark.parametrize(("part", "push"), [(1, push_narrow), (2, push_wide)])
def test_what_holds_after_every_move(part, push):
    for text in SEEDED[:25]:
        grid, width, moves = for_part(parse(text), part)
        robot, tiles = grid.index("@"), sorted(grid)
        for move in moves:
            before, was = grid.copy(), robot
            robot = push(grid, robot, steps(width)[move])
            assert sorted(grid) == tiles and grid[robot] == "@"
            assert "".join(grid).count("[]") == grid.count("[")
            assert (grid == before) == (robot == was)
        assert "".join(grid) == warehouse_after(text, part)


def test_long_rows_and_tall_pyramids_need_no_recursion():
    wall = "#" * 10_004
    answers = solve(f"{wall}\n#@{'O' * 10_000}.#\n{wall}\n\n>>>")
    assert answers == (sum(range(103, 10_103)), sum(range(106, 20_106, 2)))
    assert solve(examples.pyramid(60)).part2 == warehouse_score(examples.pyramid(60), 2)
