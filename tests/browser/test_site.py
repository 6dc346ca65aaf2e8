"""The site: served under a path, with Python in a worker, and opened from disk, with none."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.playground import playground as bingo_playground
from aoc_helpers.checker.clinic import Clinic
from aoc_helpers.warehouse import examples
from aoc_helpers.warehouse.playground import playground
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.stepper import step_through
from tests.browser.driver import Driver
from tools.build_site import build
from tools.site import book, runtime, wording
from tools.site.serving import serve

EXERCISES = {
    page.name: names
    for page in book.chapters()
    if (names := [cell.exercise for cell in page.cells if cell.exercise])
}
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
    with serve(folder) as address:
        yield address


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


def played(game, *actions):
    game.answer({"input": game.input | {"actions": list(actions)}})
    return game.films[0]


# Served.


def test_the_home_page_plays_and_keeps_keys_pressed_while_python_loads(address, new_page):
    page, held = new_page(**PHONE), []
    page.context.route("**/python_stdlib.zip", lambda route: held.append(route))
    page.goto(address)
    robot, caller = page.locator(".aoc-player").first, page.locator(".aoc-player").last
    robot.get_by_role("button", name="Up", exact=True).tap()
    page.keyboard.press("ArrowLeft")
    for progress in page.locator("#loading"), robot.locator(".aoc-note"):
        expect(progress).to_have_text(re.compile(r"Loading Python: [1-9]\d%"))
    held[0].continue_()
    Driver(page, robot, played(playground(examples.YARD), "^", "<")).shows(2)
    expect(page.locator("#loading")).to_be_hidden()
    caller.locator("figure canvas").first.tap(position={"x": 5, "y": 5})
    first_number = SMALL.split("\n\n")[1].split()[0]
    Driver(page, caller, played(bingo_playground(SMALL), first_number)).shows(1)


@pytest.mark.parametrize("chapter", [name for name in EXERCISES if "bug" not in name])
def test_every_exercise_wrongly_and_then_rightly(address, new_page, chapter):
    page = new_page()
    page.goto(f"{address}{chapter}.html")
    for name in EXERCISES[chapter]:
        cell = exercise(page, name)
        assert check(cell, f"def {name}(*given):\n    return -1").startswith("✗")
        expect(cell.locator("figure canvas").first).to_be_visible()
        assert check(cell, solution(cell)).startswith("✓")


def test_a_reader_writes_a_search_and_plays_with_it(address, new_page):
    page = new_page()
    page.goto(f"{address}04_wide_box_bfs.html")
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

    said = check(cell, "def my_search(grid, robot, step):\n    while True: pass")
    assert "Is there an endless loop?" in said and "the failing case" in said

    markup = "<img src=x onerror=alert(1)>"
    code = f"print('{markup}')\ndef my_search(grid, robot, step):\n    return [robot]"
    assert markup in check(cell, code)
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


def test_a_pasted_input_stays_in_the_browser_and_any_move_opens(address, page):
    page.goto(f"{address}04_wide_box_bfs.html")
    expect(page.locator("main")).to_have_attribute("data-python", "ready")
    expect(page.locator(".cm-content").first).to_be_attached()
    expect(page.get_by_text("never leaves this browser").first).to_be_visible()
    requests, form, text = [], forms(page).first, warehouse.generate(8, moves=500)
    page.context.on("request", lambda request: requests.append(request.url))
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


@pytest.mark.parametrize(
    ("puzzle", "chapter"), [("bingo", "02_bingo_counters"), ("warehouse", "03_pushing_boxes")]
)
def test_an_uploaded_real_input_gets_the_right_answers(cases, address, new_page, puzzle, chapter):
    page = new_page()
    answers = json.loads((cases / "answers.json").read_text())
    (case,) = (each for each in answers if each["file"] == f"{puzzle}/real_crlf.txt")
    page.goto(f"{address}{chapter}.html")
    forms(page).locator("[type=file]").set_input_files(cases / case["file"])
    both = re.compile(rf"\b{case['part1']}\b.*\b{case['part2']}\b", re.DOTALL)
    expect(forms(page).locator(".aoc-report")).to_contain_text(both)
    expect(forms(page).locator(".aoc-screen")).to_be_visible()


def test_finding_a_bug_by_its_code_and_by_its_rejected_answer(address, new_page):
    page = new_page()
    page.goto(f"{address}05_find_your_bug.html")
    (name,) = EXERCISES["05_find_your_bug"]
    cell, start = exercise(page, name), f"def {name}(text):\n    return"
    assert "Wrong on part 2" in check(cell, f"{start} mystery.solve(text)")
    assert check(cell, f"{start} warehouse.solve(text)").startswith("Right")
    for n, (puzzle, module) in enumerate({"warehouse": warehouse, "bingo": bingo}.items()):
        text, form = module.generate(1), forms(page).nth(n)
        mistakes, right = Clinic(puzzle).mistakes.values(), module.solve(text).part2
        mistake = next(m for m in mistakes if m.solve(text).part2 not in (right, None))
        form.get_by_label("Your answer").fill(str(mistake.solve(text).part2))
        expect(use(form, text)).to_contain_text(mistake.name, timeout=120_000)


def test_a_failed_load_says_so_and_a_second_try_works(address, page):
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404), times=1)
    page.goto(f"{address}03_pushing_boxes.html")
    expect(page.locator("#no-python")).to_contain_text("Python could not be loaded")
    expect(page.get_by_text("aoc-helpers replay warehouse FILE")).to_be_visible()
    press(page, "Reload")
    press(page.locator(".aoc-player").first, "Right")
    expect(page.locator(".aoc-screen").first).to_have_attribute("data-frame", "1")
    expect(page.locator("#no-python")).to_be_hidden()


def test_the_licences_are_shipped(address, site):
    licences = (site / "python/LICENSES.txt").read_text("utf-8")
    assert "Mozilla Public License" in licences and "@codemirror/view" in licences


# From disk.


def test_every_page_fits_a_phone_and_has_no_dead_link(site, new_page):
    page, pages = new_page(**PHONE), sorted(site.glob("*.html"))
    assert len(pages) == 8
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
        assert not re.findall(r"Run All|run (?:the|this|that)(?: next)? cell", text), path.name


def test_steppers_and_jumps_work_and_the_rest_says_what_it_needs(site, page):
    page.goto((site / "index.html").as_uri())
    press(page, "Up")
    expect(page.locator(".aoc-note").first).to_contain_text("opened from disk")
    page.get_by_role("link", name="4. Wide boxes").click()
    expect(page.locator("#no-python")).to_contain_text("opened from disk")
    box = page.locator(".aoc-player", has_text="Blocked branch")
    box.get_by_label("Choose what to show").select_option(label="Blocked branch")
    Driver(page, box, step_through(examples.BLOCKED_BRANCH, "Blocked branch")).drag(0.95)
    box = page.locator("[data-source*='warehouse.scrub'] .aoc-player")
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
    source = "clinic.gallery()" if puzzle == "warehouse" else "bingo_clinic.gallery()"
    box = page.locator(f"[data-source='{source}'] .aoc-player")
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
