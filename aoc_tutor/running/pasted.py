"""Run the source of a whole Python program on one puzzle, with no process and no thread needed."""

import ast
import re
import textwrap
import threading
import traceback
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType

from aoc_helpers.attempt import Ending, try_out
from aoc_tutor.checker.shrink import TRACEABLE
from aoc_tutor.checker.suite import Suite
from aoc_tutor.running.account import LACKED_BY_STAND_IN, aocd_variables
from aoc_tutor.running.loops import TICK, LoopWatch, add_ticks
from aoc_tutor.running.patience import NOTEBOOK_LIMITS, Patience, is_full_size
from aoc_tutor.running.run import (
    TOO_MUCH_OUTPUT,
    CouldNotRun,
    Feed,
    Run,
    harmless,
    kept_lines,
    quote,
    shorten,
)
from aoc_tutor.running.surroundings import Surroundings

MAX_SOURCE_CHARACTERS = 200_000
ARGUMENTS = [[], ["input.txt"]]  # None at first, since to some programs any means the example.
NOT_HERE = re.compile(f"{LACKED_BY_STAND_IN}|can't start new thread")
READ_AND_PRINT = (
    "It should read its whole input from a file or from standard input, and print its answers, as"
    ' in print(solve(open("input.txt").read())).'
)


class Pasted:
    """A program's source. Each run starts afresh, as `__main__`."""

    def __init__(self, suite: Suite, source: str) -> None:
        self.suite, self.patience = suite, Patience(NOTEBOOK_LIMITS)
        self.file = f"day{suite.day:02}.py"  # Some programs take the day from their own name.
        self.command = f"aoc-helpers check {suite.name} --"
        self.in_a_terminal = f"check it in a terminal:\n    {self.command} python {self.file}"
        self.source = textwrap.dedent(source.removeprefix("\ufeff").replace("\r\n", "\n"))
        self.code = self._compile(asserts=True)
        self.recurses_endlessly = False

    def feeds(self) -> list[Feed]:
        name = ""
        if self._always_fails_an_assert():
            self.code = self._compile(asserts=False)
            name = "with its asserts switched off, since one of them fails on every puzzle of ours"
        return [Feed(partial(self.run, words), name, READ_AND_PRINT) for words in ARGUMENTS]

    def run(self, arguments: list[str], text: str) -> Run:
        seconds = self.patience.seconds_for(text)
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            puzzle = Path(folder, "input.txt")
            puzzle.write_bytes(text.encode())
            around = Surroundings(puzzle, aocd_variables(self.suite, puzzle))
            watch = LoopWatch(seconds, around.is_flooded)
            main = ModuleType("__main__")
            vars(main)[TICK] = watch.tick
            main.__file__ = str(Path(folder, self.file))
            call = partial(execute, self.code, main, around)
            with around.entered(main, [self.file, *arguments]):
                error = try_out(execute, call, seconds + 1).error
            if around.is_flooded():
                self.patience.run_out(seconds)
                run = Run([], Ending.STOPPED, TOO_MUCH_OUTPUT, "Make it print less.")
            elif watch.endless_line or isinstance(error, TimeoutError):
                run = self._stopped(text, seconds, watch.endless_line, self._line_of(error))
            elif error is None or (isinstance(error, SystemExit) and not error.code):
                run = Run(kept_lines(around.out) or kept_lines(around.err))
            else:
                run = self._crashed(text, kept_lines(around.out), error)
        run.took_puzzle = around.was_read
        return run

    def _compile(self, asserts: bool) -> CodeType:
        if not self.source.strip():
            raise CouldNotRun("is empty. Paste the whole of it, and try again.")
        if len(self.source) > MAX_SOURCE_CHARACTERS:
            raise CouldNotRun(f"is too long: the limit is {MAX_SOURCE_CHARACTERS:,} characters.")
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.source)
                add_ticks(tree)
                return compile(tree, self.file, "exec", optimize=0 if asserts else 1)
        except (SyntaxError, ValueError, RecursionError) as error:
            line, why = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
            raise CouldNotRun(
                f"is not valid Python at line {line} ({harmless(str(why))}), so mend that line."
                f"{self._quote(line)}\n\nIf it is in another language, put what runs it after this"
                f" command, in a terminal:\n    {self.command}"
            ) from None

    def _always_fails_an_assert(self) -> bool:
        """Every file holds our puzzle, so an assert about the example's answer cannot hold."""
        if not any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(self.source))):
            return False
        puzzles = [self.suite.ladder[0].puzzle, self.suite.full_size(0)]
        for arguments in ARGUMENTS:
            first = self.run(arguments, puzzles[0])
            if first.ending is Ending.ASSERTED:
                return self.run(arguments, puzzles[1]).ending is Ending.ASSERTED
            if first.took_puzzle:
                break
        return False

    def _crashed(self, text: str, printed: list[str], error: BaseException) -> Run:
        line = self._line_of(error) or 1
        cause = shorten(harmless(traceback.format_exception_only(error)[-1]), 160)
        trouble = f"crashed at line {line}, with {cause}"
        ending, advice = Ending.CRASHED, f"Start by looking at line {line}."
        if isinstance(error, ModuleNotFoundError):
            trouble = f"needs {harmless(str(error.name))} at line {line}, which is missing here."
            ending, advice = Ending.LACKING, f"Paste in what it needs, or {self.in_a_terminal}"
        elif (
            isinstance(error, ImportError | OSError | MemoryError)
            or (isinstance(error, RecursionError) and self._may_need_depth(text))
            or NOT_HERE.search(cause)
        ):
            ending, advice = Ending.LACKING, f"That cannot work here, so {self.in_a_terminal}"
        elif isinstance(error, AssertionError):
            ending = Ending.ASSERTED
        return Run(printed, ending, trouble + self._quote(line), advice)

    def _may_need_depth(self, text: str) -> bool:
        """It cannot raise the limit here. On a small puzzle, only endless recursion meets it."""
        if len(text) <= TRACEABLE:
            self.recurses_endlessly = True
        return "setrecursionlimit" in self.source and not self.recurses_endlessly

    def _stopped(self, text: str, seconds: float, loop: int | None, line: int | None) -> Run:
        trouble = self.patience.run_out(seconds)
        if loop:
            trouble += f", in the loop at line {loop}: see that it can end.{self._quote(loop)}"
        elif line:
            trouble += f", at line {line}: see that it can get past there.{self._quote(line)}"
        else:
            trouble += ": look for endless recursion, or a long wait."
        advice = f"If it is only slow, {self.in_a_terminal}" if is_full_size(text) else ""
        return Run([], Ending.STOPPED, trouble, advice)

    def _line_of(self, error: BaseException | None) -> int | None:
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.file]
        return lines[-1] if lines else None

    def _quote(self, line: int) -> str:
        return quote([text.strip() for text in self.source.split("\n")[line - 1 : line]])


def execute(code: CodeType, main: ModuleType, around: Surroundings) -> None:
    before = set(threading.enumerate())
    with around.console():
        exec(code, vars(main))
        if not around.has_printed():  # Its work may be in a thread, for the sake of a deeper stack.
            for thread in set(threading.enumerate()) - before:
                thread.join()
