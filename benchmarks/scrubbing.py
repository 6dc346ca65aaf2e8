"""The player beside `interact` with a new matplotlib figure each time, in real JupyterLab."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.browser import CHROMIUM, Lab, chromium

# The rival gets every state ready made, so it pays only for drawing and sending.
SET_UP = """
import io, statistics, time
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from aoc_helpers import warehouse
from aoc_helpers.warehouse.history import for_part, history
from aoc_helpers.warehouse.parsing import parse

text = warehouse.generate()
wide = for_part(parse(text), 2)
states = np.empty((20_001, 5000), np.uint8)
states[0] = ["#.[]@".index(tile) for tile in wide.grid]
for n, move in enumerate(history(wide), 1):
    states[n] = states[n - 1]
    for cell, tile in move.changes.items():
        states[n, cell] = "#.[]@".index(tile)

def figure(step):
    figure, axes = plt.subplots(figsize=(10, 5))
    axes.imshow(states[step].reshape(50, 100))
    axes.set_title(f"Move {step}")
    return figure

def save():
    figure(0).savefig(io.BytesIO(), format="png", bbox_inches="tight")  # As a notebook does.
    plt.close()

def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start

def scrub():
    warehouse.scrub(text)._repr_mimebundle_()

rounds = [(seconds(scrub), seconds(save)) for _ in range(7)]
build, one = map(statistics.median, zip(*rounds))
player = warehouse.scrub(text)
png, _ = player.content.still()._repr_png_()
sent = len(player.screen.opening) + len(player.screen._esm) + len(png) * 4 / 3
print(f"build: {build * 1000:.0f} ms, or {build / one:.1f} figures")
print(f"sent: {sent / 1000:.0f} kB")
"""
OWN_SIMULATION = f"""
import sys
sys.path.append({str(Path(__file__).parent)!r})
from simulations import guard, with_scrub

with_scrub(guard(20_001))
"""
RIVAL = """
@ipywidgets.interact(step=(0, 20_000))
def show(step=0):
    figure(step)
    plt.show()
"""

MEASURE = """
async (box, steps) => {
  const slider = box.querySelector(".noUi-target").noUiSlider;
  const frame = () => new Promise(requestAnimationFrame);
  const rest = (ms) => new Promise((done) => setTimeout(done, ms));
  const picture = () => {
    const image = box.querySelector("img");
    return image ? image.complete && image.src : box.querySelector(".aoc-screen")?.dataset.frame;
  };
  const delays = [];
  for (const step of steps) {
    await rest(150 + 17 * Math.random());
    const old = picture(), start = performance.now();
    slider.set(step);
    do await frame(); while (!picture() || picture() === old);
    await rest(0);  // The frame that holds it has now been painted.
    delays.push(performance.now() - start);
  }
  const seen = new Set([picture()]), start = performance.now();
  for (let t = 0; t < 2000; t = performance.now() - start) {
    slider.set(1 + Math.round(9 * t));
    await frame();
    if (picture()) seen.add(picture());
  }
  await rest(1500);
  return { delays, pictures: seen.size - 1 };
}
"""

if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("Scrubbing is measured in Chromium. Install it, or set CHROMIUM to its path.")
    with TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1600})
        lab.run(page, lab.write(SET_UP, "player", OWN_SIMULATION, RIVAL))
        print(page.locator(".jp-OutputArea-output", has_text="build:").inner_text().strip())
        page.locator(".widget-interact img").wait_for()
        short, far = [10_001, 10_000] * 15, [20_000, 0] * 15
        results = []
        players, rival = page.locator(".aoc-player"), page.locator(".widget-interact")
        for name, box in ("player", players.first), ("interact", rival), ("scrub", players.last):
            box.scroll_into_view_if_needed()
            measured = box.evaluate(MEASURE, short + far)
            delays, pictures = measured["delays"], measured["pictures"]
            results.append((median(delays), pictures))
            print(
                f"{name}: median {median(delays):.0f} ms (one move {median(delays[:30]):.0f}, whole"
                f" run {median(delays[30:]):.0f}); {pictures} pictures in a 2 s drag"
            )
        (ours, many), (theirs, few), _ = results
        print(f"{theirs / ours:.1f} times as fast, {many / few:.1f} times the pictures")
