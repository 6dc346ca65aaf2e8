"""Start JupyterLab. Its extra settings travel in its environment, so nothing else is changed."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from aoc_helpers.lab.copies import EDITIONS

HERE = Path(__file__).parent
# Any of these in the reader's own settings would lead away from the book.
FOLDER_SETTINGS = [
    "ServerApp.root_dir",
    "FileContentsManager.root_dir",
    "FileContentsManager.preferred_dir",
]


def serve(folder: Path, options: list[str]) -> int:
    settings = [*os.environ.get("JUPYTER_CONFIG_PATH", "").split(os.pathsep), HERE / "settings"]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(str(path) for path in settings if path)
    folder = folder.resolve()
    # With -P, a reader's queue.py in that folder is not taken for Python's own.
    command = [sys.executable, "-P", "-m", "jupyterlab", str(folder / min(EDITIONS))]
    command += [f"--{setting}={folder}" for setting in FOLDER_SETTINGS]
    command += options
    if sys.platform != "win32":  # Become the server, so that whatever ends this process ends it.
        os.chdir(folder)
        os.execv(sys.executable, command)
    server = subprocess.Popen(command, cwd=folder)
    while True:
        with suppress(KeyboardInterrupt):  # Ctrl-C is the server's to answer: it asks first.
            return server.wait()
