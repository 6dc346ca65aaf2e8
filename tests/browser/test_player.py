"""Every control. Those that meet the slider or the page, both in JupyterLab and from disk."""

from random import Random

import pytest
from playwright.sync_api import expect

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.replay import replay as bingo_replay
from aoc_helpers.warehouse.examples import WIDE_TOUR
from aoc_helpers.warehouse.replay import replay as warehouse_replay
from aoc_tutor.cli import main
from tests.browser.driver import Driver

REPLAY = {"bingo": bingo_replay, "warehouse": warehouse_replay}


@pytest.fixture(params=["lab", "disk"])
def play(request, tmp_path):
    def open_player(puzzle, text):
        if request.param == "disk":
            page = request.getfixturevalue("new_page")(device_scale_factor=2)
            return exported(page, tmp_path, puzzle, text)
        (source := tmp_path / "input.txt").write_text(text)
        lab, page = map(request.getfixturevalue, ["lab", "tab"])
        cell = f"from aoc_helpers import {puzzle}\n{puzzle}.scrub(open({str(source)!r}).read())"
        lab.show(page, cell)
        return Driver(page, page.locator(".aoc-player"), REPLAY[puzzle](text))

    return open_player


@pytest.mark.parametrize("play", ["disk"], indirect=True)
def test_seeking_and_jumping_across_a_full_run(play):
    player = play("warehouse", warehouse.generate(3))
    page = player.page
    film = player.film
    player.shows(0)
    with pytest.raises(AssertionError):  # The comparison can tell one move from the next.
        player.matches(player.box.locator("figure canvas").first, film.frame(1).panels[0])
    for share in 0.8, 0.3:
        player.drag(share)
    for frame in 20_000, *Random(0).sample(range(20_000), 2):
        player.type(frame)
        player.shows(frame)
    for kind, frames in film.events.items():
        player.type(0)
        player.press(f"Next {kind}")
        player.shows(frames[0])
        player.type(999_999)
        player.press(f"Previous {kind}")
        player.shows([frame for frame in frames if frame < 20_000][-1])
    player.box.get_by_title("Click for the nearest diamond").click(position={"x": 0, "y": 5})
    diamond = film.events["diamond"][0]
    player.shows(diamond)

    player.press("Look inside")
    inside = Driver(page, player.box, film.inside(diamond))
    inside.shows(0)
    inside.drag(0.6)
    inside.press("Back out")
    player.shows(diamond)
    for frame in diamond + 1, diamond + 2:  # The keys live on, whatever becomes of the button.
        page.keyboard.press("ArrowRight")
        player.shows(frame)


def test_buttons_keys_and_playing(play):
    player = play("warehouse", WIDE_TOUR)
    page = player.page
    for name, frame in ("Step forward", 1), ("Step forward", 2), ("Step back", 1):
        player.press(name)
        player.shows(frame)
    for key, frame in (
        ("Enter", 0),
        ("End", 15),
        ("ArrowLeft", 14),
        ("Home", 0),
        ("Shift+ArrowRight", 10),
    ):
        page.keyboard.press(key)
        player.shows(frame)
    player.box.get_by_role("button", name="Step back").focus()
    page.keyboard.press("Space")
    player.shows(9)
    player.box.locator(".noUi-handle, input[type=range]").press("ArrowLeft")
    player.shows(8)
    page.keyboard.press("Shift+ArrowLeft")
    player.shows(0)
    player.box.get_by_label("Frames a second").select_option("1")
    player.box.locator(".noUi-handle, input[type=range]").press("Space")
    expect(player.box.get_by_title("Play or pause")).to_have_text("Pause")
    player.box.locator("input[type=number]").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("8")
    page.wait_for_timeout(1300)
    page.keyboard.press("Enter")
    player.shows(8)
    player.box.get_by_label("Frames a second").select_option("1")
    player.screen.press("Space")
    expect(player.screen).not_to_have_attribute("data-frame", "8")
    player.press("Pause")
    paused = player.frame
    page.wait_for_timeout(1300)
    player.shows(paused)
    player.box.get_by_label("Frames a second").select_option("100")
    player.press("Play")
    player.shows(15)
    expect(player.box.get_by_title("Play or pause")).to_have_text("Play")


@pytest.mark.parametrize("play", ["disk"], indirect=True)
def test_a_hundred_boards(play):
    player = play("bingo", bingo.generate(1))
    page = player.page
    tie = player.film.events["tie"][0]
    player.press("Next tie")
    player.shows(tie)
    overview = player.box.locator("figure canvas").last
    side = overview.bounding_box()["width"] / 10
    overview.click(position={"x": 7.5 * side, "y": 4.5 * side})
    player.shows(tie, card=47)
    player.box.get_by_label("Show in full").select_option("99")
    player.shows(tie, card=99)
    player.press("Look inside")
    inside = Driver(page, player.box, player.film.inside(tie))
    inside.shows(0)
    page.set_viewport_size({"width": 1366, "height": 768})
    inside.is_legible()
    for frame in inside.film.events["score"]:
        inside.press("Next score")
        inside.shows(frame)
    inside.press("Back out")
    player.shows(tie, card=99)
    player.press("Next tie")  # It shows a board of that tie, and not the one that was picked.
    player.shows(player.film.events["tie"][1])


def test_full_screen_enlarges_the_picture_and_the_code(play):
    player = play("warehouse", WIDE_TOUR)
    page = player.page
    page.set_viewport_size({"width": 1920, "height": 1080})
    player.type(7)
    player.press("Look inside")
    inside = Driver(page, player.box, player.film.inside(7))
    inside.shows(0)
    inside.type(30)
    parts = [player.box.locator(part).first for part in ("figure canvas", ".aoc-lit")]
    before = [part.bounding_box() for part in parts]
    player.press("Full screen")
    expect(player.box.get_by_title("Full screen")).to_have_text("Leave full screen")
    inside.shows(30)
    for part, small in zip(parts, before, strict=True):
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.bounding_box()["height"] > 1.2 * small["height"]
    player.press("Leave full screen")


def exported(page, folder, puzzle, text):
    run = folder.parent / f"{hash(text)}.html"  # Tests share it, as a full game takes seconds.
    if not run.exists():
        (folder / "input.txt").write_text(text)
        assert main(["replay", puzzle, str(folder / "input.txt"), "-o", str(run)]) == 0
    page.goto(run.as_uri())
    return Driver(page, page.locator(".aoc-player"), REPLAY[puzzle](text))


def test_the_magnifier_holds_a_tall_push_and_a_page_promises_no_notebook(page, tmp_path):
    rows = ["#" * 40, *["#" + "." * 38 + "#"] * 2, *["#O" + "." * 37 + "#"] * 15]
    text = "\n".join([*rows, "#@" + "." * 37 + "#", "#" * 40, "", "^" + "><" * 60])
    player = exported(page, tmp_path, "warehouse", text)
    player.type(1)
    whole, ring = (
        page.locator(part).first.bounding_box() for part in ("figure canvas", ".aoc-ring")
    )
    cell = whole["height"] / 20
    assert ring["y"] <= whole["y"] + 2 * cell and ring["height"] >= 16 * cell
    player.type(2)
    player.press("Look inside")
    expect(page.locator(".aoc-note")).to_contain_text("This page has no Python")
    expect(page.locator(".aoc-note")).not_to_contain_text("notebook")


def test_a_phone_shows_all_the_words_of_every_tie(new_page, tmp_path):
    page = new_page(viewport={"width": 375, "height": 700})
    player, tops = exported(page, tmp_path, "bingo", bingo.generate(1)), set()
    for _ in player.film.events["tie"]:
        player.screen.get_by_title("Next tie", exact=True).dispatch_event("click")
        detail, pictures = (
            page.locator(p).bounding_box() for p in (".aoc-detail", ".aoc-pictures")
        )
        assert detail["y"] + detail["height"] <= pictures["y"] + 1
        tops.add(pictures["y"])
    assert len(tops) == 1


def test_players_are_separate_and_a_rerun_leaves_none_playing(lab, tab):
    cell = "from aoc_helpers import warehouse\nwarehouse.scrub(warehouse.generate(side=5))"
    tab.set_viewport_size({"width": 1280, "height": 1400})
    lab.show(tab, cell, cell)
    screens = tab.locator(".aoc-screen")
    expect(screens).to_have_count(2)
    screens.first.get_by_title("Play or pause").click()
    expect(screens.first).not_to_have_attribute("data-frame", "0")
    expect(screens.last).to_have_attribute("data-frame", "0")
    old = screens.first.element_handle()
    lab.run_all(tab)
    expect(screens).to_have_count(2)
    assert old.evaluate("e => e.querySelector('[title=\"Play or pause\"]').textContent") == "Play"
    tab.wait_for_timeout(300)
    expect(screens.first).to_have_attribute("data-frame", "0")
