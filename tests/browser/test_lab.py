"""The book in JupyterLab, with its default settings. nbval runs every notebook; this runs one."""

import base64
import io

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from aoc_helpers.lab import BOOK
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.playground import playground
from aoc_helpers.warehouse.stepper import step_through
from tests.browser.driver import Driver, Hands
from tests.player.test_playgrounds import RIGHT
from tests.releases import worked as reader
from tools.browser import NOTEBOOK

WIDE = BOOK / reader.WIDE
HEAP = examples.BLOCKED_BRANCH + "\n\n\n"  # No other input here has as many lines.
STILLS, WIDGETS = ("<Still", "<Chart"), ("<Player", "<InputForm")
OUTPUTS = f"[...{NOTEBOOK}.model.cells].flatMap(c => c.outputs?.toJSON() ?? [])"
SOURCES = f"{NOTEBOOK}.model.sharedModel.cells.map(c => c.source)"
STEPPERS = [
    """from aoc_helpers.player.widget import Player
from aoc_helpers.warehouse import examples, stepper
Player(*[stepper.step_through(text, name) for name, text in examples.SHAPES.items()])""",
    "from aoc_helpers import warehouse\nwarehouse.scrub(warehouse.generate(3))",
    "from aoc_helpers import bingo\nbingo.scrub(bingo.generate(1))",
]
# So that every widget misses anywidget's 2 s, and not only some of them on some days.
NO_TIME_TO_START = """() => {
  window.timeout = AbortSignal.timeout;
  AbortSignal.timeout = () => ({ addEventListener: (_, giveUp) => giveUp() });
}"""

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
    for width, height in (1366, 800), (1920, 1080), (1280, 800):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(250)
        places = set()
        for keys in ["Home"], ["Shift+ArrowRight"], ["End", "ArrowLeft"]:
            for key in keys:
                box.locator(".aoc-screen").press(key)
            assert box.evaluate(CLIPPED) == [], width
            places.add(round(box.locator("figure canvas").first.bounding_box()["y"]))
        assert len(places) == 1


def answers(box):
    """Python replies to it, if it is a kind of widget that asks."""
    if box.locator(".aoc-form").count():
        box.locator("textarea").fill(HEAP)
        box.locator(".aoc-main").click()
        lines = len(HEAP.splitlines())
        expect(box.get_by_role("status")).to_contain_text(f"({lines} lines)")
    elif box.locator(".aoc-pad").count():
        box.get_by_role("button", name="Copy as a puzzle").click()
        expect(box.get_by_label("The puzzle")).to_be_visible()
    else:
        before = box.locator(".aoc-screen").get_attribute("data-frame")
        box.locator(".noUi-handle").press("ArrowRight" if before == "0" else "ArrowLeft")
        expect(box.locator(".aoc-screen")).not_to_have_attribute("data-frame", before)
        if (inside := box.get_by_role("button", name="Look inside")).count():
            inside.click()
            expect(box.get_by_role("button", name="Back out")).to_be_visible()


def has_the_work(lab, tab, version):
    assert not [o for o in tab.evaluate(OUTPUTS) if "ename" in o or o.get("name") == "stderr"]
    assert {reader.NOTE, reader.STRAY_NOTE} <= set(tab.evaluate(SOURCES))
    expect(lab.cell(tab, "both_halves(grid, ahead)")).to_contain_text("Right on every case")
    expect(lab.cell(tab, "My fork scores")).to_contain_text("My fork scores 412")
    if version > 1:  # The first release saved no input, and the second no play.
        expect(lab.cell(tab, "your_input(")).to_contain_text("Part 1: 914")
        expect(lab.cell(tab, "your_heap(").locator("textarea")).to_have_value(examples.DIAMOND)
    if version > 2:
        box = lab.cell(tab, "YARD)").locator(".aoc-player")
        Hands(box, lambda: playground(examples.YARD)).shows(">>^", RIGHT)


@pytest.mark.parametrize("version", [1, 2])
def test_a_worked_copy_of_an_earlier_release(lab, tab, version):
    lab.open(tab, f"version {version}.ipynb")
    expect(lab.cell(tab, "YARD)").locator(".jp-OutputArea-output img")).to_be_visible()
    lab.run_all(tab)
    has_the_work(lab, tab, version)


def test_a_worked_notebook_4_on_a_slow_machine(lab, tab):
    lab.trust("version 3.ipynb")  # The others are not trusted.
    lab.open(tab, "version 3.ipynb")
    assert tab.evaluate(f"[...{NOTEBOOK}.model.cells].every(c => c.type != 'code' || c.trusted)")
    for source in showing(WIDE, *STILLS, *WIDGETS):
        expect(lab.cell(tab, source).locator(".jp-OutputArea-output img").first).to_be_visible()
    machine = tab.context.new_cdp_session(tab)
    machine.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tab.evaluate(NO_TIME_TO_START)
    try:
        lab.run_all(tab)
    finally:
        machine.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        tab.evaluate("() => { AbortSignal.timeout = window.timeout }")
    has_the_work(lab, tab, 3)
    for source in showing(WIDE, *WIDGETS):
        box = lab.cell(tab, source).locator(".aoc-player")
        expect(box.locator(".aoc-screen")).to_be_visible()
        answers(box)


def test_an_exercise_runs_on_a_fresh_kernel_and_each_definition_gets_one_verdict(lab, tab):
    pasted = "def neighbours(c, w):\n    return [c - w, c + w, c - 1, c + 1]\n"
    helper, check = "def read_board(text):\n    return -1\n", "chapter.NEIGHBOURS.check(neighbours)"
    verdicts = {
        f"{pasted}# no check": "✓",
        f"{pasted}{check}  # last": "✓",
        f"{pasted}display({check})": "✓",
        "neighbours(9, 4)": "",
        f"{helper}{pasted}# after a helper": "✓",
        f"{helper}{pasted}{check}  # with a helper": "✓",
        "def neighbours(c, w):\n    return [c]": "✗",
    }
    notebook = nbformat.read(BOOK / "01_parsing.ipynb", 4)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in verdicts]
    nbformat.write(notebook, lab.folder / "renamed.ipynb")
    lab.run(tab, "renamed.ipynb")
    for source, signs in verdicts.items():
        cell = lab.cell(tab, source)
        expect(cell).to_contain_text(signs)
        assert "".join(c for c in cell.inner_text() if c in "✓✗") == signs, source


def test_steppers_are_whole_and_leave_jupyterlab_its_keys(lab, tab):
    lab.show(tab, *STEPPERS)
    for source in STEPPERS:
        box = lab.cell(tab, source).locator(".aoc-player")
        if "scrub" in source:
            box.get_by_role("button", name="Next ").last.click()  # The largest push, or a tie.
            box.get_by_role("button", name="Look inside").click()
            expect(box.get_by_role("button", name="Back out")).to_be_visible()
        assert_all_in_view(tab, box)
    box = lab.cell(tab, "step_through(").locator(".aoc-player")
    box.get_by_label("Choose what to show").select_option(label="Hollow cup")
    Driver(tab, box, step_through(examples.HOLLOW_CUP, "Hollow cup")).drag(0.9)

    state = f"[{NOTEBOOK}.content.activeCellIndex, {NOTEBOOK}.model.cells.length]"
    box.get_by_role("button", name="Step back").click()
    at, cells = tab.evaluate(state)
    tab.keyboard.type("xdd")  # To JupyterLab these would cut and delete cells.
    tab.keyboard.press("Control+s")
    tab.wait_for_function(f"!{NOTEBOOK}.model.dirty")
    tab.keyboard.press("Shift+Enter")
    tab.wait_for_function(f"String({state}) == '{at + 1},{cells}'")


def test_the_readers_own_slider_shows_the_state_that_it_points_at(lab, tab):
    """An error in its callback would be silent."""

    def pixels(cell):
        data = cell.locator("img").get_attribute("src").partition(",")[2]
        return Image.open(io.BytesIO(base64.b64decode(data))).tobytes()

    cells = nbformat.read(BOOK / "08_your_own_simulation.ipynb", 4).cells
    needed = [c for c in cells if c.id in ("set-up", "slider") or "\ndef " in f"\n{c.source}"]
    lab.show(tab, *[c.source for c in needed if c.cell_type == "code"], "plot(states[-1])")
    last_state = pixels(lab.cell(tab, "plot(states[-1]"))
    cell = lab.cell(tab, "slider.observe")
    first = cell.locator("img").get_attribute("src")
    cell.locator(".noUi-handle").press("End")
    expect(cell.locator("img")).not_to_have_attribute("src", first)
    assert pixels(cell) == last_state
