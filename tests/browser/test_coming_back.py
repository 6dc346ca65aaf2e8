"""Saving, reloading, restarting and the days after."""

import json
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay as bingo_replay
from aoc_helpers.warehouse.examples import TOUR, WIDE_TOUR
from aoc_helpers.warehouse.replay import replay
from tests.browser.driver import BINGO_FORM, Driver
from tools.browser import Lab
from tools.refresh import NOTEBOOKS

NAME = "03_pushing_boxes.ipynb"
MINE = """def boxes_moved(g, r, s):  # mine
    n = next(k for k in range(99) if g[r + s * (k + 1)] != BOX)
    return n * (g[r + s * (n + 1)] != WALL)
BOXES_MOVED.check(boxes_moved)"""


def submit(form, text, words):
    form.locator("textarea").fill(text)
    form.get_by_text("Use this text").click()
    expect(form.locator(".aoc-form")).to_contain_text(words)


def test_three_days_with_one_notebook(tmp_path, new_page):
    book = {path: path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}

    def all_is_there():
        player = lab.cell(page, "scrub(examples.TOUR").locator(".aoc-player")
        Driver(page, player, replay(TOUR, 1)).drag(0.25 * day)
        form = lab.cell(page, "your_input(").locator(".aoc-player")
        expect(form.locator("textarea")).to_have_value(WIDE_TOUR)
        Driver(page, form, replay(WIDE_TOUR, 1)).drag(0.25 * day)
        expect(lab.cell(page, "# mine")).to_contain_text("✓ Right on every case")
        return player

    for day in 1, 2, 3:
        with Lab(tmp_path) as lab:
            page = new_page()  # A new browser profile too, and another port.
            lab.open(page, NAME)
            if day == 1:
                lab.run_all(page)
                lab.edit(page, "def boxes_moved", MINE)
                submit(lab.cell(page, "your_input("), WIDE_TOUR, "Part 2")
            player = all_is_there()
            if day == 2:
                icons = "all => all.map((el) => getComputedStyle(el, '::before').content)"
                unlinked = page.locator(".jupyter-widgets-disconnected")
                assert set(unlinked.evaluate_all(icons)) == {"none"}
                player.get_by_role("button", name="Look inside").click()
                expect(player.locator(".aoc-note")).to_contain_text("Run All Cells")
            if day == 3:  # An exercise runs on a fresh kernel, and Run All keeps the typed input.
                wrong = lab.edit(page, "# mine", MINE.replace("n * (", "1 + n * ("))
                expect(wrong).to_contain_text("✗ Expected")
                lab.run_all(page)
                expect(lab.cell(page, "your_input(").locator("textarea")).to_have_value(WIDE_TOUR)
            lab.save(page)
            page.close()
    # So `make test` passes after `make lab`.
    assert book == {path: path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}


def test_two_submits_a_reload_and_a_restart(lab, page):
    name = lab.write(BINGO_FORM)
    lab.run(page, name)
    form, sizes = page.locator(".aoc-player"), []
    for text, words in (TIE, "Part 1: 54"), (SMALL, "Part 1: 448"):
        submit(form, text, words)
        lab.save(page)
        (saved,) = nbformat.read(lab.folder / name, 4).metadata.widgets.values()
        sizes.append(len(saved.state))
    assert sizes[0] == sizes[1]
    page.reload()
    lab.wait(page)
    expect(form.locator("textarea")).to_have_value(SMALL)
    player = Driver(page, form, bingo_replay(SMALL))
    player.type(6)
    player.press("Look inside")
    Driver(page, form, player.film.inside(6)).shows(0)
    player.press("Back out")

    lab.restart_kernel(page)
    player.press("Look inside")
    expect(form.locator(".aoc-words")).to_contain_text("Run All Cells")
    submit(form, TIE, "Run All Cells")
    expect(form.get_by_role("status")).to_contain_text("448")  # The saved answers stay.
    expect(form.get_by_text("You have edited the form")).to_be_visible()
    lab.run_all(page)
    expect(form.locator("textarea")).to_have_value(TIE)
    form.get_by_text("Use this text").click()
    expect(form).to_contain_text("Part 1: 54")


def test_notebook_5s_own_sections_run_on_a_fresh_kernel(lab, page):
    lab.open(page, "05_find_your_bug.ipynb")
    mine = "def my_solution(text):\n    return warehouse.solve(text)\nclinic.check(my_solution)"
    expect(lab.edit(page, "def my_solution", mine)).to_contain_text("Right", timeout=90_000)


def test_a_copy_from_version_1_says_that_it_is_older_and_still_runs(lab, page):
    release = json.loads((Path(__file__).parents[1] / "releases/version_1.json").read_bytes())
    cells = [cell["source"] for cell in release[NAME]]
    (lab.folder / "old").mkdir()
    (lab.folder / lab.write(*cells)).rename(lab.folder / "old" / NAME)
    lab.run(page, f"old/{NAME}")
    expect(lab.cell(page, cells[0])).to_contain_text("is older than the book")
    submit(lab.cell(page, "your_input("), TOUR, "Part 1: 914")
