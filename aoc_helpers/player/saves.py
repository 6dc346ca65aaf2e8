"""What a reader has typed or played, as files in `aoc-saves/` beside their notebook."""

import json
import os
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from secrets import token_hex
from typing import Any

from aoc_helpers.player.still import checksum

RELEASED_FORMS = tomllib.loads(Path(__file__).with_name("released_forms.toml").read_text("utf-8"))
MARK = {"saved by": "aoc-helpers"}  # A file without it is the reader's own.


def name_of_form(prompt: str) -> str:
    """For a form that was given no name."""
    released = (name for name, form in RELEASED_FORMS.items() if form["prompt"] == prompt)
    return next(released, f"form-{checksum(prompt)}")


def folder_of(notebook: Path, name: str = "") -> Path:
    """The notebook's metadata names it, so that a rename changes nothing."""
    if not notebook.parent.is_dir():  # It has moved, and the running kernel with it.
        notebook = Path(notebook.name).absolute()
    with suppress(OSError, ValueError, LookupError, TypeError):
        name = name or json.loads(notebook.read_bytes())["metadata"]["saves"]
    return file_in(notebook.parent / "aoc-saves", str(name or notebook.stem)).with_suffix("")


@cache
def name_at_start(notebook: Path) -> str:
    """Of its folder. A kernel is not told when its notebook is renamed, so it reads this once."""
    return folder_of(notebook).name


def new_name(notebook: Path) -> str:
    """For a new notebook's folder. One that had its name, and was renamed, keeps the old folder."""
    return f"{notebook.stem}-{token_hex(3)}"


def file_in(folder: Path, name: str) -> Path:
    return folder / (re.sub(r"[^\w -]", "_", name) + ".json")


def load(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        if MARK.items() <= (saved := dict(json.loads(file.read_bytes()))).items():
            return saved
    return {}


def save(file: Path, value: dict[str, Any]) -> None:
    if os.path.lexists(file) and not load(file):
        raise FileExistsError(f"{file} is in the way.")
    make_ignored(file.parent)
    replace(file, json.dumps(MARK | value, indent=1).encode())


def make_ignored(folder: Path) -> None:
    for each in folder.parent, folder:  # And no further: the notebook's folder may have moved.
        each.mkdir(exist_ok=True)
    with suppress(FileExistsError), (folder / ".gitignore").open("x") as ignored:
        ignored.write("*\n")


def replace(file: Path, content: bytes) -> None:
    """All at once, so that an interruption leaves the old content."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
