"""Name a mistake from the wrong number alone."""

import textwrap

from tqdm import tqdm

from aoc_helpers.checker.casebook import Casebook, Mistake
from aoc_helpers.puzzle import PuzzleError, spell
from aoc_helpers.text import refuse_past

MAX_CHARACTERS = 100_000


def describe(mistake: Mistake) -> str:
    why, cure = (
        textwrap.fill(text, 88) for text in (f"Why: {mistake.reason}", f"Cure: {mistake.cure}")
    )
    return f"Likely mistake: {mistake.name}\n{why}\n{cure}"


def diagnose(
    book: Casebook, text: str, part: int, got: int, progress: bool = False
) -> tuple[str, list[Mistake]]:
    """A report, and the known mistakes that give exactly that number."""
    refuse_past(len(text), MAX_CHARACTERS, "characters", "a diagnosis")
    right = book.solve(text)
    if right[part - 1] is None:
        raise PuzzleError(f"This input has no answer to part {part}.")
    if got == right[part - 1]:
        return f"{got} is the right answer to part {part} of this input.", []
    trying = tqdm(book.mistakes, "Trying mistakes", leave=False, delay=2, disable=not progress)
    found = [mistake for mistake in trying if mistake.solve(text)[part - 1] == got]
    sections = [f"{got} is not the answer to part {part}."]
    if got == right[2 - part]:
        sections[0] += f" It is the answer to part {3 - part}."
    for mistake in found:
        small, wrong = book.solve(mistake.puzzle), mistake.solve(mistake.puzzle)
        sections += [
            describe(mistake),
            textwrap.fill(f"On your input: {book.first_slip(text, part, mistake)[1]}", 88),
            (
                f"Part {mistake.part} of this small puzzle is {small[mistake.part - 1]}, "
                f"but the mistake gives {spell(wrong[mistake.part - 1])}:"
            ),
            mistake.puzzle.rstrip(),
        ]
    if not found:
        sections.append(
            f"No known mistake gives {got} ({len(book.mistakes)} were tried).\n"
            "`aoc-helpers check` can run your program, and find a small puzzle that it gets wrong."
        )
    return "\n\n".join(sections), found
