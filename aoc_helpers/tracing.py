"""Watch a function from outside, line by line. It needs no change, so it can be the reader's."""

import inspect
import linecache
import re
import sys
import textwrap
from collections.abc import Callable, Container, Iterable
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Function = Callable[..., Any]


class TracedLine(NamedTuple):
    """A line that has just run."""

    function: str
    number: int  # In the listing.
    text: str
    names: dict[str, Any]  # Its variables, over its callers'. They are live: copy what must last.
    depth: int  # How many listed calls are under way.


class Listing:
    """The source of some functions, less docstrings, and a way to follow a call through it."""

    def __init__(self, *functions: Function) -> None:
        self.lines: list[str] = []
        self._numbers: dict[tuple[str, int], int] = {}
        for function in functions:
            if code := getattr(inspect.unwrap(function), "__code__", None):
                self.add(code)

    def add(self, code: CodeType) -> None:
        listed = (code.co_filename, code.co_firstlineno) in self._numbers
        if listed or not linecache.getline(code.co_filename, code.co_firstlineno):
            return
        source, first = inspect.getsourcelines(code)
        if self.lines:
            self.lines.append("")
        for number, text in enumerate(textwrap.dedent("".join(source)).splitlines(), first):
            if not re.fullmatch(r' +""".*"""', text):
                self._numbers[code.co_filename, number] = len(self.lines)
                self.lines.append(text)

    def text(self, number: int) -> str:
        return self.lines[number].partition("  # ")[0].strip()

    def require(self, texts: Iterable[str]) -> None:
        """Refuse a narration that speaks of lines which the source no longer has."""
        if missing := set(texts) - set(map(self.text, range(len(self.lines)))):
            raise LookupError(f"The narration does not fit the source: {sorted(missing)}")

    def follow(
        self,
        call: Callable[[], T],
        watch: Callable[[TracedLine], None],
        modules: Container[str] = (),
    ) -> T:
        """Make the call, and tell `watch` of each line. Helpers in `modules` join the listing."""
        running: dict[FrameType, int | None] = {}  # Outermost first, each with its unreported line.

        def report(frame: FrameType) -> None:
            if (number := running.get(frame)) is not None:
                running[frame] = None
                names = {name: value for f in running for name, value in f.f_locals.items()}
                watch(
                    TracedLine(frame.f_code.co_name, number, self.text(number), names, len(running))
                )

        def on_call(frame: FrameType, *_: object) -> Function | None:
            code = frame.f_code
            if code.co_name.startswith("<"):  # A comprehension or lambda is part of its line.
                return None
            if frame.f_globals.get("__name__", "") in modules:
                self.add(code)
            if (code.co_filename, code.co_firstlineno) not in self._numbers:
                return None
            report(frame.f_back or frame)
            running[frame] = None
            return on_event

        def on_event(frame: FrameType, event: str, _: object) -> Function:
            number = self._numbers.get((frame.f_code.co_filename, frame.f_lineno))
            if event == "exception":
                running[frame] = None  # That line never finished.
            elif event == "return":
                report(frame)
                running.pop(frame, None)
            elif running.get(frame) != number:  # A loop on one line is reported once.
                report(frame)
                running[frame] = number
            return on_event

        previous = sys.gettrace()
        sys.settrace(on_call)
        try:
            return call()
        finally:
            sys.settrace(previous)
