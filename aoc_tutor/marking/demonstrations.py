"""The book's own cells that only show something. Marking skips those that are unchanged."""

import json
import re
from functools import cache
from typing import Any

from aoc_helpers.lab.copies import BOOK, EDITIONS, is_older


@cache
def demonstrations() -> set[str]:
    books = [BOOK / name for name in EDITIONS if not is_older(BOOK / name)]
    cells = [cell for book in books for cell in json.loads(book.read_bytes())["cells"]]
    return {"".join(cell["source"]) for cell in cells if is_demonstration(cell)}


def is_demonstration(cell: dict[str, Any]) -> bool:
    """A student may build on the functions and imports that they can see."""
    if cell["cell_type"] != "code" or cell["id"] == "set-up":
        return False
    if "notebook_only" in cell["metadata"]:  # The plots, which no exercise needs.
        return True
    is_folded = cell["metadata"].get("jupyter", {}).get("source_hidden", False)
    return is_folded or not re.search(r"(?m)^(def|class|import|from) ", "".join(cell["source"]))
