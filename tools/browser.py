"""Real JupyterLab in real Chromium, started as a reader starts it, for tests and benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

# The headless shell comes first: it draws no window of its own, which saves a quarter of the CPU.
NAMES = [os.environ.get("CHROMIUM"), "chromium-headless-shell"]
NAMES += ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, filter(None, NAMES))), None)
FLAGS = ["--disable-quic", "--disable-gpu"]
NOTEBOOK = "jupyterapp.shell.currentWidget"

# No setting is changed. These only keep the server on this machine, and let a script drive it.
OPTIONS = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1", "--port=0"]
OPTIONS += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def wait_for_server(server: subprocess.Popen[bytes], home: Path) -> dict[str, Any]:
    """Jupyter's record of a server, which it writes a moment before it starts to listen."""
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline and server.poll() is None:
        for page in home.glob("jpserver-[0-9]*-open.html"):
            info = json.loads(Path(str(page).replace("-open.html", ".json")).read_bytes())
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", info["port"])):
                return info
        time.sleep(0.1)
    server.kill()
    raise RuntimeError((home / "log").read_text())


class Lab:
    """`aoc-helpers lab`, for a user whose home and whose copy of the book are both in `root`."""

    def __init__(self, root: Path) -> None:
        self.home, self.folder = root / "home", root / "book"
        answer = self.home / "lab/user-settings/@jupyterlab/apputils-extension"
        answer.mkdir(parents=True, exist_ok=True)  # The reader has said no to Jupyter's news.
        (answer / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        self.env = os.environ | {
            f"JUPYTER_{kind}_DIR": str(self.home) for kind in ("CONFIG", "DATA", "RUNTIME")
        }

    def __enter__(self) -> "Lab":
        command = [Path(sys.executable).with_name("aoc-helpers"), "lab", self.folder, "--"]
        with (self.home / "log").open("w") as log:
            self.server = subprocess.Popen(
                command + OPTIONS, env=self.env, stdout=log, stderr=log, stdin=subprocess.DEVNULL
            )
        info = wait_for_server(self.server, self.home)
        self.url, self.token = info["url"], info["token"]
        return self

    def __exit__(self, *_: object) -> None:
        self.server.terminate()
        self.server.wait(60)

    def write(self, *cells: str) -> str:
        """A new notebook with those cells. Returns its name."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.folder / name)
        return name

    def trust(self, name: str) -> None:
        """As a notebook is that this user ran and saved."""
        notary = NotebookNotary(data_dir=str(self.home))
        with closing(notary.store):
            notary.sign(nbformat.read(self.folder / name, nbformat.NO_CONVERT))

    def open(self, page: Page, name: str) -> None:
        if page.url.startswith(self.url):  # Loading JupyterLab again would take several seconds.
            self.close(page)
            script = (
                "path => jupyterapp.commands.execute('docmanager:open', { path }).then(() => {})"
            )
            page.evaluate(script, name)
        else:
            workspace = f"{self.url}lab/workspaces/{secrets.token_hex(4)}"
            page.goto(f"{workspace}/tree/{name}?token={self.token}", wait_until="commit")
        self.wait(page)

    def close(self, page: Page) -> None:
        """Close every notebook unsaved, and end its kernel."""
        page.evaluate("""async () => {
            for (const widget of [...window.jupyterapp?.shell.widgets("main") ?? []]) {
                if (!widget.context) continue;
                const { id } = widget.context.sessionContext.session ?? {};
                if (id) jupyterapp.serviceManager.sessions.shutdown(id).catch(() => {});
                widget.dispose();
            }
        }""")

    def wait(self, page: Page) -> None:
        idle = f"window.{NOTEBOOK}?.sessionContext?.session?.kernel?.status == 'idle'"
        page.wait_for_function(idle.replace(".shell", "?.shell"), timeout=90_000)
        page.evaluate("jupyterapp.restored.then(() => {})")

    def run(self, page: Page, name: str) -> None:
        self.open(page, name)
        self.run_all(page)

    def show(self, page: Page, *cells: str) -> None:
        """Run those cells in place of the last ones shown. It saves starting a kernel."""
        if page.evaluate(f"window.jupyterapp && {NOTEBOOK}?.context?.path") != "shown.ipynb":
            (self.folder / self.write("")).replace(self.folder / "shown.ipynb")
            self.open(page, "shown.ipynb")
        script = f"""(cells) => {{
            const book = {NOTEBOOK}.model.sharedModel, old = book.cells.length;
            book.insertCells(old, cells.map((source) => ({{ cell_type: "code", source }})));
            book.deleteCellRange(0, old);
            localStorage.clear();
        }}"""
        page.evaluate(script, cells)
        shutil.rmtree(self.folder / "aoc-saves/shown", ignore_errors=True)
        self.run_all(page)

    def run_all(self, page: Page) -> None:
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=180_000)

    def save(self, page: Page) -> None:
        page.evaluate(f"{NOTEBOOK}.context.save()")

    def restart_kernel(self, page: Page) -> None:
        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        self.wait(page)

    def cell(self, page: Page, text: str) -> Locator:
        """Scroll to the last code cell that has this text in it, as outputs appear only then."""
        script = f"""async (text) => {{
            const book = {NOTEBOOK}.content;
            const n = book.widgets.findLastIndex(({{ model }}) =>
                model.type == "code" && model.sharedModel.source.includes(text));
            await book.scrollToItem(n, "start");
            return n;
        }}"""
        return page.locator(f".jp-Cell[data-windowed-list-index='{page.evaluate(script, text)}']")

    def edit(self, page: Page, text: str, source: str) -> Locator:
        """Type over the cell that has this text in it, and run it."""
        cell = self.cell(page, text)
        cell.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
        page.keyboard.press("Control+Enter")
        return cell
