"""Run a reader's program on one puzzle, and leave nothing of it running."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from aoc_helpers.checker.folder import FULL_SIZE_BYTES, Copy, absolute
from aoc_helpers.checker.reading import Output, quote
from aoc_helpers.checker.solution import CouldNotRun, Run

MAX_OUTPUT, KEPT_ALIKE, MAX_FEEDS = 500_000_000, 50, 8
SECONDS, FULL_SIZE_SECONDS = 10, 90  # Some right programs take half a minute on a real input.
PLACEHOLDER = re.compile(r"(^|=)\{\}$")
MAP_CHARACTERS = b"#.O@[]^v<> \r\n"
ERROR_LINE = re.compile(r"(?!\s).*(error|exception|panic)", re.IGNORECASE)
# Python writes no bytecode beside the author's packages, and opens no window for a plot.
ENVIRONMENT = {"PYTHONDONTWRITEBYTECODE": "1", "MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8"}


class Program:
    """A command, run in a copy of its folder that is made inside `scratch`."""

    def __init__(self, command: Sequence[str], seconds: float | None, scratch: Path) -> None:
        self.seconds, self.scratch, self.puzzle = seconds, scratch, scratch / "input.txt"
        if command[0].endswith(".ipynb"):
            if not os.path.isfile(command[0]):
                raise CouldNotRun(f"could not start: there is no notebook {command[0]}.")
            command = [sys.executable, "-P", "-m", "aoc_helpers.checker.notebook", *command]
        # Left to itself, Windows would find the Python outside the virtual environment.
        if not (executable := shutil.which(command[0])):
            raise CouldNotRun(f"could not start: {command[0]} is not a command, or not executable.")
        self.copy = Copy(scratch / "copy", command[1:])
        self.has_hung = False
        self.takes_path = any(map(PLACEHOLDER.search, command))
        self.words = [self._redirect(str(absolute(executable))), *map(self._redirect, command[1:])]

    def feeds(self, is_puzzle: Callable[[str], bool], named: Path | None) -> dict[str, Run]:
        """The ways that it might take a puzzle, in words, likeliest first."""
        if self.takes_path:
            return {"as a file in place of {}": partial(self.run, [])}
        groups = [[absolute(named)]] if named else self.copy.puzzle_files(is_puzzle)
        if not named:  # Standard input comes first, unless a file is the plain favourite.
            groups.insert(1 if groups and self.copy.is_named_input(groups[0][0]) else 0, [])
        return {in_words(files): partial(self.run, files) for files in groups[:MAX_FEEDS]}

    def run(self, files: Sequence[Path], text: str) -> Output:
        """What it prints, given the puzzle on standard input and in place of those files."""
        out, err = self.scratch / "out", self.scratch / "err"
        usual = SECONDS if len(text) < FULL_SIZE_BYTES or self.has_hung else FULL_SIZE_SECONDS
        self.puzzle.write_bytes(text.encode())
        with ExitStack() as stack:
            for file in files:
                stack.enter_context(self._swapped(file))
            folder = self.copy.of(Path.cwd())
            try:
                process = subprocess.Popen(
                    self.words,
                    stdin=stack.enter_context(self.puzzle.open("rb")),
                    stdout=stack.enter_context(out.open("wb")),
                    stderr=stack.enter_context(err.open("wb")),
                    cwd=folder,
                    env=os.environ | ENVIRONMENT | {"PWD": str(folder)},
                    start_new_session=True,
                )
            except OSError as error:
                raise CouldNotRun(f"could not start: {error.strerror}.") from None
            stack.callback(end, process)
            if reason := wait(process, [out, err], self.seconds or usual):
                self.has_hung = True
                return Output([], reason, stopped=True)
        if not (code := process.returncode):
            return Output(lines_of(out) or lines_of(err))
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        lines = [line.replace(str(self.copy.root), "") for line in lines_of(err)]
        return Output(lines_of(out), f"crashed with {how}.{quote(around_the_error(lines))}")

    def _redirect(self, word: str) -> str:
        """A word of the command, with {} filled in, and an absolute path led into the copy."""
        if PLACEHOLDER.search(word):
            return word.removesuffix("{}") + str(self.puzzle)
        value = word.partition("=")[2] if word.startswith("-") else word
        copy = self.copy.of(value)
        to_be_written = not os.path.lexists(value) and os.path.isdir(copy.parent)
        if os.path.isabs(value) and (os.path.exists(copy) or to_be_written):
            return word.removesuffix(value) + str(copy)
        return word

    @contextmanager
    def _swapped(self, file: Path) -> Iterator[None]:
        """The file is put back afterwards, since it may be an example that the program needs."""
        target = self.copy.of(file)
        if target.is_dir() or not target.resolve().is_relative_to(self.copy.root.resolve()):
            raise CouldNotRun(f"cannot be given a puzzle as {file}: that is a folder or a link.")
        target.parent.mkdir(parents=True, exist_ok=True)
        kept = target.read_bytes() if target.exists() else b""
        target.unlink(missing_ok=True)  # It may be read-only.
        shutil.copyfile(self.puzzle, target)
        yield
        target.unlink(missing_ok=True)
        target.write_bytes(kept)


def in_words(files: Sequence[Path]) -> str:
    names = " and ".join(map(os.path.relpath, files[:3]))
    return f"as {names}, in a scratch copy of the folder" if files else "on standard input"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """While it exists, a closed terminal or a `kill` unwinds the stack, which ends the program."""
    with ExitStack() as stack:
        for number in [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]:
            if signal.getsignal(number) == signal.SIG_DFL:  # Not so under nohup.
                signal.signal(number, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        folder = stack.enter_context(TemporaryDirectory("-check", ignore_cleanup_errors=True))
        yield Path(folder).resolve()


def wait(process: subprocess.Popen[bytes], outputs: list[Path], seconds: float) -> str:
    """Why it has to be stopped, if it does."""
    deadline = time.monotonic() + seconds
    while process.poll() is None:
        if sum(path.stat().st_size for path in outputs) > MAX_OUTPUT:
            return f"printed more than {MAX_OUTPUT:,} bytes, and was stopped."
        if time.monotonic() > deadline:
            return f"was still running after {seconds:g} s. If it is only slow, raise --timeout."
        time.sleep(0.001)
    return ""


def end(process: subprocess.Popen[bytes]) -> None:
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


def lines_of(path: Path) -> list[str]:
    """Its lines, less the rows of maps. Of many that are alike, only the first and the last."""
    alike: dict[bytes, list[tuple[int, bytes]]] = defaultdict(list)
    with path.open("rb") as file:
        for number, line in enumerate(file):
            if not line.translate(None, MAP_CHARACTERS):
                continue
            group = alike[line[:60].translate(None, b"0123456789#.O@[]")]
            group.append((number, line))
            if len(group) > 2 * KEPT_ALIKE:
                del group[KEPT_ALIKE]
    return [line.decode("utf-8", "replace").rstrip() for _, line in sorted(chain(*alike.values()))]


def around_the_error(lines: list[str]) -> list[str]:
    """Python names the error after its traceback, and Node and Java before theirs."""
    errors = [number for number, line in enumerate(lines) if ERROR_LINE.match(line)]
    return lines[: errors[-1] + 2][-4:] if errors else lines[-4:]
