"""Works a player as a reader would, and compares its canvas with what Python computes."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from aoc_helpers.player.drawing import mosaic

expect.set_options(timeout=30_000)

BINGO_FORM = """from aoc_helpers.bingo import solve
from aoc_helpers.bingo.replay import replay
from aoc_helpers.lesson.forms import your_input
your_input("bingo", solve, replay)"""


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
