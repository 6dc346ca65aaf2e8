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

from aoc_tutor.running.account import PUZZLE_VARIABLE
from aoc_tutor.running.tidying import tidied_by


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
    folder = TemporaryDirectory("-check", ignore_cleanup_errors=True)
    scratch = Scratch(Path(folder.name).resolve())

    def tidy() -> None:
        scratch.end_orphans()
        folder.cleanup()

    with tidied_by(tidy):
        yield scratch
