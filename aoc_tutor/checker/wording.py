"""The pieces that reports are made of."""

import textwrap

from aoc_tutor.checker.mistake import Mistake
from aoc_tutor.checker.shrink import TRACEABLE

WIDTH = 88


def likely_mistake(mistake: Mistake) -> str:
    why, cure = fill(f"Why: {mistake.reason}"), fill(f"Cure: {mistake.cure}")
    return f"Likely mistake: {mistake.name}\n{why}\n{cure}"


def shown(text: str) -> str:
    return f"The puzzle:\n\n{text.rstrip()}" if len(text) <= TRACEABLE else ""


def fill(text: str) -> str:
    """Wrapped, line by line, so that a command on a line of its own stays there."""
    wrapper = textwrap.TextWrapper(WIDTH, break_on_hyphens=False, break_long_words=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
