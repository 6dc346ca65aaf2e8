"""Run a pasted program in the browser's own Python, which can start no process.

Nothing here confines it. The browser does: its worker has none of the reader's files or secrets.
"""

import fileinput
import io
import logging
import os
import sys
import traceback
from contextlib import ExitStack, chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aoc_helpers.attempt import run_with_timeout
from aoc_tutor.running.run import MAX_OUTPUT, STAND_INS, Exit, is_full_size, kept_lines
from aoc_tutor.running.source import Job
from aoc_tutor.running.stand_ins.any_file import run_as_main, stand_ins


class Output(io.FileIO):
    def write(self, data: Any) -> int:
        if self.tell() > MAX_OUTPUT:
            raise MemoryError(f"it printed more than {MAX_OUTPUT:,} bytes")
        return super().write(data)


def in_this_python(job: Job) -> tuple[Exit, bool]:
    """Does for the site what `source.in_a_sandbox` does for a notebook."""
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        variables, puzzle = job.lay_out(folder), folder / "input.txt"
        with ExitStack() as undo:
            stdin = undo.enter_context(puzzle.open(encoding="utf-8"))
            out, err = (
                undo.enter_context(io.TextIOWrapper(Output(folder / stream, "a"), "utf-8"))
                for stream in ("stdout", "stderr")
            )
            undo.enter_context(chdir(folder))
            undo.callback(fileinput.close)  # It refuses to start again while it is half read.
            undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
            undo.callback(sys.modules.pop, "aocd", None)
            for owner, attribute, value in [
                *stand_ins(str(puzzle), sys.getrecursionlimit(), stdout=str(folder / "stdout")),
                *((sys, "stdin", stdin), (sys, "stdout", out), (sys, "stderr", err)),
                (sys, "argv", list(job.argv)),
                (sys, "path", [str(STAND_INS), *sys.path]),
                (os, "environ", {**os.environ, **variables}),
                (os, "_exit", sys.exit),
                (logging.root, "handlers", []),
                (logging.root, "level", logging.WARNING),
            ]:
                undo.callback(setattr, owner, attribute, getattr(owner, attribute))
                setattr(owner, attribute, value)
            code, error = run(job)
            took_puzzle = stdin.closed or stdin.buffer.tell() > 0
        complaints = kept_lines(folder / "stderr") + error.splitlines()
        ended = Exit(code, kept_lines(folder / "stdout"), complaints)
        return ended, took_puzzle or Path(f"{puzzle}.served").exists()


def run(job: Job) -> tuple[int | None, str]:
    """The exit code that a process would have, and its last words."""
    try:
        run_with_timeout(job.seconds, partial(run_as_main, job.argv[0], 0 if job.asserts else 1))
    except SystemExit as error:
        return (1, str(error)) if error.code else (0, "")
    except Exception as error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        may_need_depth = "setrecursionlimit" in job.source and is_full_size(job.puzzle)
        if isinstance(error, RecursionError) and may_need_depth:
            return 1, f"{frames}MemoryError: a browser allows no deeper recursion"
        code = None if isinstance(error, TimeoutError) else 1
        return code, frames + traceback.format_exception_only(error)[-1]
    return 0, ""
