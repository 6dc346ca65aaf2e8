"""Running a reader's code."""

import builtins
import sys
from functools import cache, partial
from threading import Event, Thread

import pytest

from aoc_helpers import attempt as attempt_module
from aoc_helpers.attempt import Ending, try_out


def test_calls_that_overlap_keep_their_own_output_and_leave_print_working(capsys):
    before, attempts = (sys.stdout, sys.breakpointhook, builtins.input), {}
    started, may_end = ({name: Event() for name in "ab"} for _ in range(2))

    def run(name):
        def call():
            started[name].set()
            may_end[name].wait()
            print(name)

        attempts[name] = try_out(call, call, 10)

    threads = {name: Thread(target=run, args=[name]) for name in "ab"}
    for name in "ab":
        threads[name].start()
        started[name].wait()
    print("meanwhile")
    for name in "ab":  # The first to start is the first to end.
        may_end[name].set()
        threads[name].join()
    print("afterwards")
    assert {name: attempt.printed for name, attempt in attempts.items()} == {"a": "a\n", "b": "b\n"}
    assert capsys.readouterr().out == "meanwhile\nafterwards\n"
    assert (sys.stdout, sys.breakpointhook, builtins.input) == before


@pytest.mark.parametrize("pause", ["breakpoint()", "input('go on?')"])
def test_a_pause_is_not_called_an_endless_loop(pause):
    attempt = try_out(eval, lambda: eval(pause), 10)
    assert attempt.ending is Ending.CRASHED and "cannot pause" in attempt.trouble


def divide(by):
    return 1 / by


class Divider:
    def __call__(self, by):
        return divide(by)


@pytest.mark.parametrize("function", [divide, partial(divide), cache(divide), Divider()])
def test_an_error_is_placed_on_its_line_however_the_function_is_wrapped(function):
    trouble = try_out(function, lambda: function(0), 10).trouble
    assert trouble.startswith("ZeroDivisionError") and trouble.endswith(": return 1 / by")


def test_a_flood_of_output_keeps_its_end(monkeypatch):
    monkeypatch.setattr(attempt_module, "MAX_PRINTED", 100)
    printed = try_out(print, lambda: [print(n) for n in range(1000)], 10).printed
    assert len(printed) < 110 and printed.endswith("998\n999\n")
