"""Read a function's source, and watch it run from outside. It can be the reader's own."""

import ast
import inspect
import linecache
import re
import sys
import textwrap
from collections.abc import Callable, Container
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Function = Callable[..., Any]


def source_of(*functions: Function | CodeType) -> str:
    """As the book shows it: with no type annotations, so that it runs wherever it is pasted."""

    def bare(signature: re.Match[str]) -> str:
        definition: Any = ast.parse(f"{signature[0]} ...").body[0]
        for node in ast.walk(definition.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        return f"def {definition.name}({ast.unparse(definition.args)}):"

    source = "\n\n".join(textwrap.dedent(inspect.getsource(each)) for each in functions)
    return re.sub(r"(?m)\bdef \w+\(.*\) -> .*:$", bare, source)


def statements(function: Function | CodeType) -> list[str]:
    """Its body, whatever the docstring, comments and layout. Empty if it has no source."""
    try:
        definition: Any = ast.parse(source_of(function)).body[0]
        body = definition.body[1:] if ast.get_docstring(definition) else definition.body
    except (OSError, TypeError, SyntaxError, AttributeError, IndexError):
        return []
    return list(map(ast.unparse, body))


def traced(call: Callable[[], T], on_call: Function) -> T:
    """Make a call, with `on_call` as Python's trace function."""
    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        return call()
    finally:
        sys.settrace(previous)


class TracedLine(NamedTuple):
    """A line that has just run."""

    function: str
    number: int  # In the listing.
    text: str
    names: dict[str, Any]  # Its variables, over its callers'. They are live: copy what must last.
    depth: int  # How many listed calls are under way.
    calls: str = ""  # The function that it is waiting for, if it has not finished yet.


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
        if self.lines:
            self.lines.append("")
        for number, text in enumerate(source_of(code).splitlines(), code.co_firstlineno):
            if not re.fullmatch(r' +""".*"""', text):
                self._numbers[code.co_filename, number] = len(self.lines)
                self.lines.append(text)

    def text(self, number: int) -> str:
        return self.lines[number].partition("  # ")[0].strip()

    def follow(
        self,
        call: Callable[[], T],
        watch: Callable[[TracedLine], None],
        modules: Container[str] = (),
        on_entry: Callable[[dict[str, Any], int], None] = lambda names, depth: None,
    ) -> T:
        """Make the call, and tell `watch` of each line. Helpers in `modules` join the listing."""
        running: dict[FrameType, int | None] = {}  # Outermost first, each with its unreported line.

        def names() -> dict[str, Any]:
            return {name: value for frame in running for name, value in frame.f_locals.items()}

        def report(frame: FrameType, calls: str = "") -> None:
            if (number := running.get(frame)) is not None:
                running[frame] = None
                function, text = frame.f_code.co_name, self.text(number)
                watch(TracedLine(function, number, text, names(), len(running), calls))

        def on_call(frame: FrameType, *_: object) -> Function | None:
            code = frame.f_code
            if code.co_name.startswith("<"):  # A comprehension or lambda is part of its line.
                return None
            if frame.f_globals.get("__name__", "") in modules:
                self.add(code)
            if (code.co_filename, code.co_firstlineno) not in self._numbers:
                return None
            report(frame.f_back or frame, calls=code.co_name)
            running[frame] = None
            on_entry(names(), len(running))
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

        return traced(call, on_call)
