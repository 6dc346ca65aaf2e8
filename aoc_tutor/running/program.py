"""Run a command on one puzzle, in a copy of its folder, and say why it failed if it did."""

import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from aoc_helpers.attempt import Ending
from aoc_helpers.text import printable
from aoc_tutor.running import folder
from aoc_tutor.running.folder import Copy, absolute, head, is_compiled, is_environment, is_inside
from aoc_tutor.running.run import (
    ABOUT_AN_ASSERT,
    LACKED_BY_STAND_IN,
    CouldNotRun,
    Exit,
    Feed,
    LineEndings,
    Patience,
    Puzzles,
    Run,
    is_full_size,
    quote,
    refused,
    stand_in_variables,
)
from aoc_tutor.running.sandbox import Sandbox, nono

MAX_FEEDS = 8
PLACEHOLDER = re.compile(r"(^|=)\{\}$")
# A path inside a longer word, as in `--input=/a/b` or `sh -c "cd /a/b && ./run"`.
INNER_PATH = re.compile(r"""(?<=")[^"]+(?=")|(?<=')[^']+(?=')|[^\s"'=;&|<>()]+""")
SCRIPT_SUFFIXES = {".py", ".sh", ".rb", ".pl", ".js"}  # An installed tool goes without one.

ERROR_LINE = re.compile(r"(?!\s).*(error|exception|panic)", re.IGNORECASE)
CANNOT_START = re.compile(
    r"ModuleNotFoundError|ImportError|SyntaxError|IndentationError|LoadError|can't open file"
    r"|Cannot find module|MODULE_NOT_FOUND|NoClassDefFound|: (command )?not found"
)
NO_FILE = re.compile(r"(?i)No ?such ?file|FileNotFound|ENOENT|not find (the )?(file|path)")
ABSOLUTE_PATH = re.compile(r"""(?:['"]|(?:Exception:| -) )((?:/|[A-Za-z]:[/\\])[^'"]*)""")
FAILED_ASSERT = re.compile(r"AssertionError|assertion\b.* failed", re.IGNORECASE)

ONE_WHOLE_FILE = (
    "A path in its code must be relative. If the puzzle is pasted into its code, or split over two"
    " files, make it read one whole file."
)
HOW_TO_FEED = (
    "It never answered a puzzle of ours. Each is offered on standard input, and in place of any"
    " file in this folder that holds one. If it takes a file name, write '{}' in its place. If it"
    f" opens some other file, name that with --as PATH. {ONE_WHOLE_FILE}"
)


class Program:
    """A command, typed in `here`. `named` is the file that it opens, if its author has said.

    `within` is all that a student handed in. The user's own program has no such bound.
    """

    def __init__(
        self,
        puzzles: Puzzles,
        command: Sequence[str],
        sandbox: Sandbox,
        seconds: float | None = None,
        named: Path | None = None,
        here: Path | None = None,
        within: Path | None = None,
    ) -> None:
        self.puzzles, self.sandbox, self.named = puzzles, sandbox, named
        self.here, self.puzzle = absolute(here or Path()), sandbox.folder / "input.txt"
        self.patience = Patience(seconds or 10, seconds or 90, seconds or 10)
        self.slowest: dict[bool, float] = {}  # Of the runs that ended: full-size, and not.
        self.variables = stand_in_variables(puzzles, self.puzzle)
        command = with_executable(command, self.here)
        pieces = [piece for word in command for piece in [word, *INNER_PATH.findall(word)]]
        own = [absolute(self.here / p) for p in pieces if self._is_own(p, p in command)]
        self.copy = Copy(sandbox.folder / "copy", self.here, within, own, " ".join(command[1:]))
        for top in self.copy.of(Path.home()).glob("*"):  # So that ~/aoc leads into the copy too.
            sandbox.at_home.setdefault(top.name, top)
        self.takes_path = any(map(PLACEHOLDER.search, command))
        self.words = list(map(self._redirect, command))

    def feeds(self) -> list[Feed]:
        """The ways that it might take a puzzle, likeliest first."""
        if self.takes_path:
            name, run = "as a file in place of {}", partial(self.run, [])
            return [Feed(run, name, self._advice(name), run_without=partial(run, None))]
        if self.named:
            return [self._file_feed([absolute(self.here / self.named)])]
        groups = self.copy.puzzle_files(self.puzzles.is_puzzle)[: MAX_FEEDS - 1]
        feeds = list(map(self._file_feed, groups))
        piped = Feed(partial(self.run, []), "on standard input", self._advice(""))
        # Standard input comes first, unless a file is the plain favourite.
        feeds.insert(1 if groups and self.copy.is_named_input(groups[0][0]) else 0, piped)
        return feeds

    def run(self, files: Sequence[Path], text: str | None) -> Run:
        """Give it the puzzle on standard input and as those files. For None, take them away."""
        served, seconds = Path(f"{self.puzzle}.served"), self.patience.seconds_for(text or "")
        put(self.puzzle, None if text is None else text.encode())
        put(served, None)
        with ExitStack() as stack:
            for file in files:
                stack.enter_context(self._swapped(file, text))
            source = stack.enter_context(open(os.devnull if text is None else self.puzzle, "rb", 0))
            if not self.copy.of(self.here).is_dir():
                self.copy.restore()
            started = time.monotonic()
            ended = self.sandbox.run(
                self.words, self.copy.of(self.here), seconds, self.variables, source
            )
            run = self._describe(ended, time.monotonic() - started, seconds, text or "")
            if served.exists():
                run.took_puzzle, run.route = True, "by a stand-in for aocd, which submits nothing"
            elif source.tell() and not files and not self.takes_path:
                run.took_puzzle = True
        return self.run(files, text) if self._fetch_from_home(ended) else run

    def _fetch_from_home(self, ended: Exit) -> bool:
        """Its home is empty. If it misses a file there, such as its token, it can have a copy."""
        missed = re.search(r"""(?m)[/\\]home[/\\]([^'"\n]+)['"]$""", "\n".join(ended.err[-20:]))
        if not (ended.code and missed and nono()) or self.copy.within:
            return False
        name = missed[1]
        if name in self.sandbox.at_home or not os.path.isfile(Path.home() / name):
            return False
        self.copy.add([Path.home() / name])
        self.sandbox.at_home[name] = self.copy.of(Path.home() / name)
        return True

    def _describe(self, ended: Exit, taken: float, seconds: float, text: str) -> Run:
        size = is_full_size(text)
        if ended.code is None:
            too_long = f"{self.patience.run_out(round(taken) if ended.excess else seconds)}."
            if ended.excess:
                return Run([], Ending.STOPPED, ended.excess, "Look for an endless loop.")
            return Run([], Ending.STOPPED, too_long, about_a_hang(seconds, self.slowest.get(size)))
        ended = ended._replace(err=list(map(self.copy.as_original, ended.err)))
        if refusal := refused(ended):
            return refusal
        if not ended.code:
            self.slowest[size] = max(self.slowest.get(size, 0), taken)
            return Run(ended.out or ended.err)
        # Python names the error after its traceback, and Node and Java before theirs.
        errors = [number for number, line in enumerate(ended.err) if ERROR_LINE.match(line)]
        error = (ended.err[: errors[-1] + 2] if errors else ended.err)[-4:]
        ending, advice = self._kind_of_crash("\n".join(error))
        if ending is Ending.LACKING and self.copy.too_large:
            advice = self._advice("")
        how = f"signal {-ended.code}" if ended.code < 0 else f"exit code {ended.code}"
        return Run(ended.out, ending, f"crashed with {how}.{quote(error)}", advice)

    def _kind_of_crash(self, error: str) -> tuple[Ending, str]:
        if re.search(LACKED_BY_STAND_IN, error):
            return Ending.LACKING, "Here aocd is a stand-in, which serves input and takes answers."
        if CANNOT_START.search(error):
            return Ending.LACKING, "Mend that first: the command must work in this terminal."
        if (key := re.search(r"KeyError: '(\w\w+)'", error)) and key[1] in os.environ:
            return (
                Ending.LACKING,
                f"It is not given your variables: put `env {key[1]}=…` before it.",
            )
        if NO_FILE.search(error):
            path = ABSOLUTE_PATH.search(error.splitlines()[-1])
            if path and not any(str(each) in path[1] for each in (self.here, self.puzzle)):
                return Ending.LACKING, "That path is absolute. Make it relative, in the program."
            if self.takes_path or self.named:
                return Ending.LACKING, "It needs that file, which is not the one that you named."
            return Ending.LACKING, "If that file is its input, name it with --as PATH."
        if FAILED_ASSERT.search(error):
            return Ending.ASSERTED, ABOUT_AN_ASSERT
        return Ending.CRASHED, ""

    def _file_feed(self, files: Sequence[Path]) -> Feed:
        near = [os.path.relpath(f, self.here) if f.drive == self.here.drive else f for f in files]
        name = f"as {' and '.join(map(printable, near[:3]))}, in a scratch copy of the folder"
        run, text = partial(self.run, files), head(self.copy.of(files[0]))
        feed = Feed(run, name, self._advice(name))
        if self.puzzles.is_puzzle(text):
            feed = feed._replace(endings=LineEndings.of(text))
            if not self.named and not self.puzzles.like_real(self.puzzles.tidy(text)):
                return feed  # The rest of its input is elsewhere, so a crash on ours is no fault.
        return feed._replace(run_without=partial(run, None))

    def _advice(self, feed: str) -> str:
        if self.copy.too_large:
            return (
                f"It is run in a copy of its folder, but {printable(self.copy.too_large[0])} is too"
                f" large to copy: the limit is {folder.MAX_FILES:,} files and"
                f" {folder.MAX_BYTES // 10**6} MB. Put it and its input in a folder of their own."
            )
        if self.takes_path or self.named:
            return f"It never answered a puzzle that it was given {feed}. {ONE_WHOLE_FILE}"
        return HOW_TO_FEED

    def _is_own(self, word: str, is_whole: bool) -> bool:
        """Does it name a file or folder of the author's? In a line of code, / is an operator."""
        if not os.path.exists(self.here / word) or not (word if is_whole else word.strip("/\\.")):
            return False
        path = absolute(self.here / word)
        return path == self.here or not (word.startswith("/dev/") or is_installed(path))

    def _redirect(self, word: str) -> str:
        """A word of the command, with {} filled in, and the author's paths led into the copy."""

        def lead(path: str, is_whole: bool) -> str:
            if self._is_own(path, is_whole):
                return str(self.copy.of(path)) if os.path.isabs(path) else path
            is_tool = os.path.dirname(path).strip("/\\") and os.path.exists(self.here / path)
            return str(absolute(self.here / path)) if is_tool else path

        if PLACEHOLDER.search(word):
            return word.removesuffix("{}") + str(self.puzzle)
        if os.path.exists(self.here / word):
            return lead(word, True)
        value = word.partition("=")[2] if word.startswith("-") else word
        if os.path.isabs(value) and os.path.isdir(self.copy.of(value).parent):  # To be written.
            return word.removesuffix(value) + str(self.copy.of(value))
        return INNER_PATH.sub(lambda piece: lead(piece[0], False), word)

    @contextmanager
    def _swapped(self, file: Path, text: str | None) -> Iterator[None]:
        """The file is put back afterwards, since it may be an example that the program needs."""
        target = self.copy.of(file)
        if target.is_dir() or not is_inside(target, self.copy.root):
            name = printable(file)
            raise CouldNotRun(f"cannot be given a puzzle as {name}: that is a folder or a link.")
        kept = target.read_bytes() if target.exists() else b""
        put(target, None if text is None else text.encode())
        yield
        if not target.parent.is_dir():
            self.copy.restore()
        if is_inside(target.parent, self.copy.root):
            put(target, kept)


def about_a_hang(seconds: float, slowest: float | None) -> str:
    """`slowest` is the longest that it took to finish another puzzle of that size, if any."""
    if slowest is not None and seconds > 20 * slowest:
        return "It was quick on other puzzles of this size, so look for an endless loop."
    return "Look for an endless loop. If it is only slow, or builds first, raise --timeout."


def with_executable(command: Sequence[str], here: Path) -> list[str]:
    """The command, starting with the whole path of what runs."""
    first, *rest = command
    if first.endswith(".ipynb"):
        if not os.path.isfile(here / first):
            raise CouldNotRun(f"could not start: there is no notebook {printable(first)}.")
        return [sys.executable, "-P", "-m", "aoc_tutor.running.cells", *command]
    # Left to itself, Windows would find the Python outside the virtual environment.
    if not (executable := shutil.which(str(here / first) if os.path.dirname(first) else first)):
        name = printable(first)
        raise CouldNotRun(f"could not start: {name} is not a command, or not executable.")
    for number, word in enumerate(rest):  # After `env`, a bare name may be a script on the PATH.
        if Path(word).suffix in SCRIPT_SUFFIXES and not os.path.exists(here / word):
            rest[number] = shutil.which(word) or word
    return [os.path.abspath(executable), *rest]


def is_installed(path: Path) -> bool:
    """An interpreter or a tool finds its libraries by where it stands, so a copy would not work."""
    on_path = set(map(Path, os.get_exec_path()))
    if "node_modules" in path.parts or path in on_path or is_environment(path):
        return True
    if path.parent.name in ("bin", "Scripts") and is_environment(path.parent.parent):
        return True
    if path.is_dir() or path.suffix in SCRIPT_SUFFIXES or not os.access(path, os.X_OK):
        return False
    home = path.resolve().parent
    libraries = home.parent / "lib" if home.name == "bin" else home / "Lib"
    return path.parent in on_path - {Path.cwd()} or (is_compiled(path) and libraries.is_dir())


def put(file: Path, content: bytes | None) -> None:
    """Replace a file, or remove it, without following a link that stands there."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":  # It does not remove a read-only file.
        with suppress(FileNotFoundError):
            file.chmod(stat.S_IWRITE)
    file.unlink(missing_ok=True)
    if content is not None:
        file.write_bytes(content)
