"""`lab` starts in anyone's set-up."""

import json
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from jupyter_client import BlockingKernelClient

from tools.browser import wait_for_server

FIRST = "01_parsing.ipynb"
OPTIONS = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]


@contextmanager
def lab(folder, home):
    """Yields a function that calls the server's API."""
    command = [sys.executable, "-m", "aoc_helpers.cli", "lab", folder, "--", *OPTIONS]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    info = wait_for_server(server, home)

    def api(path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{info['url']}api/{path}?token={info['token']}", data, method=method)
        return json.loads(build_opener(ProxyHandler({})).open(request).read() or "null")

    try:
        yield api
    finally:
        api("shutdown", {})
        server.wait(60)


@pytest.mark.slow
def test_the_readers_files_and_settings_neither_stop_it_nor_are_lost(tmp_path, monkeypatch):
    home, folder = tmp_path / "home", tmp_path / "my book"
    home.mkdir()
    folder.mkdir()
    (folder / "queue.py").write_text("mine = []")
    (home / "startup.py").write_text("greeting = 'hello'")
    settings = "ServerApp.root_dir", "ServerApp.preferred_dir", "ContentsManager.root_dir"
    lines = [f"c.{setting} = {str(home)!r}\n" for setting in settings]
    lines += ["c.ContentsManager.pre_save_hook = lambda model, **_: print('Hooked', flush=True)"]
    (home / "jupyter_server_config.py").write_text("".join(lines))
    monkeypatch.setenv("PYTHONSTARTUP", str(home / "startup.py"))
    for kind in "CONFIG", "DATA", "RUNTIME":
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(home))

    with lab(folder, home) as api:
        assert FIRST in [file["name"] for file in api("contents")["content"]]
        session = api("sessions", {"path": FIRST, "name": FIRST, "type": "notebook"})
        kernel = BlockingKernelClient()
        kernel.load_connection_file(home / f"kernel-{session['kernel']['id']}.json")
        kernel.start_channels()
        reply = kernel.execute("greeting, chapter.READ_BOARD", reply=True, timeout=90)["content"]
        kernel.stop_channels()
        notebook = api(f"contents/{FIRST}")
        notebook["content"]["metadata"]["widgets"] = {}
        api(f"contents/{FIRST}", notebook, "PUT")
    assert "widgets" not in json.loads((folder / FIRST).read_bytes())["metadata"]
    said = (home / "log").read_text()
    assert "Hooked" in said and f"/lab/tree/{FIRST}?token=" in said
    assert reply["status"] == "ok", reply
