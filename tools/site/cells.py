"""Run a notebook's cell with no kernel: when the site is built, in the browser, and in tests."""

import __future__

import ast
import io
import linecache
import re
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from types import CodeType
from typing import Any

from aoc_helpers.exercise import Verdict
from aoc_helpers.markup import Markup, Outputs, verbatim
from aoc_helpers.player.content import Content
from aoc_helpers.player.still import checksum
from aoc_helpers.player.widget import Widget

Namespace = dict[str, Any]
Define = Callable[[str, Namespace], CodeType | None]
FILE = re.compile(r"<cell \w+>")  # The names that `define` gives.


def new_namespace() -> Namespace:
    """A fresh kernel, in effect."""
    return {"__name__": "__main__"}


def define(source: str, namespace: Namespace) -> CodeType | None:
    """Run all but the cell's closing expression, and give that back compiled, if it has one."""
    file = f"<cell {checksum(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file  # For the stepper.
    body = ast.parse(source, file).body
    last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
    # Code that was kept from an earlier edition may be annotated with names that have gone.
    exec(
        compile(ast.Module(body, []), file, "exec", __future__.annotations.compiler_flag), namespace
    )
    return compile(ast.Expression(last), file, "eval") if last else None


def run(source: str, namespace: Namespace, define: Define = define) -> Iterator[object]:
    """What the cell prints, even if it goes on to fail, and then what it shows."""
    try:
        with redirect_stdout(io.StringIO()) as printed:
            closing = define(source, namespace)
            value = eval(closing, namespace) if closing else None
    finally:
        if text := printed.getvalue().rstrip("\n"):
            yield Markup(verbatim(text), text)
    yield from parts(value)


def parts(value: object) -> Iterator[object]:
    """The things that a value shows, one under another. A verdict stands for its own text."""
    match value:
        case None:
            pass
        case Outputs():
            for each in value:
                yield from parts(each)
        case Widget():
            yield value.content
        case Verdict():
            yield value
            yield from parts(value.still)
            if value.films:
                yield Content(*value.films)
        case _:
            yield value
