"""Try a reader's code: stop it if it runs on, keep what it prints, and say what went wrong."""

import builtins
import io
import linecache
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from enum import Enum, auto
from functools import partial
from inspect import unwrap
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from aoc_helpers.tracing import Function, statements

T = TypeVar("T")
Timekeeper = Callable[[float, Callable[[], Any]], Any]


class Stop(BaseException):
    """Ends a reader's code. Not an Exception, so that `except Exception` cannot swallow it."""


class Freeze(BaseException):
    """For code that swallows even Stop. Making it blocks the thread that catches it, for ever."""

    def __init__(self) -> None:
        threading.Event().wait()


def timed_out(seconds: float, stop: BaseException | None) -> TimeoutError:
    """The error for a call that overran. Its traceback shows where the call was stopped."""
    question = "Is there an endless loop? Or is it just too slow?"
    error = TimeoutError(f"still running after {round(seconds, 1):g} s. {question}")
    return error.with_traceback(stop.__traceback__ if stop else None)


def in_a_thread(seconds: float, call: Callable[[], Any]) -> Any:
    """A thread, since signals reach neither Windows nor a widget's callback."""
    from ctypes import c_ulong, py_object, pythonapi

    outcome: dict[str, Any] = {}

    def work() -> None:
        try:
            outcome["result"] = call()
        except BaseException as error:
            outcome["error"] = error

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        overran = not outcome
    finally:
        for signal in Stop, Freeze:
            if not outcome:
                pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident or 0), py_object(signal))
                thread.join(0.2)
    if overran:
        raise timed_out(seconds, outcome.get("error"))
    if "error" in outcome:
        raise outcome["error"]
    return outcome["result"]


# A browser's Python has no threads, so it sets another.
TIMEKEEPER: ContextVar[Timekeeper] = ContextVar("timekeeper", default=in_a_thread)


def run_with_timeout(seconds: float, call: Callable[[], T]) -> T:
    """The result of the call, or TimeoutError if it is still running after that long."""
    result: T = TIMEKEEPER.get()(seconds, call)
    return result


MAX_PRINTED = 20_000_000  # Characters. Past it, the earlier half is dropped.


class Ending(Enum):
    """How a run of someone's code ended, be it a function, a program or a notebook's cell."""

    FINISHED = auto()
    NOT_WRITTEN = auto()  # It is still an exercise's stub.
    CRASHED = auto()
    ASSERTED = auto()  # An assert failed, which may only be about its author's input.
    LACKING = auto()  # It needs a file, a package or the like, which is no fault in its logic.
    STOPPED = auto()  # By us, so it says nothing about right or wrong.


ENDINGS: dict[type, Ending] = {
    NotImplementedError: Ending.NOT_WRITTEN,
    TimeoutError: Ending.STOPPED,
}


class Attempt(NamedTuple):
    ending: Ending
    value: Any  # None unless it returned.
    printed: str
    error: BaseException | None = None
    trouble: str = ""  # The error in words, with the reader's line.


class CannotPause(BaseException):
    """Nobody can type while a check is running. Not an Exception, so that pdb lets it through."""


def try_out(function: Function, call: Callable[[], Any], seconds: float) -> Attempt:
    """Make a call that runs the reader's `function`. Only Ctrl-C gets out as an exception."""
    printed = Printed()

    def captured() -> Any:
        CAPTURE.set(printed)
        return call()

    try:
        with console_diverted():
            value = run_with_timeout(seconds, lambda: copy_context().run(captured))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        ending = ENDINGS.get(type(error), Ending.CRASHED)
        return Attempt(ending, None, printed.getvalue(), error, explain(error, function))
    return Attempt(Ending.FINISHED, value, printed.getvalue())


def explain(error: BaseException, function: Function) -> str:
    """What stopped a reader's function, and on which line of their code."""
    if isinstance(error, TimeoutError):
        return f"Stopped: {error}"
    module = getattr(plain_function(function), "__module__", None)
    places = [
        (frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    cause = "".join(traceback.format_exception_only(error)).strip()[:220]
    if isinstance(error, CannotPause):
        cause = "A check cannot pause for breakpoint() or input(). Use print, which is shown here."
    if not places:
        return cause
    code, number = places[-1]
    if isinstance(error, NotImplementedError):
        if not is_written(code):
            return f"{code.co_name} is not written yet."
        return f"{code.co_name} reached the line raise NotImplementedError. Remove that line."
    text = linecache.getline(code.co_filename, number).strip()
    hint = "\nIf a cell above defines it, run that cell first." if type(error) is NameError else ""
    return f"{cause}\nIn {code.co_name}, line {number}: {text}{hint}"


def plain_function(function: Function) -> Function:
    """The function that runs when a partial or a decorated function is called."""
    return plain_function(function.func) if isinstance(function, partial) else unwrap(function)


def is_written(function: Function | CodeType) -> bool:
    """Is it more than an exercise's stub?"""
    return statements(function) != ["raise NotImplementedError"]


class Printed(io.StringIO):
    """What a call prints. An endless loop must not fill the memory."""

    def write(self, text: str) -> int:
        if self.tell() > MAX_PRINTED:
            kept = self.getvalue()[-MAX_PRINTED // 2 :]
            self.seek(0)
            self.truncate()
            super().write(kept)
        return super().write(text)


# A widget's callback can run while a cell does, so two calls may overlap, and end in either order.
# redirect_stdout would then leave print silent. So the console is diverted once for all of them,
# and each thread's own CAPTURE says where its output goes.
CAPTURE: ContextVar[Printed | None] = ContextVar("CAPTURE", default=None)


class Diverted:
    """Stands in for sys.stdout, input or breakpoint. Other threads still get the real one."""

    def __init__(self, real: Any) -> None:
        self.real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(CAPTURE.get() or self.real, name)

    def __call__(self, *arguments: object, **options: object) -> Any:
        if CAPTURE.get():
            raise CannotPause
        return self.real(*arguments, **options)


CONSOLE = [(sys, "stdout"), (sys, "breakpointhook"), (builtins, "input")]
_lock, _calls_under_way = threading.Lock(), 0


@contextmanager
def console_diverted() -> Iterator[None]:
    global _calls_under_way
    with _lock:
        _calls_under_way += 1
        for owner, name in CONSOLE:
            if not isinstance(getattr(owner, name), Diverted):
                setattr(owner, name, Diverted(getattr(owner, name)))
    try:
        yield
    finally:
        with _lock:
            _calls_under_way -= 1
            for owner, name in CONSOLE:
                if not _calls_under_way and isinstance(getattr(owner, name), Diverted):
                    setattr(owner, name, getattr(owner, name).real)
