"""Show the package's live source, so that a notebook never holds a stale copy."""

import inspect
import textwrap
from collections.abc import Callable, Iterable
from html import escape
from typing import Any, NamedTuple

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


def source_of(*things: Callable[..., Any]) -> str:
    return "\n\n".join(textwrap.dedent(inspect.getsource(thing)) for thing in things)


def highlight(code: str) -> str:
    """Coloured code. A line that wraps carries on to the right of its own indent."""
    from pygments.lexers.python import PythonLexer

    code = code.strip("\n")
    lines = [""]
    for token, text in PythonLexer().get_tokens(code):
        first, *more = (_coloured(piece, token) for piece in text.split("\n"))
        lines[-1] += first
        lines += more
    blocks = []
    for text, html in zip(code.split("\n"), lines, strict=False):
        indent = len(text) - len(text.lstrip()) + 2
        hanging = f"display: block; padding-left: {indent}ch; text-indent: -{indent}ch"
        blocks.append(f'<span style="{hanging}">{html}\n</span>')
    return f'<pre class="listing" style="{WRAPPED}; line-height: 1.45">{"".join(blocks)}</pre>'


def _coloured(text: str, token: Iterable[str]) -> str:
    for kind in KINDS.intersection(token):
        colour = f"var(--jp-mirror-editor-{kind.lower()}-color)"
        return f'<span style="color: {colour}">{escape(text)}</span>'
    return escape(text)


def show(*things: Callable[..., Any]) -> Markup:
    """The source of some functions or classes."""
    return Markup(highlight(source_of(*things)), source_of(*things))


def details(summary: str, html: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{html}</details>"


def fold(summary: str, markup: Markup) -> Markup:
    """The same, hidden until the reader opens it."""
    return markup._replace(html=details(summary, markup.html))
