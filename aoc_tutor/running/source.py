"""Run the source of a whole Python program on one puzzle. Any file that it opens is the puzzle."""

import os
import re
import sys
import textwrap
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aoc_helpers.attempt import Ending
from aoc_tutor.running.run import (
    LACKED_BY_STAND_IN,
    STAND_INS,
    UNCONFINED,
    CouldNotRun,
    Exit,
    Feed,
    Patience,
    Puzzles,
    Run,
    harmless,
    is_full_size,
    quote,
    refused,
    shorten,
    stand_in_variables,
)

MAX_SOURCE_CHARACTERS = 200_000
ARGUMENTS = [[], ["input.txt"]]  # None at first, since to some programs any means the example.
NOT_HERE = re.compile(
    r"^[\w.]*(Import|OS|Memory|URL|File\w+|ADirectory|Connection\w*)Error|can't start new thread"
    f"|{LACKED_BY_STAND_IN}"
)
READ_AND_PRINT = (
    "It should read its whole input from a file or from standard input, and print its answers, as"
    ' in print(solve(open("input.txt").read())).'
)


class Job(NamedTuple):
    puzzles: Puzzles
    source: str
    argv: list[str]
    asserts: bool
    puzzle: str
    seconds: float

    def lay_out(self, folder: Path) -> dict[str, str]:
        """Write its files. Returns the variables that it needs."""
        (folder / self.argv[0]).write_text(self.source, "utf-8")
        (folder / "input.txt").write_bytes(self.puzzle.encode())
        return stand_in_variables(self.puzzles, folder / "input.txt")


def in_a_sandbox(job: Job) -> tuple[Exit, bool]:
    """How it ended, and whether it took the puzzle."""
    from aoc_tutor.running.sandbox import Sandbox

    with Sandbox() as sandbox:
        sandbox.imports += map(Path, map(os.path.abspath, sys.path))  # For the reader's modules.
        variables, puzzle = job.lay_out(sandbox.folder), sandbox.folder / "input.txt"
        python = [sys.executable] if job.asserts else [sys.executable, "-O"]
        command = [*python, str(STAND_INS / "any_file.py"), str(job.seconds), *job.argv]
        with puzzle.open("rb", 0) as stdin:
            ended = sandbox.run(command, sandbox.folder, job.seconds + 1, variables, stdin)
            return ended, stdin.tell() > 0 or Path(f"{puzzle}.served").exists()


# A browser has no processes, so the site sets its own.
RUNNER: ContextVar[Callable[[Job], tuple[Exit, bool]]] = ContextVar("runner", default=in_a_sandbox)


def refuse_if_unconfined(how_to_agree: str) -> None:
    if RUNNER.get() is in_a_sandbox:
        from aoc_tutor.running.sandbox import nono

        if not nono():
            raise CouldNotRun(f"was not run. {UNCONFINED} To run it anyway, {how_to_agree}.")


class Pasted:
    """A program's source. Each run starts afresh, as `__main__`."""

    def __init__(self, puzzles: Puzzles, source: str) -> None:
        self.puzzles, self.patience, self.asserts = puzzles, Patience(), True
        self.file = f"day{puzzles.day:02}.py"  # Some programs take the day from their own name.
        command = f"aoc-helpers check {puzzles.name} --"
        self.in_a_terminal = f"check it in a terminal:\n    {command} python {self.file}"
        self.source = textwrap.dedent(source.removeprefix("\ufeff").replace("\r\n", "\n"))
        if not self.source.strip():
            raise CouldNotRun("is empty. Paste the whole of it, and try again.")
        if len(self.source) > MAX_SOURCE_CHARACTERS:
            raise CouldNotRun(f"is too long: the limit is {MAX_SOURCE_CHARACTERS:,} characters.")
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(self.source, self.file, "exec")
        except (SyntaxError, ValueError, RecursionError) as error:
            line, why = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
            raise CouldNotRun(
                f"is not valid Python at line {line} ({harmless(str(why))}), so mend that line."
                f"{self._quote(line)}\n\nIf it is in another language, put what runs it after this"
                f" command, in a terminal:\n    {command}"
            ) from None

    def feeds(self) -> list[Feed]:
        name = ""
        if "assert" in self.source and self._always_fails_an_assert():
            self.asserts = False
            name = "with its asserts switched off, since one of them fails on every puzzle of ours"
        return [Feed(partial(self.run, words), name, READ_AND_PRINT) for words in ARGUMENTS]

    def run(self, arguments: list[str], text: str) -> Run:
        seconds, argv = self.patience.seconds_for(text), [self.file, *arguments]
        job = Job(self.puzzles, self.source, argv, self.asserts, text, seconds)
        ended, took_puzzle = RUNNER.get()(job)
        frames = re.findall(rf'{self.file}", line (\d+)', "\n".join(ended.err))
        line = int(frames[-1]) if frames else None
        if ended.code is None:
            run = self._stopped(job, ended.excess, line)
        elif refusal := refused(ended):
            run = refusal
        elif ended.code:
            run = self._crashed(ended, line)
        else:
            run = Run(ended.out or ended.err)
        run.took_puzzle = took_puzzle
        return run

    def _always_fails_an_assert(self) -> bool:
        """Every file holds our puzzle, so an assert about the example's answer cannot hold."""
        for arguments in ARGUMENTS:
            first = self.run(arguments, self.puzzles.probe)
            if first.ending is Ending.ASSERTED:
                return self.run(arguments, self.puzzles.generate(0)).ending is Ending.ASSERTED
            if first.took_puzzle:
                break
        return False

    def _crashed(self, ended: Exit, line: int | None) -> Run:
        if line is None:
            trouble = f"crashed with exit code {ended.code}.{quote(ended.err[-3:])}"
            return Run(ended.out, Ending.CRASHED, trouble)
        last_frame = max(n for n, text in enumerate(ended.err) if '", line ' in text)
        error = next((text for text in ended.err[last_frame:] if not text.startswith(" ")), "")
        trouble = f"crashed at line {line}, with {shorten(harmless(error), 160)}"
        ending, advice = Ending.CRASHED, f"Start by looking at line {line}."
        if module := re.match("ModuleNotFoundError: .*?'(.*?)'", error):
            trouble = f"needs {harmless(module[1])} at line {line}, which is missing here."
            ending, advice = Ending.LACKING, f"Paste in what it needs, or {self.in_a_terminal}"
        elif NOT_HERE.search(error):
            ending, advice = Ending.LACKING, f"That cannot work here, so {self.in_a_terminal}"
        elif error.startswith("AssertionError"):
            ending = Ending.ASSERTED
        return Run(ended.out, ending, trouble + self._quote(line), advice)

    def _stopped(self, job: Job, excess: str, line: int | None) -> Run:
        trouble = self.patience.run_out(job.seconds)
        if excess:
            return Run([], Ending.STOPPED, excess, "Look for an endless loop.")
        if line:
            trouble += f", at line {line}: see that the loop or call there can end."
        else:
            trouble += ": look for an endless loop, or a long wait."
        advice = f"If it is only slow, {self.in_a_terminal}" if is_full_size(job.puzzle) else ""
        return Run([], Ending.STOPPED, trouble + (self._quote(line) if line else ""), advice)

    def _quote(self, line: int) -> str:
        return quote([text.strip() for text in self.source.split("\n")[line - 1 : line]])
