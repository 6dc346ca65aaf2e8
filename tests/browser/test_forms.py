"""Forms in JupyterLab."""

import json

from playwright.sync_api import expect

from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.replay import replay
from aoc_helpers.player.packing import script
from aoc_tutor import Clinic
from aoc_tutor.forms import Form
from tests.browser.driver import BINGO_FORM, FILL_STORAGE, PROGRAMS, Driver

# From within the page: on a busy machine, the check could end before a click from outside came.
STOP_AT_FIRST_PROGRESS = """(note) => new MutationObserver((_, observer) => {
  if (!note.textContent.includes("Trying puzzle")) return;
  observer.disconnect();
  const buttons = [...note.parentNode.querySelectorAll("button:not([hidden])")];
  buttons.find((button) => button.textContent === "Stop").click();
}).observe(note, { childList: true })"""
# Sooner than a test can: before the form has moved to its place above the slider.
FOCUS_THE_NEXT_FORM = """() => {
  const old = document.querySelector(".aoc-form textarea");
  new MutationObserver((_, observer) => {
    const box = document.querySelector(".aoc-form textarea");
    if (!box || box === old) return;
    observer.disconnect();
    box.focus();
  }).observe(document.body, { childList: true, subtree: true });
}"""


def test_your_own_input_three_ways_and_a_script_stays_text(lab, tab):
    lab.show(tab, BINGO_FORM)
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
    lab.run_all(tab)
    expect(report).to_contain_text("For the file my tie.txt")
    form.locator("textarea").fill(SMALL)
    expect(form.get_by_text("You have edited the form")).to_be_visible()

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
    expect(report).to_contain_text("For the uploaded in.txt (13 lines):")


def test_a_rejected_answer_is_diagnosed(lab, tab):
    cell = "from aoc_tutor import Clinic\nClinic('warehouse').form()"
    lab.show(tab, cell)
    mistake = Clinic("warehouse").mistakes["Moving a box twice"]
    upload = {"name": "in.txt", "mimeType": "text/plain", "buffer": mistake.puzzle.encode()}
    tab.locator(".aoc-form [type=file]").set_input_files(upload)
    expect(tab.locator(".aoc-report")).to_contain_text("Type your rejected answer too")
    tab.get_by_label("Your answer").fill(str(mistake.solve(mistake.puzzle).part2))
    tab.get_by_text("Use this text").click()
    expect(tab.locator(".aoc-report")).to_contain_text("Likely mistake: Moving a box twice")
    expect(tab.locator(".aoc-caption")).to_contain_text("in a diamond")


def test_a_programs_check_shows_its_progress_and_can_be_stopped(lab, tab):
    cell = "from aoc_tutor import Clinic\nClinic('bingo').program_form()"
    lab.show(tab, cell)
    right = (PROGRAMS / "right_bingo_turn_table.py").read_text()
    tab.get_by_label("Your program").fill(f"import time\ntime.sleep(0.3)\n{right}")
    note = tab.locator(".aoc-form .aoc-note").first
    note.evaluate(STOP_AT_FIRST_PROGRESS)
    tab.get_by_text("Check my program").click()
    expect(note).to_have_text("Stopped.")
    upload = {"name": "day04.py", "mimeType": "text/plain", "buffer": right.encode()}
    tab.locator(".aoc-form [type=file]").set_input_files(upload)
    expect(tab.get_by_label("Your program")).to_have_value(right)
    tab.get_by_label("Your program").press("Shift+Enter")
    expect(tab.locator(".aoc-report")).to_contain_text("Right")
    lab.run_all(tab)  # The report is back, and the program has not been run again.
    expect(tab.locator(".aoc-form:not([aria-busy]) .aoc-report")).to_contain_text("Right")


def test_a_form_keeps_the_focus_that_it_gets_as_it_appears(lab, tab):
    lab.show(tab, BINGO_FORM)
    expect(tab.locator(".aoc-player > .aoc-form")).to_be_visible()
    tab.evaluate(FOCUS_THE_NEXT_FORM)
    lab.run_all(tab)
    expect(tab.locator(".aoc-player > .aoc-form textarea")).to_be_focused()


def test_a_form_says_when_its_text_is_not_kept(lab, tab):
    lab.show(tab, BINGO_FORM)
    box, warning = tab.locator(".aoc-form textarea"), tab.locator(".aoc-unsaved")
    theirs = lab.folder / "aoc-saves/shown/bingo.json"
    theirs.parent.mkdir(parents=True)
    theirs.write_text('{"mine": 1}')
    box.fill(TIE)
    expect(warning).to_contain_text("bingo.json is in the way")
    assert theirs.read_text() == '{"mine": 1}'
    theirs.unlink()
    tab.evaluate(FILL_STORAGE)
    box.fill(SMALL)
    expect(warning).to_be_hidden()  # The file is enough.
    lab.restart_kernel(tab)
    box.fill(SMALL * 2)
    expect(warning).to_contain_text("storage is full")


def test_a_page_says_when_the_browsers_storage_is_full(page, tmp_path):
    """The site mounts its forms in this way."""
    opening = json.dumps(Form("Yours", print).opening())
    mount = f"mountInPage(document.body, {{ opening: {opening}, typed: storage('yours') }})"
    html = f'<meta charset="utf-8"><body><script type="module">{script("page.js")}{mount}</script>'
    (tmp_path / "form.html").write_text(html, "utf-8")
    page.goto((tmp_path / "form.html").as_uri())
    page.evaluate(FILL_STORAGE)
    page.get_by_label("Yours").fill(SMALL)
    expect(page.locator(".aoc-unsaved")).to_contain_text("storage is full")
    page.evaluate("localStorage.clear()")
    page.get_by_label("Yours").fill(TIE)
    expect(page.locator(".aoc-unsaved")).to_be_empty()
