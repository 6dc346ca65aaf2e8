"""The few phrases that are true only in a notebook, and what the site says instead."""

import re

START = (
    "*Choose **Run ▸ Run All Cells** from the menu now, and whenever you come back. Until then, the"
    " sliders and buttons may be only pictures, or say “model not found”.*"
)
NOTEBOOK_CELLS = (
    "This page is a **notebook**: text, with boxes of code called **cells**. To run one, click in"
    " it and press Shift+Enter. Change whatever you like. Code that only sets up or draws is"
    " folded away; click it to see it."
)
NEW_FILES = (
    "(The **File ▸ New** menu makes both text files and terminals, in this notebook's folder.)"
)
IN_PROSE = {
    START: "",
    NOTEBOOK_CELLS: "These pages leave out the code that only sets up or draws.",
    " (no relation to a notebook's cells)": "",
    "and run the cell": "and press **Check**",
    "and run it again": "and check it again",
    "Exercise 8: change.": "Exercise 8: predict.",
    " Decide, then make that change, run the slider's cell again, and drag.": "",
    "Once it is written, run the next cell too. Your": "Once you have checked it, your",
    "After Run All, go straight to the section *What is wrong with my program?*": (
        "Go straight to [What is wrong with my program?](#what-is-wrong-with-my-program)"
    ),
    "Open a terminal (**File ▸ New ▸ Terminal**)": (
        "[Install the project](index.html#run-it-on-your-own-machine), open a terminal"
    ),
    NEW_FILES: "",
    "For bingo, change `clinic` to `bingo_clinic`, and press **Check**.": "",
}
IN_VERDICTS = {
    "and run the cell": "and press Check",
    "If a cell above defines it, run that cell first.": (
        "If an exercise above defines it, check that one first."
    ),
}

# "This notebook" and "notebook 4" are chapters here. "A notebook" is still Jupyter's.
WHICH = "this|that|next|last|previous|earlier|later|each|every|these|whole|other|seven"
CHAPTER = re.compile(rf"(?i)(\b(?:{WHICH})\s+)notebook|\bnotebook(?=s?\s+\d)")


def reword(text: str, phrases: dict[str, str]) -> str:
    for old, new in phrases.items():
        text = text.replace(old, new)
    return as_chapters(text)


def as_chapters(text: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        return found[0].replace("notebook", "chapter").replace("Notebook", "Chapter")

    return CHAPTER.sub(renamed, text)


def require(text: str, phrases: dict[str, str]) -> None:
    """Refuse a phrase that has gone: whatever took its place may need rewording too."""
    for old, new in phrases.items():
        if old not in text:
            raise LookupError(f"{__file__} rewords a phrase that is no longer there: {old!r}")
        text = text.replace(old, new)
