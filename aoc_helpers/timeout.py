"""Run a reader's code at full speed, and get control back whatever it does."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# A browser's Python has no threads, so there the page keeps the time, through this function.
page_timer: Callable[[float, Callable[[], Any]], Any] | None = None


class Stop(BaseException):
    """Ends a reader's code. Not an Exception, so that `except Exception` cannot swallow it."""


class Freeze(BaseException):
    """For code that swallows even Stop. Making it blocks the thread that catches it, for ever."""

    def __init__(self) -> None:
        threading.Event().wait()


def endless(seconds: float) -> str:
    return f"still running after {seconds:g} s. Is there an endless loop?"


def run_with_timeout(seconds: float, call: Callable[[], T]) -> T:
    """The result of the call, or TimeoutError if it is still running after that long."""
    if page_timer:
        return page_timer(seconds, call)  # type: ignore[no-any-return]
    outcome: dict[str, Any] = {}

    def work() -> None:
        try:
            outcome["result"] = call()
        except BaseException as error:
            outcome["error"] = error

    # A thread, since signals reach neither Windows nor a widget's callback.
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        if not outcome:
            raise TimeoutError(endless(seconds))
    finally:
        for signal in Stop, Freeze:
            if not outcome:
                _raise_in(thread, signal)
                thread.join(0.2)
    if "error" in outcome:
        raise outcome["error"]
    return outcome["result"]  # type: ignore[no-any-return]


def _raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
    from ctypes import c_ulong, py_object, pythonapi

    pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident or 0), py_object(error))
