"""Run a reader's code at full speed, and get control back whatever it does."""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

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
