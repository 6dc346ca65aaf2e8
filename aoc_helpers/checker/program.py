"""Run a reader's program on one puzzle, and leave nothing of it running."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

MAX_OUTPUT = 10_000_000


class NoAnswer(Exception):
    """The program ended, but it crashed or printed no number."""


class CouldNotRun(Exception):
    """The program would not start, or would not stop."""


def run(command: Sequence[str], text: str, seconds: float) -> str:
    """What it prints, given the puzzle as a file in place of {}, or else on standard input."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        puzzle, out, err = (Path(folder, name) for name in ("input.txt", "out", "err"))
        puzzle.write_bytes(text.encode())
        words = [
            word.replace("{}", str(puzzle)) if word == "{}" or word.endswith("={}") else word
            for word in command
        ]
        source = puzzle if words == list(command) else Path(os.devnull)
        with source.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            try:
                process = subprocess.Popen(
                    words, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
                )
            except OSError as error:
                raise CouldNotRun(f"could not start: {command[0]}: {error.strerror}.") from None
        try:
            _wait(process, [out, err], seconds)
        finally:
            _end(process)
        if process.returncode:
            how = (
                f"signal {-process.returncode}"
                if process.returncode < 0
                else f"exit code {process.returncode}"
            )
            raise NoAnswer(f"crashed with {how}.{quote(err.read_text('utf-8', 'replace'))}")
        return out.read_text("utf-8", "replace")


def quote(output: str) -> str:
    """The end of some output, indented, and with nothing in it that could steer a terminal."""
    lines = output[-5000:].strip().splitlines()[-6:]
    return "".join("\n    " + "".join(filter(str.isprintable, line[:200])) for line in lines)


def _wait(process: subprocess.Popen[bytes], outputs: list[Path], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        ended = process.poll() is not None
        if sum(path.stat().st_size for path in outputs) > MAX_OUTPUT:
            raise CouldNotRun(f"printed more than {MAX_OUTPUT:,} bytes, and was stopped.")
        if ended:
            return
        if time.monotonic() > deadline:
            raise CouldNotRun(
                f"was still running after {seconds:g} s, and was stopped. If it is only slow, raise"
                " --timeout."
            )
        time.sleep(0.002)


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # Also the children that it left behind.
    process.wait()
