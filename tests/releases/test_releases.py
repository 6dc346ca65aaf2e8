"""What readers keep from each release goes on working: their notebooks, and their seeds.

version_N.json has the code cells of that release's notebooks, with the text that they stored.
Version 1's messages are in version 2's wording.
"""

import json
import re
import zlib
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

from aoc_helpers import bingo, warehouse
from aoc_helpers.exercise import Verdict
from aoc_helpers.markup import Outputs
from tests.cells import run_cells

NOTEBOOKS = [
    pytest.param(cells, id=f"{path.stem}-{name[:2]}")
    for path in sorted(Path(__file__).parent.glob("version_*.json"))
    for name, cells in json.loads(path.read_text("utf-8")).items()
]


def texts_of(value):
    """The plain text of each output that a cell's value makes. Any picture is drawn too."""
    if isinstance(value, Verdict):
        return [value.text, "<Hints>"]
    if isinstance(value, Outputs):
        return [text for part in value for text in texts_of(part)]
    return [] if value is None else [DisplayFormatter().format(value)[0]["text/plain"]]


def result(text):
    """Less what is no result: checksums, frame counts, live source, and a verdict's advice."""
    if text.startswith(("<Player", "<InputForm")):
        return text.split()[0]
    if text.startswith("def "):
        return text.partition("(")[0]
    if text.startswith("Wrong"):
        return re.findall(r"part \d|answer: \d+|Goes wrong at: .*", text)
    if "not written yet" in text:
        return "not written yet"
    return re.sub(r"^<(Still|Chart) \w+", r"<\1", text)


@pytest.mark.parametrize("cells", NOTEBOOKS)
def test_a_released_notebook_gives_the_results_that_it_gave(cells, capsys):
    names = {}
    for cell in cells:
        shown = texts_of(Outputs(run_cells([cell["source"]], names)))
        assert capsys.readouterr() == (cell["printed"], ""), cell["source"]
        if "shown" in cell:
            if "probe_table" in cell["source"]:  # It gains a row for each new mistake.
                assert set(cell["shown"][0].splitlines()) <= set(shown[0].splitlines())
            else:
                assert list(map(result, shown)) == list(map(result, cell["shown"])), cell["source"]


def test_each_seed_gives_the_same_puzzle():
    texts = ["".join(map(puzzle.generate, range(12))) for puzzle in (bingo, warehouse)]
    texts.append(bingo.generate(5, boards=7, numbers=40))
    texts.append(warehouse.generate(5, side=9, moves=70, boxes=0.4))
    assert [zlib.crc32(text.encode()) for text in texts] == [
        570937670,
        2198494158,
        3063782930,
        1186317131,
    ]


@pytest.mark.parametrize(
    ("puzzle", "shape", "checksum"),
    [
        ("warehouse", "diamond", 1495656613),
        ("warehouse", "cup", 3301983404),
        ("bingo", "tie", 597382083),
    ],
)
def test_each_seed_gives_the_same_puzzle_holding_a_shape(cli, puzzle, shape, checksum):
    seeds = 0, 1, 2, 101, 102, 103
    texts = [cli("generate", puzzle, "--seed", seed, "--holding", shape).out for seed in seeds]
    assert zlib.crc32("".join(texts).encode()) == checksum
