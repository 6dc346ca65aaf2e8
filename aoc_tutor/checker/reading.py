"""Find where a program puts its answers, from what it printed for a few puzzles.

A number's place is the word before it, and its position among the numbers after that word. Each
part gets one place, so a right number that turns up somewhere else clears nobody.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from aoc_helpers.puzzle import Answers
from aoc_tutor.running.run import COLOUR, Run

TIMING = re.compile(
    r"(?<![\d.])\d+(\.\d+)?(e-?\d+)? ?([nuµμm]?s|(nano|micro|milli)?sec(ond)?s?)\b"
    r"|\b(took|elapsed|(run ?)?time)\b\W{1,3}\d[\d.:e-]* ?([nuµμm]?s\b)?",
    re.IGNORECASE,
)
TOKEN = re.compile(
    r"(?P<label>(?<![a-z])"
    r"(?:part|parte|partie|teil|pt|p|star|task|puzzle|level|answer|ans|solution|result)"
    r"[ _#.-]{0,2}(?:0?[12](?!\d)|(?<![a-z])[ab]\b|(?:one|two|ii|i)\b)|^\W{0,2}[12][:)\]](?= ))"
    r"|(?P<number>(?<![a-z\d.])-?\d{1,40}(?:\.0+)?(?!\.?\d))"
    r"|(?P<missing>\b(?:none|null|nil|nan|undefined)\b)"
    r"|(?P<word>[a-z]+\d*)",
    re.IGNORECASE,
)
MAP_LABELS = re.compile(r"^ *(\d+\W? ?#[#.O@\[\]]+#|01234\d*)$")  # Rows, columns.
# Between thousands. A point or a space may be one too, but more often means something else.
SEPARATORS, DOUBTFUL_SEPARATORS = ",_'’\u00a0\u202f", ". "
FILLER_WORDS = {"is", "was", "of", "the", "np", "int32", "int64", "float64", "some", "ok"}
ANSWER_WORDS = {"answer", "ans", "result", "solution"}
SCORE_WORDS = {"", "score", "scores", "total", "sum", "final", "gps", "coordinates", *ANSWER_WORDS}
STUCK_VALUES = {0, -1, None}  # What a broken part tends to give.
LONGEST_FIXED_LIST = 40
SMALLEST_ANSWER = 100  # Below it are counts and timings, which change for other reasons.


class Context(NamedTuple):
    part: int | None  # Of the label that it stands under.
    word: str  # Empty straight after a label, or at the start of a line.
    alone: bool  # A bare number on a line of its own is not like one in a row of a board.


class Place(NamedTuple):
    context: Context
    position: int  # As a list counts: -1 is the last.


class Number(NamedTuple):
    value: int | None  # None where the program printed None, or the like.
    line: str
    order: int


@dataclass
class Output(Run):
    """A run, with its numbers found."""

    separators: str = ""  # What it puts between thousands.

    @cached_property
    def numbers(self) -> dict[Context, list[Number]]:
        found = defaultdict(list)
        for order, (context, value, line) in enumerate(scan(self.lines, self.separators)):
            found[context].append(Number(value, line, order))
        return dict(found)

    def grouped_by(self, separators: str) -> "Output":
        return self if separators == self.separators else replace(self, separators=separators)

    @property
    def values(self) -> set[int]:
        return {n.value for group in self.numbers.values() for n in group if n.value is not None}

    @cached_property
    def large_values(self) -> set[int]:
        values = self.grouped_by(self.separators or SEPARATORS).values
        return {value for value in values if abs(value) >= SMALLEST_ANSWER}

    @property
    def verb(self) -> str:
        return "printed" if self.returned is None else "returned"

    def at(self, place: Place) -> Number | None:
        group = self.numbers.get(place.context, [])
        return group[place.position] if -len(group) <= place.position < len(group) else None


def ungrouped(line: str, separators: str) -> str:
    """With 1,232 written as 1232."""
    for each in map(re.escape, separators):
        grouped = rf"(?<!\d)(?<!\d{each})\d{{1,3}}(?:{each}\d{{3}})+(?!{each}?\d)"
        line = re.sub(grouped, lambda number: re.sub(r"\D", "", number[0]), line)
    return line


def scan(lines: Sequence[str], separators: str) -> Iterator[tuple[Context, int | None, str]]:
    """Each number, and its line. A label with no number beside it heads the lines below."""
    heading = None
    for line in [COLOUR.sub("", line) for line in lines]:
        if MAP_LABELS.match(line):
            continue
        untimed = TIMING.sub(" ", line)
        plain = ungrouped(untimed, separators)
        tokens = [(token.lastgroup, token[0].lower()) for token in TOKEN.finditer(plain)]
        count = sum(kind in ("number", "missing") for kind, _ in tokens)
        part, word = heading, ""
        for kind, text in tokens:
            if kind == "label":
                part, word = 2 if re.search(r"(2|two|ii|b)\W?$", text) else 1, ""
                heading = part if count == 0 and untimed == line else None
            elif kind != "word":
                value = int(text.partition(".")[0]) if kind == "number" else None
                yield Context(part, word, not word and count == 1), value, line
            elif text not in FILLER_WORDS:
                word = text


Samples = Sequence[tuple[Output, Answers]]  # Some runs, each with its puzzle's right answers.


def separators_in(samples: Samples) -> str:
    """A doubtful one counts only if it brings right answers to light."""

    def hits(separators: str) -> int:
        return sum(len(run.grouped_by(separators).values & set(right)) for run, right in samples)

    is_grouped = any(run.grouped_by(SEPARATORS).values != run.values for run, _ in samples)
    return max([SEPARATORS if is_grouped else "", *DOUBTFUL_SEPARATORS], key=hits)


class Candidate(NamedTuple):
    """A place, and what the sample runs say of it."""

    place: Place
    values: list[int | None]
    hits: dict[int, int]  # For each part, on how many samples it holds the right answer.
    order: int
    steady: bool  # It is the same when a puzzle is run again, as a timing is not.
    in_list: bool  # Its neighbours come and go with the puzzle, as in a list of every winner.

    @property
    def named(self) -> bool:
        part, word, _ = self.place.context
        return not self.in_list and (word in ANSWER_WORDS or (part is not None and not word))

    @property
    def stuck(self) -> bool:
        return set(self.values) <= STUCK_VALUES

    @property
    def ever_right(self) -> bool:
        return any(self.hits.values())

    @property
    def largest(self) -> int:
        return max(abs(value or 0) for value in self.values)


def settle(samples: Samples, parts: Sequence[int]) -> dict[int, Place]:
    """The place of each part's answer. A part that the program does not print is left out."""
    likely = likely_answers(samples)
    scores = [c for c in likely if not c.in_list and c.place.context.word in SCORE_WORDS]
    only_two = len(scores) == 2
    if only_two and len(parts) == 2:
        first, second = scores
        if first.place.context == second.place.context and first.values != second.values:
            return {1: first.place, 2: second.place}
    chosen: dict[int, Candidate] = {}
    for part in sorted(parts, reverse=True):
        options = [c for c in likely if could_answer(c, part, chosen.get(2))]
        if not options and len(parts) == 1 and not samples[0][0].trouble:
            # One match with the other part's answer may be an accident.
            unlabelled = [c for c in likely if c.place.context.part is None]
            options = [c for c in unlabelled if c.hits[3 - part] == 1]
        if options:
            chosen[part] = max(options, key=partial(rank, part, only_two))
    return {part: candidate.place for part, candidate in chosen.items()}


def likely_answers(samples: Samples) -> list[Candidate]:
    """What never changes is an example's answer, or a date. What is small is a count, or a draw."""
    every = candidates(samples)
    changing = [c for c in every if c.ever_right or (c.steady and len(set(c.values) - {None}) > 1)]
    large = max(answer or 0 for _, right in samples for answer in right) / 10
    likely = [c for c in changing if c.named or c.ever_right or c.largest > large] or changing
    contexts = {c.place.context for c in likely}
    stuck = [c for c in every if c.stuck and (c.named or c.place.context in contexts)]
    return [c for c in every if c in likely or c in stuck]


def candidates(samples: Samples) -> list[Candidate]:
    groups: dict[Context, set[int]] = defaultdict(set)
    for run, _ in samples:
        for context, numbers in run.numbers.items():
            groups[context].add(len(numbers))
    result = []
    for context, sizes in groups.items():
        in_list = len(sizes) > 1 or max(sizes) > LONGEST_FIXED_LIST
        for position in (0, -2, -1) if in_list else range(-max(sizes), 0):
            place = Place(context, position)
            seen = [(n, right) for run, right in samples if (n := run.at(place))]
            hits = {part: sum(n.value == right[part - 1] for n, right in seen) for part in (1, 2)}
            values = [number.value for number, _ in seen]
            outcomes = {(number.value, right) for number, right in seen}
            steady = len(outcomes) == len({right for _, right in seen})
            result.append(Candidate(place, values, hits, seen[-1][0].order, steady, in_list))
    return sorted(result, key=lambda candidate: candidate.order)


def could_answer(candidate: Candidate, part: int, second: Candidate | None) -> bool:
    """`second` is where part 2 is read, if that is settled and this is part 1."""
    context = candidate.place.context
    if second and context == second.place.context and candidate.order >= second.order:
        return False
    if context.part == part:
        return True
    if context.part is not None and not candidate.hits[part]:
        return False
    return candidate.hits[part] >= candidate.hits[3 - part]


def rank(part: int, only_two: bool, candidate: Candidate) -> tuple[int, ...]:
    """Weightiest reason first. Beside each is some output in which it takes 4512 for part 1."""
    context, hits = candidate.place.context, candidate.hits
    # Part 2 comes last. Part 1 may come long before it, so there its being right counts too.
    earlier_is_likelier = part == 1 and (only_two or candidate.in_list)
    return (
        context.part == part,  # "Part 1: 4512", "checked 9000"
        hits[part] >= hits[3 - part],  # "Last: 1924", "First: 4512", where 1924 is part 2's
        candidate.named,  # "Answer: 4512", "sum 1880"
        not candidate.stuck,  # "4512", "0", where the 0 is there on every puzzle
        not candidate.in_list,  # "[2192, 1924, 3310]", "4512"
        hits[part] > 0 or context.word in SCORE_WORDS,  # "score 4512", "steps 9000"
        hits[1] if part == 1 else 0,  # "4512", "1880", "1924", where 4512 is right
        -candidate.order if earlier_is_likelier else candidate.order,
    )
