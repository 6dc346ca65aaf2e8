"""Record the README's two pictures: `python -m tools.readme_picture`."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.browser import Lab, chromium

CELL = """from aoc_helpers import warehouse
from aoc_helpers.warehouse.examples import YARD
warehouse.play(YARD)"""

SCRUB = """import nbformat
from aoc_helpers import scrub
from aoc_tutor.chapters.simulation import big_map, known_good
exec(nbformat.read("08_your_own_simulation.ipynb", 4).cells[4].source)
scrub(patrol(big_map()), against=known_good(big_map()))"""
DOCS = Path(__file__).parents[1] / "docs"

if __name__ == "__main__":
    with TemporaryDirectory() as folder, Lab(Path(folder)) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        lab.run(page, lab.write(CELL))
        player, frames = page.locator(".aoc-player"), []
        canvas = player.locator("figure canvas")
        side = canvas.bounding_box()["width"] / 14
        for act in [
            canvas.wait_for,
            lambda: canvas.click(position={"x": 5.5 * side, "y": 2.5 * side}),
            lambda: player.get_by_title("Up", exact=True).click(),
            lambda: player.get_by_label("Rule").select_option("no seen set"),
        ]:
            act()
            page.wait_for_timeout(1000)
            frames.append(Image.open(io.BytesIO(player.screenshot())))
        lab.run(page, lab.write(SCRUB))
        player.screenshot(path=DOCS / "scrub.png")
    frames[0].save(DOCS / "run.gif", save_all=True, append_images=frames[1:], duration=1800, loop=0)
