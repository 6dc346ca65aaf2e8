"""What readers keep from version 1 goes on working: their notebooks, and their seeds."""

import json
import zlib
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

from aoc_helpers import bingo, warehouse
from tests.cells import run_cells

CELLS = json.loads(Path(__file__).with_name("version_1_cells.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CELLS)
def test_its_notebooks_run_and_show(name, capsys):
    for output in run_cells(CELLS[name]):
        DisplayFormatter().format(output)
    assert "Traceback" not in "".join(capsys.readouterr())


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
