"""The reader's own copy of the book, which `aoc-helpers lab` makes, updates and starts."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from aoc_helpers.player.still import checksum

Json = dict[str, Any]  # A notebook, or a part of one.
VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"

PACKAGE = Path(__file__).parents[1]
BOOK = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
CHAPTERS = sorted(path.name for path in BOOK.glob("0*.ipynb"))
SETTINGS = Path(__file__).with_name("settings")
# Any of these in the reader's own settings would lead away from the book.
FOLDERS = "ServerApp.root_dir", "FileContentsManager.root_dir", "FileContentsManager.preferred_dir"


def book(name: str) -> Json:
    return dict(json.loads((BOOK / name).read_bytes()))


def source_of(cell: Json) -> str:
    return "".join(cell["source"])


def checksum_of(cell: Json) -> str:
    return checksum(source_of(cell).strip())


def widgets_in(notebook: Json) -> Json:
    return dict(notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {}))


def serve(folder: Path, options: list[str]) -> int:
    """Start JupyterLab. The settings travel in its environment, so no file changes."""
    settings = [*os.environ.get("JUPYTER_CONFIG_PATH", "").split(os.pathsep), SETTINGS]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(str(path) for path in settings if path)
    folder = folder.resolve()
    # With -P, a reader's queue.py in that folder is not taken for Python's own.
    command = [sys.executable, "-P", "-m", "jupyterlab"]
    command += [f"--{setting}={folder}" for setting in FOLDERS]
    command += [f"--LabApp.default_url=/lab/tree/{CHAPTERS[0]}", *options]
    if sys.platform != "win32":  # Become the server, so that whatever ends this process ends it.
        os.chdir(folder)
        os.execv(sys.executable, command)
    server = subprocess.Popen(command, cwd=folder)
    while True:
        with suppress(KeyboardInterrupt):  # Ctrl-C is the server's to answer: it asks first.
            return server.wait()
