"""The notebooks themselves, in JupyterLab."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay
from aoc_helpers.checker.clinic import Clinic
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.stepper import step_through
from tests.browser.driver import Driver
from tools.refresh import NOTEBOOKS

ALL = sorted(NOTEBOOKS.glob("0*.ipynb"))


def stored(path, *starts):
    outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
    return sum(o.get("data", {}).get("text/plain", "").startswith(starts) for o in outputs)


def copy(lab, path, name=None):
    return shutil.copy(path, lab.folder / (name or path.name)).name


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_pictures_before_running_and_players_after(lab, page, path):
    lab.open(page, copy(lab, path))
    pictures = page.locator(".jp-OutputArea-output img")
    expect(pictures).to_have_count(stored(path, "<Player", "<InputForm", "<Picture"))
    lab.run_all(page)
    expect(page.locator(".aoc-screen")).to_have_count(stored(path, "<Player"))
    expect(pictures).to_have_count(stored(path, "<Picture"))
    expect(page.locator("[data-mime-type*=stderr], [data-mime-type*=error]")).to_have_count(0)
    for box in page.locator(".aoc-player").all():
        before = box.locator(".aoc-screen").get_attribute("data-step")
        box.locator(".noUi-handle").press("ArrowRight" if before == "0" else "ArrowLeft")
        expect(box.locator(".aoc-screen")).not_to_have_attribute("data-step", before)


def test_a_trusted_notebook_shows_its_pictures_too(lab, page):
    lab.trust(copy(lab, ALL[3], "trusted.ipynb"))
    lab.open(page, "trusted.ipynb")
    assert page.evaluate(
        "[...jupyterapp.shell.currentWidget.model.cells].every(c => c.type != 'code' || c.trusted)"
    )
    expect(page.locator(".jp-OutputArea-output img")).to_have_count(
        stored(ALL[3], "<Player", "<InputForm", "<Picture")
    )


def test_notebook_4_scrubs_and_takes_a_typed_map(lab, page):
    lab.run(page, copy(lab, ALL[3], "typed.ipynb"))
    box = page.locator(".aoc-player").first
    Driver(page, box, step_through(examples.DIAMOND, "Diamond")).drag(0.6)
    box.get_by_label("Choose what to show").select_option(label="Hollow cup")
    Driver(page, box, step_through(examples.HOLLOW_CUP, "Hollow cup")).drag(0.9)
    form = page.locator(".jp-OutputArea-output:has(textarea)").first
    form.locator("textarea").fill(examples.BLOCKED_BRANCH)
    form.get_by_text("Use this text").click()
    Driver(page, form.locator(".aoc-player"), step_through(examples.BLOCKED_BRANCH)).drag(0.95)


def test_your_own_input_three_ways_and_a_script_stays_text(lab, page):
    cell = (
        "from aoc_helpers.bingo.replay import replay\nfrom aoc_helpers.bingo import solve\n"
        "from aoc_helpers.lesson.forms import your_input\nyour_input('bingo', solve, replay)"
    )
    lab.run(page, lab.write(cell))
    form = page.locator(".jp-OutputArea-output")
    message, hostile = (
        form.get_by_role("status"),
        "<script>window.ran=1</script><img src=x onerror=window.ran=1> $x$ $$y$$",
    )
    form.locator("textarea").fill(hostile)
    form.get_by_text("Use this text").click()
    expect(message).to_contain_text(hostile)
    expect(form.locator("textarea")).to_have_value(hostile)
    page.wait_for_timeout(500)
    expect(message).to_contain_text(hostile)
    assert page.evaluate("window.ran") is None

    form.locator("textarea").fill(SMALL)
    form.get_by_text("Use this text").click()
    expect(message).to_have_text("Part 1: 448 Part 2: 102")
    Driver(page, form.locator(".aoc-player"), replay(SMALL)).drag(0.5)

    (lab.folder / "my tie.txt").write_text(TIE)
    form.locator("input[type=text]").fill("my tie.txt")
    form.get_by_text("Open this file").click()
    expect(message).to_have_text("Part 1: 54 Part 2: 36")

    for encoding, words in ("utf-16", "not UTF-8"), ("utf-8-sig", "Part 1: 448"):
        with page.expect_file_chooser() as chooser:
            form.get_by_text("Upload a file").click()
        chooser.value.set_files(
            {"name": "in.txt", "mimeType": "text/plain", "buffer": SMALL.encode(encoding)}
        )
        expect(message).to_contain_text(words)
    expect(form.locator(".aoc-screen")).to_have_count(1)


def test_a_rejected_answer_is_diagnosed(lab, page):
    lab.run(
        page, lab.write("from aoc_helpers.checker.clinic import Clinic\nClinic('warehouse').form()")
    )
    clinic = Clinic("warehouse")
    mistake = clinic.mistakes["Moving a box twice"]
    page.get_by_label("Your answer").fill(str(mistake.solve(clinic.book.probe).part2))
    page.locator(".aoc-typed textarea").fill(clinic.book.probe)
    page.get_by_text("Use this text").click()
    expect(page.locator(".widget-html [role=status]")).to_contain_text(
        "Likely mistake: Moving a box twice"
    )
    film = clinic.film(mistake)
    Driver(page, page.locator(".aoc-player"), film).shows(film.start)


def test_players_are_separate_and_a_rerun_leaves_none_playing(lab, page):
    cell = "from aoc_helpers import warehouse\nwarehouse.scrub(warehouse.generate(side=9))"
    lab.run(page, lab.write(cell, cell))
    screens = page.locator(".aoc-screen")
    expect(screens).to_have_count(2)
    screens.first.get_by_title("Play or pause").click()
    expect(screens.first).not_to_have_attribute("data-step", "0")
    expect(screens.last).to_have_attribute("data-step", "0")
    old = screens.first.element_handle()
    lab.run_all(page)
    expect(screens).to_have_count(2)
    assert old.evaluate("e => e.querySelector('[title=\"Play or pause\"]').textContent") == "Play"
    page.wait_for_timeout(300)
    expect(screens.first).to_have_attribute("data-step", "0")
