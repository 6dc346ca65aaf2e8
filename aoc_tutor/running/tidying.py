"""Tidy up however a command ends, even if its terminal is closed or Ctrl-C is held down."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDING_SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGBREAK"]


@contextmanager
def tidied_by(tidy: Callable[[], None]) -> Iterator[None]:
    """The first signal unwinds the stack. Later ones are ignored, or they would cut that short."""
    numbers = [number for number in signal.Signals if number.name in ENDING_SIGNALS]
    before = {number: signal.getsignal(number) for number in numbers}
    tidying = False

    def leave(number: int, _: object) -> None:
        nonlocal tidying
        before.clear()  # The command is ending, so a key that is held down stays unheard.
        if not tidying:
            tidying = True
            sys.exit(128 + number)

    try:
        try:
            for number in numbers:
                if signal.getsignal(number) != signal.SIG_IGN:  # As it is under nohup.
                    signal.signal(number, leave)
            yield
        finally:
            tidying = True
    finally:
        tidy()
        for number in numbers:
            signal.signal(number, before.get(number, signal.SIG_IGN))
