"""Run a notebook's cell with no kernel: when the site is built, and again in the browser."""

import ast
import io
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

from aoc_helpers.lesson.source import Markup, Outputs, verbatim
from aoc_helpers.player.still import checksum
from tools.site import widget

Namespace = dict[str, Any]
FILE = re.compile(r"<cell \w+>")  # The names that `define` gives.


def new_namespace() -> Namespace:
    """A fresh kernel, in effect."""
    sys.modules["aoc_helpers.player.widget"] = widget
    return {"__name__": "__main__"}


def define(source: str, namespace: Namespace) -> Any:
    """Run all but the cell's closing expression, and give that back compiled."""
    file = f"<cell {checksum(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file  # For the stepper.
    body = ast.parse(source, file).body
    last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), file, "exec"), namespace)
    return compile(ast.Expression(last) if last else "None", file, "eval")


def run(source: str, namespace: Namespace) -> Iterator[object]:
    """What the cell prints, even if it goes on to fail, and then what it shows."""
    try:
        with redirect_stdout(io.StringIO()) as printed:
            value = eval(define(source, namespace), namespace)
    finally:
        if text := printed.getvalue().rstrip("\n"):
            yield plain(text)
    if isinstance(value, Outputs):
        yield from value
    elif value is not None:
        yield value


def plain(text: str) -> Markup:
    return Markup(verbatim(text), text)
