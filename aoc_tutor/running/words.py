"""The paths in a command: which are the reader's own, and which are installed tools."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# A path inside a longer word, as in `--input=/a/b` or `sh -c "cd /a/b && ./run"`.
INNER_PATH = re.compile(r"""(?<=")[^"]+(?=")|(?<=')[^']+(?=')|[^\s"'=;&|<>()]+""")
SCRIPT_SUFFIXES = {".py", ".sh", ".rb", ".pl", ".js"}  # An installed tool goes without one.
ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"]


def absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(path))


def paths_in(word: str) -> Iterator[str]:
    """The word if it names something, or else the pieces of it that do."""
    if os.path.exists(word):
        yield word
    else:
        yield from filter(is_inner_path, INNER_PATH.findall(word))


def is_inner_path(piece: str) -> bool:
    """In a line of code, a lone / or . is an operator."""
    return os.path.exists(piece) and piece.strip("/\\.") != ""


def is_readers(word: str) -> bool:
    """Is it a file or folder of their own, which must be used only as a copy?"""
    path = absolute(word)
    if word.startswith("/dev/") or "node_modules" in path.parts:
        return False
    if path.is_dir():
        return path == Path.cwd() or not (is_environment(path) or is_on_path(path))
    return path.is_file() and not is_installed(path)


def is_installed(file: Path) -> bool:
    """An interpreter or a tool finds its libraries by where it stands, so a copy would not work."""
    folder = file.parent
    if folder.name in ("bin", "Scripts") and is_environment(folder.parent):
        return True
    if file.suffix in SCRIPT_SUFFIXES or not os.access(file, os.X_OK):
        return False
    if is_on_path(folder) and folder != Path.cwd():
        return True
    home = file.resolve().parent
    libraries = home.parent / "lib" if home.name == "bin" else home / "Lib"
    return is_compiled(file) and libraries.is_dir()


def is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in ENVIRONMENT_MARKS)


def is_on_path(folder: Path) -> bool:
    return folder in map(Path, os.get_exec_path())


def is_compiled(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as opened:
        return b"\0" in opened.read(1000)
    return False
