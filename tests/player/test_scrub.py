"""`scrub(states)` on other people's simulations."""

from itertools import count
from random import Random

import numpy as np
import pytest
from PIL import Image

from aoc_helpers import scrub
from aoc_helpers.player import states as states_module


def film_of(*given, **options):
    return scrub(*given, **options).films[0]


def shown(film, step, panel=0):
    """The labels in one frame, by their places."""
    grid, (top, left, _) = film.frame(step).panels[panel], film.origin
    labels = {divmod(n, grid.columns): s.partition("|")[2] for n, s in enumerate(grid.sprites)}
    return {(top + r, left + c): label for (r, c), label in labels.items() if label}


def colour(film, step, cell):
    return film.frame(step).panels[0].sprites[cell][:7]


def outlined(film, step, panel):
    return [n for n, s in enumerate(film.frame(step).panels[panel].sprites) if "differs" in s]


def as_rows(cells):
    height, width = (max(place[n] for place in cells) + 1 for n in (0, 1))
    return [[cells[r, c] for c in range(width)] for r in range(height)]


def into_same_lists(kept, cells):
    rows = kept.setdefault("rows", [])
    new = as_rows(cells)
    rows[:] = [*rows, *([] for _ in new)][: len(new)]
    for row, values in zip(rows, new, strict=True):
        row[:] = values
    return rows


def into_same_array(kept, cells):
    new = np.array(as_rows(cells))
    array = kept.setdefault(new.shape, new)
    array[:] = new
    return array


def into_same_dict(kept, cells):
    kept.clear()
    kept.update(cells)
    return kept


DENSE = {
    "text": lambda kept, cells: "".join("".join(map(str, row)) + "\r\n" for row in as_rows(cells)),
    "strings": lambda kept, cells: ["".join(map(str, row)) for row in as_rows(cells)],
    "tuples": lambda kept, cells: tuple(map(tuple, as_rows(cells))),
    "arrays": lambda kept, cells: list(np.array(as_rows(cells), float)),
    "lists": into_same_lists,
    "array": into_same_array,
}
SPARSE = {
    "dict": into_same_dict,
    "complex": lambda kept, cells: {complex(c, r): v for (r, c), v in cells.items()},
    "set": lambda kept, cells: set(cells),
}


@pytest.mark.parametrize("shape", [*DENSE, *SPARSE, "any"])
@pytest.mark.parametrize("seed", range(3))
def test_every_frame_equals_the_state_that_was_given(shape, seed):
    rng, truth = Random(seed), []

    def simulate():
        kept, cells, size = {}, {}, (2, 3)
        for step in range(40):
            if shape in SPARSE:
                cells = {place: v for place, v in cells.items() if rng.random() < 0.8}
                place = rng.randint(-step, step), rng.randint(-step, 3)
                cells[place] = True if shape == "set" else rng.choice([0, 1, -7, "#", "<b>|", 2.5])
            else:
                size = size if rng.random() < 0.8 else (rng.randint(1, 6), rng.randint(1, 6))
                stay = {place: v for place, v in cells.items() if rng.random() < 0.8}
                cells = {place: stay.get(place, rng.randrange(10)) for place in np.ndindex(size)}
            truth.append({place: str(value) for place, value in cells.items()})
            yield (DENSE | SPARSE).get(shape, rng.choice([*DENSE.values()]))(kept, cells)

    film = film_of(simulate())
    assert [shown(film, step) for step in range(film.last + 1)] == truth


def test_a_few_kinds_have_their_own_colours_and_a_key():
    film = film_of(["#.@O\n^>vX"], colors={"O": "red"})
    assert len({colour(film, 0, cell) for cell in range(8)}) == 8
    assert colour(film, 0, 3) == "#ff0000"
    assert sorted(film.frame(0).panels[1].sprites) == sorted(film.frame(0).panels[0].sprites)


def test_many_numbers_get_a_scale_that_one_huge_number_does_not_flatten():
    film = film_of([[[*range(100), 10**9, "#", float("inf")]]])
    _, key, scale = film.frame(0).panels
    assert [sprite.partition("|")[2] for sprite in key.sprites] == ["#", "inf"]
    assert scale.sprites[0].endswith("|0") and scale.sprites[-1].endswith("|1000000000")
    assert len({colour(film, 0, cell) for cell in range(101)}) == 101


def test_fractions_are_rounded_with_a_note_and_nan_is_one_value():
    film = film_of([np.array([[1 / 3, np.nan, 123456789]])] * 2)
    assert list(shown(film, 1).values()) == ["0.3333", "nan", "123456789"]
    assert "four significant" in film.notes[0] and film.frame(1).caption == "0 cells changed."


def test_marks_are_asked_of_each_state_as_it_is_yielded():
    def flashing(grid):
        for _ in range(7):
            yield grid
            grid[:] = (grid + 1) % 3

    film = film_of(flashing(np.ones((2, 2))), marks={"all flash": lambda grid: not grid.any()})
    assert film.events == {"all flash": [2, 5]}


def test_against_opens_at_the_first_difference_and_outlines_it():
    film = film_of(["ab\ncd", "ab\ncx", "ab\nyx", "ab\ncd"], against=["ab\ncd", "ab\ncx"] * 2)
    assert film.start == 2 and film.events == {"difference": [2, 3]}
    assert [outlined(film, step, 1) for step in range(4)] == [[], [], [2, 3], [3]]
    assert outlined(film, 2, 0) == [2, 3] and shown(film, 2, 1)[1, 0] == "c"
    assert "At row 1, column 0, yours has 'y', and the other has 'c'." in film.frame(2).caption


def test_against_says_if_nothing_differs_or_one_run_is_shorter():
    assert film_of([[[1, 2]]], against=[np.array([[1.0, 2.0]])]).notes == ["The runs never differ."]
    film = film_of(["a", "b"], against=["a", "b", "c"])
    assert film.notes[0].endswith("Yours ends at step 1, and the other at step 2.")
    assert film.frame(2).caption == "Your run has ended." and not outlined(film, 2, 1)


def test_the_repr_changes_with_any_state():
    reprs = [repr(scrub(["ab", middle, "ab"])) for middle in ["ba", "ba", "bb", "bc"]]
    assert reprs[0] == reprs[1] and len(set(reprs)) == 3


@pytest.mark.parametrize(
    ("states", "words"),
    [
        ([], "Step 0: there are no states"),
        ([set(), {}], "Step 0: this state is empty"),
        (["ab", 7], "Step 1: 7 is not a grid. A state is"),
        (["ab", "ab", "ab\nc"], "Step 2: row 1 is 1 long, but row 0 is 2"),
        ([[1, 2, 3]], "Step 0: .1, 2, 3. is not a grid"),
        ([np.zeros((2, 2, 2))], "(?s)Step 0: .* is not a grid"),
        ([{(1, 2)}, {(1, 2, 3)}], r"Step 1: \(1, 2, 3\) is not a place"),
        ([{(0.5, 1): "#"}], "Step 0: .* is not a place"),
        ([{"ab": 1}], "Step 0: 'ab' is not a place"),
        ([[[[">"], []]]], "Step 0: .*list.*a number or a string"),
        ([{(0, 0): [">"]}], "Step 0: .*list.*a number or a string"),
        ([np.zeros((600, 600))], "Step 0: the limit is 250,000 cells"),
    ],
)
def test_bad_input_names_its_step(states, words):
    with pytest.raises(ValueError, match=words):
        scrub(states)


@pytest.mark.parametrize("mistake", ["#.\n.#", {(0, 0): 1}, lambda: iter(["#"])])
def test_one_state_or_an_uncalled_function_is_told_what_to_give(mistake):
    with pytest.raises(TypeError, match="Give all the states"):
        scrub(mistake)


@pytest.mark.parametrize("marks", [len, {"steps": [1, 2]}])
def test_marks_that_are_not_named_functions_are_told_what_to_give(marks):
    with pytest.raises(TypeError, match="Give marks a function for each name"):
        scrub(["#."], marks=marks)


def test_a_run_stops_at_each_limit_and_says_so(monkeypatch):
    film = film_of((str(n % 2) for n in count()), limit=50)
    assert film.last == 50 and "the limit is 50 steps" in film.notes[0]
    assert film_of(map(str, range(10)), limit=9).notes == []
    film = film_of({(n * 100, n * 100)} for n in count())
    assert film.last == 4 and "250,000 cells" in film.notes[0]
    monkeypatch.setattr(states_module, "MAX_CHANGES", 10)
    assert "10 changed cells" in film_of(str(n % 2) for n in count()).notes[0]


def test_a_simulation_that_raises_shows_its_own_traceback_and_can_be_scrubbed(capsys):
    def simulate():
        for n in 2, 1, 0:
            yield [[4 // n]]

    film, printed = film_of(simulate()), capsys.readouterr().err
    assert film.last == 1 and "raised ZeroDivisionError" in film.notes[0]
    assert "yield [[4 // n]]" in printed and "aoc_helpers" not in printed


def test_save_replaces_the_file_and_labels_stay_text(tmp_path):
    player = scrub([[["</script>", "$x^$"]], [["😀", " "]]], marks={"<b>": bool})
    for name in "run.html", "run.gif":
        (tmp_path / name).write_text("old")
        player.save(tmp_path / name)
    assert (tmp_path / "run.html").read_text("utf-8").count("</script>") == 1
    assert Image.open(tmp_path / "run.gif").n_frames == 2
    with pytest.raises(ValueError, match="must end in .html or .gif"):
        player.save(tmp_path / "run.mp4")
