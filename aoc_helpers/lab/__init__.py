"""The reader's own copy of the book, which `aoc-helpers lab` makes, updates and starts."""

import json
from pathlib import Path
from typing import Any

from aoc_helpers.player.still import checksum

Json = dict[str, Any]  # A notebook, or a part of one.
VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"

PACKAGE = Path(__file__).parents[1]
BOOK = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
CHAPTERS = sorted(path.name for path in BOOK.glob("0*.ipynb"))


def book(name: str) -> Json:
    return dict(json.loads((BOOK / name).read_bytes()))


def source_of(cell: Json) -> str:
    return "".join(cell["source"])


def checksum_of(cell: Json) -> str:
    return checksum(source_of(cell).strip())


def widgets_in(notebook: Json) -> Json:
    return dict(notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {}))
