"""Do the site's main jobs in WebKit and in Firefox: `xvfb-run python -m tools.other_browsers`.

It needs Selenium from PyPI, geckodriver on the PATH, and Debian's webkit2gtk-driver, firefox-esr
and xvfb. It is not part of `make test`, which uses Chromium.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.common import StaleElementReferenceException, WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from aoc_helpers import bingo
from tools.build_site import build
from tools.site.book import ROOT
from tools.site.serving import serve

WAIT_SECONDS = 60
PASTE = """const [box, text] = arguments;
box.value = text;
box.dispatchEvent(new Event("input", { bubbles: true }));"""


def webkit() -> webdriver.Remote:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=WebKitService(program("WebKitWebDriver")))


def firefox() -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH.")


class Reader:
    """Someone at the site. Each method waits for the element that a CSS selector names."""

    def __init__(self, browser: webdriver.Remote, address: str) -> None:
        self.browser, self.address = browser, address
        self.until = WebDriverWait(
            browser, WAIT_SECONDS, 0.2, [StaleElementReferenceException]
        ).until

    def open(self, page: str) -> None:
        self.browser.get(self.address + page)

    def find(self, selector: str) -> WebElement:
        return self.until(lambda _: self.browser.find_element("css selector", selector), selector)

    def click(self, selector: str) -> None:
        element = self.find(selector)
        self.browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def paste(self, selector: str, text: str) -> None:
        self.browser.execute_script(PASTE, self.find(selector), text)

    def sees(self, selector: str, words: str) -> None:
        self.until(lambda _: words in self.find(selector).get_property("textContent"), words)


def play_reload_and_share(reader: Reader) -> None:
    reader.open("index.html")
    reader.click("[title=Up]")
    reader.sees(".aoc-caption", "Up: pushes")
    reader.find("[title=Up]").send_keys(Keys.ARROW_DOWN)
    reader.sees(".aoc-caption", "Down: walks")
    reader.browser.refresh()
    reader.sees(".aoc-caption", "Down: walks")
    reader.click("[title='Copy a link']")
    reader.browser.get(reader.find("[aria-label='The link']").get_property("value"))
    reader.sees("#shared .aoc-caption", "Down: walks")


def check_an_exercise(reader: Reader) -> None:
    reader.open("01_parsing.html")
    cell = "[data-exercise=neighbours]"
    for body, words in [
        ("return [c]", "✗"),
        ("while True: pass", "endless loop"),
        ("return [c - w, c + w, c - 1, c + 1]", "✓"),
    ]:
        editor = reader.find(f"{cell} .cm-content")
        reader.click(f"{cell} .cm-content")
        editor.send_keys(Keys.CONTROL, "a")
        editor.send_keys("def neighbours(c, w):", Keys.ENTER, body)
        reader.click(f"{cell} [title=Check]")
        reader.sees(f"{cell} .outputs", words)


def solve_an_input_and_look_inside(reader: Reader) -> None:
    reader.open("02_bingo_counters.html")
    form, text = ".aoc-player:has(.aoc-form)", bingo.generate(7)
    reader.paste(f"{form} textarea", text)
    reader.click(f"{form} .aoc-main")
    reader.sees(f"{form} .aoc-report", str(bingo.solve(text)))
    reader.click(f"{form} [title='Next winning draw']")
    reader.click(f"{form} [title='Look inside']")
    reader.sees(f"{form} .aoc-code", "def wins")


def check_a_program(reader: Reader) -> None:
    reader.open("05_find_your_bug.html")
    form = "[data-source*=warehouse][data-source*=program_form]"
    wrong = (ROOT / "tests/programs/wrong_warehouse_shared_box_moves_twice.py").read_text("utf-8")
    reader.paste(f"{form} textarea", "while True: pass")
    reader.click(f"{form} .aoc-main")
    reader.sees(f"{form} .aoc-note", "Trying puzzle")
    reader.click(f"{form} [title=Stop]")
    reader.sees(f"{form} .aoc-note", "Stopped.")
    reader.paste(f"{form} textarea", wrong)
    reader.click(f"{form} .aoc-main")
    reader.sees(f"{form} .aoc-report", "Wrong on part 2")
    reader.find(f"{form} figure canvas")


JOBS = play_reload_and_share, check_an_exercise, solve_an_input_and_look_inside, check_a_program


def failures_in(start: Callable[[], webdriver.Remote], address: str) -> int:
    failures = 0
    with start() as browser:
        browser.set_window_size(1280, 900)
        print(start.__name__, browser.capabilities["browserVersion"])
        for job in JOBS:
            try:
                job(Reader(browser, address))
                print(f"  ok      {job.__name__}", flush=True)
            except WebDriverException as error:
                print(f"  FAILED  {job.__name__}: {error.msg}", flush=True)
                failures += 1
    return failures


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        site = Path(folder, "site")
        if warning := build(site):
            sys.exit(warning)
        with serve(site) as address:
            sys.exit(sum(failures_in(start, address) for start in (webkit, firefox)))
