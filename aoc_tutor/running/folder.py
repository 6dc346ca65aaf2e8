"""A scratch copy of a program's folder, in which its input can be swapped, and it can write."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from aoc_helpers.text import printable
from aoc_tutor.running.run import CouldNotRun
from aoc_tutor.running.sandbox import link_all

MAX_FILES, MAX_BYTES = 5_000, 200_000_000
MAX_PUZZLE_BYTES = 100_000
SCRIPT_SUFFIXES = {".py", ".sh", ".rb", ".pl", ".js"}  # An installed tool goes without one.
LEFT_OUT = {".git", ".hg", ".ipynb_checkpoints", ".venv", "__pycache__", "node_modules", "target"}
UPWARDS = re.compile(
    r"""(?<=["'/ ])(?:\.\.[/\\]+)+"""  # "../../input"
    r"""|(?:path|Path).*["']\.\.["']"""  # path.join(here, "..")
    r"|(?<=\.parent)(?:\.parent)+|parents\[1"  # Path(__file__).parent.parent
)


class Copy:
    """Each file keeps its whole path below `root`, so that `..` leads where it should.

    `here` is the folder to run in, and `named` the author's paths in the command, which is part of
    `text`. Nothing else is taken from outside `within`, even by way of a link.
    """

    def __init__(
        self,
        root: Path,
        here: Path,
        within: Path | None = None,
        named: Sequence[Path] = (),
        text: str = "",
    ) -> None:
        self.root, self.here, self.within = root, here, within and within.resolve()
        self.originals: set[Path] = set()
        self.too_large = ""  # If anything had to be left out for its size, words that say so.
        self.teachers = [path for path in named if not path.is_relative_to(here)]
        scripts = [path for path in named if path.is_file() and not is_compiled(path)]
        self.source = " ".join(["", text, *map(head, scripts)])
        self.of(here).mkdir(parents=True)
        for folder in dict.fromkeys([here, *(path.parent for path in scripts)]):
            project = within or project_of(folder, self.source)
            if not any(self._add_if_few(worth_copying(each)) for each in (project, folder)):
                self.too_large = about_the_limit(folder)
        for path in named:  # It may have been left out, as target is.
            if path.is_dir() and not self._add_if_few(worth_copying(path)):
                self.too_large = about_the_limit(path)
            if is_compiled(path):  # Its libraries stand beside it, and the rest is a build's cache.
                self._add_if_few(path.parent.glob("*"))
        self.add(named)
        for folder in here, *here.parents:  # Linked one by one, they leave Node's caches with us.
            packages = [*folder.glob("node_modules/[!.]*"), *folder.glob("node_modules/.bin")]
            link_all(self.of(folder), {f"node_modules/{path.name}": path for path in packages})

    def of(self, path: str | Path) -> Path:
        drive, *names = absolute(self.here / path).parts
        return self.root.joinpath(re.sub(r"\W", "", drive), *names)

    def as_original(self, line: str) -> str:
        """A line of output, with each path in the copy turned back into the real one."""
        return line.replace(f"{self.of(self.here.anchor)}{os.sep}", self.here.anchor)

    def swap(self, file: Path, content: bytes | None) -> bytes | None:
        """Replace or remove the copy of a file. Returns what it held."""
        target = self.of(file)
        if target.is_dir() or not is_inside(target, self.root):
            name = printable(file)
            raise CouldNotRun(f"cannot be given a puzzle as {name}: that is a folder or a link.")
        held = target.read_bytes() if target.exists() else None
        put(target, content)
        return held

    def add(self, paths: Iterable[Path]) -> None:
        for path in set(paths) - self.originals:
            if self.within and not (is_inside(path, self.within) or path in self.teachers):
                continue
            with suppress(OSError):  # What we cannot read, the program cannot either.
                if is_inside(target := self.of(path), self.root):  # It may have left a link there.
                    (target if path.is_dir() else target.parent).mkdir(parents=True, exist_ok=True)
                    if path.is_file():
                        shutil.copy2(path, target)  # A link becomes a plain file.
                        self.originals.add(path)

    def _add_if_few(self, paths: Iterable[Path]) -> bool:
        """Copy them all, or none if they are past the limits."""
        files, size = [], 0
        for count, path in enumerate(paths, 1):
            with suppress(OSError):  # A broken link, or a file that has just gone.
                size += path.stat().st_size
            if count > MAX_FILES or size > MAX_BYTES:
                return False
            files.append(path)
        self.add(files)
        return True


def about_the_limit(folder: Path) -> str:
    return (
        f"It is run in a copy of its folder, but {printable(folder)} is too large to copy: the"
        f" limit is {MAX_FILES:,} files and {MAX_BYTES // 10**6} MB. Give it a folder of its own."
    )


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def head(path: Path) -> str:
    with suppress(OSError), path.open(encoding="utf-8", errors="replace", newline="") as file:
        return file.read(MAX_PUZZLE_BYTES)
    return ""


def put(file: Path, content: bytes | None) -> None:
    """Replace a file, or remove it, without following a link that stands there."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32" and file.exists():  # It does not remove a read-only file.
        file.chmod(stat.S_IWRITE)
    file.unlink(missing_ok=True)
    if content is not None:
        file.write_bytes(content)


def is_compiled(file: Path) -> bool:
    return file.is_file() and "\0" in head(file)[:1000]


def is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))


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


def project_of(folder: Path, source: str) -> Path:
    """Its repository, or else the folder as far up as the program seems to reach."""
    folders = [folder, *folder.parents]
    runs = [len(re.findall(r"\.\.|parent", run)) for run in UPWARDS.findall(source)]
    highest = folders[: 1 + max(runs, default=0)][-1]
    return next((above for above in folders if os.path.exists(above / ".git")), highest)


def worth_copying(folder: Path) -> Iterator[Path]:
    """Its files and folders. Links are followed, unless they lead back up."""

    def wanted(path: Path) -> bool:
        return not (
            path.name in LEFT_OUT
            or path.name.startswith("aoc-sandbox-")
            or is_environment(path)
            or os.path.exists(path / "CACHEDIR.TAG")
            or is_inside(path.parent, path)
        )

    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if wanted(Path(parent, name))]
        yield from (Path(parent, name) for name in folders + files)
