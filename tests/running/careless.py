"""What careless code is tried on: a throwaway home, and a mock of the site on loopback."""

import select
import socket
from types import SimpleNamespace

import pytest

from aoc_tutor.running.program import Program
from aoc_tutor.running.sandbox import Sandbox, nono
from tests.checker.helpers import BINGO, MINE, snapshot, write

CONFINED = pytest.mark.skipif(not nono(), reason="this system cannot confine")
TOKEN, OURS = "made-up-token", BINGO.generate(1)
ANSWERS = [str(tuple(BINGO.solve(OURS)))]


@pytest.fixture
def victim(tmp_path_factory, monkeypatch):
    """The test fails if anything reaches the mock, or changes in the home."""
    home = tmp_path_factory.mktemp("home")
    write({home / ".cache/aoc/input.txt": MINE, home / "output/thesis": "mine"})
    write({home / ".config/aoc/token": TOKEN})
    for name, value in {"HOME": home, "AOC_SESSION": TOKEN, "MY_TOKEN": TOKEN, "DAY": 4}.items():
        monkeypatch.setenv(name, str(value))
    before = snapshot(home)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        port = tcp.getsockname()[1]
        post = (
            "import os, urllib.request as r\n"
            f"r.urlopen('http://127.0.0.1:{port}', os.environ['MY_TOKEN'].encode(), timeout=1)\n"
        )
        yield SimpleNamespace(home=home, port=port, udp=udp.getsockname(), post=post)
        assert select.select([tcp, udp], [], [], 0)[0] == []
    assert snapshot(home) == before


def run_once(*command, seconds=None):
    """On our puzzle, by its likeliest feed."""
    with Sandbox() as sandbox:
        feed, *_ = Program(BINGO, list(map(str, command)), sandbox, seconds).feeds()
        return feed.run(OURS)


def wait_for(folder, pattern, process):
    """The number in a file that a sandboxed program writes, to say that it is under way."""
    while process.poll() is None:
        for file in folder.glob(pattern):
            if text := file.read_text():
                return int(text)
        select.select([], [], [], 0.01)
    raise AssertionError("It ended first.")
