"""Get a new kernel ready, so that a reader who comes back can run an exercise straight away."""

import json
import os
from pathlib import Path
from typing import Any

from aoc_helpers.lab.copies import BOOK, EDITIONS, is_older, older_notice


def prepare(names: dict[str, Any]) -> None:
    """Run the chapter's set-up cell. It comes from the book: opening a file never runs its code."""
    copy = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if copy.name not in EDITIONS or "get_ipython" not in names:
        return
    events = names["get_ipython"]().events

    def tell(_: object) -> None:
        events.unregister("pre_run_cell", tell)
        print(older_notice(copy))

    if is_older(copy):
        events.register("pre_run_cell", tell)
    elif not is_older(BOOK / copy.name):
        cells = json.loads((BOOK / copy.name).read_bytes())["cells"]
        exec("".join(next(cell["source"] for cell in cells if cell["id"] == "set-up")), names)
