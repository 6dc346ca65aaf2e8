"""Files as people save and paste them, through the command."""

import re

import pytest

from aoc_helpers import text as text_module
from aoc_helpers.bingo import generate
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.parsing import parse
from aoc_helpers.warehouse.examples import FORK, TOUR
from tests.naive import warehouse_score

CLEAN = {
    "bingo": (SMALL, "Part 1: 448\nPart 2: 102\n"),
    "warehouse": (TOUR, f"Part 1: 914\nPart 2: {warehouse_score(TOUR, 2)}\n"),
}
HARMLESS = {
    "clean": lambda t: t,
    "crlf": lambda t: t.replace("\n", "\r\n"),
    "cr": lambda t: t.replace("\n", "\r"),
    "doubled cr": lambda t: t.replace("\n", "\r\r\n"),
    "double spaced": lambda t: t.replace("\n", "\n\n"),
    "bom": lambda t: "\ufeff" + t,
    "no final newline": str.rstrip,
    "blank lines": lambda t: "\n\n" + t.replace("\n\n", "\n\n \n\n") + "\n\n",
    "trailing space": lambda t: t.replace("\n", " \t\xa0\n"),
    "tabs": lambda t: t.replace(" ", "\t"),
    "no-break spaces": lambda t: t.replace(" ", "\xa0"),
    "indented": lambda t: re.sub("(?m)^", "    ", t),
    "fence": lambda t: f"```text\n{t}```\n",
    "spaces after commas": lambda t: t.replace(",", ", "),
    "wrapped draws": lambda t: t.replace(",14,", ",14,\n"),
    "other case": lambda t: t.replace("O", "o").replace("v", "V"),
    "no gap after the first block": lambda t: t.replace("\n\n", "\n", 1),
}


@pytest.mark.parametrize("puzzle", CLEAN)
@pytest.mark.parametrize("change", HARMLESS)
def test_harmless_damage_changes_nothing(cli, puzzle, change):
    text, answers = CLEAN[puzzle]
    assert cli("solve", puzzle, "-", stdin=HARMLESS[change](text)).out == answers


LOG_IN = "Please log in to get your puzzle input.\n"
BAD = [
    *[(p, " \n", "empty") for p in CLEAN],
    *[(p, LOG_IN, "Line 1: .*log in") for p in CLEAN],
    *[(p, "<!DOCTYPE html>\n<p>", "web page") for p in CLEAN],
    *[
        (p, t.encode(e), "not UTF-8")
        for p, (t, _) in CLEAN.items()
        for e in ("utf-16", "utf-16-le")
    ],
    ("bingo", SMALL.replace(" 7", "\xa07").encode("latin-1"), "Line 4: .*not UTF-8"),
    ("bingo", TOUR, "Line 1: .*warehouse"),
    ("bingo", "1,2,3\n", "no boards"),
    ("bingo", SMALL.split("\n", 1)[1], "Line 2: .*draws"),
    ("bingo", SMALL.replace("5,12", "5,,12"), "Line 1: .*one comma"),
    ("bingo", SMALL.replace("10  5  6", "10  5"), "Line 8: .*2 numbers.*\n    10  5"),
    ("bingo", SMALL.replace(" 3  9  5", " 3  9"), "Line 3: .*2 numbers, but others have 3"),
    ("bingo", SMALL.replace(" 7  2 11\n", ""), "Line 3: .*2 rows, but others have 3"),
    ("warehouse", TOUR[1:], "Line 1: .*7 wide, but others are 8"),
    ("bingo", SMALL[:-9], "Line 11: .*2 rows.*cut off"),
    ("bingo", SMALL.replace("\n\n", "\n"), "Line 5: one tall board"),
    (
        "bingo",
        SMALL.replace("6 10\n\n", "6 10\n"),
        "Line 6: a board seems to start here.*\n    4 12",
    ),
    ("bingo", SMALL.replace("14  9\n\n", "14  9\n"), "Line 10: a board seems to start here"),
    ("bingo", generate().replace("\n\n", "\n").replace("\n", "\n\n", 1), "Line 8: one tall board"),
    ("bingo", SMALL.replace(" 7", " x"), "Line 4: stray 'x'.*\n    x  2 11"),
    ("bingo", SMALL.replace(" 7", "-7"), "Line 4: stray '-'"),
    ("bingo", SMALL.replace(" 7", "7" * 5000), "Line 4: .*18 digits"),
    ("bingo", SMALL.replace(" 7", "\x1b[2J"), r"\\x1b\[2J"),
    ("warehouse", SMALL, "Line 1: .*bingo"),
    ("warehouse", "<<^^\n", "no map"),
    ("warehouse", TOUR.replace("#..O...#", "#..O..#"), "Line 4: .*ragged.*\n    #..O..#"),
    ("warehouse", TOUR[:45], "Line 5: .*cut off"),
    ("warehouse", TOUR.replace("#..O...#", "#..X...#"), "Line 4: stray 'X'"),
    ("warehouse", TOUR + "thanks\n", "Line 11: stray 't'"),
    ("warehouse", TOUR.replace("@", "."), "no robot"),
    ("warehouse", TOUR.replace("#..O...#", "#..@...#"), "Line 4: a second robot"),
    ("warehouse", TOUR.replace("#..O...#", "#..O...."), "Line 4: .*gap"),
    ("warehouse", TOUR.replace("########", "###.####", 1), "Line 1: .*gap"),
    ("warehouse", TOUR.replace("<", "&lt;").replace(">", "&gt;"), "Line 9: .*HTML-escaped"),
    ("warehouse", FORK.replace("[][]", "[][."), "Line 3: half a box"),
    ("warehouse", FORK.replace("[][]", "[]O."), "Line 3: .*mix"),
]


@pytest.mark.parametrize(("puzzle", "text", "message"), BAD, ids=[case[2] for case in BAD])
def test_bad_input_gets_its_cause(cli, puzzle, text, message):
    result = cli("solve", puzzle, "-", stdin=text)
    assert (result.status, result.out) == (2, "")
    assert re.search(message, result.err), result.err


@pytest.mark.parametrize("change", HARMLESS)
def test_a_full_size_game_reads_the_same_whether_or_not_it_needs_mending(change):
    assert parse(HARMLESS[change](generate(1))) == parse(generate(1))


def test_input_past_the_limit_is_refused(cli):
    result = cli("solve", "bingo", "-", stdin=b"1" * (text_module.MAX_BYTES + 1))
    assert result.status == 2 and "20,000,000 bytes" in result.err
    assert "2,000,000 lines" in cli("solve", "bingo", "-", stdin="1\n" * 2_000_001).err
