"""Run the notebooks and store their outputs: `make notebooks`. An unchanged run leaves no diff."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from aoc_helpers.lab import checksum_of
from aoc_helpers.player.still import checksum

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
KEPT = {"jupyter", "notebook_only"}  # Of a cell's metadata.
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def execute(notebook: nbformat.NotebookNode) -> None:
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": NOTEBOOKS}},
    ).execute()


def edition(notebook: nbformat.NotebookNode) -> str:
    return checksum([cell.source for cell in notebook.cells])


def stamp(notebook: nbformat.NotebookNode, path: Path) -> None:
    """With this, a later edition can tell the book's cells from the reader's."""
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        "edition": edition(notebook),
        "chapter": path.name,
        "saves": path.stem,
        "book_cells": " ".join(map(checksum_of, notebook.cells)),
    }


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    execute(notebook)
    stamp(notebook, path)
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key in KEPT}
        for output in cell.get("outputs", []):
            # A stored view shows "model not found". Without it, the picture beside it shows.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(NOTEBOOKS.glob("0*.ipynb")):
        print(path.name, flush=True)
        refresh(path)
