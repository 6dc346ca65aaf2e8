"""Mark each student's notebooks or program, in sandboxes, on every core."""

import io
import json
import os
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle
from loky import cpu_count
from tqdm import tqdm

from aoc_helpers.attempt import try_out
from aoc_helpers.exercise import Exercise, Status, exercises_in
from aoc_helpers.exercise.values import plain
from aoc_helpers.lab import CHAPTERS, book, source_of
from aoc_helpers.lab.copies import set_up_of
from aoc_helpers.lab.update import chapter_of, updated
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable
from aoc_tutor.chapters import exercises_by_chapter
from aoc_tutor.checker.judgement import judge
from aoc_tutor.checker.suite import Suite
from aoc_tutor.marking.marker import BOOKS_EXERCISES, Entry, Job, Reader, Writer, defines
from aoc_tutor.marking.submissions import files_in, is_notebook, students_in, with_zips_opened
from aoc_tutor.marking.table import Mark, Table, Work
from aoc_tutor.running.folder import Copy, head
from aoc_tutor.running.program import Program
from aoc_tutor.running.sandbox import Sandbox, signals_end_runs, stop_if_signalled

MAX_NOTEBOOK_BYTES, MAX_STARTS, MAX_SECONDS = 50_000_000, 10, 3600  # For one notebook.
UNREAD = {".7z", ".rar", ".tar", ".gz", ".tgz", ".pdf", ".html", ".docx"}

Task = Callable[[Work], None]  # Adds its marks to a student's.


def mark_class(path: Path, tasks_in: Callable[[Path], list[Task]], columns: list[str]) -> Table:
    """After Ctrl-C, the table has those students who were finished."""

    def attempt(task: Task) -> Work | None:
        work = Work()
        try:
            stop_if_signalled()
            task(work)
        except SystemExit:
            return None
        except Exception as error:  # One student's oddity must not cost the class its marks.
            work.troubles.append(f"Marking failed with {error!r}.")
        return work

    with signals_end_runs(), TemporaryDirectory(prefix="aoc-marking-") as scratch:
        students, tasks = {}, []
        for name, own in students_in(path, Path(scratch)).items():
            folders, troubles = with_zips_opened(own, Path(scratch))
            students[name] = Work(troubles=troubles)
            tasks += [(name, task) for folder in folders for task in tasks_in(folder)]
        if not tasks:
            raise PuzzleError(f"There are no notebooks or programs to mark in {printable(path)}.")
        # Unlike os.cpu_count, it heeds a container's limit. Too many runs at once would time out.
        with ThreadPoolExecutor(cpu_count()) as pool:
            done = pool.map(attempt, [task for _, task in tasks])
            parts = list(tqdm(done, "Marking", len(tasks), leave=False, disable=None))
    for (name, _), part in zip(tasks, parts, strict=True):
        if part and name in students:
            students[name].merge(part)
        else:
            students.pop(name, None)
    return Table(students, columns)


def mark_programs(path: Path, suite: Suite, command: Sequence[str], seconds: float | None) -> Table:
    def mark(here: Path, folder: Path, work: Work) -> None:
        with Sandbox([path], folder, command[0]) as sandbox:
            program = partial(Program, suite, command, sandbox, seconds, here=here, within=folder)
            judgement = judge(suite, lambda: program().feeds(), [1, 2], part_option="--part {}")
        # A report opens with the wrong answer or the crash. Its boards and maps need many lines.
        reasons = [judgement.report.partition("\n\n")[0]]
        if judgement.goes_wrong_at:
            reasons.append(f"Goes wrong at: {judgement.goes_wrong_at}.")
        if judgement.likely_mistakes:
            reasons.append(f"Likely: {', '.join(judgement.likely_mistakes)}.")
        is_right = judgement.status is Status.RIGHT
        work.give(suite.name, Mark(judgement.status, "" if is_right else " ".join(reasons)))

    def tasks_in(folder: Path) -> list[Task]:
        """A zip often has the program one folder down."""
        folder = folder.absolute()
        places = [folder, *(file.parent for file in files_in(folder) if file.name in command)]
        here = next((p for p in places if any(os.path.isfile(p / w) for w in command[1:])), folder)
        return [partial(mark, here, folder)]

    return mark_class(path, tasks_in, [suite.name])


class Notebooks:
    """Marks notebooks. Of a teacher's `exercises`, only the arguments enter a sandbox."""

    def __init__(self, path: Path, exercises: Path | None, seconds: float) -> None:
        self.path, self.seconds, self.private = path, seconds, [path, exercises or path]
        given = teachers_exercises(exercises, seconds) if exercises else {}
        self.columns = list(given)
        self.teachers = {n: each for n, each in given.items() if each is not BOOKS_EXERCISES.get(n)}
        self.questions = {name: question(each) for name, each in self.teachers.items()}

    def table(self) -> Table:
        return mark_class(self.path, self.tasks_in, self.columns)

    def tasks_in(self, folder: Path) -> list[Task]:
        files = files_in(folder := folder.absolute())
        tasks: list[Task] = [partial(self.mark, f, folder) for f in files if self.holds_work(f)]
        if unread := ", ".join(file.name for file in files if file.suffix.lower() in UNREAD):
            tasks.append(lambda work: work.notes.append(f"Passed over: {unread}."))
        return tasks

    def holds_work(self, file: Path) -> bool:
        text = head(file) if file.suffix == ".py" else ""
        is_answer = any(defines(text, name) for name in BOOKS_EXERCISES | self.teachers)
        return is_notebook(file) or (is_answer and "Exercise(" not in text)

    def mark(self, file: Path, folder: Path, work: Work) -> None:
        try:
            if file.stat().st_size > MAX_NOTEBOOK_BYTES:
                return work.troubles.append(f"{file.name} is over {MAX_NOTEBOOK_BYTES / 1e6:g} MB.")
            notebook = {"cells": [{"cell_type": "code", "source": head(file).lstrip("\ufeff")}]}
            if is_notebook(file):
                notebook = updated(json.loads(file.read_bytes()))
            job = self.job_for(notebook, file.name, work)
        except OSError as error:
            return work.troubles.append(f"Cannot read {file.name}: {error.strerror}.")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return work.troubles.append(f"{file.name} is not a notebook.")
        if not any(self.start(job, file, folder, work) for _ in range(MAX_STARTS)):
            work.troubles.append(f"{file.name} did not run to its end.")
            for name, mark in list(work.marks.items()):
                if mark.status is Status.NOT_WRITTEN:  # For all we know, it is further down.
                    work.give(name, Mark(Status.COULD_NOT_RUN))

    def job_for(self, notebook: dict[str, Any], file: str, work: Work) -> Job:
        """The chapter's set-up always comes first, in case it has been deleted."""
        code = [source_of(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]
        prose = [source_of(cell) for cell in notebook["cells"] if cell["cell_type"] != "code"]
        text, own, chapters = "\n".join(code), chapter_of(notebook), exercises_by_chapter()
        words = set(re.findall(r"\w+", text))
        mentioned = [name for name in chapters if words & chapters[name].keys()]
        held = [own] if own and own in chapters else mentioned  # The appendix has no exercises.
        asked = [name for chapter in held for name in chapters[chapter]]
        for name in sorted(asked, key=lambda name: text.find(f"def {name}(")):
            if own in chapters or name in words:
                work.give(name, Mark(Status.NOT_WRITTEN))
        for name in BOOKS_EXERCISES | self.teachers:
            if any(defines(cell, name) for cell in prose if cell not in demonstrations()):
                work.notes.append(f"Passed over: {name} in {file}, in a cell that is not code.")
        cells = [*map(set_up_of, held), *(cell for cell in code if cell not in demonstrations())]
        return Job(cells, asked, self.questions, self.seconds, skipped={})

    def start(self, job: Job, file: Path, folder: Path, work: Work) -> bool:
        """Run it once. If it does not reach the end, note the step to skip next time."""
        with Sandbox(self.private) as sandbox:
            copy = Copy(sandbox.folder / "copy", file.parent, within=folder)
            plan, log = sandbox.folder / "job", sandbox.folder / "log"
            plan.write_bytes(cloudpickle.dumps(job))  # A case may hold a teacher's own class.
            command = [sys.executable, "-P", "-m", "aoc_tutor.marking.marker", str(plan), str(log)]
            with log.open("w+b") as opened:
                ended = sandbox.run(command, copy.of(file.parent), MAX_SECONDS, {})
                entries = list(entries_in(opened))
        if copy.too_large:
            work.notes.append(f"The files beside {file.name} were too large to copy.")
        for entry in entries:
            if entry.status:
                work.give(entry.name, self.mark_for(entry))
        steps = [entry.name for entry in entries if not entry.status]
        timed_out = any(line.startswith("Timeout (") for line in ended.err)
        why = ended.excess or ("never ended." if timed_out else "made Python stop.")
        job.skipped.update(dict.fromkeys(steps[-1:], why))
        return "" in steps

    def mark_for(self, entry: Entry) -> Mark:
        mark = Mark(Status(entry.status), str(entry.reason))
        if entry.results is None or entry.name not in self.teachers:
            return mark
        replayed = replay(self.teachers[entry.name], entry.results)
        return replayed if mark.status is Status.RIGHT or replayed.status is Status.WRONG else mark


def entries_in(log: io.BufferedIOBase) -> Iterator[Entry]:
    with suppress(Exception):  # It ends, or was cut off.
        while True:
            yield Entry(*Reader(log).load())


@cache
def demonstrations() -> set[str]:
    """The book's prose, plots and folded cells. A student may build on any code that they see."""
    return {
        source_of(cell)
        for name in CHAPTERS
        for cell in book(name)["cells"]
        if cell["cell_type"] != "code"
        or "notebook_only" in cell["metadata"]
        or cell["metadata"].get("jupyter", {}).get("source_hidden")
    }


def teachers_exercises(file: Path, seconds: float) -> dict[str, Exercise]:
    attempt = try_out(runpy.run_path, lambda: exercises_in(runpy.run_path(str(file))), seconds)
    if attempt.error:
        raise PuzzleError(f"Cannot run {printable(file)}. {printable(repr(attempt.error))}")
    if not attempt.value:
        raise PuzzleError(f"{printable(file)} gives no name to an Exercise.")
    return dict(attempt.value)


def question(exercise: Exercise) -> dict[str, Any]:
    """What a sandbox is told. The teacher's own solution must be able to get through it."""
    try:
        cloudpickle.dumps(cases := exercise.all_cases())
        Writer(log := io.BytesIO()).dump(exercise.right_results)
        fault = replay(exercise, Reader(io.BytesIO(log.getvalue())).load()).reason
    except Exception as error:
        fault = repr(error)
    if fault:
        why = f"its solution must run, and give plain data such as numbers and lists. {fault}"
        raise PuzzleError(printable(f"Cannot mark {exercise.name}: {why}"))
    fields = {"seconds": exercise.seconds, "may_change_arguments": exercise.may_change_arguments}
    return {"cases": cases, **fields}


def replay(exercise: Exercise, results: list[object]) -> Mark:
    """Check a function by what it gave for each case, in another process."""
    cases = plain(exercise.all_cases())
    verdict = exercise.check(lambda *given: results[cases.index(plain(given))], quick=True)
    return Mark(verdict.status, "" if verdict.status is Status.RIGHT else verdict.reason)
