"""Watch a function from outside, line by line. It needs no change, so it can be the reader's."""

import ast
import inspect
import sys
import textwrap
import time
from collections.abc import Callable, Sequence
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Function = Callable[..., Any]


class Stop(BaseException):
    """Ends traced code. Not an Exception, so that the code's own `except` cannot swallow it."""


class Moment(NamedTuple):
    """A line that has just run."""

    function: str
    line: int  # In the listing.
    text: str
    names: dict[str, Any]  # The function's variables, live: copy what must last.


def within(seconds: float, call: Callable[[], T], observe: Function | None = None) -> T:
    """The result of the call, or TimeoutError if it is still running after that long."""
    deadline, previous = time.monotonic() + seconds, sys.gettrace()

    def tracer(frame: FrameType, event: str, _: object) -> Function:
        if time.monotonic() > deadline:
            raise Stop(f"still running after {seconds:g} s. Is there an endless loop?")
        if observe:
            observe(frame, event)
        return tracer

    sys.settrace(tracer)
    try:
        return call()
    except Stop as stop:
        raise TimeoutError(str(stop)) from None
    finally:
        sys.settrace(previous)


class Listing:
    """The source of some functions, less docstrings, and a way to follow a call through it."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self.lines: list[str] = []
        self._places: dict[tuple[CodeType, int], int] = {}
        for function in functions:
            lines, first = inspect.getsourcelines(function)
            source = textwrap.dedent("".join(lines))
            body = ast.parse(source).body[0].body[0] if function.__doc__ else None  # type: ignore[attr-defined]
            docstring = range(body.lineno - 1, body.end_lineno) if body else ()
            self.lines += [""] * bool(self.lines)
            for n, text in enumerate(source.splitlines()):
                if n not in docstring:
                    self._places[function.__code__, first + n] = len(self.lines)
                    self.lines.append(text)

    def follow(self, call: Callable[[], T], watch: Callable[[Moment], None], seconds: float) -> T:
        """Make the call, and tell `watch` after each listed line has run."""
        running: dict[FrameType, int | None] = {}

        def report(frame: FrameType | None) -> None:
            if frame and (line := running.pop(frame, None)) is not None:
                watch(Moment(frame.f_code.co_name, line, self.lines[line].strip(), frame.f_locals))

        def observe(frame: FrameType, event: str) -> None:
            line = self._places.get((frame.f_code, frame.f_lineno))
            if event == "exception":
                running.pop(frame, None)  # That line never finished.
            # A comprehension comes back to its own line many times: once is enough.
            if line is not None and (event != "line" or running.get(frame) != line):
                report(frame.f_back if event == "call" else frame)
                if event == "line":
                    running[frame] = line

        return within(seconds, call, observe)
