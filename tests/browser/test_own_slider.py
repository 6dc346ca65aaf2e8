"""The slider that the reader builds. An error in its callback would be silent, so move it."""

import base64
import io

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools.refresh import NOTEBOOKS


def pixels(picture):
    data = picture.get_attribute("src").partition(",")[2]
    return Image.open(io.BytesIO(base64.b64decode(data))).tobytes()


@pytest.mark.parametrize(
    ("name", "width"), [("03_pushing_boxes.ipynb", 7), ("04_wide_box_bfs.ipynb", 10)]
)
def test_it_shows_the_state_that_it_points_at(lab, page, name, width):
    cells = nbformat.read(NOTEBOOKS / name, 4).cells
    sources = [c.source for c in cells if c.id == "set-up" or "notebook_only" in c.metadata]
    lab.run(page, lab.write(*sources, f"plot(states[-1], {width})"))
    last_state = pixels(lab.cell(page, "plot(states[-1]").locator("img"))
    cell = lab.cell(page, "slider.observe")
    first = cell.locator("img").get_attribute("src")
    cell.locator(".noUi-handle").press("End")
    expect(cell.locator("img")).not_to_have_attribute("src", first)
    assert pixels(cell.locator("img")) == last_state
