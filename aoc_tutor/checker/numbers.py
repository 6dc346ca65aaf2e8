"""Every number that a program printed, and the words round it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from aoc_tutor.running.run import COLOUR, Run

TIMING = re.compile(
    r"(?<![\d.])\d+(\.\d+)?(e-?\d+)? ?([nuµμm]?s|(nano|micro|milli)?sec(ond)?s?)\b"
    r"|\b(took|elapsed|(run ?)?time)\b\W{1,3}\d[\d.:e-]* ?([nuµμm]?s\b)?",
    re.IGNORECASE,
)
TOKEN = re.compile(
    r"(?P<label>(?<![a-z])(?:part|pt|p|star|task|puzzle|level|answer|ans|solution|result)"
    r"[ _#.-]{0,2}(?:0?[12](?!\d)|(?<![a-z])[ab]\b|(?:one|two|ii|i)\b)|^\W{0,2}[12][:)\]](?= ))"
    r"|(?P<number>(?<![a-z\d.])-?\d{1,40}(?:\.0+)?(?!\.?\d))"
    r"|(?P<missing>\b(?:none|null|nil|nan|undefined)\b)"
    r"|(?P<word>[a-z]+\d*)",
    re.IGNORECASE,
)
GROUPED = re.compile(r"(?<!\d)(?<!\d,)\d{1,3}(?:[,_]\d{3})+(?!,?\d)")
FILLER_WORDS = {"is", "was", "of", "the", "np", "int32", "int64", "float64", "some", "ok"}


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


class Output(Run):
    """A run, with its numbers found."""

    @cached_property
    def numbers(self) -> dict[Context, list[Number]]:
        found = defaultdict(list)
        for order, (context, value, line) in enumerate(scan(self.lines)):
            found[context].append(Number(value, line, order))
        return dict(found)

    @cached_property
    def ungrouped(self) -> "Output":
        return replace(self, lines=list(map(without_grouping, self.lines)))

    @property
    def values(self) -> set[int]:
        return {n.value for group in self.numbers.values() for n in group if n.value is not None}

    def at(self, place: Place) -> Number | None:
        group = self.numbers.get(place.context, [])
        return group[place.position] if -len(group) <= place.position < len(group) else None


def scan(lines: Sequence[str]) -> Iterator[tuple[Context, int | None, str]]:
    """Each number, and its line. A label with no number beside it heads the lines below."""
    heading = None
    for line in [COLOUR.sub("", line) for line in lines]:
        untimed = TIMING.sub(" ", line)
        tokens = [(token.lastgroup, token[0].lower()) for token in TOKEN.finditer(untimed)]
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


def without_grouping(line: str) -> str:
    """With 1,232 written as 1232."""
    return GROUPED.sub(lambda number: re.sub("[,_]", "", number[0]), line)
