"""Real JupyterLab in real Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser, Page, expect, sync_playwright

NAMES = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, filter(None, NAMES))), None)

SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},  # Draw every cell.
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


class Lab:
    def __init__(self, folder: Path, url: str, token: str, env: dict[str, str]) -> None:
        self.folder, self.url, self.token, self.env = folder, url, token, env

    def write(self, *cells: str) -> str:
        """A new notebook with those cells. Returns its name."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, page: Page, name: str) -> None:
        page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status =="
            " 'idle'",
            timeout=90_000,
        )
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")

    def command(self, page: Page, name: str, **arguments: object) -> None:
        page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run(self, page: Page, name: str) -> None:
        self.open(page, name)
        self.run_all(page)

    def trust(self, name: str) -> None:
        command = [sys.executable, "-m", "jupyter", "trust", name]
        subprocess.run(command, cwd=self.folder, env=self.env, check=True, capture_output=True)

    def run_all(self, page: Page) -> None:
        self.command(page, "notebook:run-all-cells")
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=180_000)


@contextmanager
def jupyterlab(folder: Path) -> Iterator[Lab]:
    """A server for that folder, with settings of its own, on a free loopback port."""
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        for plugin, values in SETTINGS.items():
            path = home / "lab" / "user-settings" / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        places = {f"JUPYTER_{kind}_DIR": scratch for kind in ("CONFIG", "DATA", "RUNTIME")}
        options = [
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
            "--ip=127.0.0.1",
            "--port=0",
        ]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                cwd=folder,
                env=os.environ | places,
                stdout=log,
                stderr=log,
                stdin=subprocess.DEVNULL,
            )
        try:
            deadline = time.monotonic() + 60
            while not (found := list(home.glob("jpserver-*-open.html"))):
                if time.monotonic() > deadline or server.poll() is not None:
                    raise RuntimeError((home / "log").read_text())
                time.sleep(0.1)
            info = json.loads(Path(str(found[0]).replace("-open.html", ".json")).read_text())
            yield Lab(folder, info["url"], info["token"], os.environ | places)
        finally:
            server.terminate()
            server.wait(30)
