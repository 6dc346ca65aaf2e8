"""Run a command on one puzzle, in a copy of its folder, and say why it failed if it did."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from aoc_helpers.attempt import Ending
from aoc_helpers.text import printable
from aoc_tutor.running import run as runs
from aoc_tutor.running.folder import SCRIPT_SUFFIXES, Copy, absolute, head, is_installed, put
from aoc_tutor.running.run import CouldNotRun, Exit, Feed, Puzzles, Run
from aoc_tutor.running.sandbox import Sandbox, nono

FILES_TRIED = 7
PLACEHOLDER = re.compile(r"(^|=)\{\}$")
# A path inside a longer word, as in `--input=/a/b` or `sh -c "cd /a/b && ./run"`.
INNER_PATH = re.compile(r"""(?<=")[^"]+(?=")|(?<=')[^']+(?=')|[^\s"'=;&|<>()]+""")

IF_SLOW = "If it is only slow, or builds first, raise --timeout."
HOW_TO_FEED = (
    "It never answered a puzzle of ours. Each is offered on standard input, and in place of any"
    " file in this folder that holds one. If it takes a file name, write '{}' in its place. If it"
    " opens some other file, name that with --as PATH."
)
ONE_WHOLE_FILE = (
    "A path in its code must be relative. If the puzzle is pasted into its code, or split over two"
    " files, make it read one whole file."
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
        self.patience = runs.Patience(seconds or 10, seconds or 90, seconds or 10)
        command = with_executable(command, self.here)
        pieces = [piece for word in command for piece in [word, *INNER_PATH.findall(word)]]
        own = [absolute(self.here / piece) for piece in pieces if self._is_own(piece)]
        self.copy = Copy(sandbox.folder / "copy", self.here, within, own, " ".join(command[1:]))
        for top in self.copy.of(Path.home()).glob("*"):  # So that ~/aoc leads into the copy too.
            sandbox.at_home.setdefault(top.name, top)
        self.takes_path = any(map(PLACEHOLDER.search, command))
        self.words = list(map(self._redirect, command))

    def feeds(self) -> list[Feed]:
        """The ways that it might take a puzzle, likeliest first."""
        if self.takes_path:
            return [self._feed("as a file in place of {}", [])]
        if self.named:
            return [self._file_feed([absolute(self.here / self.named)])]
        groups = self._puzzle_files()[:FILES_TRIED]
        feeds = list(map(self._file_feed, groups))
        piped = self._feed("on standard input", [])._replace(run_without=None)
        is_plain_favourite = groups and self._is_named(groups[0][0]) and is_large(groups[0][0])
        feeds.insert(1 if is_plain_favourite else 0, piped)
        return feeds

    def run(self, files: Sequence[Path], text: str | None) -> Run:
        """Give it the puzzle on standard input and as those files. For None, take them away."""
        served, seconds = Path(f"{self.puzzle}.served"), self.patience.seconds_for(text or "")
        content = None if text is None else text.encode()
        put(self.puzzle, content)
        put(served, None)
        kept = {file: self.copy.swap(file, content) for file in files}
        with open(os.devnull if text is None else self.puzzle, "rb", 0) as stdin:
            variables = runs.stand_in_variables(self.puzzles, self.puzzle)
            ended = self.sandbox.run(self.words, self.copy.of(self.here), seconds, variables, stdin)
            took_stdin = stdin.tell() > 0 and not files and not self.takes_path
        for file in files:  # It may be an example that the program needs.
            self.copy.swap(file, kept[file])
        if self._fetch_from_home(ended):
            return self.run(files, text)
        run = self._describe(ended, seconds)
        run.took_puzzle = took_stdin or served.exists()
        if served.exists():
            run.route = "by a stand-in for aocd, which submits nothing"
        return run

    def _describe(self, ended: Exit, seconds: float) -> Run:
        if ended.code is None and not ended.excess:
            return self.patience.hang(seconds, IF_SLOW)
        run = runs.run_of(ended._replace(err=list(map(self.copy.as_original, ended.err))))
        if (key := re.search(r"KeyError: '(\w\w+)'", run.trouble)) and key[1] in os.environ:
            run.ending = Ending.LACKING
            run.advice = f"It is not given your variables: put `env {key[1]}=…` before it."
        elif run.ending is Ending.LACKING and self.copy.too_large:
            run.advice = self.copy.too_large
        return run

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

    def _feed(self, name: str, files: Sequence[Path]) -> Feed:
        advice = f"{HOW_TO_FEED} {ONE_WHOLE_FILE}"
        if self.copy.too_large:
            advice = self.copy.too_large
        elif self.takes_path or self.named:
            advice = f"It never answered a puzzle that it was given {name}. {ONE_WHOLE_FILE}"
        run = partial(self.run, files)
        return Feed(run, name, advice, run_without=partial(run, None))

    def _file_feed(self, files: Sequence[Path]) -> Feed:
        near = [os.path.relpath(f, self.here) if f.drive == self.here.drive else f for f in files]
        name = f"as {' and '.join(map(printable, near[:3]))}, in a scratch copy of the folder"
        feed, text = self._feed(name, files), head(self.copy.of(files[0]))
        if self.puzzles.is_puzzle(text):
            feed = feed._replace(endings=runs.LineEndings.of(text))
            if not self.named and not self.puzzles.like_real(self.puzzles.tidy(text)):
                # The rest of its input is elsewhere, so a crash on ours is no fault.
                feed = feed._replace(run_without=None)
        return feed

    def _puzzle_files(self) -> list[list[Path]]:
        """The files that hold a puzzle, likeliest first. Copies in one folder go together."""

        def likelihood(path: Path) -> tuple[bool, bool, bool]:
            return is_large(path), self._is_named(path), path.is_relative_to(self.here)

        holders: dict[tuple[Path, str], list[Path]] = {}
        for path in sorted(sorted(self.copy.originals), key=likelihood, reverse=True):
            if self.puzzles.is_puzzle(text := head(path)):
                holders.setdefault((path.parent, text), []).append(path)
        return list(holders.values())

    def _is_named(self, file: Path) -> bool:
        return file.name in self.copy.source

    def _is_own(self, word: str) -> bool:
        """Does it name a file or folder of the author's? In a line of code, / is an operator."""
        if not word.strip("/\\") or word.startswith("/dev/"):
            return False
        path = absolute(self.here / word)
        return os.path.exists(path) and (path == self.here or not is_installed(path))

    def _redirect(self, word: str) -> str:
        """A word of the command, with {} filled in, and its paths made to work from the copy."""
        if PLACEHOLDER.search(word):
            return word.removesuffix("{}") + str(self.puzzle)
        is_to_be_written = os.path.isabs(word) and os.path.isdir(os.path.dirname(word))
        if is_to_be_written or os.path.exists(self.here / word):
            return self._lead(word)
        return INNER_PATH.sub(lambda piece: self._lead(piece[0]), word)

    def _lead(self, path: str) -> str:
        """To an installed tool where it stands, and to anything else in the copy."""
        has_folder = os.path.dirname(path).strip("/\\")
        if has_folder and os.path.exists(self.here / path) and not self._is_own(path):
            return str(absolute(self.here / path))
        is_copied = self._is_own(path) or (has_folder and os.path.isdir(self.copy.of(path).parent))
        return str(self.copy.of(path)) if is_copied and os.path.isabs(path) else path


def is_large(file: Path) -> bool:
    return file.stat().st_size >= runs.FULL_SIZE_BYTES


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
