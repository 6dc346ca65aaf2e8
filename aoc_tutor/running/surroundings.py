"""What a pasted program sees while it runs in our own Python: every file is the puzzle.

What it writes goes to a scratch folder. This keeps an ordinary script from harming its author's
files. It is not a sandbox.
"""

import builtins
import fileinput
import genericpath
import io
import logging
import os
import site
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from aoc_tutor.running.account import STAND_INS
from aoc_tutor.running.run import MAX_OUTPUT

LIBRARIES = tuple({os.path.dirname(os.__file__), *site.getsitepackages(), site.USER_SITE or "\0"})
OURS = str(Path(__file__).parents[2])
CHANGES_TO_FILES = [
    "remove", "unlink", "rmdir", "mkdir", "makedirs", "rename", "replace", "truncate",
    "chmod", "utime", "link", "symlink", "chdir", "system",
]  # fmt: skip
NEW_PROCESSES = [(os, "fork"), (os, "popen"), (subprocess, "run"), (subprocess, "call")]
ONE_AT_A_TIME = threading.Lock()


class Surroundings:
    """For one run. The puzzle is a file in a scratch folder that is new for that run."""

    def __init__(self, puzzle: Path, variables: dict[str, str]) -> None:
        self.puzzle, self.variables = puzzle, variables
        self.out, self.err = puzzle.with_name("out"), puzzle.with_name("err")
        self.was_read = False
        self.written: dict[str, Path] = {}
        self.real_open, self.real_os_open, self.real_stat = open, os.open, os.stat
        self.other_threads = set(threading.enumerate()) - {threading.current_thread()}
        self.is_over = False
        self.undo = ExitStack()

    def is_programs_turn(self) -> bool:
        """A notebook has threads of its own, and they must still get the real things."""
        return not self.is_over and threading.current_thread() not in self.other_threads

    @contextmanager
    def entered(self, main: ModuleType, arguments: list[str]) -> Iterator[None]:
        with ONE_AT_A_TIME, self.undo:
            self.stdout = self.undo.enter_context(self.out.open("w", encoding="utf-8"))
            self.stderr = self.undo.enter_context(self.err.open("w", encoding="utf-8"))
            source = self.undo.enter_context(self.puzzle.open(encoding="utf-8"))
            self._replace(sys, "stdin", source)
            self.undo.callback(self._note_if_read, source)
            self._replace_state(main, arguments)
            self._replace_files()
            try:
                yield
            finally:
                self.is_over = True

    @contextmanager
    def console(self) -> Iterator[None]:
        """For use inside `try_out`, whose own capture would keep only the end of a flood."""
        programs = {
            (sys, "stdout"): self.stdout,
            (sys, "stderr"): self.stderr,
            (sys, "breakpointhook"): do_nothing,
        }
        with ExitStack() as undo:
            for (owner, name), thing in programs.items():
                real = getattr(owner, name)
                undo.callback(setattr, owner, name, real)
                setattr(owner, name, Switch(self.is_programs_turn, thing, real))
            yield

    def has_printed(self) -> bool:
        return self.stdout.closed or self.stdout.tell() > 0

    def is_flooded(self) -> bool:
        return sum(self.real_stat(path).st_size for path in (self.out, self.err)) > MAX_OUTPUT

    def _note_if_read(self, source: Any) -> None:
        if source.closed or source.buffer.tell():
            self.was_read = True

    def _replace_state(self, main: ModuleType, arguments: list[str]) -> None:
        self._replace(sys, "argv", arguments)
        self._replace(sys, "path", [str(STAND_INS), *sys.path])
        self._replace(sys, "dont_write_bytecode", True)
        self._replace(os, "environ", {**os.environ, **self.variables})
        self._replace(logging.root, "handlers", [])
        self.undo.callback(logging.root.setLevel, logging.root.level)
        self.undo.callback(fileinput.close)  # It refuses to start again while it is half read.
        # Endless recursion must end in an error, and not by taking our Python down with it.
        self._switch(sys, "setrecursionlimit", do_nothing)
        self.undo.callback(restore_modules, dict(sys.modules))
        for name in [name for name in sys.modules if name.partition(".")[0] == "aocd"]:
            del sys.modules[name]
        sys.modules["__main__"] = main
        # A kernel takes over these built-in names, and does so afresh whenever a cell starts.
        vars(main).update(input=read_line, exit=sys.exit, quit=sys.exit)

    def _replace_files(self) -> None:
        self._switch(builtins, "open", self._open)
        self._switch(io, "open", self._open)
        self._switch(os, "open", self._os_open)
        self._switch(os, "stat", self._stat)
        self._switch(os.path, "exists", genericpath.exists)  # Windows' own do not ask os.stat.
        self._switch(os.path, "isfile", genericpath.isfile)
        self._switch(os, "_exit", sys.exit)
        for name in CHANGES_TO_FILES:
            if hasattr(os, name):
                self._switch(os, name, do_nothing)
        for owner, name in NEW_PROCESSES:
            if hasattr(owner, name):
                self._switch(owner, name, refuse_a_process)

    def _replace(self, owner: object, name: str, value: object) -> None:
        self.undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def _switch(self, owner: object, name: str, programs: object) -> None:
        self._replace(owner, name, Switch(self.is_programs_turn, programs, getattr(owner, name)))

    def _open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if file in (1, 2, "/dev/stdout", "/dev/stderr"):
            return self.real_open(self.out, mode.replace("w", "a"), *more, **options)
        if isinstance(file, int) and file != 0:
            return self.real_open(file, mode, *more, **options)
        path = self._stand_in_for(str(file), writes=not mode.startswith("r"))
        if path == self.puzzle:
            options.pop("closefd", None)
        return self.real_open(path, mode, *more, **options)

    def _os_open(self, file: Any, flags: int, *more: Any, **options: Any) -> int:
        if not os.path.isdir(file):
            file = self._stand_in_for(str(file), writes=bool(flags & (os.O_WRONLY | os.O_CREAT)))
        return self.real_os_open(file, flags, *more, **options)

    def _stand_in_for(self, name: str, writes: bool) -> Path:
        if writes and name not in self.written:
            self.written[name] = self.puzzle.with_name(f"written-{len(self.written)}")
        if name in self.written:
            return self.written[name]
        if name.startswith(LIBRARIES):  # A library's own data.
            return Path(name)
        self.was_read = True
        return self.puzzle

    def _stat(self, path: Any, **options: Any) -> os.stat_result:
        try:
            return self.real_stat(path, **options)
        except FileNotFoundError:
            if str(path).startswith(LIBRARIES):
                raise
            return self.real_stat(self.puzzle)


class Switch:
    """Stands in for a function or a stream: one for the program, and the real one for all else."""

    def __init__(self, is_programs_turn: Callable[[], bool], programs: Any, real: Any) -> None:
        vars(self).update(_is_programs_turn=is_programs_turn, _programs=programs, _real=real)

    def _choose(self) -> Any:
        return self._programs if self._is_programs_turn() else self._real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._choose(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._choose(), name, value)  # IPython replaces `write` while a cell runs.

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self._choose()(*arguments, **options)


def restore_modules(before: dict[str, ModuleType]) -> None:
    """The reader's own modules are loaded afresh for each run. Libraries may not bear that."""
    for name in sys.modules.keys() - before.keys():
        file = getattr(sys.modules[name], "__file__", None)
        if name.partition(".")[0] == "aocd" or (file and not file.startswith((*LIBRARIES, OURS))):
            del sys.modules[name]
    sys.modules.update(before)


def read_line(prompt: object = "") -> str:
    print(prompt, end="")
    line: str = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def do_nothing(*_: object, **__: object) -> int:
    return 0


def refuse_a_process(*_: object, **__: object) -> NoReturn:
    raise OSError("a pasted program cannot start another process")
