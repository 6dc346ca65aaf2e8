"""The checker, in a terminal."""

import json
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from aoc_helpers.text import printable
from aoc_tutor.checker.judgement import Judgement, judge
from aoc_tutor.checker.suite import Suite
from aoc_tutor.running.process import Program
from aoc_tutor.running.scratch import scratch_folder


def check_program(
    suite: Suite,
    command: Sequence[str],
    parts: Sequence[int],
    seconds: float | None,
    own: str | None,
    input_name: Path | None,
) -> Judgement:
    bar = tqdm(desc="Checking", unit=" puzzles", leave=False, delay=1, mininterval=1, disable=None)
    with scratch_folder() as scratch, bar:
        return judge(
            suite,
            lambda: Program(suite, command, scratch, seconds, input_name).feeds(),
            parts,
            own=own,
            part_option="--part {}",
            progress=lambda runs: bar.update(),
        )


def how_to_replay(suite: Suite, judgement: Judgement, saved: Path | None) -> str:
    name = printable(saved or "failing.txt")
    word = f'"{name}"' if " " in name else name
    start = "To watch it:" if saved else f"To watch it, add --save {name}, and then:"
    command = f"aoc-helpers replay {suite.name} {word} --part {judgement.part} -o failing.html"
    return f"{start}\n    {command}"


def as_json(suite: Suite, judgement: Judgement) -> str:
    results = {True: "pass", False: "fail", None: "not tried"}
    names = [suite.situations[rung.situation].name for rung in suite.ladder]
    record = {
        "verdict": ["right", "wrong", "could not run"][judgement.status],
        "part": judgement.part,
        "goes_wrong_at": judgement.goes_wrong_at,
        "likely_mistakes": judgement.likely_mistakes,
        "situations": {name: results[judgement.situations.get(name)] for name in names},
        "puzzle": judgement.puzzle or None,
        "report": judgement.report,
    }
    return json.dumps(record, indent=2)
