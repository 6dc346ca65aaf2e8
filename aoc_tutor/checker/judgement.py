"""Check a solution, and put the outcome into words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count as counting
from typing import NamedTuple

from aoc_helpers.puzzle import PuzzleError, count, spell
from aoc_tutor.checker.check import Check, Failure
from aoc_tutor.checker.connect import connect, verb
from aoc_tutor.checker.solution import PartOutcome, Solution
from aoc_tutor.checker.suite import READING, Suite
from aoc_tutor.checker.wording import fill, likely_mistake, paragraphs, shown
from aoc_tutor.running.run import CouldNotRun, Feed, LineEndings, Run, quote

RIGHT, WRONG, COULD_NOT_RUN = range(3)  # The command's exit codes.

FULL_SIZE = "It seems to need the real size. That is allowed, so each puzzle was made full-size."
CRASHES = "It is judged on the answers that it printed, but each time it then"
NEWLINE = "It is right if the final newline is dropped. A real input has one: strip it first."
MORE_THAN_NEWLINE = (
    "It is right on this puzzle if the final newline is dropped, but that does not mend a full-size"
    " one. A real input has that newline, and many more. Look at how it reads every line break, and"
    " then check again."
)
ENDINGS = "Your file has {}. It is right on the same puzzle with a download's line endings."
UNTIDY = "It is right on a tidy copy. Look at how it reads line endings, blank lines and spaces."
UNLIKE_REAL = "That is your own input. It lacks habits of real ones, which may be the only trouble."
SWAPPED = "Each of its two answers is the other part's. Return part 1 first, and then part 2."
TOO_SMALL = "Your input is smaller than a real one, which may be the only trouble."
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


@dataclass
class Judgement:
    status: int
    report: str
    puzzle: str = ""  # The one that it fails.
    part: int | None = None
    frame: int = 0  # The move or the draw that goes wrong.
    in_own_input: Moment | None = None
    goes_wrong_at: str | None = None  # The name of a situation.
    likely_mistakes: list[str] = field(default_factory=list)
    situations: Mapping[str, bool] = field(default_factory=dict)  # By name: was it passed?


def judge(
    suite: Suite,
    find_feeds: Callable[[], Sequence[Feed]],
    parts: Sequence[int],
    *,
    own: str | None = None,
    part_option: str = "part={}",
    progress: Callable[[int], object] = lambda runs: None,
) -> Judgement:
    """`part_option` is how the reader asks for one part. `progress` is told of each run."""
    if own is not None and all(suite.solve(own)[part - 1] is None for part in parts):
        raise PuzzleError("Your input has no answer to check against.")
    runs = counting(1)

    def counted(feed: Feed) -> Feed:
        def run(text: str) -> Run:
            progress(next(runs))
            return feed.run(text)

        return feed._replace(run=run)

    try:
        solutions = [Solution(suite, counted(feed), own) for feed in find_feeds()]
        check = Check(connect(solutions, parts, part_option), parts)
        failure = check.first_failure()
        judgement = right(check) if failure is None else failed(check, failure, part_option)
    except CouldNotRun as trouble:
        return Judgement(COULD_NOT_RUN, f"Your program {trouble}")
    judgement.report = paragraphs(judgement.report, "\n".join(notes(check, failure)))
    found = check.ladder.situations
    judgement.situations = {suite.situations[key].name: found[key] for key in found}
    return judgement


def right(check: Check) -> Judgement:
    which = " and ".join(f"part {part}" for part in check.parts)
    yours = "" if check.own is None else ", yours among them"
    # Numbers from another puzzle could be taken for the reader's own answers.
    text = check.own or check.suite.full_size(0)
    numbers = [check.solution.number(text, part) for part in check.parts]
    lines = list(dict.fromkeys(number.line for number in numbers if number))
    report = f"Right: {which} of {len(check.passed)} puzzles{yours}."
    return Judgement(RIGHT, f"{report}\nOn {called(check, text)}, this was read:{quote(lines)}")


def failed(check: Check, failure: Failure, part_option: str) -> Judgement:
    """Causes outside the puzzle's rules come first, since they would be taken for a situation."""
    suite, solution, (text, part, *_) = check.suite, check.solution, failure
    if solution.outcome(text, part) is PartOutcome.UNKNOWN:
        return unfinished(check, failure)
    if len(answers := solution.answers_on_repeating(text, part)) > 1:
        return unplaced(check, failure, VARIES.format(", ".join(map(spell, answers))))
    if swaps_the_parts(solution):
        return unplaced(check, failure, SWAPPED)
    if minds_its_files_endings(check, failure):
        judgement = misread(check, failure, ENDINGS.format(solution.feed.endings))
        judgement.puzzle = text if text == check.own else solution.feed.endings.given_to(text)
        return judgement
    if is_always_right(solution, text.rstrip("\n"), part):
        is_all = not solution.fails(suite.full_size(0).rstrip("\n"), part)
        return misread(check, failure, NEWLINE if is_all else MORE_THAN_NEWLINE)
    if text == check.own:
        if check.is_too_small(text):
            return unplaced(check, failure, TOO_SMALL)
        if is_always_right(solution, suite.tidy(text), part):
            return misread(check, failure, UNTIDY)
        failure = failure._replace(puzzle=suite.tidy(text))
    if check.always_crashes_in(part):
        advice = solution.run(text).advice
        return unplaced(check, failure, f"It crashed on every small puzzle tried. {advice}")
    if check.crashes_before_both(text):
        advice = EITHER_PART.format(part_option.format(1), part_option.format(2))
        return unplaced(check, failure._replace(puzzle=check.shrunk(failure)), advice)
    return wrong(check, failure)


def swaps_the_parts(solution: Solution) -> bool:
    """Only returned answers have an order. On a full-size puzzle, a match is no accident."""
    text = solution.suite.full_size(0)
    part1, part2 = solution.right(text)
    return solution.run(text).returned == {1: part2, 2: part1}


def is_always_right(solution: Solution, text: str, part: int) -> bool:
    """One right answer may be luck."""
    return not solution.fails(text, part) and len(solution.answers_on_repeating(text, part)) == 1


def minds_its_files_endings(check: Check, failure: Failure) -> bool:
    feed = check.solution.feed
    if feed.endings == LineEndings():
        return False
    as_downloaded = Solution(check.suite, feed._replace(endings=LineEndings()))
    as_downloaded.find_answers(check.parts)
    return is_always_right(as_downloaded, failure.puzzle, failure.part)


def unfinished(check: Check, failure: Failure) -> Judgement:
    run = check.solution.run(failure.puzzle)
    when = f"That was on {failure.name}, after it had passed {count(len(check.passed), 'puzzle')}."
    start = f"Your program {run.trouble}\n{when}"
    report = paragraphs(start, fill(run.advice), shown(failure.puzzle), results(check))
    return Judgement(COULD_NOT_RUN, report, failure.puzzle, failure.part)


def unplaced(check: Check, failure: Failure, cause: str) -> Judgement:
    """It is wrong, but not for want of any one situation."""
    text, part, *_ = failure
    puzzle = "" if text == check.own else shown(text)
    report = paragraphs(comparison(check, text, part), fill(cause), puzzle)
    return Judgement(WRONG, report, text, part)


def misread(check: Check, failure: Failure, cause: str) -> Judgement:
    name = check.suite.situations[READING].name
    judgement = unplaced(check, failure, f"Goes wrong at: {name}\n{cause}")
    judgement.goes_wrong_at = name
    return judgement


def wrong(check: Check, failure: Failure) -> Judgement:
    text, part = check.shrunk(failure), failure.part
    finding = check.examine(text, part, failure.situation)
    mistakes = check.likely_mistakes(text, part)
    key = mistakes[0].situation if mistakes else finding.situation
    about_own, in_own_input = on_own_input(check, part)
    report = paragraphs(
        comparison(check, text, part),
        about_situation(check, key, with_causes=not mistakes) if key else "",
        *map(likely_mistake, mistakes),
        fill(finding.sentence[0].upper() + finding.sentence[1:]),
        finding.picture,
        "" if key else fill(finding.doubt),
        shown(text),
        "" if check.suite.like_real(text) else UNLIKE_REAL,
        about_own,
        results(check),
    )
    return Judgement(
        WRONG,
        report,
        puzzle=text,
        part=part,
        frame=finding.frame,
        in_own_input=in_own_input,
        goes_wrong_at=check.suite.situations[key].name if key else None,
        likely_mistakes=[mistake.name for mistake in mistakes],
    )


def about_situation(check: Check, key: str, with_causes: bool) -> str:
    name, should, trouble = check.suite.situations[key]
    lines = [f"Goes wrong at: {name}", f"What should happen: {should}"]
    if with_causes:
        lines.append(f"Usual causes: {trouble}")
    if check.ladder.situations.get(key) and not check.ladder.failed:
        lines.append("It passes the plain case of this, so look for what is special here.")
    return fill("\n".join(lines))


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
    trouble = run.trouble or f"{verb(run)} no number for it.{quote(run.lines[-3:])}"
    return f"{start} Your program {trouble}"


def on_own_input(check: Check, reported: int) -> tuple[str, Moment | None]:
    solution, own = check.solution, check.own
    if own is None:
        return "", None
    part = next((p for p in (reported, *check.parts) if solution.fails(own, p)), None)
    if part is None:
        return "On your input: it comes out right all the same.", None
    if check.is_too_small(own):
        return fill(f"On your input: part {part} is wrong. {TOO_SMALL}"), None
    if solution.outcome(own, part) is PartOutcome.UNKNOWN or check.crashes_before_both(own):
        return f"On your input: your program {solution.run(own).trouble}", None
    if not solution.fails(tidy := check.suite.tidy(own), part):
        return f"On your input: part {part} is wrong. {UNTIDY}", None
    which, finding = "" if part == reported else f"in part {part}, ", check.examine(tidy, part)
    return f"On your input: {which}{finding.sentence}", Moment(tidy, part, finding.frame)


def results(check: Check) -> str:
    found, lines = check.ladder.situations, []
    for label, outcome in ("Small puzzles passed", True), ("Small puzzles failed", False):
        names = [s.name for key, s in check.suite.situations.items() if found.get(key) is outcome]
        if names:
            lines.append(fill(f"{label}: {', '.join(names)}."))
    return "\n".join(lines)


def notes(check: Check, failure: Failure | None) -> Iterator[str]:
    solution, feed = check.solution, check.solution.feed
    usual = solution.run(check.suite.probe)
    if check.needs_full_size:
        yield FULL_SIZE
    answered = failure is None or solution.answer(failure.puzzle, failure.part) is not None
    if solution.always_crashes and answered:
        yield f"{CRASHES} {usual.trouble}"
    if how := usual.route or feed.name:
        yield f"It was given each puzzle {how}."
    if feed.endings != LineEndings():
        yield f"Like that file, each had {feed.endings}."
