"""Copy the book to the reader's folder, and bring their older copies up to date."""

import json
import os
import zlib
from base64 import b64decode
from collections.abc import Container, Iterator
from itertools import count
from pathlib import Path

from aoc_helpers.lab import BOOK, CHAPTERS, Json, book, source_of, widgets_in
from aoc_helpers.lab.update import updated
from aoc_helpers.player import saves
from aoc_helpers.text import printable, write_new


def set_up_of(name: str) -> str:
    return next(source_of(cell) for cell in book(name)["cells"] if cell["id"] == "set-up")


def copy_book(folder: Path) -> Iterator[str]:
    """Says what happens to each file."""
    folder.mkdir(parents=True, exist_ok=True)
    taken = {copy: saves.folder_of(copy) for copy in folder.glob("*.ipynb")}
    for copy in sorted({*taken, *(folder / name for name in CHAPTERS)}):
        if not os.path.lexists(copy):
            write_new(copy, fresh(copy, taken.values()))
            yield f"Wrote {printable(copy)}"
            continue
        try:
            backup = update(copy)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            yield f"Kept your {printable(copy)}, which cannot be updated: {printable(error)}"
            continue
        if backup:
            yield f"Updated {printable(copy)}, keeping any work. Its backup is {printable(backup)}"
        else:
            yield f"Kept your {printable(copy)}"


def fresh(copy: Path, taken: Container[Path]) -> bytes:
    """As the book has it, unless its folder of saves is taken by a copy that was renamed."""
    if saves.folder_of(copy) not in taken:
        return (BOOK / copy.name).read_bytes()
    notebook = book(copy.name)
    notebook["metadata"]["saves"] = saves.new_name(copy)
    return as_file(notebook)


def as_file(notebook: Json) -> bytes:
    return f"{json.dumps(notebook, indent=1)}\n".encode()


def update(copy: Path) -> Path | None:
    """Gives the backup, if the copy was older. The copy itself is the last thing to change."""
    original = copy.read_bytes()
    old = json.loads(original)
    if (new := updated(old)) is old:
        return None
    backups = (copy.parent / "aoc-backups" / str(number) / copy.name for number in count(1))
    backup = next(b for b in backups if not os.path.lexists(b) or b.read_bytes() == original)
    saves.make_ignored(backup.parent)  # An older notebook may have an input hidden in it.
    saves.replace(backup, original)
    checkpoint = copy.parent / ".ipynb_checkpoints" / f"{copy.stem}-checkpoint.ipynb"
    if checkpoint.exists():
        checkpoint.replace(backup.with_name(checkpoint.name))
    folder = saves.folder_of(copy)
    new["metadata"]["saves"] = folder.name
    for name, typed in typed_in(old):
        file = saves.file_in(folder, name)
        if typed.get("time", 0) > saves.load(file).get("time", -1):
            saves.save(file, typed)
    saves.replace(copy.resolve(), as_file(new))
    return backup


def typed_in(notebook: Json) -> Iterator[tuple[str, Json]]:
    """The play and the inputs that earlier releases saved in the notebook, each with its name."""
    for widget in widgets_in(notebook).values():
        if typed := widget["state"].get("typed"):
            (packed,) = (b["data"] for b in widget["buffers"] if b["path"] == ["opening"])
            opening = json.loads(zlib.decompress(b64decode(packed)))
            if "form" in opening:
                yield saves.name_of_form(opening["form"]["prompt"]), typed
            else:
                yield f"play-{opening['playground']['key']}", typed
