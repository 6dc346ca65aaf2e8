"""Copy the book to the reader's folder. Nothing that is there already is touched."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from aoc_helpers.text import printable, write_new

PACKAGE = Path(__file__).parents[1]
IN_A_WHEEL = (PACKAGE / "notebooks").is_dir()
BOOK = PACKAGE / "notebooks" if IN_A_WHEEL else PACKAGE.parent / "notebooks"
# A checksum of each notebook's text, which its metadata repeats. `make notebooks` writes both.
EDITIONS: dict[str, str] = json.loads((PACKAGE / "lab" / "editions.json").read_bytes())


def copy_book(folder: Path) -> Iterator[str]:
    """Say what happens to each file. A reader's own files in a clone's notebooks/ come along."""
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted(BOOK.rglob("*")):
        name = source.relative_to(BOOK)
        hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        a_copy = name.parts[0] == folder.resolve().name  # The folder may be inside the book's.
        if hidden or a_copy or not source.is_file():
            continue
        copy = folder / name
        if os.path.lexists(copy):
            yield f"Kept your {printable(copy)}"
        else:
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_new(copy, source.read_bytes())
            yield f"Wrote {printable(copy)}"
        if str(name) not in EDITIONS:
            continue
        if is_older(source) and source.read_bytes() != copy.read_bytes():
            yield f"Note: {printable(source)} has saved work too, and differs from your copy."
        if is_older(copy):
            yield older_notice(copy)


def is_older(notebook: Path) -> bool:
    try:
        edition = json.loads(notebook.read_bytes())["metadata"].get("edition")
    except (OSError, ValueError, LookupError):
        return False  # Not a notebook that we can judge.
    return bool(edition != EDITIONS[notebook.name])


def older_notice(copy: Path) -> str:
    restore = ""
    if is_older(BOOK / copy.name):  # From HEAD, since the older one may be in git's index too.
        restore = f", run `git checkout HEAD -- notebooks/{copy.name}`"
    return (
        f"Note: your {copy.name} is older than the book. It still works. To get the new one as"
        f" well, rename yours{restore} and start the lab again."
    )
