"""Find the answers in whatever a program printed."""

import re
from collections.abc import Sequence

from aoc_helpers.checker.program import NoAnswer, quote
from aoc_helpers.puzzle import Answers

NOISE = re.compile(
    r"\x1b\[[0-9;]*[a-z]"  # Colours.
    r"|(?<![\d.])\d+(\.\d+)?(e-?\d+)? ?([nuµμm]?s|(nano|micro|milli)?sec(ond)?s?)\b"  # Timings.
    r"|\b(took|elapsed|(run ?)?time)\b\W{1,3}\d[\d.:e-]* ?([nuµμm]?s\b)?"
    r"|\bday\W?\d+|\b(aoc|advent of code|year)\W?\d+",
    re.IGNORECASE,
)
LABEL = re.compile(
    r"(?<![a-z])(?:part|pt|p|star|task|puzzle|level|answer|ans|solution|result)[ _#.-]{0,2}"
    r"(?:0?([12])(?!\d)|(one|two|ii|i|a|b)\b)|^\W{0,2}([12])[:)\]]",
    re.IGNORECASE | re.MULTILINE,
)
# These also turn up in sentences ("last number drawn"), so they count only if there is no LABEL.
WEAK_LABEL = re.compile(r"\b(first|silver|last|second|gold)\b", re.IGNORECASE)
NUMBER = re.compile(r"(?<![a-z\d.])-?\d{1,40}(?:\.0+)?(?![.]?\d)", re.IGNORECASE)
GROUPED = re.compile(r"(?<![\d,])\d{1,3}(?:[,_]\d{3})+(?!,?\d)")
FIRST = ("1", "one", "i", "a", "first", "silver")


def numbers(text: str) -> list[int]:
    return [int(found.partition(".")[0]) for found in NUMBER.findall(text)]


def read_answers(output: str, parts: Sequence[int], right: Answers) -> dict[int, int]:
    """The answer to each part. Output that can be read two ways gets the benefit of the doubt."""
    text = NOISE.sub(" ", output[-20_000:])
    readings = [
        _readings(version, parts)
        for version in (GROUPED.sub(lambda m: re.sub("[,_]", "", m[0]), text), text)
    ]
    complete = [reading for reading in readings if all(reading.get(part) for part in parts)]
    if not complete:
        missing = next(part for part in parts if not readings[0].get(part))
        one_part = len(parts) > 1 and numbers(text)
        hint = " If it solves one part, say which with --part." if one_part else ""
        raise NoAnswer(f"printed no number for part {missing}.{hint}{quote(output)}")
    answers = {}
    for part in parts:
        options = [number for reading in complete for number in reading[part]]
        answers[part] = next((n for n in options if n == right[part - 1]), options[0])
    return answers


def _readings(text: str, parts: Sequence[int]) -> dict[int, list[int]]:
    """For each part, the numbers that might be its answer, likeliest first."""
    labels = list(LABEL.finditer(text)) or list(WEAK_LABEL.finditer(text))
    found: dict[int, list[int]] = {}
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), None], strict=False):
        part = 1 if next(filter(None, label.groups())).lower() in FIRST else 2
        lines = [line for line in map(numbers, text[label.end() : end].splitlines()) if line]
        if lines:
            found[part] = lines[0][::-1] + lines[-1][::-1] + found.get(part, [])
    if all(part in found for part in parts):
        return found
    bare = numbers(LABEL.sub(" ", text))
    if found and len(bare) < 2:
        return found  # Its one answer is labelled, and is not all that was asked for.
    if len(parts) == 2 and len(bare) < 2:
        return {1: bare}
    # The last two, as a rule. But a program that lists every winner has part 1 near the top.
    return {1: bare[-2:] + bare, 2: bare[-1:] + bare[-3:] * (len(bare) > 2 or len(parts) == 1)}
