"""From a key to its picture in a playground, in real JupyterLab."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator

from tools.browser import CHROMIUM, Lab, chromium

MAPS = {"notebook 4's map": "examples.YARD", "a full-size run": "warehouse.generate()"}

MEASURE = """
async (screen) => {
  const rest = (ms) => new Promise((done) => setTimeout(done, ms)), delays = [];
  for (let n = 0; n < 60; n++) {
    await rest(100 + 17 * Math.random());
    const key = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"][n % 4];
    const old = screen.dataset.frame, start = performance.now();
    screen.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    do await new Promise(requestAnimationFrame); while (screen.dataset.frame === old);
    await rest(0);  // The frame that holds it has now been painted.
    delays.push(performance.now() - start);
  }
  return delays;
}
"""


def key_to_picture(screen: Locator) -> float:
    """The median of 60 keys, in milliseconds."""
    return median(screen.evaluate(MEASURE))


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("Playing is measured in Chromium. Install it, or set CHROMIUM to its path.")
    with TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        imports = "from aoc_helpers import warehouse\nfrom aoc_helpers.warehouse import examples"
        for name, text in MAPS.items():
            lab.run(page, lab.write(imports, f"warehouse.play({text})"))
            delay = key_to_picture(page.locator(".aoc-screen"))
            print(f"key to picture, {name}: {delay:.0f} ms")
