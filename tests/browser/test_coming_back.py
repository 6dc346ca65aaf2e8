"""Saving, reloading, restarting and the days after."""

import json
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay as bingo_replay
from aoc_helpers.warehouse import playground as drive
from aoc_helpers.warehouse.examples import TOUR
from aoc_helpers.warehouse.playground import playground
from aoc_helpers.warehouse.replay import replay
from tests.browser.driver import BINGO_FORM, Driver, Hands
from tests.cells import run_cells
from tests.player.test_playgrounds import RIGHT, YARD


def submit(form, text, words):
    form.locator("textarea").fill(text)
    form.get_by_text("Use this text").click()
    expect(form.locator(".aoc-form")).to_contain_text(words)


def test_three_days_with_a_notebook_that_is_renamed_and_moved(lab, tab):
    def all_is_there():
        player = lab.cell(tab, "scrub(").locator(".aoc-player")
        Driver(tab, player, replay(TOUR, 1)).drag(0.25 * day)
        form = lab.cell(tab, "your_input(").locator(".aoc-player")
        expect(form.locator("textarea")).to_have_value(TIE)
        Driver(tab, form, bingo_replay(TIE)).drag(0.4 * day)
        return player

    def game():
        return Hands(lab.cell(tab, "play(").locator(".aoc-player"), lambda: playground(YARD))

    def next_day(folder, name):
        lab.save(tab)
        lab.close(tab)
        tab.evaluate("localStorage.clear()")
        # Or the file browser would raise a dialog about the folder that has gone.
        tab.evaluate("jupyterapp.commands.execute('filebrowser:go-to-path', { path: '/' })")
        moved = path.parent.rename(lab.folder / folder)
        (moved / path.name).rename(moved / name)
        lab.open(tab, f"{folder}/{name}")
        return day + 1, moved / name

    day, path = 1, lab.folder / "monday/first.ipynb"
    path.parent.mkdir()
    (path.parent / "tour.txt").write_text(TOUR)
    cells = "warehouse.scrub(open('tour.txt').read(), 1)", f"warehouse.play({YARD!r})", BINGO_FORM
    (lab.folder / lab.write("from aoc_helpers import warehouse", *cells)).rename(path)
    lab.run(tab, "monday/first.ipynb")
    submit(lab.cell(tab, "your_input("), TIE, "Part 1: 54")
    game().cell(0, 14, 33)
    game().drive("^")
    game().shows(["box 33", "^"], RIGHT)
    all_is_there()

    day, path = next_day("tuesday", "second.ipynb")  # What was saved works with no kernel.
    player = all_is_there()
    icons = "all => all.map((el) => getComputedStyle(el, '::before').content)"
    assert set(tab.locator(".jupyter-widgets-disconnected").evaluate_all(icons)) == {"none"}
    player.get_by_role("button", name="Look inside").click()
    expect(player.locator(".aoc-note")).to_contain_text("Run All Cells")

    day, path = next_day("wednesday", "third.ipynb")
    game().has_met(drive.DIAMOND)
    expect(game().box).to_contain_text("Your play from last time is kept")
    lab.run_all(tab)
    game().shows(["box 33", "^"], RIGHT)
    expect(lab.cell(tab, "your_input(").locator("[aria-busy=false]")).to_contain_text("Part 1: 54")

    lab.save(tab)  # Only the outputs' pictures show an input, and nothing else could hold one.
    saved = nbformat.read(path, 4)
    assert set(saved.metadata) == {"kernelspec", "language_info", "saves"}
    assert {kind for c in saved.cells for o in c.outputs for kind in o.data} == {
        "text/plain",
        "image/png",
    }
    assert {key for c in saved.cells for key in c.metadata} <= {"trusted"}


def test_what_version_2_saved_still_opens_and_run_all_keeps_its_text(lab, tab, monkeypatch):
    def key_in(folder):
        monkeypatch.setenv("JPY_SESSION_NAME", f"{folder}/saved.ipynb")
        return run_cells([BINGO_FORM])[-1].screen.key

    saved = (Path(__file__).parent / "version_2/notebook.json").read_text("utf-8")
    old_key = key_in("/tmp/reader/book")  # Where it was saved.
    assert f'"key": "{old_key}"' in saved
    saved = saved.replace(old_key, key_in(lab.folder)).replace("aoc_helpers.lesson", "aoc_tutor")
    (lab.folder / "saved.ipynb").write_text(saved, "utf-8")
    lab.trust("saved.ipynb")
    lab.open(tab, "saved.ipynb")
    Driver(tab, lab.cell(tab, "scrub(").locator(".aoc-player"), replay(TOUR, 1)).drag(0.5)
    expect(lab.cell(tab, "your_input(")).to_contain_text("Part 1: 54")
    lab.run_all(tab)
    form = lab.cell(tab, "your_input(")
    expect(form.locator("[aria-busy=false]")).to_contain_text("Part 1: 54")  # It is the new form.
    expect(form.locator("textarea")).to_have_value(TIE)


def test_two_submits_a_reload_and_a_restart(lab, tab):
    name = lab.write(BINGO_FORM)
    lab.run(tab, name)
    form, sizes = tab.locator(".aoc-player"), []
    for text, words in (TIE, "Part 1: 54"), (SMALL, "Part 1: 448"):
        submit(form, text, words)
        lab.save(tab)
        saved = lab.folder / "aoc-saves" / Path(name).stem / "players.json"
        sizes.append(len(json.loads(saved.read_bytes())["state"]))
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
