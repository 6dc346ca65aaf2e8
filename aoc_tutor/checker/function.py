"""Run a reader's function on one puzzle. What it returns is taken as values, not read as text."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from aoc_helpers.attempt import Ending, is_written, try_out
from aoc_tutor.running.run import CouldNotRun, Feed, Patience, Run, crash, quote

USE_THE_TEXT = "It should work on the text that it is given, and return its answers."
RETURN_THEM = "Return its answers, as (part 1, part 2). What a function prints is not checked."


def function_feed(function: Callable[[str], object], parts: Sequence[int]) -> Feed:
    if not is_written(function):
        raise CouldNotRun("is not written yet. Fill in the function, and run it again.")
    patience, has_returned = Patience(), False

    def run(text: str) -> Run:
        nonlocal has_returned
        seconds = patience.seconds_for(text)
        attempt = try_out(function, lambda: returning(function(text), parts), seconds)
        if attempt.ending is Ending.NOT_WRITTEN:
            raise CouldNotRun(f"is not finished. {attempt.trouble}")
        if isinstance(attempt.error, CouldNotRun):
            raise attempt.error
        if attempt.ending is Ending.STOPPED:
            return patience.hang(seconds)
        if attempt.error:
            return replace(crash([], "crashed.", attempt.trouble.splitlines()), took_puzzle=True)
        has_returned = has_returned or attempt.value is not None
        if attempt.printed and not has_returned:
            printed = quote(attempt.printed.splitlines()[-3:])
            raise CouldNotRun(f"returned nothing. It printed:{printed}\n\n{RETURN_THEM}")
        return attempt.value or Run(["None"], took_puzzle=True, returned=dict.fromkeys(parts))

    return Feed(run, advice=USE_THE_TEXT)


def returning(value: object, parts: Sequence[int]) -> Run | None:
    if value is None:
        return None
    if isinstance(value, str | Mapping):  # These carry their own labels.
        return Run(str(value).splitlines(), took_puzzle=True)
    values = [value]
    if isinstance(value, Iterable) and as_integer(value) is None:
        values = list(islice(value, 3))
    shown = ", ".join(map(repr, values))
    if len(values) == 2:
        answers = dict(enumerate(map(as_integer, values), 1))
        return Run([f"({shown})"], took_puzzle=True, returned=answers)
    if len(values) == len(parts) == 1:
        return Run([shown], took_puzzle=True, returned={parts[0]: as_integer(values[0])})
    how_many = ["no values", "one value", "two values", "more than two values"][len(values)]
    raise CouldNotRun(
        f"returned {how_many}.{quote([shown] if shown else [])}\n\n"
        "Return (part 1, part 2). Or return one number, and say which with part=1 or part=2."
    )


def as_integer(value: Any) -> int | None:
    """The whole number that it stands for, if any: 7, 7.0, "7" or one of NumPy's."""
    with suppress(TypeError):
        return operator.index(value)
    with suppress(TypeError, ValueError, OverflowError):
        number = complex(value)
        if number == int(number.real):
            return int(number.real)
    return None
