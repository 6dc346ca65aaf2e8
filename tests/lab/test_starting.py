"""`lab` starts in anyone's set-up, and work in an old clone survives an upgrade."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from jupyter_client import BlockingKernelClient

from aoc_helpers.lab import copies
from tools.browser import wait_for_server

ROOT, FIRST = Path(__file__).parents[2], "01_parsing.ipynb"
OPTIONS = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]


@contextmanager
def lab(folder, home):
    """Yields a function that calls the server's API."""
    command = [sys.executable, "-m", "aoc_helpers.cli", "lab", folder, "--", *OPTIONS]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    info = wait_for_server(server, home)

    def api(path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{info['url']}api/{path}?token={info['token']}", data)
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
        reply = kernel.execute("greeting, READ_BOARD", reply=True, timeout=90)["content"]
        kernel.stop_channels()
    assert reply["status"] == "ok", reply


@pytest.mark.slow
def test_the_manuals_upgrade_recipe_from_version_1(cli, tmp_path, monkeypatch):
    def git(*words, folder="clone"):
        identity = ["-c", "user.name=Reader", "-c", "user.email=reader@example.org"]
        return subprocess.run(["git", *identity, *words], cwd=folder, capture_output=True)

    if not shutil.which("git") or git("cat-file", "-e", "b62f8b8", folder=ROOT).returncode:
        pytest.skip("this needs git, and the repository's history")
    git("clone", ROOT, "origin", folder=".")
    git("checkout", "-B", "newest", folder="origin")
    git("clone", "origin", "clone", folder=".")
    git("reset", "--hard", "b62f8b8")
    mine = Path("clone/notebooks", FIRST)
    work = mine.read_bytes().replace(b"raise NotImplementedError", b"return 'my work'")
    mine.write_bytes(work)
    monkeypatch.setattr(copies, "BOOK", tmp_path / "clone/notebooks")
    assert git("pull").returncode != 0

    manual = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    for line in re.search(r"```sh\n(git stash\n.*?)```", manual, re.DOTALL)[1].splitlines():
        program, *words = line.split()
        if program == "git":
            assert git(*words).returncode == 0, line
        else:
            assert line == "make lab" and cli("lab", "--copy-only").status == 0
    copy = Path("aoc-tutorial", FIRST)
    assert copy.read_bytes() == work and not git("status", "--porcelain").stdout
    copy.rename(copy.with_name("mine.ipynb"))
    assert f"{FIRST} is older" not in cli("lab", "--copy-only").out
