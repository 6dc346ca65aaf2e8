"""Copies of the book as readers of each release left them.

version_N.json has that release's cells. Each saved_N.json is what its JupyterLab saved of the
widgets in which a reader had typed or played, less their script, style and pictures.
"""

import json
from functools import cache
from pathlib import Path

import nbformat

from aoc_helpers.lab import STATE, source_of

HERE, WIDE = Path(__file__).parent, "04_wide_box_bfs.ipynb"
ANSWER = """def my_search(grid, robot, step):
    found = [robot]
    for cell in found:
        if grid[ahead := cell + step] == "#":
            return None
        if grid[ahead] in OTHER_HALF and ahead not in found:
            found += both_halves(grid, ahead)
    return found


SEARCH.check(my_search)"""
HELPER = "def both_halves(grid, cell):\n    return [cell, cell + OTHER_HALF[grid[cell]]]"
NOTE, STRAY_NOTE = "My note: a *list* will do for `seen`.", "Ask about this on Monday."
OWN = """from aoc_helpers.lesson.source import show
from aoc_helpers.warehouse import draw as pictures

print("My fork scores", warehouse.solve(examples.FORK).part2)
pictures.maps({"Mine": parse(examples.FORK)})"""


@cache
def release(version):
    return json.loads((HERE / f"version_{version}.json").read_bytes())


def cell(source, kind="code", **rest):
    outputs = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "source": source, "metadata": {}} | outputs | rest


def released(version, name):
    stored = release(version)[name]
    cells = [cell(each["source"], each["cell_type"], id=each["id"]) for each in stored["cells"]]
    kernel = {"name": "python3", "display_name": "Python 3"}
    metadata = stored["metadata"] | {"kernelspec": kernel}
    return dict(nbformat.v4.new_notebook()) | {"cells": cells, "metadata": metadata}


def index_of(notebook, text):
    return next(n for n, each in enumerate(notebook["cells"]) if text in source_of(each))


def worked(version):
    """Notebook 4, with an answer, its helper, two notes, an own cell and what was typed."""
    notebook = released(version, WIDE)
    cells, at = notebook["cells"], index_of(notebook, "def my_search")
    cells[at]["source"] = ANSWER
    cells.insert(at + 1, cell(NOTE, "markdown", id="note"))
    cells.insert(at - 1, cell(HELPER, id="helper"))
    cells += [cell(STRAY_NOTE, "markdown", id="stray"), cell(OWN, id="own")]
    if version > 1:  # The first saved no widgets.
        state = json.loads((HERE / f"saved_{version}.json").read_bytes())
        notebook["metadata"]["widgets"] = {STATE: {"state": state}}
    return notebook
