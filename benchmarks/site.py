"""The live site in Chromium: what it downloads, and how fast it answers beside a real kernel."""

import gzip
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page

from aoc_helpers import bingo, warehouse
from benchmarks.playing import key_to_picture
from tools.browser import CHROMIUM, Lab, chromium
from tools.build_site import build
from tools.site.book import ROOT
from tools.site.serving import serve

PUZZLES = {"bingo": ("02_bingo_counters", bingo), "warehouse": ("04_wide_box_bfs", warehouse)}
FORM = """from aoc_helpers.{0} import solve
from aoc_helpers.{0}.replay import replay
from aoc_tutor.forms import your_input
your_input("{0}", solve, replay)"""

CLINICS = {"bingo": "bingo_clinic", "warehouse": "clinic"}

# Milliseconds from the press to the end of the first painted frame that shows the result.
PASTE = """
async (form, text) => {
  const rest = (ms) => new Promise((done) => setTimeout(done, ms));
  form.querySelector("textarea").value = text;
  await rest(100 + 17 * Math.random());
  const start = performance.now();
  form.querySelector(".aoc-main").click();
  do await new Promise(requestAnimationFrame); while (form.querySelector("[aria-busy=true]"));
  await rest(0);
  return performance.now() - start;
}
"""


def paste_to_picture(form: Locator, text: str) -> float:
    form.scroll_into_view_if_needed()
    return form.evaluate(PASTE, text)


def start(page: Page, address: str) -> float:
    """Seconds from asking for a page to its Python being ready."""
    began = time.perf_counter()
    page.goto(address)
    page.wait_for_selector("main[data-python=ready]", timeout=120_000)
    return time.perf_counter() - began


def size(*paths: Path) -> str:
    files = [path.read_bytes() for path in paths]
    plain, packed = sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)
    return f"{plain / 1e6:.2f} MB, or {packed / 1e6:.2f} MB with gzip"


def print_sizes(site: Path) -> None:
    pages = sorted(site.glob("*.html"), key=lambda path: path.stat().st_size)
    editor, licences = site / "python/editor.js", site / "python/LICENSES.txt"
    print(f"smallest page: {size(pages[0])}\nlargest page: {size(pages[-1])}")
    print(f"Python: {size(*set(site.glob('python/*')) - {editor, licences})}")
    print(f"editor: {size(editor)}")


def print_times(page: Page, address: str, lab: Lab) -> None:
    print(f"Python is ready after {start(page, address):.1f} s, from loopback")
    delay = key_to_picture(page.locator(".aoc-screen").first)
    print(f"key to picture: median {delay:.0f} ms")
    notebook = page.context.new_page()
    for name, (chapter, puzzle) in PUZZLES.items():
        texts = [puzzle.generate(seed) for seed in range(7)]
        start(page, f"{address}{chapter}.html")
        lab.run(notebook, lab.write(FORM.format(name)))
        forms = [each.locator(".aoc-player:has(.aoc-form)").first for each in (page, notebook)]
        rounds = [[paste_to_picture(form, text) for form in forms] for text in texts]
        ours, kernel = map(median, zip(*rounds, strict=True))
        print(
            f"pasted {name} input to answers and replay: {ours:.0f} ms, and {kernel:.0f} ms in"
            f" JupyterLab: {ours / kernel:.1f} times"
        )


def print_checks(page: Page, address: str) -> None:
    """Each of the tests' Python programs, pasted into chapter 5 and given to the command."""
    start(page, f"{address}05_find_your_bug.html")
    for path in sorted(ROOT.glob("tests/programs/*_*_*.py")):
        puzzle = path.name.split("_")[1]
        form = page.locator(f"[data-source='{CLINICS[puzzle]}.program_form()'] .aoc-player")
        pasted = paste_to_picture(form, path.read_text("utf-8")) / 1000
        command = [Path(sys.executable).with_name("aoc-helpers"), "check", puzzle, "--"]
        began = time.perf_counter()
        subprocess.run([*command, sys.executable, path], capture_output=True)
        run = time.perf_counter() - began
        print(
            f"{path.stem}: {pasted:.1f} s pasted, {run:.1f} s by command: {pasted / run:.1f} times"
        )


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The site is measured in Chromium. Install it, or set CHROMIUM to its path.")
    with TemporaryDirectory() as folder:
        site = Path(folder, "site")
        warnings = build(site)
        if not (site / "python/book.zip").exists():
            sys.exit(warnings)
        print_sizes(site)
        with serve(site) as address, Lab(Path(folder)) as lab, chromium() as browser:
            context = browser.new_context(viewport={"width": 1280, "height": 900})
            print_times(context.new_page(), address, lab)
            print_checks(context.new_page(), address)
