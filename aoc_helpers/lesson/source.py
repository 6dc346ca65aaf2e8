"""Show the package's live source, so that a notebook never holds a stale copy."""

import inspect
import textwrap
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Token, is_token_subtype

# JupyterLab's own colours, so that code follows the theme. The site defines the same variables.
KINDS = {
    Token.Keyword: "keyword",
    Token.String: "string",
    Token.Comment: "comment",
    Token.Number: "number",
}


class Markup(NamedTuple):
    """HTML for a notebook, and its gist for anywhere else."""

    html: str
    gist: str

    def __repr__(self) -> str:
        return self.gist

    def _repr_html_(self) -> str:
        return self.html


def verbatim(text: str) -> str:
    """Text that stays text. The classes stop MathJax from reading $…$ as a formula."""
    style = "white-space: pre-wrap; line-height: 1.35; margin: 0.5em 0"
    return f'<pre class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(text)}</pre>'


def source_of(*things: Callable[..., Any]) -> str:
    return "\n\n".join(textwrap.dedent(inspect.getsource(thing)) for thing in things)


def highlight(code: str) -> str:
    pieces = []
    for token, text in PythonLexer().get_tokens(code):
        kind = next(
            (name for parent, name in KINDS.items() if is_token_subtype(token, parent)), None
        )
        style = f"color: var(--jp-mirror-editor-{kind}-color)"
        pieces.append(f'<span style="{style}">{escape(text)}</span>' if kind else escape(text))
    html = "".join(pieces).rstrip()
    return f'<pre style="white-space: pre-wrap; line-height: 1.45; margin: 0.5em 0">{html}</pre>'


def show(*things: Callable[..., Any]) -> Markup:
    """The source of some functions or classes."""
    return Markup(highlight(source_of(*things)), source_of(*things))
