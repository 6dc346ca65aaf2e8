"""Both playgrounds in JupyterLab. test_site.py plays them by touch."""

from random import Random

from playwright.sync_api import expect

from aoc_helpers.bingo import playground as bingo_play
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.warehouse import playground as drive
from aoc_helpers.warehouse.playground import playground
from tests.browser.driver import Driver, Hands
from tests.player.test_playgrounds import RIGHT, YARD

IMPORTS = "from aoc_helpers import bingo, warehouse\n"


def test_the_warehouse(lab, tab):
    lab.show(tab, f"{IMPORTS}warehouse.play({YARD!r})")
    hands = Hands(tab.locator(".aoc-player"), lambda: playground(YARD))
    hands.drive(">>^^")
    hands.shows(">>^^", RIGHT)
    hands.has_met(drive.HIDDEN_WALL)
    for _ in range(4):
        tab.keyboard.press("Backspace")
    hands.cell(0, 14, 33)
    hands.drive("^")
    hands.shows(["box 33", "^"], RIGHT)
    hands.has_met(drive.DIAMOND, drive.HIDDEN_WALL)
    hands.box.get_by_label("Rule").select_option("no seen set")
    player = hands.shows(["box 33", "^"], "no seen set")
    hands.has_met(*drive.WIDE_CHALLENGES)
    hands.press("Look inside")
    Driver(tab, hands.box, player.film.inside(2)).drag(0.9)
    hands.press("Back out")
    hands.press("Copy as a puzzle")
    expect(hands.box.get_by_label("The puzzle")).to_have_value(
        YARD.replace("##.......#..##", "##...[]..#..##") + "\n^\n"
    )
    for tool, at in ("wall", 24), ("robot", 80), ("robot", 37):
        hands.box.get_by_label("What a click places").select_option(tool)
        hands.cell(0, 14, at)
    actions = ["box 33", "^", "wall 24", "robot 80", "remove 37"]
    hands.shows(actions, "no seen set")
    moves = Random(0).choices("^v<>", k=80)  # As fast as keys can come.
    hands.drive(moves)
    hands.shows([*actions, *moves], "no seen set")
    hands.press("Copy as a puzzle")
    expect(hands.box.get_by_label("The puzzle")).to_be_visible()
    hands.press("Undo")
    expect(hands.box.get_by_label("The puzzle")).to_be_hidden()
    tab.once("dialog", lambda dialog: dialog.dismiss())
    hands.press("Start again")
    hands.has_met(*drive.WIDE_CHALLENGES)
    tab.once("dialog", lambda dialog: dialog.accept())
    hands.press("Start again")
    hands.shows([], RIGHT)
    hands.has_met()


def test_a_heap_outlives_each_new_search_even_an_endless_one(lab, tab):
    stub = "def mine(grid, robot, step):\n    raise NotImplementedError"
    impatient = "from aoc_helpers.warehouse import playground as drive\ndrive.RULE_SECONDS = 1.5"
    game = f"warehouse.play({YARD!r}, search=mine)"
    lab.show(tab, IMPORTS + impatient, stub, game)
    hands = Hands(lab.cell(tab, "play(").locator(".aoc-player"), lambda: playground(YARD))
    hands.cell(0, 14, 33)
    hands.drive("^")
    hands.shows(["box 33", "^"], RIGHT)

    lab.edit(tab, "def mine", stub.replace("raise NotImplementedError", "while True: pass"))
    lab.run_all(tab)
    note = lab.cell(tab, "play(").locator(".aoc-note")
    expect(note).to_contain_text("Waiting for the rule “your function”")
    expect(note).to_contain_text("still running after 1.5 s")
    hands.shows(["box 33", "^"], RIGHT)

    lab.edit(tab, "def mine", stub.replace("raise NotImplementedError", "return [robot]"))
    lab.run_all(tab)
    expect(lab.cell(tab, "play(").get_by_label("Rule")).to_have_value("your function")
    expect(hands.box.locator(".aoc-caption")).to_contain_text("Half a box is lost!")
    hands.has_met(drive.DIAMOND)


def test_bingo(lab, tab):
    lab.show(tab, f"{IMPORTS}bingo.play({SMALL!r})")
    hands = Hands(tab.locator(".aoc-player"), lambda: bingo_play.playground(SMALL))
    entry = hands.box.get_by_role("textbox", name="Call")
    entry.press_sequentially("3\n9\n5\n")
    hands.shows(["3", "9", "5"])
    hands.has_met(bingo_play.QUICK_WIN)
    hands.press("Undo")
    entry.press_sequentially("12\n14\n5\n")
    hands.shows(["3", "9", "12", "14", "5"])
    hands.has_met(*bingo_play.CHALLENGES)


def test_a_challenge_is_met_only_once_its_move_has_been_shown(lab, tab):
    lab.show(tab, f"{IMPORTS}warehouse.play({YARD!r})")
    hands = Hands(tab.locator(".aoc-player"), lambda: playground(YARD))
    hands.cell(0, 14, 33)
    hands.drive("^")
    hands.has_met(drive.DIAMOND)
    hands.press("Undo")
    hands.box.get_by_label("Rule").select_option("no seen set")
    tab.wait_for_function(
        "Object.values(localStorage).some((kept) => kept.includes('no seen set'))"
    )
    hands.has_met(drive.DIAMOND)
    hands.box.get_by_label("Step forward").click()
    hands.has_met(drive.DIAMOND, drive.VANISH)
