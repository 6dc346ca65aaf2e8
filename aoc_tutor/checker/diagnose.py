"""Name a mistake from the wrong number alone."""

from aoc_helpers.puzzle import PuzzleError, spell
from aoc_helpers.text import refuse_past
from aoc_tutor.checker.judgement import cure, fill, likely_mistake
from aoc_tutor.checker.solution import paragraphs
from aoc_tutor.checker.suite import SECONDS_A_MISTAKE, Mistake, Suite, first_of_each

MAX_CHARACTERS = 100_000
ZERO_SAYS_LITTLE = "Many different mistakes give 0, so it cannot tell us which is yours."


def diagnose(
    suite: Suite, text: str, part: int, got: int, checker: str
) -> tuple[str, list[Mistake]]:
    """A report, and the known mistakes that give exactly that number."""
    refuse_past(len(text), MAX_CHARACTERS, "characters", "a diagnosis")
    right = suite.solve(text)
    if right[part - 1] is None:
        raise PuzzleError(f"This input has no answer to part {part}.")
    if got == right[part - 1]:
        return f"{got} is the right answer to part {part} of this input.", []
    verdict = f"{got} is not the answer to part {part}."
    if got == right[2 - part]:
        verdict += f" It is the answer to part {3 - part}."
    run_it = f"{checker} can run your code, and find where it goes wrong."
    if got == 0:
        return paragraphs(verdict, fill(f"{ZERO_SAYS_LITTLE} {suite.why_zero}"), run_it), []
    matching, slow = [], []
    for mistake in suite.versions:
        try:
            if mistake.solve(text)[part - 1] == got:
                matching.append(mistake)
        except TimeoutError:
            slow.append(mistake)
    found = first_of_each(matching)
    sections = [verdict, *(about_mistake(suite, text, part, mistake) for mistake in found)]
    if slow:
        names = "; ".join(mistake.name for mistake in first_of_each(slow))
        why = f"each ran out of its {SECONDS_A_MISTAKE} s"
        sections.append(fill(f"Not ruled out, since {why}: {names}."))
    elif not found:
        sections.append(f"No known mistake gives {got} ({len(suite.versions)} were tried).")
    if not found:
        sections.append(run_it)
    return paragraphs(*sections), found


def about_mistake(suite: Suite, text: str, part: int, mistake: Mistake) -> str:
    right, wrong = (
        solve(mistake.puzzle)[mistake.part - 1] for solve in (suite.solve, mistake.solve)
    )
    return paragraphs(
        fill(likely_mistake(mistake)),
        fill(f"On your input: {suite.first_difference(text, part, mistake).sentence}"),
        f"Part {mistake.part} of this small puzzle is {right}. The mistake gives {spell(wrong)}:",
        mistake.puzzle.rstrip(),
        cure(suite.situations[mistake.situation], mistake),
    )
