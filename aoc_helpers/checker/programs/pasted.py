"""Run the source of a whole Python program on one puzzle, with no process and no thread needed."""

import ast
import re
import sys
import textwrap
import threading
import traceback
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType

from aoc_helpers.attempt import try_out
from aoc_helpers.checker.programs.account import LACKED_BY_STAND_IN, aocd_variables
from aoc_helpers.checker.programs.loops import TICK, EndlessLoop, LoopWatch, add_ticks
from aoc_helpers.checker.programs.patience import NOTEBOOK_LIMITS, Patience
from aoc_helpers.checker.programs.run import (
    MAX_OUTPUT,
    TOO_MUCH_OUTPUT,
    CouldNotRun,
    Feed,
    Finish,
    Run,
    kept_lines,
    plain,
    quote,
    shorten,
)
from aoc_helpers.checker.programs.surroundings import Surroundings
from aoc_helpers.checker.suite import Suite

MAX_SOURCE_CHARACTERS = 200_000
NO_THREADS = "can't start new thread"
READ_AND_PRINT = (
    "It should read its whole input from a file or from standard input, and print its answers, as"
    ' in print(solve(open("input.txt").read())).'
)


class Pasted:
    def __init__(self, suite: Suite, source: str) -> None:
        self.suite, self.patience = suite, Patience(NOTEBOOK_LIMITS)
        self.file = f"day{suite.day:02}.py"  # Some programs take the day from their own name.
        self.command = f"aoc-helpers check {suite.name} --"
        self.source = textwrap.dedent(source.removeprefix("\ufeff").replace("\r\n", "\n"))
        self.code = self._compile(asserts=True)

    def feeds(self) -> list[Feed]:
        """With no argument first, since to some programs any argument means the example."""
        name = ""
        if self._always_fails_an_assert():
            self.code = self._compile(asserts=False)
            name = "with its asserts switched off, since one fails on puzzles other than yours"
        return [
            Feed(partial(self.run, words), name, READ_AND_PRINT) for words in ([], ["input.txt"])
        ]

    def run(self, arguments: list[str], text: str) -> Run:
        seconds = self.patience.seconds_for(text)
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            puzzle = Path(folder, "input.txt")
            puzzle.write_bytes(text.encode())
            around = Surroundings(puzzle, aocd_variables(self.suite, puzzle))
            watch = LoopWatch(seconds, lambda: around.real_stat(around.out).st_size > MAX_OUTPUT)
            main = ModuleType("__main__")
            vars(main).update({TICK: watch.tick, "exit": sys.exit, "quit": sys.exit})
            main.__file__ = str(Path(folder, self.file))
            call = partial(execute, self.code, main, around)
            with around.entered(main, [self.file, *arguments]):
                error = try_out(execute, call, seconds + 1).error
            run = self._ended(error, around, seconds)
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
                f"is not valid Python at line {line} ({plain(str(why))}), so mend that line."
                f"{self._quote(line)}\n\nIf it is in another language, put what runs it after this"
                f" command, in a terminal:\n    {self.command}"
            ) from None

    def _always_fails_an_assert(self) -> bool:
        """Every file holds our puzzle, so an assert about the example's answer cannot hold."""
        if not any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(self.source))):
            return False
        puzzles = [self.suite.ladder[0].puzzle, self.suite.full_size(0)]
        for arguments in [], ["input.txt"]:
            first = self.run(arguments, puzzles[0])
            if first.finish is Finish.ASSERTED:
                return self.run(arguments, puzzles[1]).finish is Finish.ASSERTED
            if first.took_puzzle:
                break
        return False

    def _ended(self, error: BaseException | None, around: Surroundings, seconds: float) -> Run:
        if isinstance(error, EndlessLoop | TimeoutError):
            return self._stopped(error, around, seconds)
        lines = kept_lines(around.out)
        if error is None or (isinstance(error, SystemExit) and not error.code):
            return Run(lines or kept_lines(around.err))
        line = self._line_of(error) or 1
        cause = shorten(plain(traceback.format_exception_only(error)[-1]), 160)
        in_a_terminal = f"in a terminal:\n    {self.command} python {self.file}"
        if isinstance(error, ImportError):
            trouble = (
                f"needs {plain(error.name or 'a module')} at line {line}, which is missing here."
            )
            advice = f"Paste in the code that it needs, or check it {in_a_terminal}"
            if re.search(LACKED_BY_STAND_IN, cause) or not isinstance(error, ModuleNotFoundError):
                trouble = f"cannot make the import at line {line} here ({cause})."
            return Run(lines, Finish.LACKING, trouble + self._quote(line), advice)
        trouble = f"crashed at line {line}, with {cause}{self._quote(line)}"
        lacks = re.search(f"{LACKED_BY_STAND_IN}|{NO_THREADS}", cause)
        if lacks or isinstance(error, OSError | MemoryError):
            return Run(
                lines, Finish.LACKING, trouble, f"That cannot work here. Check it {in_a_terminal}"
            )
        finish = Finish.ASSERTED if isinstance(error, AssertionError) else Finish.CRASHED
        return Run(lines, finish, trouble, f"Start by looking at line {line}.")

    def _stopped(self, error: BaseException, around: Surroundings, seconds: float) -> Run:
        trouble = self.patience.run_out(seconds)
        if around.out.stat().st_size > MAX_OUTPUT:
            return Run([], Finish.STOPPED, TOO_MUCH_OUTPUT, "Make it print less.")
        if isinstance(error, EndlessLoop):
            trouble += f", in the loop at line {error.line}: see that it can end."
            return Run([], Finish.STOPPED, trouble + self._quote(error.line))
        if line := self._line_of(error):
            trouble += f", at line {line}: see that it can get past there."
            return Run([], Finish.STOPPED, trouble + self._quote(line))
        return Run([], Finish.STOPPED, f"{trouble}: look for endless recursion, or a long wait.")

    def _line_of(self, error: BaseException) -> int | None:
        frames = traceback.walk_tb(error.__traceback__)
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
