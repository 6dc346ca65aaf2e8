"""Works a player as a reader would, and compares its canvas with what Python computes."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from aoc_helpers.player.still import mosaic

expect.set_options(timeout=30_000)


class Driver:
    def __init__(self, page, box, film):
        self.page, self.box, self.film = page, box, film
        self.screen = box.locator(".aoc-screen")
        self.screen.scroll_into_view_if_needed()

    @property
    def step(self):
        return int(self.screen.get_attribute("data-step"))

    def press(self, name):
        self.box.get_by_role("button", name=name, exact=True).click()

    def type(self, step):
        self.box.locator("input[type=number]").fill(str(step))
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
        assert abs(self.step - share * self.film.last) <= 1 + 0.02 * self.film.last
        self.shows(self.step)

    def shows(self, step, card=None):
        """The slider, the words, the lit line and every cell are those of that step."""
        frame = self.film.frame(step)
        expect(self.box.locator(".aoc-caption")).to_have_text(frame.caption)
        expect(self.screen).to_have_attribute("data-step", str(step))
        if (handle := self.box.locator(".noUi-handle")).count():
            expect(handle).to_have_attribute("aria-valuenow", f"{step}.0")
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
        expected = Image.fromarray(
            mosaic(self.film.tiles, panel, image.width // panel.columns)
        ).convert("RGB")
        assert image.size == expected.size
        grid = 4 * panel.columns, 4 * panel.rows  # Sixteen patches a cell tell [ from ].
        got, wanted = (
            np.array(i.resize(grid, Image.Resampling.BOX), int) for i in (image, expected)
        )
        error = (
            np.abs(got - wanted).max(axis=2).reshape(panel.rows, 4, panel.columns, 4).swapaxes(1, 2)
        )
        labelled = np.reshape([not look.endswith("|") for look in panel.looks], error.shape[:2])
        error[labelled, 1:3, :] = 0  # Fonts differ, so skip the band that holds a label.
        assert error.max() < 30, np.argwhere(error >= 30)[:3]
