"""Mark one notebook: in a copy of its folder, in a new kernel, and by its code alone."""

import json
import logging
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from typing import NamedTuple

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from aoc_helpers.exercise import Status
from aoc_tutor.marking.demonstrations import demonstrations
from aoc_tutor.marking.marks import Mark, Marks, Work

MAX_NOTEBOOK_BYTES = MAX_COPIED_BYTES = 50_000_000
MAX_KERNELS = 5  # For one notebook.
SECONDS_TO_CHECK = 60  # Checks time themselves. This is for a kernel that hangs even so.
SCRATCH_VARIABLE = "AOC_HELPERS_MARKING"  # Every process that marking starts inherits it.
MARKER = "get_ipython().marker"  # Not among the notebook's names, which %reset would clear.
QUIET = logging.Logger("marking", logging.CRITICAL)  # A dead kernel goes in the table instead.


class Session(NamedTuple):
    """What all the notebooks of one run of `mark` share."""

    scratch: Path
    seconds: float  # For a cell.
    exercises: Path | None  # The teacher's own file.
    stopped: Event

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {SCRATCH_VARIABLE: str(self.scratch)}


class Cell(NamedTuple):
    source: str
    is_set_up: bool


def mark_notebook(path: Path, session: Session) -> Work:
    try:
        if path.stat().st_size > MAX_NOTEBOOK_BYTES:
            return Work({}, [f"{path.name} is over {MAX_NOTEBOOK_BYTES // 10**6} MB."])
        cells = code_cells(path)
    except OSError as error:
        return Work({}, [f"Cannot read {path.name}: {error.strerror}."])
    except (ValueError, LookupError, TypeError, RecursionError):
        return Work({}, [f"{path.name} is not a notebook."])
    folder = Path(mkdtemp(dir=session.scratch))
    try:
        copy_data(path.parent, folder / "copy", session.exercises)
        finished = run(cells, folder, session)
        marks = read_marks(folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    if finished:
        return Work(marks, [])
    for name in marks:
        if marks[name].status is Status.NOT_WRITTEN:  # For all we know, it is further down.
            marks[name] = Mark(Status.COULD_NOT_RUN)
    return Work(marks, [f"{path.name} did not run to its end."])


def code_cells(path: Path) -> list[Cell]:
    return [
        Cell("".join(cell["source"]), cell.get("id") == "set-up")
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]


def files_in(folder: Path) -> Iterator[Path]:
    """All but hidden ones, such as Jupyter's checkpoints, and virtual environments."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if "pyvenv.cfg" in files:
            folders.clear()
        paths = [Path(parent, name) for name in sorted(files) if not name.startswith(".")]
        yield from filter(os.path.isfile, paths)


def copy_data(folder: Path, copy: Path, exercises: Path | None) -> None:
    """The modules and inputs that a notebook may use: the smallest first, while there is room."""
    copy.mkdir()
    room = MAX_COPIED_BYTES
    for file in sorted(files_in(folder), key=os.path.getsize):
        if file.suffix == ".ipynb" or not os.access(file, os.R_OK):
            continue
        room -= file.stat().st_size
        if room < 0:
            break
        target = copy / file.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    if exercises:
        shutil.copyfile(exercises, copy / exercises.name)


def run(cells: list[Cell], folder: Path, session: Session) -> bool:
    """If a cell takes the kernel with it, start again without that cell. Did it reach the end?"""
    exercises = str(session.exercises.resolve()) if session.exercises else None
    settings = str(folder / "marks.json"), session.seconds, exercises
    steps = [
        "from aoc_tutor.marking.marker import Marker\n"
        f"{MARKER} = Marker(get_ipython(), *{settings!r})"
    ]
    for number, cell in enumerate(cells, 1):
        source = "" if cell.source in demonstrations() else cell.source
        steps.append(f"{MARKER}.run({number}, {source!r}, {cell.is_set_up})")
    steps.append(f"{MARKER}.finish()")

    for _ in range(MAX_KERNELS):
        if session.stopped.is_set():
            break
        kernel = Kernel(steps, folder, session)
        why = kernel.run()
        if not why:
            return True
        if 1 <= kernel.step <= len(cells):
            source = cells[kernel.step - 1].source
            steps[kernel.step] = f"{MARKER}.lose({kernel.step}, {source!r}, {why!r})"
    return False


def read_marks(folder: Path) -> Marks:
    try:
        rows = json.loads((folder / "marks.json").read_bytes())
    except (OSError, ValueError):
        return {}  # It has no exercises, or its kernel died first.
    return {name: Mark(Status(status), reason) for name, status, reason in rows}


class Kernel(NotebookClient):
    """Runs some steps in this very Python, whatever kernel the student's notebook names."""

    def __init__(self, steps: list[str], folder: Path, session: Session) -> None:
        cells = [new_code_cell(step) for step in steps]  # type: ignore[no-untyped-call]
        super().__init__(
            new_notebook(cells=cells),  # type: ignore[no-untyped-call]
            AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
            timeout=int(session.seconds) + SECONDS_TO_CHECK,
            shutdown_kernel="immediate",
            log=QUIET,
        )
        self.folder, self.session, self.step = folder, session, 0

    def run(self) -> str:
        """What stopped it, if anything."""
        own = {"IPYTHONDIR": str(self.folder / "ipython"), "MPLBACKEND": "agg"}
        try:
            self.execute(
                cleanup_kc=True,
                cwd=self.folder / "copy",
                env=self.session.environment | own,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except CellTimeoutError:
            return "never ended."
        except CellExecutionError as error:
            return f"failed. {error.ename}: {error.evalue}"
        except (DeadKernelError, RuntimeError):  # The second, if it died as it started.
            return "killed the kernel."
        return ""

    def on_cell_execute(self, cell: object, cell_index: int) -> None:
        self.step = cell_index

    def output(self, *_: object, **__: object) -> None:
        """Nobody will look at the outputs."""
