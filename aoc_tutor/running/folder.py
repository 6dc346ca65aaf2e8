"""A scratch copy of the author's folder, so that neither we nor their program write in it."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from aoc_tutor.running.run import FULL_SIZE_BYTES
from aoc_tutor.running.words import absolute, is_compiled, is_environment, is_readers, paths_in

MAX_FILES, MAX_BYTES = 5_000, 200_000_000
MAX_PUZZLE_BYTES = 100_000
LEFT_OUT = {".git", ".hg", ".ipynb_checkpoints", ".venv", "__pycache__", "node_modules", "target"}
UPWARDS = re.compile(
    r"""(?<=["'/ ])(?:\.\.[/\\]+)+"""  # "../../input"
    r"""|(?:path|Path).*["']\.\.["']"""  # path.join(here, "..")
    r"|(?<=\.parent)(?:\.parent)+|parents\[1"  # Path(__file__).parent.parent
)


class Copy:
    """Each file keeps its whole path below `root`, so that `..` also leads somewhere harmless."""

    def __init__(self, root: Path, command: Sequence[str]) -> None:
        self.root = root
        self.originals: set[Path] = set()
        self.too_large: list[Path] = []
        named = [absolute(path) for word in command for path in paths_in(word) if is_readers(path)]
        files = [path for path in named if path.is_file()]
        scripts = [path for path in files if not is_compiled(path)]
        self.source = " ".join(["", *command[1:], *map(head, scripts)])
        self.of(Path.cwd()).mkdir(parents=True)
        for folder in dict.fromkeys([Path.cwd(), *(path.parent for path in scripts)]):
            if not any(map(self._add_folder, [project_of(folder, self.source), folder])):
                self.too_large.append(folder)
        for path in named:
            if path.is_dir() and not self._add_folder(path):  # It may be left out, as target is.
                self.too_large.append(path)
            if is_compiled(path):  # Its libraries stand beside it, and the rest is a build's cache.
                self._add_if_few(path.parent.glob("*"))
        self._add_files(named)
        self._link_packages()

    def of(self, path: str | Path) -> Path:
        drive, *names = absolute(path).parts
        return self.root.joinpath(re.sub(r"\W", "", drive), *names)

    def restore(self) -> None:
        """Bring back what the program has removed."""
        self.of(Path.cwd()).mkdir(parents=True, exist_ok=True)
        gone = {path for path in self.originals if not self.of(path).exists()}
        self.originals -= gone
        self._add_files(gone)

    def as_original(self, line: str) -> str:
        """A line of output, with each path in the copy turned back into the real one."""
        top = Path.cwd().anchor
        return line.replace(f"{self.of(top)}{os.sep}", top)

    def is_example(self, path: Path) -> bool:
        return self.of(path).stat().st_size < FULL_SIZE_BYTES

    def is_named_input(self, path: Path) -> bool:
        return path.name in self.source and not self.is_example(path)

    def puzzle_files(self, is_puzzle: Callable[[str], bool]) -> list[list[Path]]:
        """The files that hold a puzzle, likeliest first. Copies in one folder go together."""

        def unlikeliness(path: Path) -> tuple[bool, bool, bool, Path]:
            elsewhere = not path.is_relative_to(Path.cwd())
            return self.is_example(path), path.name not in self.source, elsewhere, path

        holders: dict[tuple[Path, str], list[Path]] = {}
        for path in sorted(self.originals, key=unlikeliness):
            if is_puzzle(text := head(self.of(path))):
                holders.setdefault((path.parent, text), []).append(path)
        return list(holders.values())

    def _add_folder(self, folder: Path) -> bool:
        return self._add_if_few(worth_copying(folder, self.root.parent))

    def _add_if_few(self, paths: Iterable[Path]) -> bool:
        """Copy them all, or none if they are past the limits."""
        files, size = [], 0
        for count, path in enumerate(paths, 1):
            with suppress(OSError):  # A broken link, or a file that has just gone.
                size += path.stat().st_size
            if count > MAX_FILES or size > MAX_BYTES:
                return False
            files.append(path)
        self._add_files(files)
        return True

    def _add_files(self, paths: Iterable[Path]) -> None:
        for path in set(paths) - self.originals:
            with suppress(OSError):  # What we cannot read, the program cannot either.
                self.of(path).parent.mkdir(parents=True, exist_ok=True)
                if path.is_dir():
                    self.of(path).mkdir(exist_ok=True)
                elif path.is_file():
                    shutil.copy2(path, self.of(path))  # A link becomes a plain file.
                    self.originals.add(path)

    def _link_packages(self) -> None:
        """Node needs its packages. Linked one by one, they leave its caches in the copy."""
        for folder in Path.cwd(), *Path.cwd().parents:
            for package in folder.glob("node_modules/*"):
                if package.name == ".bin" or not package.name.startswith("."):
                    with suppress(OSError):  # Windows may not allow links.
                        self.of(package.parent).mkdir(exist_ok=True)
                        self.of(package).symlink_to(package)


def head(path: Path) -> str:
    with suppress(OSError), path.open(encoding="utf-8", errors="replace", newline="") as file:
        return file.read(MAX_PUZZLE_BYTES)
    return ""


def project_of(folder: Path, source: str) -> Path:
    """Its repository, or else the folder as far up as the program seems to reach."""
    folders = [folder, *folder.parents]
    runs = [len(re.findall(r"\.\.|parent", run)) for run in UPWARDS.findall(source)]
    highest = folders[: 1 + max(runs, default=0)][-1]
    return next((above for above in folders if os.path.exists(above / ".git")), highest)


def worth_copying(folder: Path, scratch: Path) -> Iterator[Path]:
    """Its files and folders. Links are followed, unless they lead back up."""

    def wanted(path: Path) -> bool:
        return not (
            path.name in LEFT_OUT
            or path == scratch
            or is_environment(path)
            or os.path.exists(path / "CACHEDIR.TAG")
            or path.parent.resolve().is_relative_to(path.resolve())
        )

    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if wanted(Path(parent, name))]
        yield from (Path(parent, name) for name in folders + files)
