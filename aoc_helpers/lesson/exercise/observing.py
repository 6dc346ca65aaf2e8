"""What a reader's function really does, for a verdict to speak of."""

import dis
import linecache
import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from aoc_helpers.attempt import plain_function, try_out
from aoc_helpers.tracing import Function

TRACING_SLOWS_BY = 10


@dataclass
class Observation:
    called: set[int] = field(default_factory=set)  # Code, by id: a reader's copy is equal to ours.
    lines_run: int = 0  # Each time round a loop or a comprehension counts.
    met_return: bool = False  # In the function's own outermost call.


def observe(function: Function, arguments: tuple[Any, ...], seconds: float) -> Observation:
    seen, own_code = Observation(), getattr(plain_function(function), "__code__", None)
    outermost: FrameType | None = None

    def on_event(frame: FrameType, event: str, _: object) -> Function:
        nonlocal outermost
        code = frame.f_code
        if event == "call":
            seen.called.add(id(code))
            if code is own_code and not outermost:
                outermost = frame
        elif event == "line":
            seen.lines_run += 1
            if frame is outermost:
                seen.met_return |= "return" in linecache.getline(code.co_filename, frame.f_lineno)
        return on_event

    def traced() -> None:
        previous = sys.gettrace()
        sys.settrace(on_event)
        try:
            function(*arguments)
        finally:
            sys.settrace(previous)

    try_out(function, traced, seconds * TRACING_SLOWS_BY)
    return seen


def same_code(one: Function, other: Function) -> bool:
    """Do they do just the same, whatever their names, comments and layout?"""

    def essence(function: Function) -> object:
        code = getattr(function, "__code__", None)
        if code is None:
            return function
        return [(each.opname, each.argval) for each in dis.get_instructions(code)]

    return essence(one) == essence(other)
