"""HTML for a notebook's outputs: code, text that stays text, and folds."""

import sys
from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

from aoc_helpers.tracing import Function, source_of

# JupyterLab's own colours, so that code follows the theme. The site defines the same variables.
KINDS = {"Keyword", "String", "Comment", "Number"}
WRAPPED = "white-space: pre-wrap; word-break: normal; overflow-wrap: anywhere; margin: 0.5em 0"


class Markup(NamedTuple):
    """HTML for a notebook, and its gist for anywhere else."""

    html: str
    gist: str

    def __repr__(self) -> str:
        return self.gist

    def _repr_html_(self) -> str:
        return self.html


class Outputs(tuple[Any, ...]):
    """Several things for one cell to show, one under another."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self)  # type: ignore[no-untyped-call]


def verbatim(text: str) -> str:
    """Text that stays text. The classes stop MathJax from reading $…$ as a formula."""
    style = f"{WRAPPED}; line-height: 1.35"
    return f'<pre class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(text)}</pre>'


def highlight(code: str) -> str:
    """Coloured code. A line that wraps carries on to the right of its own indent."""
    from pygments.lexers.python import PythonLexer

    blocks = []
    for line in code.strip("\n").split("\n"):
        html = "".join(_coloured(text, token) for token, text in PythonLexer().get_tokens(line))
        indent = len(line) - len(line.lstrip()) + 2
        hanging = f"display: block; padding-left: {indent}ch; text-indent: -{indent}ch"
        blocks.append(f'<span style="{hanging}">{html}</span>')
    return f'<pre class="listing" style="{WRAPPED}; line-height: 1.45">{"".join(blocks)}</pre>'


def _coloured(text: str, token: Iterable[str]) -> str:
    for kind in KINDS.intersection(token):
        colour = f"var(--jp-mirror-editor-{kind.lower()}-color)"
        return f'<span style="color: {colour}">{escape(text)}</span>'
    return escape(text)


def show(*pieces: Function | str) -> Markup:
    """Code, and the live source of functions, so that a notebook never holds a stale copy."""
    code = "\n\n".join(piece if isinstance(piece, str) else source_of(piece) for piece in pieces)
    return Markup(highlight(code), code)


def fold(summary: str, markup: Markup) -> Markup:
    """The same, hidden until the reader opens it."""
    return markup._replace(html=details(summary, markup.html))


def details(summary: str, html: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{html}</details>"


def progress(doing: str, items: Iterable[Any] | None = None) -> Any:
    """A bar for long work, if a person is there. For nbval, it would be an output."""
    from IPython.core.getipython import get_ipython
    from tqdm.auto import tqdm

    request = getattr(get_ipython(), "parent_header", None)
    is_watched = request["content"].get("allow_stdin") if request else sys.stderr.isatty()
    return tqdm(items, doing, leave=False, delay=2, disable=not is_watched)
