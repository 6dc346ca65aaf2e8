"""What a reader's function really does, for a verdict to speak of."""

import dis
import inspect
import linecache
import sys
from collections import deque
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType
from typing import Any

from aoc_helpers.attempt import plain_function, try_out
from aoc_helpers.exercise.values import plain
from aoc_helpers.tracing import Function

TRACING_SLOWS_BY = 10


@dataclass
class Observation:
    lines_run: int = 0  # Each time round a loop or a comprehension counts.
    met_return: bool = False  # In the function's own outermost call.


def observe(function: Function, arguments: tuple[Any, ...], seconds: float) -> Observation:
    seen, own_code = Observation(), getattr(plain_function(function), "__code__", None)
    outermost: FrameType | None = None

    def on_event(frame: FrameType, event: str, _: object) -> Function:
        nonlocal outermost
        code = frame.f_code
        if event == "call":
            if code is own_code and not outermost:
                outermost = frame
                seen.met_return = code.co_name == "<lambda>"
        elif event == "line":
            seen.lines_run += 1
            if frame is outermost:
                line = linecache.getline(code.co_filename, frame.f_lineno)
                seen.met_return |= "return" in line or not line  # With no source, it may have.
        return on_event

    _trace(function, arguments, on_event, seconds * TRACING_SLOWS_BY)
    return seen


def code_called(function: Function, arguments: tuple[Any, ...], seconds: float) -> set[int]:
    """By id, since a reader's copy of our code is equal to it. Lines are not traced, for speed."""
    called: set[int] = set()
    _trace(function, arguments, lambda frame, *_: called.add(id(frame.f_code)), seconds)
    return called


def _trace(
    function: Function, arguments: tuple[Any, ...], on_event: Function, seconds: float
) -> None:
    def traced() -> None:
        previous = sys.gettrace()
        sys.settrace(on_event)
        try:
            function(*arguments)
        finally:
            sys.settrace(previous)

    try_out(function, traced, seconds)


def lasting_values(function: Function) -> dict[str, Any]:
    """Copies of the globals and default arguments that it, or a helper beside it, may change."""
    values, functions = {}, [plain_function(function)]
    for each in functions:
        if not isinstance(each, FunctionType):
            continue
        for name, value in _outer_values(each).items():
            if isinstance(value, list | set | dict | deque | int):
                values[name] = plain(value)
            elif _is_beside(value, each) and value not in functions:
                functions.append(value)
    return values


def _outer_values(function: FunctionType) -> dict[str, Any]:
    codes = [function.__code__]
    for code in codes:  # A comprehension or an inner function has code of its own.
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    used = {name: function.__globals__.get(name) for code in codes for name in code.co_names}
    parameters = inspect.signature(function).parameters
    return used | {name: parameters[name].default for name in parameters}


def _is_beside(value: object, function: FunctionType) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is function.__globals__


def name_of(value: object, *, beside: Function) -> str:
    """What a value is called in the notebook that a function comes from, if anything."""
    names = getattr(plain_function(beside), "__globals__", {})
    return next((name for name in names if names[name] is value and name[0] != "_"), "")


def same_code(one: Function, other: Function) -> bool:
    """Do they do just the same, whatever their names, comments and layout?"""

    def essence(function: Function) -> object:
        code = getattr(function, "__code__", None)
        if code is None:
            return function
        return [(each.opname, each.argval) for each in dis.get_instructions(code)]

    return essence(one) == essence(other)
