"""Stop an endless loop from inside, and say which loop it is.

A timeout tells only where a program happened to be, and a program may swallow it. So every loop
of a pasted program starts each turn with a call to `LoopWatch.tick`.
"""

import ast
import sys
import time
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from traceback import walk_stack

TICK = "__tick__"
TURNS_BETWEEN_LOOKS, SECONDS_TO_TRACE = 100, 0.1


class EndlessLoop(BaseException):
    """Not an Exception, so that `except Exception` cannot swallow it."""


def add_ticks(tree: ast.Module) -> None:
    for loop in ast.walk(tree):
        if isinstance(loop, ast.For | ast.While):
            tick = ast.Expr(ast.Call(ast.Name(TICK, ast.Load()), [], []))
            tick.lineno = tick.end_lineno = loop.lineno
            tick.col_offset = tick.end_col_offset = 0
            loop.body.insert(0, ast.fix_missing_locations(tick))


class LoopWatch:
    """Raises EndlessLoop in the program, after that long or once it has printed too much."""

    def __init__(self, seconds: float, is_flooding: Callable[[], bool]) -> None:
        self.deadline, self.is_flooding = time.monotonic() + seconds, is_flooding
        self.endless_line: int | None = None
        self.turning: set[tuple[int, int]] = set()  # Each loop's depth of calls, and its line.
        # All but one tick in a hundred stay in C, and so cost next to nothing.
        self.tick = chain.from_iterable(iter(self._more_turns, None)).__next__

    def _more_turns(self) -> Iterator[None]:
        now = time.monotonic()
        if now < self.deadline:
            if self.is_flooding():
                self.deadline = now
            return repeat(None, TURNS_BETWEEN_LOOKS)
        # Loops round the endless one have stopped turning, so it is the outermost that still does.
        frame = sys._getframe(1)
        self.turning.add((len(list(walk_stack(frame))), frame.f_lineno))
        if now > self.deadline + SECONDS_TO_TRACE:
            _, self.endless_line = min(self.turning)
            raise EndlessLoop
        return repeat(None, 1)
