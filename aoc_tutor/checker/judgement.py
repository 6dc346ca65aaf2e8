"""Check a solution, or only its wrong number, and put the outcome into words."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from aoc_helpers.exercise import Status
from aoc_helpers.puzzle import PuzzleError, count, spell
from aoc_helpers.text import refuse_past
from aoc_tutor.checker.check import Check, Failure
from aoc_tutor.checker.solution import Solution, connect, paragraphs
from aoc_tutor.checker.suite import READING, TRACEABLE, Mistake, Situation, Suite, first_of_each
from aoc_tutor.running.run import CouldNotRun, Feed, LineEndings, is_full_size, quote

EXIT_CODES = {Status.RIGHT: 0, Status.WRONG: 1, Status.COULD_NOT_RUN: 2}
MAX_DIAGNOSED = 100_000  # Characters.

FULL_SIZE = "It seems to need the real size. That is allowed, so each puzzle was made full-size."
CRASHES = "It is judged on the answers that it printed, but each time it then"
NEWLINE = (
    "It is right on this puzzle if the final newline is dropped. A real input has one, so look at"
    " how it reads that and every other line break."
)
ENDINGS = "Your file has {}. It is right on the same puzzle with a download's line endings."
UNTIDY = "It is right on a tidy copy. Look at how it reads line endings, blank lines and spaces."
UNLIKE_REAL = "That is your own input. It lacks habits of real ones, which may be the only trouble."
SWAPPED = "Each of its two answers is the other part's. Return part 1 first, and then part 2."
TOO_SMALL = "Your input is smaller than a real one, which may be the only trouble."
ZERO_SAYS_LITTLE = "Many different mistakes give 0, so it cannot tell us which is yours."
WHICH_NUMBER = (
    "printed the right number for part {0}, but we cannot tell whether that is its answer. Put"
    " “Part {0}:” and the answer on a line of their own, and check again."
)
EITHER_PART = (
    "It crashed before it gave an answer, so we cannot tell which part is at fault. To find out"
    " more, switch one part off in your code, and check the other with {} or {}."
)
VARIES = (
    "Its answers vary from run to run. On this one puzzle it gave: {}. Look for threads, random"
    " numbers, the order of a set, memory that is never set, or something kept from the last run."
)


class Moment(NamedTuple):
    """The move or the draw at which a solution goes wrong."""

    puzzle: str
    part: int
    frame: int
    name: str  # Which puzzle it is, in words.


@dataclass
class Judgement:
    status: Status
    findings: str
    puzzle: str = ""  # The one that it fails.
    part: int | None = None
    moments: list[Moment] = field(default_factory=list)  # In the reader's input first.
    goes_wrong_at: str | None = None  # The name of a situation.
    likely_mistakes: list[str] = field(default_factory=list)
    situations: Mapping[str, bool] = field(default_factory=dict)  # By name: was it passed?
    cure: str = ""

    @property
    def report(self) -> str:
        return paragraphs(self.findings, self.cure)


def judge(
    suite: Suite,
    find_feeds: Callable[[], Sequence[Feed]],
    parts: Sequence[int],
    *,
    own: str | None = None,
    part_option: str = "part={}",
    progress: Callable[[], object] = lambda: None,
) -> Judgement:
    """`part_option` is how the reader asks for one part. `progress` is told of each run."""
    if own is not None and all(suite.solve(own)[part - 1] is None for part in parts):
        raise PuzzleError("Your input has no answer to check against.")
    try:
        solutions = [Solution(suite, feed, parts, own, progress) for feed in find_feeds()]
        check = Check(connect(solutions, part_option))
        failure = check.first_failure()
        judgement = right(check) if failure is None else failed(check, failure, part_option)
    except CouldNotRun as trouble:
        return Judgement(Status.COULD_NOT_RUN, fill(f"Your program {trouble}"))
    results = {s.name: True for key, s in suite.situations.items() if key in check.situations}
    if failure and failure.situation and judgement.goes_wrong_at:
        results[judgement.goes_wrong_at] = False
    judgement.situations = results
    remarks = fill("\n".join(notes(check, failure, results)))
    judgement.findings = paragraphs(judgement.findings, remarks)
    return judgement


def right(check: Check) -> Judgement:
    which = " and ".join(f"part {part}" for part in check.parts)
    yours = "" if check.own is None else ", yours among them"
    # Numbers from another puzzle could be taken for the reader's own answers.
    text = check.own or check.suite.full_size(0)
    numbers = [check.solution.number(text, part) for part in check.parts]
    lines = quote(list(dict.fromkeys(number.line for number in numbers if number)))
    report = f"Right: {which} of {len(check.passed)} puzzles{yours}."
    return Judgement(Status.RIGHT, f"{report}\nOn {called(check, text)}, this was read:{lines}")


def failed(check: Check, failure: Failure, part_option: str) -> Judgement:
    """Causes outside the puzzle's rules come first, since they would be taken for a situation."""
    suite, solution, (text, part, _) = check.suite, check.solution, failure
    if solution.may_be_misread(text, part):
        raise CouldNotRun(WHICH_NUMBER.format(part))
    if solution.is_cut_short(text, part):
        return unfinished(check, failure)
    if len(answers := solution.answers_on_repeating(text, part)) > 1:
        return unplaced(check, failure, VARIES.format(", ".join(map(spell, answers))))
    if solution.swaps_the_parts():
        return unplaced(check, failure, SWAPPED)
    if cause := how_it_misreads(solution, text, part):
        reading = suite.situations[READING]
        judgement = unplaced(check, failure, f"Goes wrong at: {reading.name}\n{cause}")
        judgement.goes_wrong_at, judgement.cure = reading.name, cure(reading)
        judgement.puzzle = solution.as_given(text)
        return judgement
    if text == check.own:
        if check.needs_full_size and not is_full_size(text):
            return unplaced(check, failure, TOO_SMALL)
        failure = failure._replace(puzzle=suite.tidy(text))
    if check.always_crashes_in(part):
        advice = solution.run(text).advice
        return unplaced(check, failure, f"It crashed on every small puzzle tried. {advice}")
    if check.crashes_before_both(text):
        advice = EITHER_PART.format(part_option.format(1), part_option.format(2))
        return unplaced(check, failure._replace(puzzle=check.shrunk(failure)), advice)
    return wrong(check, failure)


def how_it_misreads(solution: Solution, text: str, part: int) -> str:
    """If it is right on the same puzzle, laid out in another way."""
    suite, feed = solution.suite, solution.feed
    if feed.endings != LineEndings():
        as_downloaded = Solution(suite, feed._replace(endings=LineEndings()), solution.parts)
        as_downloaded.find_answers()
        if as_downloaded.is_always_right(text, part):
            return ENDINGS.format(feed.endings)
    if solution.is_always_right(text.rstrip("\n"), part):
        return NEWLINE
    is_untidy = text == solution.own and solution.is_always_right(suite.tidy(text), part)
    return UNTIDY if is_untidy else ""


def unfinished(check: Check, failure: Failure) -> Judgement:
    text, part, key = failure
    name = f"the puzzle for {check.suite.situations[key].name}" if key else called(check, text)
    run, passed = check.solution.run(text), count(len(check.passed), "puzzle")
    start = f"Your program {run.trouble}\nThat was on {name}, after it had passed {passed}."
    report = paragraphs(start, fill(run.advice), shown(text))
    return Judgement(Status.COULD_NOT_RUN, report, text, part)


def unplaced(check: Check, failure: Failure, cause: str) -> Judgement:
    """It is wrong, but not for want of any one situation."""
    text, part, _ = failure
    puzzle = "" if text == check.own else shown(text)
    report = paragraphs(comparison(check, text, part), fill(cause), puzzle)
    return Judgement(Status.WRONG, report, text, part)


def wrong(check: Check, failure: Failure) -> Judgement:
    text, part = check.shrunk(failure), failure.part
    finding = check.examine(text, part, failure.situation)
    mistakes = check.likely_mistakes(text, part)
    judgement = Judgement(Status.WRONG, "", text, part)
    about = []
    if key := mistakes[0].situation if mistakes else finding.situation:
        situation = check.suite.situations[key]
        judgement.goes_wrong_at, judgement.cure = situation.name, cure(situation, *mistakes[:1])
        judgement.likely_mistakes = [mistake.name for mistake in mistakes]
        about = [f"Goes wrong at: {situation.name}", f"What should happen: {situation.should}"]
        about += [*map(likely_mistake, mistakes)] or [f"Usual causes: {situation.trouble}"]
        if key in check.situations and not failure.situation:
            about.append("It passes the plain case of this, so look for what is special here.")
    about_own, judgement.moments = on_own_input(check, part)
    if (key or finding.frame) and called(check, text) != "your input":
        judgement.moments.append(Moment(text, part, finding.frame, "a test puzzle"))
    judgement.findings = paragraphs(
        comparison(check, text, part),
        fill("\n".join(about)),
        fill(finding.sentence),
        finding.picture,
        shown(text),
        "" if check.suite.like_real(text) else UNLIKE_REAL,
        about_own and fill(f"On your input: {about_own}"),
    )
    return judgement


def called(check: Check, text: str) -> str:
    is_own = check.own is not None and text in (check.own, check.suite.tidy(check.own))
    return "your input" if is_own else "a test puzzle"


def comparison(check: Check, text: str, part: int) -> str:
    solution = check.solution
    number, run = solution.number(text, part), solution.run(text)
    if check.crashes_before_both(text):
        return f"No answer to either part of {called(check, text)}. Your program {run.trouble}"
    start = f"Wrong on part {part} of {called(check, text)}."
    start += f" Right answer: {solution.right(text)[part - 1]}."
    if number and number.value is not None:
        return f"{start} Your answer: {number.value}. It was read from:{quote([number.line])}"
    if run.trouble:
        return f"{start} Your program {run.trouble}"
    lines = [number.line] if number else run.lines[-3:]
    return f"{start} We found no answer to it in what your program {run.verb}.{quote(lines)}"


def on_own_input(check: Check, reported: int) -> tuple[str, list[Moment]]:
    solution, own = check.solution, check.own
    if own is None:
        return "", []
    part = next((p for p in (reported, *check.parts) if solution.fails(own, p)), None)
    if part is None:
        return "It comes out right all the same.", []
    if check.needs_full_size and not is_full_size(own):
        return f"Part {part} is wrong. {TOO_SMALL}", []
    trouble = solution.run(own).trouble
    if solution.is_cut_short(own, part) or check.crashes_before_both(own):
        return f"Your program {trouble}", []
    if not solution.fails(tidy := check.suite.tidy(own), part):
        return f"Part {part} is wrong. {UNTIDY}", []
    frame, sentence, *_ = check.examine(tidy, part)
    words = f"Part {part} is wrong. {sentence}"
    if solution.crashes(own, part):
        words += f" On the whole input, your program {trouble}"
    return words, [Moment(tidy, part, frame, "your input")]


def notes(check: Check, failure: Failure | None, results: Mapping[str, bool]) -> Iterator[str]:
    solution, feed = check.solution, check.solution.feed
    usual = solution.run(check.suite.probe)
    if failure and not failure.situation:
        yield "It passed the small puzzle for every situation."
    elif failure:
        if failure.part != check.parts[0]:
            yield "It passed all the small puzzles of part 1."
        names = [check.suite.situations[r.situation].name for r in check.rungs(failure.part)]
        if passed := ", ".join(filter(results.get, dict.fromkeys(names))):
            yield f"Small puzzles passed in part {failure.part}: {passed}."
    if check.needs_full_size:
        yield FULL_SIZE
    answered = failure is None or solution.answer(failure.puzzle, failure.part) is not None
    if solution.always_crashes and answered:
        yield f"{CRASHES} {usual.trouble}"
    if how := usual.route or feed.name:
        yield f"It was given each puzzle {how}."
    if feed.endings != LineEndings():
        yield f"Like that file, each had {feed.endings}."


def diagnosis(
    suite: Suite, text: str, part: int, got: int, checker: str = "The checker"
) -> tuple[str, list[Mistake]]:
    """A report, and the known mistakes that give exactly that number."""
    refuse_past(len(text), MAX_DIAGNOSED, "characters", "a diagnosis")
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
        sections.append(fill(f"Not ruled out, since each ran out of time: {names}."))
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


def likely_mistake(mistake: Mistake) -> str:
    return f"Likely mistake: {mistake.name}\nIn our version of it: {mistake.reason}"


def cure(situation: Situation, mistake: Mistake | None = None) -> str:
    """What to do, and where the book explains it."""
    book = (mistake and mistake.book) or situation.book
    places = ", and in ".join(
        f"notebook {number}, under " + " and ".join(f"“{heading}”" for _, heading in sections)
        for number, sections in groupby(book, lambda section: section[0])
    )
    return fill(f"Cure: {(mistake or situation).cure}\nThe book explains it in {places}.")


def shown(text: str) -> str:
    return f"The puzzle:\n\n{text.rstrip()}" if len(text) <= TRACEABLE else ""


def fill(text: str) -> str:
    """Wrapped, line by line. What is indented is quoted, and stays as it is."""
    wrapper = textwrap.TextWrapper(88, break_on_hyphens=False, break_long_words=False)
    return "\n".join(row if row[:1] == " " else wrapper.fill(row) for row in text.split("\n"))
