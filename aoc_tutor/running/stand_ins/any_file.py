"""Starts a pasted program, which has no folder of its own: any file that it reads is the puzzle.

This is a convenience. It is the sandbox that keeps the program from doing harm.
"""

import builtins
import faulthandler
import genericpath
import io
import os
import site
import sys

LIBRARIES = (os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages())
REAL = (*filter(None, LIBRARIES), "/dev/", "/proc/", "/sys/")
real_open, real_stat, real_mkdir, set_limit = open, os.stat, os.mkdir, sys.setrecursionlimit


def stand_ins(puzzle: str, deepest: int, stdout: str = "") -> list[tuple[object, str, object]]:
    """Each replacement, with its owner and name. Past `deepest`, recursion is surely endless."""
    folder = os.path.dirname(puzzle)

    def place(name: str, writes: bool = False) -> str:
        path = os.path.abspath(name)
        if path.startswith(REAL) or (path.endswith(".py") and not writes):
            return path
        if not path.startswith(folder + os.sep):
            path = os.path.join(folder, "elsewhere", os.path.splitdrive(path)[1].lstrip(os.sep))
        if writes:
            make_folders(os.path.dirname(path))
        return path if writes or os.access(path, os.F_OK) else puzzle

    def open_any(file: str | int, mode: str = "r", *more, **options):  # type: ignore[no-untyped-def]
        if file in (0, "/dev/stdin"):
            file, options = puzzle, options | {"closefd": True}
        if stdout and file in (1, "/dev/stdout"):  # A file stands in for it too.
            file, mode, options = stdout, mode.replace("w", "a"), options | {"closefd": True}
        if not isinstance(file, int):
            file = place(os.fsdecode(file), writes=not mode.startswith("r"))
        if file == puzzle and mode.startswith("r"):
            real_open(f"{puzzle}.served", "w").close()
        return real_open(file, mode, *more, **options)

    def stat_any(path: str, **options) -> os.stat_result:  # type: ignore[no-untyped-def]
        try:
            return real_stat(path, **options)
        except FileNotFoundError:
            return real_stat(place(os.fsdecode(path)))

    return [
        (builtins, "open", open_any),
        (io, "open", open_any),
        (os, "stat", stat_any),
        (os.path, "exists", genericpath.exists),  # Windows' own do not ask os.stat.
        (os.path, "isfile", genericpath.isfile),
        (os, "mkdir", lambda path, *_, **__: make_folders(place(path, writes=True))),
        (sys, "setrecursionlimit", lambda limit: set_limit(min(limit, deepest))),
        (sys, "breakpointhook", lambda *_, **__: None),
        *((os, name, lambda *_, **__: None) for name in ("chdir", "remove", "unlink")),
    ]


def make_folders(path: str) -> None:
    if not os.access(path, os.F_OK):
        make_folders(os.path.dirname(path))
        real_mkdir(path)


def run_as_main(file: str, optimize: int = -1) -> None:
    sys.modules["__main__"] = main = type(sys)("__main__")
    main.__file__ = path = os.path.abspath(file)
    with real_open(path, encoding="utf-8") as source:
        code = compile(source.read(), path, "exec", optimize=optimize)
    exec(code, vars(main))


if __name__ == "__main__":
    faulthandler.dump_traceback_later(float(sys.argv[1]), file=2)  # To say where it is stuck.
    del sys.argv[:2]
    for owner, name, stand_in in stand_ins(os.environ["AOC_HELPERS_PUZZLE"], deepest=200_000):
        setattr(owner, name, stand_in)
    run_as_main(sys.argv[0])
