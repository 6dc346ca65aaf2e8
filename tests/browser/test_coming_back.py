"""Saving, reloading, restarting and the days after."""

import json
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay as bingo_replay
from aoc_helpers.warehouse.examples import TOUR
from aoc_helpers.warehouse.playground import drive, playground
from aoc_helpers.warehouse.replay import replay
from tests.browser.driver import BINGO_FORM, Driver, Hands
from tests.cells import run_cells
from tests.player.test_playgrounds import RIGHT, YARD
from tools.browser import Lab

NAME = "03_pushing_boxes.ipynb"


def submit(form, text, words):
    form.locator("textarea").fill(text)
    form.get_by_text("Use this text").click()
    expect(form.locator(".aoc-form")).to_contain_text(words)


def test_three_days_with_one_notebook(tmp_path, new_page):
    def all_is_there():
        player = lab.cell(page, "scrub(").locator(".aoc-player")
        Driver(page, player, replay(TOUR, 1)).drag(0.25 * day)
        form = lab.cell(page, "your_input(").locator(".aoc-player")
        expect(form.locator("textarea")).to_have_value(TIE)
        Driver(page, form, bingo_replay(TIE)).drag(0.4 * day)
        return player

    def game():
        return Hands(lab.cell(page, "play(").locator(".aoc-player"), lambda: playground(YARD))

    for day in 1, 2, 3:
        with Lab(tmp_path) as lab:
            page = new_page()  # A new browser profile too, and another port.
            if day == 1:
                imports = "from aoc_helpers import warehouse\n"
                games = f"warehouse.scrub({TOUR!r}, 1)", f"warehouse.play({YARD!r})"
                name = lab.write(imports, *games, BINGO_FORM)
                lab.run(page, name)
                submit(lab.cell(page, "your_input("), TIE, "Part 1: 54")
                game().cell(0, 14, 33)
                game().drive("^")
                game().shows(["box 33", "^"], RIGHT)
                all_is_there()
            else:
                lab.open(page, name)
            if day == 2:  # What was saved works with no kernel. Run All then makes new widgets.
                player = all_is_there()
                icons = "all => all.map((el) => getComputedStyle(el, '::before').content)"
                unlinked = page.locator(".jupyter-widgets-disconnected")
                assert set(unlinked.evaluate_all(icons)) == {"none"}
                player.get_by_role("button", name="Look inside").click()
                expect(player.locator(".aoc-note")).to_contain_text("Run All Cells")
            if day > 1:
                game().has_met(drive.DIAMOND)
                expect(game().box).to_contain_text("Your play from last time is kept")
                lab.run_all(page)
                game().shows(["box 33", "^"], RIGHT)
                expect(lab.cell(page, "your_input(").locator("textarea")).to_have_value(TIE)
            lab.save(page)
            page.close()


def test_what_version_2_saved_still_opens_and_run_all_keeps_its_text(lab, tab, monkeypatch):
    def key_in(folder):
        monkeypatch.setenv("JPY_SESSION_NAME", f"{folder}/saved.ipynb")
        return run_cells([BINGO_FORM])[-1].screen.key

    saved = (Path(__file__).parent / "version_2/notebook.json").read_text("utf-8")
    old_key = key_in("/tmp/reader/book")  # Where it was saved.
    assert f'"key": "{old_key}"' in saved
    (lab.folder / "saved.ipynb").write_text(saved.replace(old_key, key_in(lab.folder)), "utf-8")
    lab.trust("saved.ipynb")
    lab.open(tab, "saved.ipynb")
    Driver(tab, lab.cell(tab, "scrub(").locator(".aoc-player"), replay(TOUR, 1)).drag(0.5)
    expect(lab.cell(tab, "your_input(")).to_contain_text("Part 1: 54")
    lab.run_all(tab)
    form = lab.cell(tab, "your_input(")
    expect(form.locator(".aoc-main")).to_be_visible()  # It is the new form.
    expect(form.locator("textarea")).to_have_value(TIE)


def test_two_submits_a_reload_and_a_restart(lab, tab):
    name = lab.write(BINGO_FORM)
    lab.run(tab, name)
    form, sizes = tab.locator(".aoc-player"), []
    for text, words in (TIE, "Part 1: 54"), (SMALL, "Part 1: 448"):
        submit(form, text, words)
        lab.save(tab)
        (saved,) = nbformat.read(lab.folder / name, 4).metadata.widgets.values()
        sizes.append(len(saved.state))
    assert sizes[0] == sizes[1]
    stale = form.get_by_text("You have edited the form")
    form.locator("textarea").fill(TIE)
    lab.save(tab)
    tab.reload()
    lab.wait(tab)
    expect(form.locator("textarea")).to_have_value(TIE)
    expect(stale).to_be_visible()
    form.locator("textarea").fill(SMALL)
    expect(stale).to_be_hidden()
    player = Driver(tab, form, bingo_replay(SMALL))
    player.type(6)
    player.press("Look inside")
    Driver(tab, form, player.film.inside(6)).shows(0)
    player.press("Back out")

    lab.restart_kernel(tab)
    player.press("Look inside")
    expect(form.locator(".aoc-words")).to_contain_text("Run All Cells")
    submit(form, TIE, "Run All Cells")
    expect(form.get_by_role("status")).to_contain_text("448")  # The saved answers stay.
    expect(stale).to_be_visible()
    lab.run_all(tab)
    expect(form.locator("textarea")).to_have_value(TIE)
    form.get_by_text("Use this text").click()
    expect(form).to_contain_text("Part 1: 54")


def test_notebook_5s_own_sections_run_on_a_fresh_kernel(lab, tab):
    lab.open(tab, "05_find_your_bug.ipynb")
    mine = "def my_solution(text):\n    return warehouse.solve(text)\nclinic.check(my_solution)"
    expect(lab.edit(tab, "def my_solution", mine)).to_contain_text("Right", timeout=90_000)


def test_a_copy_from_version_1_says_that_it_is_older_and_still_runs(lab, tab):
    release = json.loads((Path(__file__).parents[1] / "releases/version_1.json").read_bytes())
    cells = [cell["source"] for cell in release[NAME]]
    (lab.folder / "old").mkdir()
    (lab.folder / lab.write(*cells)).rename(lab.folder / "old" / NAME)
    lab.run(tab, f"old/{NAME}")
    expect(lab.cell(tab, cells[0])).to_contain_text("is older than the book")
    submit(lab.cell(tab, "your_input("), TOUR, "Part 1: 914")
