"""Find the students in a folder, and mark their work on every core."""

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import psutil
from tqdm import tqdm

from aoc_helpers.attempt import try_out
from aoc_helpers.exercise import Status
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable
from aoc_tutor.marking.marker import cause, teachers_exercises
from aoc_tutor.marking.marks import Mark, Work, keep_best
from aoc_tutor.marking.notebook import SCRATCH_VARIABLE, Session, files_in, mark_notebook
from aoc_tutor.marking.table import Table
from aoc_tutor.running.tidying import tidied_by

Job = Callable[[Session], Work]


def mark_notebooks(folder: Path, exercises: Path | None, seconds: float) -> Table:
    students = {each.name: notebooks(files_in(each)) for each in subfolders(folder)}
    if loose := notebooks(visible(folder)):
        if not any(students.values()):
            students = {}  # They are one reader's own folders.
        students[f"{folder.resolve().name}/"] = loose
    if not any(students.values()):
        raise PuzzleError(f"There are no notebooks in {printable(folder)}, or in its folders.")
    columns = teachers_columns(exercises, seconds) if exercises else []
    warnings.filterwarnings("ignore", "Proactor event loop")  # On Windows. zmq copes by itself.
    jobs: dict[str, list[Job]] = {
        student: [partial(mark_notebook, path) for path in paths]
        for student, paths in students.items()
    }
    return Table(run_jobs(jobs, seconds, exercises), columns)


def mark_programs(folder: Path, puzzle: str, check: list[str]) -> Table:
    """`check` is what follows `aoc-helpers check PUZZLE --json`."""
    jobs: dict[str, list[Job]] = {
        each.name: [partial(mark_program, each, puzzle, check)] for each in subfolders(folder)
    }
    if not jobs:
        raise PuzzleError(f"{printable(folder)} needs a folder for each student.")
    return Table(run_jobs(jobs, 0, None), [puzzle])


def mark_program(folder: Path, puzzle: str, check: list[str], session: Session) -> Work:
    result = subprocess.run(
        [sys.executable, "-P", "-m", "aoc_tutor.cli", "check", puzzle, "--json", *check],
        cwd=folder,
        env=session.environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if not result.stdout:
        return Work({}, [result.stderr.decode(errors="replace")])
    record = json.loads(result.stdout)
    status = Status(record["verdict"])
    return Work({puzzle: Mark(status, "" if status is Status.RIGHT else gist(record))}, [])


def gist(record: dict[str, Any]) -> str:
    """A report opens with the wrong answer or the crash. Its boards and maps need many lines."""
    sentences = [record["report"].partition("\n\n")[0]]
    if record["goes_wrong_at"]:
        sentences.append(f"Goes wrong at: {record['goes_wrong_at']}.")
    if record["likely_mistakes"]:
        sentences.append(f"Likely: {', '.join(record['likely_mistakes'])}.")
    return " ".join(sentences)


def visible(folder: Path) -> list[Path]:
    """Leaves out hidden files, and the likes of __pycache__ and __MACOSX."""
    if not folder.is_dir():
        raise PuzzleError(f"There is no folder {printable(folder)}.")
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def subfolders(folder: Path) -> list[Path]:
    return [path for path in visible(folder) if path.is_dir()]


def notebooks(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if file.suffix.lower() == ".ipynb" and file.is_file()]


def teachers_columns(file: Path, seconds: float) -> list[str]:
    attempt = try_out(teachers_exercises, lambda: teachers_exercises(str(file)), seconds)
    if attempt.error:
        raise PuzzleError(f"Cannot run {printable(file)}. {printable(cause(attempt.error))}")
    if not attempt.value:
        raise PuzzleError(f"{printable(file)} gives no name to an Exercise.")
    return list(attempt.value)


def run_jobs(jobs: dict[str, list[Job]], seconds: float, exercises: Path | None) -> dict[str, Work]:
    with new_session(seconds, exercises) as session, ThreadPoolExecutor(os.cpu_count()) as pool:
        started = {name: [pool.submit(job, session) for job in jobs[name]] for name in jobs}
        futures = [future for own in started.values() for future in own]
        try:
            for _ in tqdm(as_completed(futures), "Marking", len(futures), False, disable=None):
                pass
        finally:  # After Ctrl-C too.
            session.stopped.set()
            pool.shutdown(wait=False, cancel_futures=True)
            while not all(future.done() for future in futures):
                end_processes(session)
                wait(futures, timeout=0.2)
    return {name: merged([future.result() for future in own]) for name, own in started.items()}


@contextmanager
def new_session(seconds: float, exercises: Path | None) -> Iterator[Session]:
    folder = TemporaryDirectory(prefix="aoc-marking-", ignore_cleanup_errors=True)
    session = Session(Path(folder.name), seconds, exercises, Event())

    def tidy() -> None:
        end_processes(session)
        folder.cleanup()

    with tidied_by(tidy):
        yield session


def end_processes(session: Session) -> None:
    """Find them by their environment, since a child may have left its parent and its group."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(SCRATCH_VARIABLE) == str(session.scratch):
                process.kill()


def merged(parts: list[Work]) -> Work:
    whole = Work({}, [])
    for part in parts:
        whole.troubles.extend(part.troubles)
        for name, mark in part.marks.items():
            keep_best(whole.marks, name, mark)
    return whole
