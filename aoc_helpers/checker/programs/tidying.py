"""Leave nothing behind, however a check ends: no process, and no scratch folder."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from aoc_helpers.checker.programs.account import PUZZLE_VARIABLE

ENDING_SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGBREAK"]


class Scratch:
    """A folder to run programs in. Their environment names it, which marks them as ours."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.puzzle = folder, folder / "input.txt"
        self.strangers = set(psutil.pids())
        me = psutil.Process()
        self.adopters = {1, me.pid, *(parent.pid for parent in me.parents())}

    def end(self, process: subprocess.Popen[bytes]) -> None:
        if process.poll() is None:
            with suppress(psutil.Error):
                kill_family(psutil.Process(process.pid))
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.end_orphans()

    def end_orphans(self) -> None:
        """A child that outlives its parent, in a group of its own, is known only by the mark."""
        running = set(psutil.pids())
        for pid in running - self.strangers:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                parent = process.parent()
                if (parent is None or parent.pid in self.adopters) and self._is_marked(process):
                    kill_family(process)
        self.strangers &= running  # An id may be used again.

    def _is_marked(self, process: psutil.Process) -> bool:
        if Path(process.cwd()).is_relative_to(self.folder):
            return True
        return process.environ().get(PUZZLE_VARIABLE) == str(self.puzzle)


def kill_family(process: psutil.Process) -> None:
    family = [process, *process.children(recursive=True)]
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    if sys.platform == "win32":  # Until they have gone, their files cannot be removed.
        psutil.wait_procs(family, timeout=2)


@contextmanager
def scratch_folder() -> Iterator[Scratch]:
    """The first signal unwinds the stack. Later ones are ignored, or they would cut that short."""
    numbers = [number for number in signal.Signals if number.name in ENDING_SIGNALS]
    before = {number: signal.getsignal(number) for number in numbers}
    tidying = False

    def leave(number: int, _: object) -> None:
        nonlocal tidying
        before.clear()  # The command is ending, so a key that is held down stays unheard.
        if not tidying:
            tidying = True
            sys.exit(128 + number)

    folder = TemporaryDirectory("-check", ignore_cleanup_errors=True)
    scratch = Scratch(Path(folder.name).resolve())
    try:
        try:
            for number in numbers:
                if signal.getsignal(number) != signal.SIG_IGN:  # As it is under nohup.
                    signal.signal(number, leave)
            yield scratch
        finally:
            tidying = True
    finally:
        scratch.end_orphans()
        folder.cleanup()
        for number in numbers:
            signal.signal(number, before.get(number, signal.SIG_IGN))
