"""The site: served under a path, with Python in a worker, and opened from disk, with none."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.examples import SMALL, TIE
from aoc_helpers.bingo.playground import playground as bingo_playground
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse import playground as drive
from aoc_helpers.warehouse.first_tries import first_try
from aoc_helpers.warehouse.playground import playground
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.stepper import step_through
from aoc_tutor.checker.clinic import Clinic
from tests.browser.driver import PROGRAMS, Driver, Hands, watched_page
from tests.lesson.book import EXERCISES as IN_THE_PACKAGE
from tests.site.test_pages import trial_chapter
from tools.build_site import build, write_pages
from tools.site import book, runtime
from tools.site.serving import serve

EXERCISES = {
    page.name: names
    for page in book.chapters()
    if (names := [cell.exercise for cell in page.cells if cell.exercise])
}
AXE = """async () => {
  const rules = { "label-content-name-mismatch": { enabled: true } };
  return (await axe.run({ rules, resultTypes: ["violations"] })).violations;
}"""
COMPILE = """async () => {
  window.pyodide = await WebAssembly.compileStreaming(fetch("pyodide.asm.wasm"));
}"""
RIGHT = "the right search"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "book"
    return folder, build(folder)


@pytest.fixture
def site(built):
    return built[0]


@pytest.fixture(scope="module")
def address(built):
    folder, warnings = built
    if not (folder / "python/book.zip").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(warnings)
    write_pages(folder, [trial_chapter()], [book.home()], download=1)
    with serve(folder) as address:
        yield address


@pytest.fixture(scope="module")
def opener(browser, address):
    """It holds Pyodide compiled. The tabs that it opens share that, and start in half the time."""
    trouble = []
    with watched_page(browser, trouble) as page:
        page.goto(f"{address}python/LICENSES.txt")
        page.evaluate(COMPILE)
        yield page, {}, trouble


@pytest.fixture
def visit(address, opener):
    """Gives a page's tab. Tests share it and its Python, unless they need to see it load."""
    page, tabs, trouble = opener

    def visit(name, before_loading=None):
        if name not in tabs:
            with page.expect_popup() as popup:
                page.evaluate("void open('LICENSES.txt')")
            tabs[name] = popup.value
            tabs[name].wait_for_load_state()
        if before_loading:
            before_loading(tabs[name])
        if before_loading or tabs[name].url != f"{address}{name}.html":
            tabs[name].goto(f"{address}{name}.html")
        tabs[name].bring_to_front()
        return tabs[name]

    trouble.clear()
    yield visit
    assert not trouble


def hold_python(page):
    page.route("**/worker.js", lambda route: None)


def pages_of(site):
    return sorted(path for path in site.glob("*.html") if path.stem != trial_chapter().name)


def press(box, name):
    box.get_by_role("button", name=name, exact=True).click()


def exercise(page, name):
    return page.locator(f"[data-exercise={name}]")


def check(cell, code):
    """Type over the exercise's function, press Check, and give the verdict."""
    closing_line = cell.get_attribute("data-source").splitlines()[-1]
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Control+a")
    cell.page.keyboard.insert_text(f"{code}\n\n{closing_line}")
    press(cell, "Check")
    expect(cell).to_have_attribute("aria-busy", "false", timeout=120_000)
    return "\n".join(cell.locator(".said").all_inner_texts())


def solution(cell):
    """The one under the hints."""
    return cell.locator("details:has(> summary:text-is('Solution')) > pre").text_content()


def use(form, text):
    form.locator("textarea").evaluate("(box, text) => { box.value = text; }", text)
    form.locator("textarea").dispatch_event("input")
    press(form, "Use this text")
    return form.locator(".aoc-report")


def forms(page):
    return page.locator(".aoc-player:has(.aoc-form)")


# Served.


def test_the_home_page_plays_by_touch_and_keeps_keys_pressed_while_python_loads(address, new_page):
    page, held = new_page(**PHONE), []
    page.context.route("**/python_stdlib.zip", lambda route: held.append(route), times=1)
    page.goto(address)
    boxes = page.locator(".aoc-player")
    robot = Hands(boxes.first, lambda: playground(examples.YARD), touch=True)
    robot.drive("^")
    page.keyboard.press("ArrowLeft")
    for progress in page.locator("#loading"), robot.box.locator(".aoc-note"):
        expect(progress).to_have_text(re.compile(r"Loading Python: [1-9]\d%"))
    held[0].continue_()
    robot.shows("^<", RIGHT)
    expect(page.locator("#loading")).to_be_hidden()
    robot.press("Undo")
    robot.cell(0, 14, 17)
    robot.shows(["^", "box 17"], RIGHT)
    caller = Hands(boxes.last, lambda: bingo_playground(SMALL), touch=True)
    caller.cell(0, 4, 1)
    caller.shows(["9"])


def test_a_heap_built_unseen_is_shared_and_the_visitors_own_play_is_kept(address, visit):
    page = visit("index")
    hands = Hands(page.locator(".aoc-player").first, lambda: playground(examples.YARD))
    page.get_by_label("Or type a row and a column").press_sequentially("2, 5\n")
    hands.drive("^")
    page.get_by_label("Rule").select_option("no seen set")
    heap = ["box 33", "^"], "no seen set"
    hands.shows(*heap)
    announced = hands.box.locator("[aria-live=polite]")
    expect(announced).to_contain_text(["The robot is at row 4, column 6.", "Challenge met"])
    hands.press("Copy a link")
    link = page.get_by_label("The link").input_value()
    hands.drive("<")
    hands.shows(["box 33", "^", "<"], "no seen set")

    page.goto(link)
    hands.shows(*heap)
    expect(page.get_by_label("Rule")).to_have_value("no seen set")
    hands.drive(">")
    hands.shows(["box 33", "^", ">"], "no seen set")
    page.goto(link[:-9])
    expect(page.locator("#shared")).to_contain_text("This link is damaged")
    page.goto(address)
    hands.shows(["box 33", "^", "<"], "no seen set")
    hands.has_met(drive.DIAMOND, drive.VANISH)


def test_a_pasted_program_is_told_its_move_can_be_stopped_and_survives_a_reload(visit):
    page = visit(trial_chapter().name)
    form = page.locator("[data-source*=warehouse][data-source*=program_form]")
    program, note = form.get_by_label("Your program"), form.locator(".aoc-form .aoc-note").first
    wrong = (PROGRAMS / "wrong_warehouse_shared_box_moves_twice.py").read_text()
    program.fill(f"import time\ntime.sleep(0.5)\n{wrong}")
    press(form, "Check my program")
    expect(note).to_contain_text("Trying puzzle")
    press(form, "Stop")
    expect(note).to_have_text("Stopped.")

    program.fill(wrong)
    own = Clinic("warehouse").mistakes["Moving a box twice"].puzzle.rstrip() + "v^"
    form.locator("textarea").last.fill(own)
    press(form, "Check my program")
    expect(form.locator(".aoc-report")).to_contain_text("Wrong on part 2", timeout=90_000)
    assert "once, and before either of them" in form.locator(".aoc-report").text_content()
    first_diamond = replay(own).events["diamond"][0]
    expect(form.locator(".aoc-screen")).to_have_attribute("data-frame", str(first_diamond))
    form.get_by_role("button", name="Upload a file").press("Tab")
    expect(form.locator(".aoc-slider")).to_be_focused()
    hold_python(page)
    page.reload()
    expect(program).to_have_value(wrong)
    expect(form.locator("textarea").last).to_have_value(own)
    other = page.locator("[data-source*=bingo][data-source*=program_form]")
    expect(other.get_by_label("Your program")).to_be_empty()
    starter = exercise(page, "my_search")
    expect(starter.locator("img").first).to_be_visible()
    press(starter, "Step forward")
    expect(starter.locator(".aoc-lit")).to_have_text("return [robot]")


def test_what_version_2_kept_in_the_browser_is_still_there(visit):
    kept = json.loads((Path(__file__).parent / "version_2/local_storage.json").read_bytes())
    restore = f"void Object.assign(localStorage, {json.dumps(kept)})"
    page = visit("02_bingo_counters", lambda page: page.evaluate(restore))
    expect(forms(page).locator("textarea")).to_have_value(TIE)
    expect(exercise(page, "winning_turn").locator(".cm-content")).to_contain_text("return 77")
    press(exercise(page, "winning_turn"), "Check")
    expect(exercise(page, "winning_turn").locator(".said")).to_contain_text("but got 77")
    page = visit("05_find_your_bug", lambda page: page.evaluate(restore))
    expect(page.get_by_label("Your answer").first).to_have_value("1234")


def test_a_failed_load_says_so_and_a_second_try_works(visit):
    def lose_the_wasm(page):
        page.route("**/*.wasm", lambda route: route.fulfill(status=404), times=1)

    page = visit("03_pushing_boxes", lose_the_wasm)
    expect(page.locator("#no-python")).to_contain_text("Python could not be loaded")
    expect(page.get_by_text("aoc-helpers replay warehouse FILE")).to_be_visible()
    press(page, "Reload")
    press(page.locator(".aoc-player").first, "Right")
    expect(page.locator(".aoc-screen").first).to_have_attribute("data-frame", "1")
    expect(page.locator("#no-python")).to_be_hidden()


def test_a_pasted_input_stays_in_the_browser_and_any_move_opens(visit):
    page = visit("04_wide_box_bfs")
    expect(page.locator("main")).to_have_attribute("data-python", "ready")
    expect(page.locator(".cm-content").first).to_be_attached()
    expect(page.get_by_text("never leaves this browser").first).to_be_visible()
    requests, form, text = [], forms(page).first, warehouse.generate(8, moves=500)
    page.on("request", lambda request: requests.append(request.url))
    expect(use(form, "<b>#</b>")).to_contain_text("<b>#</b>")
    expect(use(form, text)).to_contain_text(str(warehouse.solve(text)))
    film = replay(text)
    move = next(n for n in film.events["push"] if n not in film.highlights)
    Driver(page, form, film).type(move)
    press(form, "Look inside")
    Driver(page, form, film.inside(move)).shows(0)
    assert not requests
    page.reload()
    expect(form.locator("textarea")).to_have_value(text)


@pytest.mark.parametrize("chapter", EXERCISES)
def test_every_solution_passes_within_its_limits(visit, chapter):
    page = visit(chapter)
    for name in [name for name in EXERCISES[chapter] if name in IN_THE_PACKAGE]:
        cell = exercise(page, name)
        assert check(cell, solution(cell)).startswith("✓")


def test_an_endless_loop_is_stopped_and_its_case_is_named_and_drawn(visit):
    cell = exercise(visit("01_parsing"), "neighbours")
    said = check(cell, "def neighbours(cell, width):\n    while True: pass")
    assert "Is there an endless loop?" in said and "the failing case" in said
    expect(cell.locator("figure canvas").first).to_be_visible()


def test_a_reader_writes_a_search_and_plays_with_it(visit):
    page = visit("04_wide_box_bfs")
    cell, game = exercise(page, "my_search"), page.locator("[data-follows]")
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("def my_search(grid, robot, step):\nif grid:\nreturn [robot]")
    expect(cell.locator(".cm-line").nth(2)).to_have_js_property(
        "textContent", "        return [robot]"
    )
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("the failing case")  # Though the check was typed over.
    assert "line 1" in (said := check(cell, "def my_search(")) and "SyntaxError" in said

    markup = "<img src=x onerror=alert(1)>"
    code = f"print('{markup}')\ndef my_search(grid, robot, step):\n    return [robot]"
    assert markup in (said := check(cell, code)) and "✗" in said
    expect(cell.locator(".aoc-screen figure canvas").first).to_be_visible()
    expect(cell.locator(".aoc-screen")).to_have_count(2)  # The failing case, and the stepper.
    press(cell, "Step forward")
    expect(cell.locator(".aoc-lit")).to_have_text("return [robot]")

    page.reload()
    expect(cell.locator(".cm-content")).to_contain_text(markup)
    expect(game.get_by_label("Rule")).to_have_value("your function")
    press(game, "Up")
    expect(game.locator(".aoc-caption")).to_contain_text("Half a box is lost!")
    press(game, "Look inside")
    expect(game.locator(".aoc-code")).to_contain_text("return [robot]")

    page.once("dialog", lambda dialog: dialog.accept())
    press(cell, "Reset")
    expect(cell.locator(".said")).to_contain_text("not written yet")
    expect(game.get_by_label("Rule")).to_have_value("the right search")


@pytest.mark.parametrize(
    ("puzzle", "chapter"), [("bingo", "02_bingo_counters"), ("warehouse", "03_pushing_boxes")]
)
def test_an_uploaded_real_input_gets_the_right_answers(cases, visit, puzzle, chapter):
    page = visit(chapter)
    answers = json.loads((cases / "answers.json").read_text())
    (case,) = (each for each in answers if each["file"] == f"{puzzle}/real_crlf.txt")
    forms(page).locator("[type=file]").set_input_files(cases / case["file"])
    both = re.compile(rf"\b{case['part1']}\b.*\b{case['part2']}\b", re.DOTALL)
    expect(forms(page).locator(".aoc-report")).to_contain_text(both)
    expect(forms(page).locator(".aoc-screen")).to_be_visible()


def test_finding_a_bug_by_its_code_and_by_its_rejected_answer(visit):
    page = visit("05_find_your_bug")
    cell, start = exercise(page, "my_solution"), "def my_solution(text):\n    return"
    assert "Wrong on part 2" in check(
        cell, f"{start} Clinic('warehouse').mistakes['Moving a box twice'].solve(text)"
    )
    assert check(cell, f"{start} warehouse.solve(text)").startswith("Right")
    for n, (puzzle, module) in enumerate({"warehouse": warehouse, "bingo": bingo}.items()):
        text = module.generate(1)
        form = forms(page).filter(has=page.get_by_label("Your answer")).nth(n)
        mistakes, right = Clinic(puzzle).mistakes.values(), module.solve(text).part2
        mistake = next(m for m in mistakes if m.solve(text).part2 not in (right, None, 0))
        form.get_by_label("Your answer").fill(str(mistake.solve(text).part2))
        expect(use(form, text)).to_contain_text(mistake.name, timeout=120_000)


def test_axe_finds_no_fault_on_any_page(address, site, new_page):
    page, faults = new_page(), []
    hold_python(page)  # The pages are whole without it.
    for path in pages_of(site):
        page.goto(address + path.name)
        expect(page.locator(".aoc-player:not(:has(.aoc-screen, .aoc-form))")).to_have_count(0)
        expect(page.locator("[data-exercise]:not(:has(.cm-content))")).to_have_count(0)
        page.add_script_tag(path=runtime.MODULES / "axe-core/axe.min.js")
        for fault in page.evaluate(AXE):
            faults.append((path.name, fault["id"], fault["nodes"][0]["html"]))
    assert faults == []


def test_the_licences_are_shipped(address, site):
    licences = (site / "python/LICENSES.txt").read_text("utf-8")
    assert "Mozilla Public License" in licences and "@codemirror/view" in licences


# From disk.


def test_every_page_fits_a_phone_and_has_no_dead_link(site, new_page):
    page, pages = new_page(**PHONE), pages_of(site)
    assert len(pages) == 11
    for path in pages:
        page.goto(path.as_uri())
        expect(page.locator(".aoc-player:not(:has(.aoc-screen, .aoc-form))")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
        too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).length"
        assert not page.locator(".aoc-screen, .listing").evaluate_all(too_wide), path.name
        heights = "all => all.map(e => e.offsetHeight)"
        controls = page.locator(":is(button, select, input, summary):visible")
        assert min(controls.evaluate_all(heights)) >= 44, path.name
        targets = "all => all.map(e => e.getAttribute('href') ?? e.getAttribute('src'))"
        for link in page.locator("a:not([href^='https://']), img").evaluate_all(targets):
            file, _, section = link.partition("#")
            content = (site / (file or path.name)).read_bytes()
            assert not section or f'id="{section}"'.encode() in content, link
        expect(page.locator("textarea:visible, img:not([alt]), img[alt='']")).to_have_count(0)
        text = page.locator("main").inner_text()
        assert not re.findall(r"(?i)this notebook|notebooks? \d", text), path.name
        assert not re.findall(r"Run All|run (?:the|this|that)(?: next)? cell", text), path.name


def test_steppers_and_jumps_work_and_the_rest_says_what_it_needs(site, page):
    page.goto((site / "index.html").as_uri())
    press(page, "Up")
    expect(page.locator(".aoc-note").first).to_contain_text("opened from disk")
    page.get_by_role("link", name="4. Wide boxes").click()
    expect(page.locator("#no-python")).to_contain_text("opened from disk")
    box = page.locator("[data-source*=inside_first_try] .aoc-player")
    Driver(page, box, step_through(examples.DIAMOND, "Diamond", first_try)).drag(0.95)
    box = page.locator("[data-source*=replay_at_a_diamond] .aoc-player")
    run = Driver(page, box, replay(warehouse.generate(3)))
    run.type(1)
    run.press("Look inside")
    expect(run.box.locator(".aoc-note")).to_contain_text("works after a jump to a diamond")
    run.press("Next diamond")
    run.shows(diamond := run.film.events["diamond"][0])
    run.press("Look inside")
    expect(run.box.locator("figcaption").first).to_contain_text(f"Move {diamond:,}")
    expect(page.locator(".without-python:visible", has_text="A form")).to_have_count(2)


def test_hints_open_one_at_a_time(site, page):
    page.goto((site / "03_pushing_boxes.html").as_uri())
    cell = exercise(page, "boxes_moved")
    for opened, following in ("Hint 1", "Hint 2"), ("Hint 2", "Solution"):
        expect(cell.get_by_text(following, exact=True)).to_be_hidden()
        cell.get_by_text(opened).click()
        expect(cell.get_by_text(following, exact=True)).to_be_visible()


@pytest.mark.parametrize("puzzle", ["warehouse", "bingo"])
def test_every_mistake_opens_at_its_first_difference(site, page, puzzle):
    page.goto((site / "05_find_your_bug.html").as_uri())
    clinic = Clinic(puzzle)
    box = page.locator(f"[data-source*={puzzle}][data-source*=gallery] .aoc-player")
    for name, mistake in clinic.mistakes.items():
        box.get_by_label("Choose what to show").select_option(label=name)
        film = clinic.film(mistake)
        Driver(page, box, film).shows(film.start)


# The build.


def test_without_npm_it_still_builds_and_says_what_is_left_out(tmp_path, page, monkeypatch):
    monkeypatch.setattr(runtime.shutil, "which", lambda program: None)
    monkeypatch.setattr(book, "chapters", list)  # The home page is enough, and is quick.
    assert "no Python, because npm is not installed" in build(tmp_path)
    with serve(tmp_path) as address:
        page.goto(address)
        expect(page.locator("#no-python")).to_contain_text("built without Python")
        expect(page.locator(".aoc-screen")).to_have_count(2)
