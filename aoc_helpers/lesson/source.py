"""Show the package's live source, so that a notebook never holds a stale copy."""

import inspect
import textwrap
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

# JupyterLab's own colours, so that code follows the theme. The site defines the same variables.
KINDS = {"Keyword", "String", "Comment", "Number"}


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
    style = "white-space: pre-wrap; word-break: normal; line-height: 1.35; margin: 0.5em 0"
    return f'<pre class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(text)}</pre>'


def source_of(*things: Callable[..., Any]) -> str:
    return "\n\n".join(textwrap.dedent(inspect.getsource(thing)) for thing in things)


def highlight(code: str) -> str:
    from pygments.lexers.python import PythonLexer

    pieces = []
    for token, text in PythonLexer().get_tokens(code):
        piece = escape(text)
        for kind in KINDS.intersection(token):
            piece = (
                f'<span style="color: var(--jp-mirror-editor-{kind.lower()}-color)">{piece}</span>'
            )
        pieces.append(piece)
    style = "white-space: pre; overflow-x: auto; line-height: 1.45; margin: 0.5em 0"
    return f'<pre style="{style}">{"".join(pieces).rstrip()}</pre>'


def show(*things: Callable[..., Any]) -> Markup:
    """The source of some functions or classes."""
    return Markup(highlight(source_of(*things)), source_of(*things))
