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
from aoc_tutor.running import run as runs
from aoc_tutor.running.run import CouldNotRun, Exit, Feed, Patience, Puzzles, Run, quote

MAX_SOURCE_CHARACTERS = 200_000
ARGUMENTS = [[], ["input.txt"]]  # None at first, since to some programs any means the example.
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
        return runs.stand_in_variables(self.puzzles, folder / "input.txt")


def in_a_sandbox(job: Job) -> tuple[Exit, bool]:
    """How it ended, and whether it took the puzzle."""
    from aoc_tutor.running.sandbox import Sandbox

    with Sandbox() as sandbox:
        sandbox.imports += map(Path, map(os.path.abspath, sys.path))  # For the reader's modules.
        variables, puzzle = job.lay_out(sandbox.folder), sandbox.folder / "input.txt"
        python = [sys.executable] if job.asserts else [sys.executable, "-O"]
        command = [*python, str(runs.STAND_INS / "any_file.py"), str(job.seconds), *job.argv]
        with puzzle.open("rb", 0) as stdin:
            ended = sandbox.run(command, sandbox.folder, job.seconds + 1, variables, stdin)
            return ended, stdin.tell() > 0 or Path(f"{puzzle}.served").exists()


# A browser has no processes, so the site sets its own.
RUNNER: ContextVar[Callable[[Job], tuple[Exit, bool]]] = ContextVar("runner", default=in_a_sandbox)


def pasted_feeds(puzzles: Puzzles, source: str, is_agreed: bool, how_to_agree: str) -> list[Feed]:
    """Where there is no sandbox, the reader must have agreed to do without."""
    if RUNNER.get() is in_a_sandbox and not is_agreed:
        from aoc_tutor.running.sandbox import nono

        if not nono():
            raise CouldNotRun(f"was not run. {runs.UNCONFINED} To run it anyway, {how_to_agree}.")
    return Pasted(puzzles, source).feeds()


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
            line, why = getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error))
            raise CouldNotRun(
                f"is not valid Python at line {line} ({runs.harmless(why)}), so mend that line."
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
        innermost = 0 if "(most recent call first)" in "".join(ended.err) else -1
        line = int(frames[innermost]) if frames else None
        if ended.code is None and not ended.excess:
            where = f", at line {line}.{self._quote(line)}" if line else "."
            run = self.patience.hang(seconds, f"If it is only slow, {self.in_a_terminal}", where)
        else:
            run = runs.run_of(ended)
        if line and ended.code and run.advice != runs.ABOUT_A_REFUSAL:  # Plainer than a traceback.
            last_frame = max(n for n, text in enumerate(ended.err) if '", line ' in text)
            error = next((text for text in ended.err[last_frame:] if text[:1] != " "), "")
            run.trouble = f"crashed at line {line}.{self._quote(line)}{quote([error])}"
            run.advice = f"Start by looking at line {line}."
            if run.ending is Ending.LACKING:
                run.advice = (
                    f"That cannot work here. Paste in what it needs, or {self.in_a_terminal}"
                )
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

    def _quote(self, line: int) -> str:
        return quote([text.strip() for text in self.source.split("\n")[line - 1 : line]])
