"""The notebooks themselves, in JupyterLab with its default settings."""

import nbformat
import pytest
from playwright.sync_api import expect

from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.stepper import step_through
from aoc_tutor.checker.clinic import Clinic
from tests.browser.driver import BINGO_FORM, PROGRAMS, Driver
from tools.browser import NOTEBOOK
from tools.refresh import NOTEBOOKS

ALL = sorted(NOTEBOOKS.glob("0*.ipynb"))
STILLS, WIDGETS = ("<Still", "<Chart"), ("<Player", "<InputForm")

# What is cut off, of a player whose top is at the top of the notebook.
CLIPPED = """(player) => {
  player.scrollIntoView({ block: "start" });
  const sticksOut = (part, box) => {
    const [a, b] = [part, box].map((each) => each.getBoundingClientRect());
    return Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 1;
  };
  const parts = "button:not([hidden]), figure canvas, .aoc-caption, .aoc-lit";
  const boxes = [".jp-WindowedPanel-outer", ".aoc-player", ".aoc-code", ".aoc-words", "figure"];
  return [...player.querySelectorAll(parts)]
    .filter((part) => boxes.some((box) => part.closest(box) && sticksOut(part, part.closest(box))))
    .map((part) => part.outerHTML);
}"""


def showing(path, *starts):
    """The source of each cell that has stored such an output."""
    return [
        cell.source
        for cell in nbformat.read(path, 4).cells
        for output in cell.get("outputs", [])
        if output.get("data", {}).get("text/plain", "").startswith(starts)
    ]


def assert_all_in_view(page, box):
    """At each width, in early, middle and late frames, and with the picture standing still."""
    for width, height in (1280, 800), (1366, 800), (1536, 864), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(250)
        places = set()
        for keys in ["Home"], ["Shift+ArrowRight"], ["End", "ArrowLeft"]:
            for key in keys:
                box.locator(".aoc-screen").press(key)
            assert box.evaluate(CLIPPED) == [], width
            places.add(round(box.locator("figure canvas").first.bounding_box()["y"]))
        assert len(places) == 1
    page.set_viewport_size({"width": 1280, "height": 800})


@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_stills_before_running_and_whole_players_after(lab, tab, path):
    lab.open(tab, path.name)
    for source in showing(path, *STILLS, *WIDGETS):
        expect(lab.cell(tab, source).locator(".jp-OutputArea-output img").first).to_be_visible()
    lab.run_all(tab)
    for source in showing(path, "<Player"):
        box = lab.cell(tab, source).locator(".aoc-player")
        before = box.locator(".aoc-screen").get_attribute("data-frame")
        if "play(" not in source:
            box.locator(".noUi-handle").press("ArrowRight" if before == "0" else "ArrowLeft")
            expect(box.locator(".aoc-screen")).not_to_have_attribute("data-frame", before)
        if "scrub(big_text" in source or "scrub(warehouse.generate" in source:
            box.get_by_role("button", name="Next ").last.click()  # The largest push, or a tie.
            box.get_by_role("button", name="Look inside").click()
            expect(box.get_by_role("button", name="Back out")).to_be_visible()
        if box.locator("[data-layout='code beside']").count():
            assert_all_in_view(tab, box)
    outputs = f"[...{NOTEBOOK}.model.cells].flatMap(c => c.outputs?.toJSON() ?? [])"
    assert not [o for o in tab.evaluate(outputs) if "ename" in o or o.get("name") == "stderr"]


def test_a_trusted_notebook_shows_its_stills_too(lab, tab):
    (lab.folder / "trusted.ipynb").write_bytes(ALL[3].read_bytes())
    lab.trust("trusted.ipynb")
    lab.open(tab, "trusted.ipynb")
    assert tab.evaluate(f"[...{NOTEBOOK}.model.cells].every(c => c.type != 'code' || c.trusted)")
    for source in showing(ALL[3], *STILLS, *WIDGETS):
        expect(lab.cell(tab, source).locator(".jp-OutputArea-output img")).to_be_visible()


def test_notebook_4_scrubs_takes_a_typed_map_and_leaves_jupyterlab_its_keys(lab, tab):
    (lab.folder / "typed.ipynb").write_bytes(ALL[3].read_bytes())
    lab.run(tab, "typed.ipynb")
    form = lab.cell(tab, "InputForm(\n")
    form.locator("textarea").fill(examples.BLOCKED_BRANCH)
    form.get_by_text("Use this text").click()
    Driver(tab, form.locator(".aoc-player"), step_through(examples.BLOCKED_BRANCH)).drag(0.95)
    box = lab.cell(tab, "shapes = ").locator(".aoc-player")
    Driver(tab, box, step_through(examples.DIAMOND, "Diamond")).drag(0.6)
    box.get_by_label("Choose what to show").select_option(label="Hollow cup")
    Driver(tab, box, step_through(examples.HOLLOW_CUP, "Hollow cup")).drag(0.9)

    state = f"[{NOTEBOOK}.content.activeCellIndex, {NOTEBOOK}.model.cells.length]"
    box.get_by_role("button", name="Step back").click()
    at, cells = tab.evaluate(state)
    tab.keyboard.type("xdd")  # To JupyterLab these would cut and delete cells.
    tab.keyboard.press("Control+s")
    tab.wait_for_function(f"!{NOTEBOOK}.model.dirty")
    assert "widgets" in nbformat.read(lab.folder / "typed.ipynb", 4).metadata
    tab.keyboard.press("Shift+Enter")
    tab.wait_for_function(f"String({state}) == '{at + 1},{cells}'")


def test_your_own_input_three_ways_and_a_script_stays_text(lab, tab):
    lab.run(tab, lab.write(BINGO_FORM))
    form = tab.locator(".aoc-player")
    report = form.get_by_role("status")
    markup = "<script>window.ran=1</script><img src=x onerror=window.ran=1> $x$ $$y$$"
    form.locator("textarea").fill(markup)
    form.get_by_text("Use this text").click()
    expect(report).to_contain_text(markup)
    tab.wait_for_timeout(500)
    expect(report).to_contain_text(markup)
    assert tab.evaluate("window.ran") is None

    form.locator("textarea").fill(SMALL)
    expect(form.get_by_text("You have edited the form")).to_be_visible()
    tab.keyboard.press("Shift+Enter")
    expect(report).to_have_text("For the text above (13 lines): Part 1: 448 Part 2: 102")
    Driver(tab, form, replay(SMALL)).drag(0.5)
    form.get_by_text("Open this file").press("Tab")
    expect(form.locator(".noUi-handle")).to_be_focused()
    other = SMALL.replace("5,12", "12,5")  # It has as many frames, and still opens at the first.
    form.locator("textarea").fill(other)
    form.get_by_text("Use this text").click()
    expect(form.locator(".aoc-form")).to_have_attribute("aria-busy", "false")
    Driver(tab, form, replay(other)).shows(0)

    (lab.folder / "my tie.txt").write_text(TIE)
    form.get_by_label("Path of a file").fill("my tie.txt")
    tab.keyboard.press("Enter")
    expect(report).to_have_text("For the file my tie.txt (10 lines): Part 1: 54 Part 2: 36")

    for content, words in [
        (SMALL.encode("utf-16"), "not UTF-8"),
        (b"1" * 8_000_000, "too large"),
        (SMALL.encode("utf-8-sig"), "Part 1: 448"),
    ]:
        with tab.expect_file_chooser() as chooser:
            form.get_by_text("Upload a file").click()
        chooser.value.set_files({"name": "in.txt", "mimeType": "text/plain", "buffer": content})
        expect(form).to_contain_text(words)
    expect(form.locator(".aoc-screen")).to_have_count(1)
    lab.run_all(tab)
    expect(report).to_be_empty()
    form.get_by_text("Use this text").click()
    expect(report).to_contain_text("For the uploaded in.txt (13 lines):")


def test_a_rejected_answer_is_diagnosed(lab, tab):
    cell = "from aoc_tutor.checker.clinic import Clinic\nClinic('warehouse').form()"
    lab.run(tab, lab.write(cell))
    mistake = Clinic("warehouse").mistakes["Moving a box twice"]
    upload = {"name": "in.txt", "mimeType": "text/plain", "buffer": mistake.puzzle.encode()}
    tab.locator(".aoc-form [type=file]").set_input_files(upload)
    expect(tab.locator(".aoc-report")).to_contain_text("Type your rejected answer too")
    tab.get_by_label("Your answer").fill(str(mistake.solve(mistake.puzzle).part2))
    tab.get_by_text("Use this text").click()
    expect(tab.locator(".aoc-report")).to_contain_text("Likely mistake: Moving a box twice")
    expect(tab.locator(".aoc-caption")).to_contain_text("in a diamond")


def test_a_programs_check_shows_its_progress_and_can_be_stopped(lab, tab):
    cell = "from aoc_tutor.checker.clinic import Clinic\nClinic('bingo').program_form()"
    lab.run(tab, lab.write(cell))
    right = (PROGRAMS / "right_bingo_turn_table.py").read_text()
    tab.get_by_label("Your program").fill(f"import time\ntime.sleep(0.3)\n{right}")
    tab.get_by_text("Check my program").click()
    note = tab.locator(".aoc-form .aoc-note").first
    expect(note).to_contain_text("Trying puzzle")
    tab.locator(".aoc-form").get_by_role("button", name="Stop").click()
    expect(note).to_have_text("Stopped.")
    tab.get_by_label("Your program").fill(right)
    tab.keyboard.press("Shift+Enter")
    expect(tab.locator(".aoc-report")).to_contain_text("Right")


def test_players_are_separate_and_a_rerun_leaves_none_playing(lab, tab):
    cell = "from aoc_helpers import warehouse\nwarehouse.scrub(warehouse.generate(side=5))"
    tab.set_viewport_size({"width": 1280, "height": 1400})
    lab.run(tab, lab.write(cell, cell))
    screens = tab.locator(".aoc-screen")
    expect(screens).to_have_count(2)
    screens.first.get_by_title("Play or pause").click()
    expect(screens.first).not_to_have_attribute("data-frame", "0")
    expect(screens.last).to_have_attribute("data-frame", "0")
    old = screens.first.element_handle()
    lab.run_all(tab)
    expect(screens).to_have_count(2)
    assert old.evaluate("e => e.querySelector('[title=\"Play or pause\"]').textContent") == "Play"
    tab.wait_for_timeout(300)
    expect(screens.first).to_have_attribute("data-frame", "0")
