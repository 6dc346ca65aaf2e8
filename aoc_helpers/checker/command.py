"""The checker, in a terminal."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tqdm import tqdm

from aoc_helpers.checker.folder import MAX_BYTES, MAX_FILES
from aoc_helpers.checker.program import Program, scratch_folder
from aoc_helpers.checker.reading import Output
from aoc_helpers.checker.solution import CouldNotRun, Run
from aoc_helpers.checker.suite import Suite
from aoc_helpers.checker.verdict import COULD_NOT_RUN, Verdict, Wording, fill, judge

HOW_TO_FEED = (
    "It never answered a puzzle of ours. Each is offered on standard input, and in place of any"
    " file in this folder that holds one. If the file that it opens is missing or elsewhere, name"
    " it with --as PATH; a path in its code must be relative. If it takes a file name, write"
    " '{}' in its place. If the puzzle is pasted into its code, or split over two files, make it"
    " read one whole file."
)


def check_program(
    suite: Suite,
    command: Sequence[str],
    parts: Sequence[int],
    seconds: float | None,
    own: str | None,
    input_name: Path | None,
) -> Verdict:
    bar = tqdm(desc="Checking", unit=" puzzles", leave=False, delay=1, mininterval=1, disable=None)

    def counted(run: Run, text: str) -> Output:
        bar.update()
        return run(text)

    with scratch_folder() as scratch, bar:
        try:
            program = Program(command, seconds, scratch)
        except CouldNotRun as trouble:
            return Verdict(COULD_NOT_RUN, f"Your program {trouble}")
        feeds = program.feeds(suite.is_puzzle, input_name)
        wording = Wording("--part {}", fill(how_to_feed(program.copy.too_large)))
        return judge(suite, {f: partial(counted, feeds[f]) for f in feeds}, parts, wording, own)


def how_to_feed(too_large: Sequence[Path]) -> str:
    if not too_large:
        return HOW_TO_FEED
    return (
        f"It is run in a copy of its folder, but {too_large[0]} is too large to copy: the limit is"
        f" {MAX_FILES:,} files and {MAX_BYTES // 10**6} MB. Put the program and its input in a"
        " folder of their own."
    )


def how_to_replay(suite: Suite, verdict: Verdict, saved: Path | None) -> str:
    name = saved or "failing.txt"
    word = f'"{name}"' if " " in str(name) else name
    start = "To watch it:" if saved else f"To watch it, add --save {name}, and then:"
    return (
        f"{start}\n    aoc-helpers replay {suite.name} {word} --part {verdict.part} -o failing.html"
    )


def as_json(suite: Suite, verdict: Verdict) -> str:
    results = {True: "pass", False: "fail", None: "not tried"}
    record = {
        "verdict": ["right", "wrong", "could not run"][verdict.status],
        "part": verdict.part,
        "goes_wrong_at": verdict.goes_wrong_at,
        "likely_mistakes": verdict.likely_mistakes,
        "situations": {name: results[verdict.situations.get(name)] for name, *_ in suite.ladder},
        "puzzle": verdict.puzzle or None,
        "report": verdict.report,
    }
    return json.dumps(record, indent=2)
