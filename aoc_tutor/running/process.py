"""Run a reader's command on one puzzle, in a copy of its folder."""

import math
import os
import re
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from aoc_helpers.attempt import Ending
from aoc_helpers.text import printable
from aoc_tutor.checker.suite import Suite
from aoc_tutor.running import advice
from aoc_tutor.running.account import STAND_INS, aocd_variables, served_mark
from aoc_tutor.running.folder import Copy, head
from aoc_tutor.running.patience import COMMAND_LIMITS, Patience, TimeLimits, is_full_size
from aoc_tutor.running.run import (
    MAX_OUTPUT,
    TOO_MUCH_OUTPUT,
    CouldNotRun,
    Feed,
    LineEndings,
    Run,
    kept_lines,
    quote,
)
from aoc_tutor.running.scratch import Scratch
from aoc_tutor.running.words import INNER_PATH, SCRIPT_SUFFIXES, absolute, is_inner_path, is_readers

MAX_FEEDS = 8
PLACEHOLDER = re.compile(r"(^|=)\{\}$")
ON_STANDARD_INPUT = "on standard input"
# Python writes no bytecode beside the author's packages, and opens no window for a plot.
ENVIRONMENT = {"PYTHONDONTWRITEBYTECODE": "1", "MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8"}


class Program:
    """A command. `named` is the file that it opens, if its author has said."""

    def __init__(
        self,
        suite: Suite,
        command: Sequence[str],
        scratch: Scratch,
        seconds: float | None = None,
        named: Path | None = None,
    ) -> None:
        self.suite, self.scratch, self.named = suite, scratch, named
        self.out, self.err = scratch.folder / "out", scratch.folder / "err"
        limits = TimeLimits(seconds, seconds, seconds) if seconds else COMMAND_LIMITS
        self.patience = Patience(limits)
        self.slowest: dict[bool, float] = {}  # Of the runs that ended: full-size, and not.
        command = with_executable(command)
        self.copy = Copy(scratch.folder / "copy", command)
        self.takes_path = any(map(PLACEHOLDER.search, command))
        self.words = list(map(self._redirect, command))
        self.environment = self._environment()

    def feeds(self) -> list[Feed]:
        """The ways that it might take a puzzle, likeliest first."""
        if self.takes_path:
            name, run = "as a file in place of {}", partial(self.run, [])
            return [Feed(run, name, self._advice(name), run_without=partial(run, None))]
        if self.named:
            return [self._file_feed([absolute(self.named)])]
        groups = self.copy.puzzle_files(self.suite.is_puzzle)[: MAX_FEEDS - 1]
        feeds = list(map(self._file_feed, groups))
        piped = Feed(partial(self.run, []), ON_STANDARD_INPUT, self._advice(ON_STANDARD_INPUT))
        # Standard input comes first, unless a file is the plain favourite.
        feeds.insert(1 if groups and self.copy.is_named_input(groups[0][0]) else 0, piped)
        return feeds

    def run(self, files: Sequence[Path], text: str | None) -> Run:
        """Give it the puzzle on standard input and as those files. For None, take them away."""
        puzzle = self.scratch.puzzle
        puzzle.write_bytes((text or "").encode())
        served_mark(puzzle).unlink(missing_ok=True)
        with ExitStack() as stack:
            for file in files:
                stack.enter_context(self._swapped(file, text))
            if text is None:
                puzzle.unlink()
            source = stack.enter_context(open(os.devnull if text is None else puzzle, "rb", 0))
            run = self._execute(source.fileno(), text or "")
            if served_mark(puzzle).exists():
                run.took_puzzle, run.route = True, "by a stand-in for aocd, which submits nothing"
            elif source.tell() and not files and not self.takes_path:
                run.took_puzzle = True
        return run

    def _execute(self, standard_input: int, text: str) -> Run:
        folder, seconds = self.copy.of(Path.cwd()), self.patience.seconds_for(text)
        if not folder.is_dir():
            self.copy.restore()
        start, size = time.monotonic(), is_full_size(text)
        with self.out.open("wb") as out, self.err.open("wb") as err:
            try:
                process = subprocess.Popen(
                    self.words,
                    stdin=standard_input,
                    stdout=out,
                    stderr=err,
                    cwd=folder,
                    env=self.environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise CouldNotRun(f"could not start: {error.strerror}.") from None
        try:
            while process.poll() is None:
                if self.out.stat().st_size + self.err.stat().st_size > MAX_OUTPUT:
                    self.patience.run_out(math.ceil(time.monotonic() - start))
                    return Run([], Ending.STOPPED, TOO_MUCH_OUTPUT, "Make it print less.")
                if time.monotonic() > start + seconds:
                    hint = advice.about_a_hang(seconds, self.slowest.get(size))
                    return Run([], Ending.STOPPED, f"{self.patience.run_out(seconds)}.", hint)
                time.sleep(0.001)
        finally:
            self.scratch.end(process)
        if process.returncode:
            return self._crash(process.returncode)
        self.slowest[size] = max(self.slowest.get(size, 0), time.monotonic() - start)
        return Run(kept_lines(self.out) or kept_lines(self.err))

    def _crash(self, code: int) -> Run:
        error = advice.around_the_error(kept_lines(self.err))
        file_is_named = self.takes_path or self.named is not None
        ending, hint = advice.kind_of_crash(error, self.scratch.folder, file_is_named)
        if ending is Ending.LACKING and self.copy.too_large:
            hint = advice.about_size(self.copy.too_large[0])
        how = f"signal {-code}" if code < 0 else f"exit code {code}"
        trouble = f"crashed with {how}.{quote(list(map(self.copy.as_original, error)))}"
        return Run(kept_lines(self.out), ending, trouble, hint)

    def _file_feed(self, files: Sequence[Path]) -> Feed:
        name = f"as {' and '.join(map(short_name, files[:3]))}, in a scratch copy of the folder"
        run, text = partial(self.run, files), head(self.copy.of(files[0]))
        feed = Feed(run, name, self._advice(name))
        if self.suite.is_puzzle(text):
            feed = feed._replace(endings=LineEndings.of(text))
            if not self.named and not self.suite.like_real(self.suite.tidy(text)):
                return feed  # The rest of its input is elsewhere, so a crash on ours is no fault.
        return feed._replace(run_without=partial(run, None))

    def _advice(self, feed: str) -> str:
        if self.copy.too_large:
            return advice.about_size(self.copy.too_large[0])
        if self.takes_path or self.named:
            return advice.NOT_AS_TOLD.format(feed)
        return advice.HOW_TO_FEED

    def _environment(self) -> dict[str, str]:
        temporary = self.scratch.folder / "tmp"  # So that what it leaves there goes too.
        temporary.mkdir()
        imports = filter(None, [str(STAND_INS), os.environ.get("PYTHONPATH")])
        return {
            **os.environ,
            **ENVIRONMENT,
            **aocd_variables(self.suite, self.scratch.puzzle),
            **dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(temporary)),
            "PYTHONPATH": os.pathsep.join(imports),
            "PWD": str(self.copy.of(Path.cwd())),
        }

    def _redirect(self, word: str) -> str:
        """A word of the command, with {} filled in, and the reader's paths led into the copy."""
        if PLACEHOLDER.search(word):
            return word.removesuffix("{}") + str(self.scratch.puzzle)
        if os.path.exists(word):
            return self._path_to_use(word)
        value = word.partition("=")[2] if word.startswith("-") else word
        if os.path.isabs(value) and os.path.isdir(self.copy.of(value).parent):  # To be written.
            return word.removesuffix(value) + self._path_to_use(value)
        return INNER_PATH.sub(
            lambda piece: self._path_to_use(piece[0]) if is_inner_path(piece[0]) else piece[0], word
        )

    def _path_to_use(self, path: str) -> str:
        if os.path.exists(path) and not is_readers(path):
            is_bare = not os.path.dirname(path)  # It may only happen to be a file's name.
            return path if is_bare else str(absolute(path))
        return str(self.copy.of(path)) if os.path.isabs(path) else path

    @contextmanager
    def _swapped(self, file: Path, text: str | None) -> Iterator[None]:
        """The file is put back afterwards, since it may be an example that the program needs."""
        target = self.copy.of(file)
        if target.is_dir() or not target.resolve().is_relative_to(self.copy.root.resolve()):
            name = printable(file)
            raise CouldNotRun(f"cannot be given a puzzle as {name}: that is a folder or a link.")
        if not target.parent.is_dir():
            self.copy.restore()
        kept = target.read_bytes() if target.exists() else b""
        put(target, None if text is None else text.encode())
        yield
        if not target.parent.is_dir():
            self.copy.restore()
        put(target, kept)


def with_executable(command: Sequence[str]) -> list[str]:
    """The command, starting with the whole path of what runs."""
    first = command[0]
    if first.endswith(".ipynb"):
        if not os.path.isfile(first):
            raise CouldNotRun(f"could not start: there is no notebook {printable(first)}.")
        return [sys.executable, "-P", "-m", "aoc_tutor.running.notebook", *command]
    # Left to itself, Windows would find the Python outside the virtual environment.
    if not (executable := shutil.which(first)):
        name = printable(first)
        raise CouldNotRun(f"could not start: {name} is not a command, or not executable.")
    return [str(absolute(executable)), *map(found_on_path, command[1:])]


def found_on_path(word: str) -> str:
    """After a wrapper such as `env`, a bare name may be a script of the reader's."""
    is_elsewhere = Path(word).suffix in SCRIPT_SUFFIXES and not os.path.exists(word)
    return (is_elsewhere and shutil.which(word)) or word


def put(file: Path, content: bytes | None) -> None:
    """Replace a file, or remove it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        file.chmod(stat.S_IWRITE)  # Windows does not remove a read-only file.
        file.unlink()
    if content is not None:
        file.write_bytes(content)


def short_name(file: Path) -> str:
    on_this_drive = file.drive == Path.cwd().drive
    return printable(os.path.relpath(file) if on_this_drive else file)
