"""What the stills and the stepper's panels show."""

from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.first_tries import first_try
from aoc_helpers.warehouse.parsing import parse
from aoc_helpers.warehouse.stepper import inside_push
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.elsewhere import FEWEST_MOVES


def having(panel, tile):
    return [n for n, sprite in enumerate(panel.sprites) if tile in sprite]


def labels(panel):
    return [sprite.partition("|")[2] for sprite in panel.sprites]


def test_a_box_that_is_queued_twice_is_dashed_in_the_list_and_where_it_should_be():
    _, after, queue = draw.tried(examples.DIAMOND, first_try).panels
    assert having(after, "differs") == [14, 15] and having(queue, "differs") == [10, 11]


def test_part_of_a_large_map_keeps_its_numbers_and_shows_where_the_box_lands():
    rows = ["#" * 30, *[f"#{'.' * 28}#"] * 3, f"#{'.' * 9}@OOO{'.' * 15}#", "#" * 30]
    film = inside_push(parse("\n".join(rows) + "\n\n>"), "Far in")
    (panel,) = film.frame(film.last).panels
    across, down = labels(panel)[: panel.columns], labels(panel)[:: panel.columns]
    places = [(down[n // panel.columns], across[n % panel.columns]) for n in having(panel, "O")]
    assert places == [("4", "12"), ("4", "13"), ("4", "14")]


def test_a_maze_search_shows_its_distances():
    (film,) = FEWEST_MOVES.check(FEWEST_MOVES.solution).films
    panel = film.frame(film.last).panels[0]
    assert [labels(panel)[n] for n in having(panel, "goal")] == ["12"]


def test_no_arrow_points_at_a_box_that_is_only_touched():
    _, after = draw.before_and_after("######\n#@O.O#\n######\n\n>").panels
    assert having(after, "tail") == [8] and having(after, "head") == [9]
