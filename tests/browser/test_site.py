"""The static site, from disk."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from aoc_helpers.checker.clinic import Clinic
from aoc_helpers.warehouse import examples, generate
from aoc_helpers.warehouse.replay import replay
from aoc_helpers.warehouse.stepper import step_through
from tests.browser.driver import Driver
from tools.build_site import build


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ThreadPoolExecutor() as pool:  # Playwright owns this thread's event loop.
        pool.submit(build, folder).result()
    return folder


def test_every_page_fits_a_phone_and_has_no_dead_link(site, page):
    page.set_viewport_size({"width": 375, "height": 700})
    pages = sorted(site.glob("*.html"))
    assert len(pages) == 7
    for path in pages:
        page.goto(path.as_uri())
        expect(page.locator(".aoc-screen")).to_have_count(page.locator("[data-reel]").count())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
        assert page.evaluate(
            "[...document.querySelectorAll('.aoc-screen')].every(e => e.scrollWidth <="
            " e.clientWidth)"
        ), path.name
        links = page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
        assert all(link.startswith("https://") or (site / link).is_file() for link in links)
        expect(page.locator("textarea, img:not([alt]), img[alt='']")).to_have_count(0)


def test_steppers_and_jumps_work_and_the_rest_says_what_it_needs(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="4. Wide boxes").click()
    box = page.locator(".aoc-player").first
    box.get_by_label("Choose what to show").select_option(label="Blocked branch")
    Driver(page, box, step_through(examples.BLOCKED_BRANCH, "Blocked branch")).drag(0.95)
    run = Driver(page, page.locator(".aoc-player").last, replay(generate(3)))
    run.type(1)
    expect(run.box.locator(".aoc-note")).to_contain_text("needs a running notebook")
    expect(run.box.get_by_text("Look inside", exact=True)).to_be_hidden()
    run.press("Next diamond")
    run.shows(run.film.events["diamond"][0])
    expect(page.locator(".needs-kernel")).to_have_count(2)


def test_hints_open_one_at_a_time(site, page):
    page.goto((site / "03_pushing_boxes.html").as_uri())
    for opened, following in ("Hint 1", "Hint 2"), ("Hint 2", "Solution"):
        expect(page.get_by_text(following, exact=True)).to_be_hidden()
        page.get_by_text(opened).click()
        expect(page.get_by_text(following, exact=True)).to_be_visible()


@pytest.mark.parametrize(("puzzle", "n"), [("warehouse", 1), ("bingo", 2)])
def test_every_mistake_opens_at_its_first_difference(site, page, puzzle, n):
    page.goto((site / "05_find_your_bug.html").as_uri())
    box, clinic = page.locator(".aoc-player").nth(n), Clinic(puzzle)
    for name, mistake in clinic.mistakes.items():
        box.get_by_label("Choose what to show").select_option(label=name)
        film = clinic.film(mistake)
        Driver(page, box, film).shows(film.start)
