"""The one place where other people's code is started: with no network, and no secrets.

It can write only in a scratch folder. The system enforces that, through nono: Landlock and seccomp
on Linux, and Seatbelt on macOS. Elsewhere there is only a scratch home and a bare environment.
"""

import os
import re
import signal
import site
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache, partial
from importlib import machinery, util
from pathlib import Path
from shutil import rmtree, which
from tempfile import TemporaryDirectory, gettempdir, mkdtemp
from threading import Thread
from typing import IO, Any

import psutil

from aoc_tutor.running.run import MAX_OUTPUT, STAND_INS, CouldNotRun, Exit, kept_lines

STUDENTS_MEMORY = 2_000_000_000
MARK = "AOC_HELPERS_SANDBOX"  # A variable that all of a sandbox's processes inherit.
SECRET = re.compile("TOKEN|SESSION|COOKIE|SECRET|PASSW|CREDENTIAL|AUTH|KEY", re.IGNORECASE)
SETTING = re.compile(  # Where tools are, and what they speak.
    r"(?!XDG_).*(PATH|_HOME|ROOT|_VERSION|_OPTIONS)|(PYTHON|LC_|PROGRAMFILES).*|(PERL5|RUBY)LIB"
    r"|VIRTUAL_ENV|CONDA_PREFIX|RUSTUP_TOOLCHAIN|LANG|TZ|USER|WINDIR|COMSPEC|PATHEXT"
)
TOOLS_AT_HOME = [
    ".local/lib", ".local/share/gem", ".local/share/mise", ".config/mise", ".cache/matplotlib",
    ".matplotlib", "Library/Python", ".pyenv", ".rbenv", ".gem", ".asdf", ".tool-versions", ".nvm",
    ".volta", ".node_modules", ".rustup", ".ghcup", ".julia", ".m2/repository", "go/pkg", "perl5",
    ".cargo/bin", ".cargo/git", ".cargo/registry",
]  # fmt: skip
SYSTEM = [
    "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/opt", "/nix", "/snap", "/proc", "/sys",
    "/System", "/Library", "/private/var/db", "/dev/random", "/dev/urandom", "/dev/zero",
]  # fmt: skip
SHARED = ["/dev/null", "/dev/fd" if sys.platform == "darwin" else "/dev/shm"]  # It holds locks.
PACKAGES = [STAND_INS.parents[2] / name for name in ("aoc_helpers", "aoc_tutor")]
ENDING_SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGBREAK"]

signals_heard: list[int] = []


@cache
def nono() -> Any:
    """The library, if it can confine here. Its __init__ is skipped: it takes 0.3 s to import."""
    if not (package := util.find_spec("nono_py")):
        return None
    spec: Any = machinery.PathFinder.find_spec("_nono_py", package.submodule_search_locations)
    spec.loader.exec_module(module := util.module_from_spec(spec))
    return module if module.is_supported() else None


class Sandbox(AbstractContextManager["Sandbox"]):
    """The user's own code may read anything. For a student's, name what is `private`: then it reads
    only their `own` folder and installed software, such as the `tool` that runs it."""

    def __init__(self, private: Sequence[Path] = (), own: Path = Path(), tool: str = "") -> None:
        self._temporary = TemporaryDirectory(prefix="aoc-sandbox-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name).resolve()
        self.memory = STUDENTS_MEMORY if private else psutil.virtual_memory().total // 2
        self.at_home = {name: path for name in TOOLS_AT_HOME for path in Path.home().glob(name)}
        self.imports, self.readable = [STAND_INS], [Path("/")]
        if private:
            self.imports.append(self.folder / "packages")  # Not the clone that they may stand in.
            link_all(self.imports[-1], {path.name: path for path in PACKAGES})
            users = [Path.cwd(), Path.home(), Path.home() / ".local", Path(gettempdir())]
            allowed = [*installed(tool), *self.at_home.values(), own]
            self.readable = list(apart_from([p.resolve() for p in [*private, *users]], allowed))

    def __exit__(self, *_: object) -> None:
        self._temporary.cleanup()

    def run(
        self,
        command: Sequence[str],
        folder: Path,
        seconds: float,
        variables: Mapping[str, str],
        stdin: IO[bytes] | int = subprocess.DEVNULL,
    ) -> Exit:
        """Each run has a new home, so that answers cached there never reach the next."""
        own = Path(mkdtemp(dir=self.folder))
        link_all(own / "home", self.at_home)
        environment = {**self._environment(own), "PWD": str(folder), **variables}
        strangers = set(psutil.pids())
        with open(own / "out", "wb") as out, open(own / "err", "wb") as err:
            process = self._start(
                command, cwd=folder, env=environment, stdin=stdin, stdout=out, stderr=err
            )
            try:
                excess = self._watch(process, seconds, [out, err], strangers)
                code = process.poll()
            finally:
                self._end(process, strangers)
        printed = [] if excess or code is None else kept_lines(own / "out")
        ended = Exit(code, printed, [] if excess else kept_lines(own / "err"), excess)
        rmtree(own, ignore_errors=True)
        return ended

    def _environment(self, own: Path) -> dict[str, str]:
        """A secret keeps its name, so that a program that looks it up can carry on."""
        (own / "tmp").mkdir()
        imports = filter(None, [*map(str, self.imports), os.environ.get("PYTHONPATH")])
        return {
            "GOCACHE": str(self.folder / "go"),  # Or each run would build Go's library.
            **{name: value for name, value in os.environ.items() if SETTING.fullmatch(name)},
            **{name: "withheld" for name in os.environ if SECRET.search(name)},
            **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"], str(own / "home")),
            **dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(own / "tmp")),
            "AOC_SESSION": "",
            "PYTHONPATH": os.pathsep.join(imports),
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONIOENCODING": "utf-8",
            "MPLBACKEND": "Agg",
            MARK: str(self.folder),
        }

    def _start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[Any]:
        start = partial(subprocess.Popen, command, start_new_session=True, **options)
        try:
            if not nono():
                return start()
            if sys.platform == "darwin":
                return start(preexec_fn=partial(nono().apply, self._permissions()))
            # Linux confines one thread and what it starts, which spares us a slow fork of this
            # process. Plain `apply` would let UDP through.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(nono().apply_seccomp, self._permissions()).result()
                return thread.submit(start).result()
        except OSError as error:
            raise CouldNotRun(f"could not start: {error.strerror}.") from None

    def _permissions(self) -> Any:
        allowed, modes = nono().CapabilitySet(), nono().AccessMode
        writable = [self.folder, *map(Path, SHARED)]
        for mode, paths in (modes.READ, self.readable), (modes.READ_WRITE, writable):
            for path in [path for path in paths if os.path.exists(path)]:
                allow = allowed.allow_path if os.path.isdir(path) else allowed.allow_file
                allow(str(path), mode)
        allowed.block_network()
        return allowed

    def _watch(
        self, process: subprocess.Popen[Any], seconds: float, output: Any, strangers: set[int]
    ) -> str:
        """Wait for it to end, or to overrun. Says what else it took too much of, if anything."""
        deadline, waiter = time.monotonic() + seconds, Thread(target=process.wait, daemon=True)
        waiter.start()  # Popen.wait polls if it is given a timeout, which slows every short run.
        while True:
            stop_if_signalled()
            waiter.join(0.1)
            if not waiter.is_alive() or time.monotonic() > deadline:
                return ""
            if sum(os.fstat(file.fileno()).st_size for file in output) > MAX_OUTPUT:
                return f"printed more than {MAX_OUTPUT:,} bytes, and was stopped."
            if sum(self._processes(strangers).values()) > self.memory:
                return f"used more than {self.memory / 1e9:.1f} GB of memory, and was stopped."

    def _processes(self, strangers: set[int]) -> dict[psutil.Process, int]:
        """Each with its memory. One that has left its parent is known by its surroundings."""
        found = {}
        for pid in set(psutil.pids()) - strangers:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_inside = Path(process.cwd()).is_relative_to(self.folder)
                if is_inside or process.environ().get(MARK) == str(self.folder):
                    found[process] = process.memory_info().rss
        return found

    def _end(self, process: subprocess.Popen[Any], strangers: set[int]) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        for each in self._processes(strangers):
            with suppress(psutil.Error):
                each.kill()
                each.wait(2 if sys.platform == "win32" else 0)  # There it holds on to its files.


def link_all(folder: Path, targets: Mapping[str, Path]) -> None:
    folder.mkdir(exist_ok=True)
    for name, target in targets.items():
        with suppress(OSError):  # Windows may not allow links.
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(target)


def installed(tool: str) -> list[Path]:
    """The system, this Python, that tool, and what is on the PATH, each with its libraries."""
    tools = [sys.executable, which(tool) or sys.executable]
    bins = [*os.get_exec_path(), *map(os.path.dirname, [*tools, *map(os.path.realpath, tools)])]
    beside = [f"{each}/../{name}" for each in bins for name in ("lib", "libexec", "pyvenv.cfg")]
    packages = [*site.getsitepackages(), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return [*map(Path, [*SYSTEM, sys.base_prefix, *bins, *beside, *packages]), *PACKAGES]


def apart_from(private: Sequence[Path], paths: Iterable[Path]) -> Iterator[Path]:
    """Permission covers all that a folder holds, so one with a private part is given piecemeal."""
    for path in {Path(os.path.realpath(path)) for path in paths} - set(private):
        if not any(each.is_relative_to(path) for each in private):
            yield path
        else:
            yield from apart_from(private, [p for p in path.glob("*") if not p.is_symlink()])


def stop_if_signalled() -> None:
    if signals_heard:
        sys.exit(128 + signals_heard[0])


@contextmanager
def signals_end_runs() -> Iterator[None]:
    """Ctrl-C or a closed terminal becomes a SystemExit from each run, and cuts no tidying short."""
    numbers = [number for number in signal.Signals if number.name in ENDING_SIGNALS]
    before = {number: signal.getsignal(number) for number in numbers}
    for number in numbers:
        if before[number] != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(number, lambda heard, _: signals_heard.append(heard))
    try:
        yield
    finally:
        for number in numbers:  # If the command is ending, a key that is held down stays unheard.
            signal.signal(number, signal.SIG_IGN if signals_heard else before[number])
