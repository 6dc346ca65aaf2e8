"""Time limits for a Python that has no threads. The web worker rings an alarm, as a signal.

A signal cannot break into one long call to C. Then the page ends the worker: see web/python.js.
"""

import signal
from collections.abc import Callable
from time import monotonic
from typing import Any

from aoc_helpers.attempt import Stop, timed_out

PATIENCE = 2  # Times a notebook's limits, since WebAssembly on a phone is slower.


class Clock:
    def __init__(self, set_alarm: Callable[[float | None], None]) -> None:
        """`set_alarm` asks for SIGALRM after that many seconds, or with None for no alarm."""
        self.set_alarm = set_alarm
        self.deadlines: list[float] = []  # Of the calls under way, outermost first.
        self.stop: Stop | None = None  # The latest that the alarm raised.
        signal.signal(signal.SIGALRM, self.ring)

    def ring(self, *_: object) -> None:
        if self.deadlines:
            self.stop = Stop()
            raise self.stop

    def run(self, seconds: float, call: Callable[[], Any]) -> Any:
        """Does for the site what `attempt.in_a_thread` does for a notebook."""
        outer, self.stop = self.deadlines, None
        try:
            self.watch([*outer, monotonic() + PATIENCE * seconds])
            result = call()
        except BaseException:
            if not self.stop:
                raise
        finally:
            self.watch(outer)
        if stop := self.stop:  # Even if the call caught it, and went on to return.
            self.stop = None
            raise timed_out(PATIENCE * seconds, stop)
        return result

    def watch(self, deadlines: list[float]) -> None:
        self.deadlines = deadlines
        self.set_alarm(min(deadlines) - monotonic() if deadlines else None)
