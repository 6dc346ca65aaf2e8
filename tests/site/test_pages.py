"""From a notebook's cells to a page's HTML."""

from base64 import b64encode

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

from aoc_helpers.player.drawing import png
from tools.site import book, wording
from tools.site.pages import WIDGET_VIEW, cells_html, run_page

SET_UP = "from aoc_tutor import Clinic\nfrom aoc_tutor.chapters.wide_boxes import SEARCH"
BUGGY_STARTER = "def my_search(grid, robot, step):\n    return [robot]\n\n\nSEARCH.check(my_search)"


def chapter(*cells):
    cells = [new_markdown_cell("# A trial"), *cells]
    return book.Page("trial", [each for cell in cells for each in book.adapt(cell)])


def trial_chapter():
    return chapter(
        *map(new_code_cell, [SET_UP, BUGGY_STARTER, 'Clinic("warehouse").program_form()'])
    )


def html_of(page, folder):
    return "".join(cells_html(page, run_page(page), folder))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (BUGGY_STARTER, "my_search"),
        ("def helper(): pass\ndef mine(): pass\nclinic.check(mine)  # Last.\n", "mine"),
        ("def mine_too(): pass\nSEARCH.check(mine)", None),
        ("def mine():\n    raise NotImplementedError", None),
    ],
)
def test_an_exercise_defines_the_function_that_its_last_line_checks(source, name):
    assert book.Cell(source, is_code=True).exercise == name


def test_buggy_starter_code_shows_its_verdict_and_both_puzzles_get_a_form(tmp_path):
    starter, for_warehouse, for_bingo = html_of(trial_chapter(), tmp_path).split("<h3>")
    assert all(part in starter for part in ("✗", 'class="still"', "data-packed", "Hint 1"))
    assert for_warehouse.startswith("For the warehouse") and "check warehouse" in for_warehouse
    assert for_bingo.startswith("For bingo") and "check bingo" in for_bingo


def test_a_notebook_only_cell_is_not_run_and_shows_what_it_stored(tmp_path):
    picture = b64encode(png(Image.new("RGB", (60, 20)))).decode()
    outputs = [
        new_output("stream", text="<b>printed</b>\n"),
        new_output("display_data", {"image/png": picture, "text/plain": "<Figure size 60x20>"}),
        new_output("display_data", {"text/plain": "IntSlider(value=0)", WIDGET_VIEW: {}}),
        new_output("display_data", {"text/plain": "Output()", WIDGET_VIEW: {}}),
    ]
    metadata = {"notebook_only": {"alt": "A dark strip"}}
    html = html_of(
        chapter(new_code_cell("never_run", metadata=metadata, outputs=outputs)), tmp_path
    )
    shown = "never_run", "&lt;b&gt;printed", 'width="60" height="20" alt="A dark strip"'
    assert all(part in html for part in (*shown, "slider needs a Jupyter notebook"))
    assert "Figure" not in html and "Output()" not in html and "IntSlider" not in html


def test_the_books_notebooks_are_chapters_and_jupyters_are_notebooks():
    text = "This notebook needs notebooks 1 and 3. Notebook 4 is next. Open a notebook."
    reworded = "This chapter needs chapters 1 and 3. Chapter 4 is next. Open a notebook."
    assert wording.as_chapters(text) == reworded


def test_a_reworded_phrase_must_still_be_there():
    with pytest.raises(LookupError, match="run the cell"):
        wording.require("Now execute the cell.", {"run the cell": "press Check"})


@pytest.mark.parametrize(
    ("remote", "link"),
    [
        ("git@example.org:ann/book.git\n", "https://example.org/ann/book"),
        ("ssh://git@example.org:22/ann/book.git", "https://example.org/ann/book"),
        ("https://ann:secret@example.org/ann/book.git", "https://example.org/ann/book"),
        ("/home/ann/book", ""),
    ],
)
def test_the_repository_is_linked_without_any_password(remote, link):
    assert book.web_address(remote) == link
