"""Check a solution, and put the outcome into words."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aoc_helpers.checker.check import Check, Failure
from aoc_helpers.checker.mistake import Mistake
from aoc_helpers.checker.reading import quote
from aoc_helpers.checker.shrink import TRACEABLE
from aoc_helpers.checker.solution import CouldNotRun, Run, Solution
from aoc_helpers.checker.suite import Suite
from aoc_helpers.puzzle import PuzzleError, count

RIGHT, WRONG, COULD_NOT_RUN = range(3)

FULL_SIZE = "It seems to need the real size. That is allowed, so each puzzle was made full-size."
CRASHES = "It is judged on the answers that it printed, but each time it then"
NEWLINE = "It is right if the final newline is dropped. A real input has one: strip it first."
UNTIDY = "It is right on a tidy copy. Look at how it reads line endings, blank lines and spaces."
UNLIKE_REAL = "That is your own input. It lacks habits of real ones, which may be the only trouble."


class Wording(NamedTuple):
    """What differs between a terminal and a notebook."""

    part_option: str  # With {} for the part.
    how_to_feed: str


@dataclass
class Verdict:
    status: int
    report: str
    puzzle: str = ""  # The one that it fails.
    part: int | None = None
    frame: int = 0  # The move or the draw that goes wrong.
    goes_wrong_at: str | None = None
    likely_mistakes: list[str] = field(default_factory=list)
    situations: Mapping[str, bool] = field(default_factory=dict)


def judge(
    suite: Suite,
    feeds: Mapping[str, Run],
    parts: Sequence[int],
    wording: Wording,
    own: str | None = None,
) -> Verdict:
    """`feeds` are the ways in which the solution might take a puzzle, each put into words."""
    if own is not None and all(suite.solve(own)[part - 1] is None for part in parts):
        raise PuzzleError("Your input has no answer to check against.")
    try:
        feed, solution = connect(suite, feeds, parts, wording)
        check = Check(solution, parts, own)
        if check.failure is None:
            verdict = right(check)
        elif solution.output(check.failure.puzzle).stopped:
            verdict = stopped(check, check.failure)
        else:
            verdict = wrong(check, check.failure)
    except CouldNotRun as trouble:
        return Verdict(COULD_NOT_RUN, f"Your program {trouble}")
    verdict.report = paragraphs(verdict.report, "\n".join(notes(check, feed)))
    verdict.situations = check.ladder.situations
    return verdict


def connect(
    suite: Suite, feeds: Mapping[str, Run], parts: Sequence[int], wording: Wording
) -> tuple[str, Solution]:
    """The first feed that the program responds to, once we know where it puts its answers."""
    solutions = {feed: Solution(suite, run) for feed, run in feeds.items()}
    feed = next((feed for feed in feeds if solutions[feed].follows_the_puzzle()), None)
    if feed is None:
        outputs = [solution.output(suite.ladder[0].puzzle) for solution in solutions.values()]
        output = next((output for output in outputs[:2] if output.error), outputs[0])
        printed = "the same whatever the puzzle" if output.values else "no number"
        trouble = output.error or f"printed {printed}.{quote(output.lines[-3:])}"
        puzzle = shown(suite.ladder[0].puzzle) if output.stopped else ""
        raise CouldNotRun(paragraphs(trouble, puzzle, wording.how_to_feed))
    solution = solutions[feed]
    solution.find_answers(parts)
    if missing := [part for part in parts if part not in solution.places]:
        output = solution.output(suite.full_size(0))
        trouble = f"printed no number for part {missing[0]} that follows the puzzle."
        trouble += quote(output.lines[-3:])
        option = wording.part_option.format(3 - missing[0])
        hint = f"If it solves only part {3 - missing[0]}, say so with {option}."
        raise CouldNotRun(paragraphs(trouble, output.error and f"Then it {output.error}", hint))
    return feed, solution


def right(check: Check) -> Verdict:
    which = " and ".join(f"part {part}" for part in check.parts)
    yours = "" if check.own is None else ", yours among them"
    # Numbers from another puzzle could be taken for the reader's own answers.
    text = check.own or check.suite.full_size(0)
    numbers = [check.solution.number(text, part) for part in check.parts]
    lines = list(dict.fromkeys(number.line for number in numbers if number))
    report = f"Right: {which} of {len(check.passed)} puzzles{yours}."
    return Verdict(RIGHT, f"{report}\nOn {called(check, text)}, this was read:{quote(lines)}")


def stopped(check: Check, failure: Failure) -> Verdict:
    error = check.solution.output(failure.puzzle).error
    when = f"That was on {failure.name}, after it had passed {count(len(check.passed), 'puzzle')}."
    report = paragraphs(f"Your program {error}\n{when}", shown(failure.puzzle), results(check))
    return Verdict(COULD_NOT_RUN, report, failure.puzzle, failure.part)


def wrong(check: Check, failure: Failure) -> Verdict:
    suite, solution, part = check.suite, check.solution, failure.part
    if not solution.fails(failure.puzzle.rstrip("\n"), part):
        return misread(check, failure, NEWLINE)
    if failure.puzzle == check.own:
        if not solution.fails(tidy := suite.tidy(failure.puzzle), part):
            return misread(check, failure, UNTIDY)
        failure = failure._replace(puzzle=tidy)
    text = check.shrunk(failure).puzzle
    finding = check.examine(text, part, failure.situation)
    mistakes = check.likely_mistakes(text, part)
    name = mistakes[0].situation if mistakes else finding.situation
    should, trouble = suite.situations[name]
    advice = [f"Goes wrong at: {name}", fill(f"What should happen: {should}")]
    if not mistakes:
        advice.append(fill(f"Usual causes: {trouble}"))
    if check.ladder.situations.get(name) and not check.ladder.failed:
        advice.append("It passes the plain case of this, so look for what is special here.")
    report = paragraphs(
        comparison(check, text, part),
        "\n".join(advice),
        *map(describe, mistakes),
        fill(finding.sentence[0].upper() + finding.sentence[1:]),
        finding.picture,
        shown(text),
        "" if suite.like_real(text) else UNLIKE_REAL,
        on_own_input(check, part),
        results(check),
    )
    return Verdict(WRONG, report, text, part, finding.frame, name, [m.name for m in mistakes])


def misread(check: Check, failure: Failure, cause: str) -> Verdict:
    (text, part, *_), name = failure, check.suite.reading
    advice = f"Goes wrong at: {name}\n{cause}"
    puzzle = "" if text == check.own else shown(text)
    report = paragraphs(comparison(check, text, part), advice, puzzle)
    return Verdict(WRONG, report, text, part, goes_wrong_at=name)


def called(check: Check, text: str) -> str:
    return "your input" if text == check.own else "a test puzzle"


def comparison(check: Check, text: str, part: int) -> str:
    solution = check.solution
    start = f"Wrong on part {part} of {called(check, text)}."
    start += f" Right answer: {solution.right(text)[part - 1]}."
    number, output = solution.number(text, part), solution.output(text)
    if number and number.value is not None:
        return f"{start} Your answer: {number.value}. It was read from:{quote([number.line])}"
    trouble = output.error or f"printed no number for it.{quote(output.lines[-3:])}"
    return f"{start} Your program {trouble}"


def on_own_input(check: Check, reported: int) -> str:
    solution, own = check.solution, check.own
    if own is None:
        return ""
    if (output := solution.output(own)).stopped:
        return f"On your input: your program {output.error}"
    part = next((p for p in (reported, *check.parts) if solution.fails(own, p)), None)
    if part is None:
        return "On your input: it comes out right all the same."
    if not solution.fails(tidy := check.suite.tidy(own), part):
        return f"On your input: part {part} is wrong. {UNTIDY}"
    which = "" if part == reported else f"in part {part}, "
    return f"On your input: {which}{check.examine(tidy, part).sentence}"


def results(check: Check) -> str:
    found, lines = check.ladder.situations, []
    for label, outcome in ("Small puzzles passed", True), ("Small puzzles failed", False):
        if names := [name for name in check.suite.situations if found.get(name) is outcome]:
            lines.append(fill(f"{label}: {', '.join(names)}."))
    return "\n".join(lines)


def notes(check: Check, feed: str) -> Iterator[str]:
    if check.needs_full_size:
        yield FULL_SIZE
    if check.solution.usual_crash:
        yield f"{CRASHES} {check.solution.usual_crash}"
    if feed:
        yield f"It was given each puzzle {feed}."


def describe(mistake: Mistake) -> str:
    why, cure = fill(f"Why: {mistake.reason}"), fill(f"Cure: {mistake.cure}")
    return f"Likely mistake: {mistake.name}\n{why}\n{cure}"


def shown(text: str) -> str:
    return f"The puzzle:\n\n{text.rstrip()}" if len(text) <= TRACEABLE else ""


def fill(text: str) -> str:
    return textwrap.fill(text, 88, break_on_hyphens=False, break_long_words=False)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
