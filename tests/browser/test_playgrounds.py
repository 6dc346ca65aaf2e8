"""Both playgrounds in JupyterLab, by keys and by touch."""

from random import Random

import pytest
from playwright.sync_api import expect

from aoc_helpers.bingo import playground as bingo_play
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.warehouse import playground as warehouse_play
from aoc_helpers.warehouse.examples import YARD
from aoc_helpers.warehouse.parsing import WAYS
from aoc_helpers.warehouse.playground import drive
from tests.browser.driver import Driver

IMPORTS = "from aoc_helpers import bingo, warehouse\n"


class Hands:
    """Plays in the browser, and checks each picture against the same actions played afresh."""

    def __init__(self, lab, page, touch, cell, make):
        lab.run(page, lab.write(IMPORTS + cell))
        self.page, self.box, self.touch, self.make = page, page.locator(".aoc-player"), touch, make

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
            self.press(way) if self.touch else self.page.keyboard.press(f"Arrow{way}")

    def shows(self, actions, rule=""):
        content = self.make()
        content.answer({"input": {"actions": list(actions), "rule": rule}})
        player = Driver(self.page, self.box, content.films[0])
        expect(player.screen).to_have_attribute("data-frame", str(len(actions)))
        player.shows(len(actions))
        return player

    def has_met(self, *challenges):
        expect(self.box.locator(".aoc-met")).to_have_text(list(challenges))


@pytest.mark.parametrize("touch", [False, True], ids=["keys", "touch"])
def test_the_warehouse(lab, new_page, touch):
    page, right = new_page(has_touch=touch), "the right search"
    cell, make = f"warehouse.play({YARD!r})", lambda: warehouse_play.playground(YARD)
    hands = Hands(lab, page, touch, cell, make)
    hands.drive(">>>^^")
    hands.shows(">>>^^", right)
    hands.has_met(drive.HIDDEN_WALL)
    for _ in range(5):
        hands.press("Undo") if touch else page.keyboard.press("Backspace")
    hands.cell(0, 14, 33)
    hands.drive("^")
    hands.shows(["box 33", "^"], right)
    hands.has_met(drive.DIAMOND, drive.HIDDEN_WALL)
    hands.box.get_by_label("Rule").select_option("no seen set")
    player = hands.shows(["box 33", "^"], "no seen set")
    hands.has_met(*drive.WIDE_CHALLENGES)
    hands.press("Look inside")
    Driver(page, hands.box, player.film.inside(2)).drag(0.9)
    hands.press("Back out")
    hands.press("Copy as a puzzle")
    expect(hands.box.get_by_label("The puzzle")).to_have_value(
        YARD.replace("##........####", "##...[]...####") + "\n^\n"
    )
    for tool, at in ("wall", 24), ("robot", 80):
        hands.box.get_by_label("What a click places").select_option(tool)
        hands.cell(0, 14, at)
    hands.shows(["box 33", "^", "wall 24", "robot 80"], "no seen set")
    if not touch:  # As fast as keys can come.
        moves = Random(0).choices("^v<>", k=80)
        hands.drive(moves)
        hands.shows(["box 33", "^", "wall 24", "robot 80", *moves], "no seen set")


@pytest.mark.parametrize("touch", [False, True], ids=["keys", "touch"])
def test_bingo(lab, new_page, touch):
    page = new_page(has_touch=touch)
    hands = Hands(lab, page, touch, f"bingo.play({SMALL!r})", lambda: bingo_play.playground(SMALL))

    def call(*numbers):
        places = {3: (0, 0), 9: (0, 1), 5: (0, 2), 12: (1, 1), 14: (1, 9)}
        for number in numbers:
            if touch:
                hands.cell(places[number][0], 4, places[number][1])
            else:
                hands.box.get_by_role("textbox", name="Call").press_sequentially(f"{number}\n")

    call(3, 9, 5)
    hands.shows(["3", "9", "5"])
    hands.has_met(bingo_play.QUICK_WIN)
    hands.press("Undo")
    call(12, 14, 5)
    hands.shows(["3", "9", "12", "14", "5"])
    hands.has_met(*bingo_play.CHALLENGES)
