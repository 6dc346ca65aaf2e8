"""The few phrases that are true only in a notebook, and what the site says instead."""

import re

START = (
    "*Choose **Run ▸ Run All Cells** to bring the sliders and buttons to life, now and whenever you"
    " come back.*"
)
RUNNING_CODE = (
    "To run a piece of code, click in it and press Shift+Enter. Change whatever you like. The code"
    " that only draws is folded away, and a click opens it."
)
MEND_THE_PATROL = (
    " Mend `patrol` and run it, then run the comparison again, until it tells you that the runs"
    " never differ."
)
IN_PROSE = {
    START: "",
    RUNNING_CODE: "These pages leave out the code that only draws.",
    "your own code, and run it": "your own code, and press **Check**",
    "Once you've written `my_search`, run this code again, and it": (
        "Once you've checked `my_search`, it"
    ),
    "Open a terminal (**File ▸ New ▸ Terminal**)": (
        "[Install the project](index.html#run-it-on-your-own-machine), open a terminal"
    ),
    ' For bingo, change `"warehouse"` to `"bingo"` and run the code again.': "",
    "**Exercise 2: mend.** Press": "**Exercise 2: predict.** Press",
    MEND_THE_PATROL: "",
    "that your `patrol` gives now": "that `patrol` gives with its bug",
    "change it, run it, and go back": "and go back",
}
IN_VERDICTS = {
    "and run it again.": "and press Check.",
    "If a cell above defines it, run that cell first.": (
        "If an exercise above defines it, check that one first."
    ),
}

# "This notebook" and "notebook 4" are chapters here. "A notebook" is still Jupyter's.
WHICH = "this|that|next|last|previous|earlier|later|each|every|these|whole|other|eight"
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
