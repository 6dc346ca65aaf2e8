"""Works a player as a reader would, and compares its canvas with what Python computes."""

import base64
import io
import re
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from aoc_helpers.player.drawing import mosaic
from aoc_helpers.warehouse.parsing import WAYS

expect.set_options(timeout=30_000)

VIEWPORT = {"width": 1280, "height": 800}
LATE = "[anywidget] Failed to initialize model"  # It says so on a slow machine, and we carry on.
PROGRAMS = Path(__file__).parents[1] / "programs"
BINGO_FORM = """from aoc_helpers.bingo import solve
from aoc_helpers.bingo.replay import replay
from aoc_tutor.forms import your_input
your_input("bingo", solve, replay)"""

FILL_STORAGE = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem(size, "x".repeat(size));
    } catch {}
  }
}"""

NOTE_FONTS = """() => {
  const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
  window.fonts = [];
  prototype.fillText = function (...given) {
    window.fonts.push(Number(this.font.match(/([\\d.]+)px/)[1]));
    fillText.apply(this, given);
  };
}"""


@contextmanager
def watched_page(browser, trouble, **options):
    """A page in a new profile. A script error or a request to the outside is added to `trouble`."""

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    with browser.new_context(**{"viewport": VIEWPORT} | options) as context:
        context.set_default_timeout(30_000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        context.on("weberror", lambda web: LATE in str(web.error) or trouble.append(web.error))
        yield context.new_page()


class Driver:
    def __init__(self, page, box, film):
        self.page, self.box, self.film = page, box, film
        self.screen = box.locator(".aoc-screen")
        self.screen.scroll_into_view_if_needed()

    @property
    def frame(self):
        return int(self.screen.get_attribute("data-frame"))

    def press(self, name):
        self.box.get_by_role("button", name=name, exact=True).click()

    def type(self, frame):
        self.box.locator("input[type=number]").fill(str(frame))
        self.page.keyboard.press("Enter")

    def drag(self, share):
        slider = self.box.locator(".noUi-target, input[type=range]")
        slider.scroll_into_view_if_needed()
        track, handles = slider.bounding_box(), self.box.locator(".noUi-handle")
        grip = handles.bounding_box() if handles.count() else track
        y = grip["y"] + grip["height"] / 2
        self.page.mouse.move(grip["x"] + grip["width"] / 2, y)
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], y, steps=8)
        self.page.mouse.up()
        assert abs(self.frame - share * self.film.last) <= 1 + 0.02 * self.film.last
        self.shows(self.frame)

    def shows(self, number, card=None):
        """The slider, the words, the lit line and every cell are those of that frame."""
        frame = self.film.frame(number)
        expect(self.box.locator(".aoc-caption")).to_have_text(frame.caption)
        expect(self.screen).to_have_attribute("data-frame", str(number))
        if (handle := self.box.locator(".noUi-handle")).count():
            expect(handle).to_have_attribute("aria-valuenow", f"{number}.0")
        expect(self.box.locator(".aoc-lit")).to_have_text(
            self.film.code[frame.line : frame.line + 1] if frame.line >= 0 else []
        )
        cards = [panel for panel in frame.panels if panel.role == "card"]
        panels = [panel for panel in frame.panels if panel.role != "card"]
        panels[:0] = [cards[frame.focus if card is None else card]] if cards else []
        for n, panel in enumerate(panels):
            expect(self.box.locator("figcaption").nth(n)).to_have_text(panel.title)
            self.matches(self.box.locator("figure canvas").nth(n), panel)

    def is_legible(self):
        """No label is drawn under 11 pixels, when the film is next laid out afresh."""
        self.page.evaluate(NOTE_FONTS)
        for name in "Back out", "Look inside":
            self.press(name)
        self.shows(0)
        assert self.page.evaluate("Math.min(...window.fonts) / devicePixelRatio") >= 11
        assert self.page.evaluate("window.fonts.length")

    def matches(self, canvas, panel):
        png = base64.b64decode(canvas.evaluate("c => c.toDataURL()").partition(",")[2])
        image = Image.open(io.BytesIO(png)).convert("RGB")
        expected = mosaic(self.film.tiles, panel, image.width // panel.columns)
        assert image.size == expected.size
        grid = 4 * panel.columns, 4 * panel.rows  # Sixteen patches a cell tell [ from ].
        got, wanted = (
            np.array(i.resize(grid, Image.Resampling.BOX), int) for i in (image, expected)
        )
        error = (
            np.abs(got - wanted).max(axis=2).reshape(panel.rows, 4, panel.columns, 4).swapaxes(1, 2)
        )
        labelled = np.reshape(
            [not sprite.endswith("|") for sprite in panel.sprites], error.shape[:2]
        )
        error[labelled, 1:3, :] = 0  # Fonts differ, so skip the band that holds a label.
        assert error.max() < 30, np.argwhere(error >= 30)[:3]


class Hands:
    """Plays in the browser, and checks each picture against the same actions played afresh."""

    def __init__(self, box, make, touch=False):
        self.page, self.box, self.make, self.touch = box.page, box, make, touch

    def point(self, target, **where):
        (target.tap if self.touch else target.click)(**where)

    def press(self, name):
        self.point(self.box.get_by_role("button", name=name, exact=True))

    def cell(self, panel, columns, cell):
        canvas = self.box.locator("figure canvas").nth(panel)
        side, (row, column) = canvas.bounding_box()["width"] / columns, divmod(cell, columns)
        self.point(canvas, position={"x": (column + 0.5) * side, "y": (row + 0.5) * side})

    def drive(self, moves):
        if not self.touch:
            self.box.locator(".aoc-screen").focus()
        for way in (WAYS[move].title() for move in moves):
            if self.touch:
                self.press(way)
            else:
                self.page.keyboard.press(f"Arrow{way}")

    def shows(self, actions, rule=""):
        content = self.make()
        content.answer({"input": {"actions": list(actions), "rule": rule}})
        player = Driver(self.page, self.box, content.films[0])
        expect(player.screen).to_have_attribute("data-frame", str(len(actions)))
        player.shows(len(actions))
        return player

    def has_met(self, *challenges):
        expect(self.box.locator(".aoc-met")).to_have_text(list(challenges))
