"""The aoc-helpers command: it adds check, diagnose and mark to the helpers' own."""

import errno
import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from aoc_helpers import cli
from aoc_helpers.cli import PART, PUZZLES, Arguments, add_command
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable, read, whole_number, write_new
from aoc_tutor.checker import SUITES
from aoc_tutor.checker.judgement import EXIT_CODES, Judgement, diagnosis, judge
from aoc_tutor.checker.suite import Suite
from aoc_tutor.running import sandbox
from aoc_tutor.running.program import Program
from aoc_tutor.running.run import UNCONFINED


def generate(args: Arguments) -> None:
    cli.generate(args, partial(SUITES[args.puzzle].holding, args.holding) if args.holding else None)


def diagnose(args: Arguments) -> None:
    suite, text = SUITES[args.puzzle], read(args.file)
    print(diagnosis(suite, text, args.part, args.got, "`aoc-helpers check`")[0])


def check(args: Arguments) -> int:
    if not args.program:
        raise PuzzleError(
            "Name your program after --, as in: aoc-helpers check bingo -- python day04.py"
        )
    if args.timeout is not None and not args.timeout > 0:
        raise PuzzleError("--timeout must be more than 0.")
    if args.save:
        cli.refuse_to_overwrite(args.save)
    suite, own = SUITES[args.puzzle], read(args.input) if args.input else None
    ask_unless_confined(args)
    bar = tqdm(desc="Checking", unit=" puzzles", leave=False, delay=1, mininterval=1, disable=None)
    with sandbox.signals_end_runs(), sandbox.Sandbox() as box, bar:
        judgement = judge(
            suite,
            lambda: Program(suite, args.program, box, args.timeout, args.input_name).feeds(),
            [args.part] if args.part else [1, 2],
            own=own,
            part_option="--part {}",
            progress=bar.update,
        )
    report = judgement.findings
    if judgement.puzzle:
        if args.save:
            write_new(args.save, judgement.puzzle.encode())
            report += f"\nWrote {printable(args.save)}"
        report += f"\n{how_to_replay(suite, judgement, args.save)}\n\n{judgement.cure}".rstrip()
    try:
        print(as_json(suite, judgement) if args.json else report, flush=True)
    except OSError as error:  # The verdict stands, whether or not anyone reads it.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows' word for a closed pipe.
            raise
        cli.discard_output()
    return EXIT_CODES[judgement.status]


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
        "verdict": judgement.status,
        "part": judgement.part,
        "goes_wrong_at": judgement.goes_wrong_at,
        "likely_mistakes": judgement.likely_mistakes,
        "situations": {name: results[judgement.situations.get(name)] for name in names},
        "puzzle": judgement.puzzle or None,
        "report": judgement.report,
    }
    return json.dumps(record, indent=2)


def mark(args: Arguments) -> int:
    from aoc_tutor.marking.marks import Notebooks, mark_programs  # It loads the whole book.

    if bool(args.puzzle) != bool(args.program) or (args.program and args.exercises):
        raise PuzzleError(
            "Mark programs as in: aoc-helpers mark FOLDER --puzzle bingo -- python day04.py"
        )
    if args.timeout is not None and not 0 < args.timeout <= 3600:
        raise PuzzleError("--timeout must be more than 0, and at most 3600.")
    if args.output:
        cli.refuse_to_overwrite(args.output)
    ask_unless_confined(args)
    if args.program:
        table = mark_programs(args.folder, SUITES[args.puzzle], args.program, args.timeout)
    else:
        table = Notebooks(args.folder, args.exercises, args.timeout or 10).table()
    if args.output:
        cli.save(args.output, table.as_csv())
    else:
        print(table)
    if heard := sandbox.signals_heard:
        print("Stopped. Only the students who were finished have a row.", file=sys.stderr)
    return 128 + heard[0] if heard else 0


def ask_unless_confined(args: Arguments) -> None:
    if sandbox.nono() or args.unconfined:
        return
    if sys.stdin.isatty():
        print(f"{UNCONFINED} Run it anyway? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return
    raise PuzzleError(f"Nothing was run. {UNCONFINED} To run it anyway, add --unconfined.")


def add_commands(commands: Any) -> None:
    cli.add_commands(commands)
    commands.choices["generate"].set_defaults(run=generate)
    add = commands.choices["generate"].add_argument
    add("--holding", choices=("diamond", "cup", "tie"), help="one in which this changes the answer")
    add = add_command(commands, diagnose, "name the mistake behind a number", "puzzle", "file")
    add("--part", **PART, required=True)
    add("--got", type=whole_number, required=True, metavar="NUMBER", help="your wrong answer")
    add = add_command(commands, check, "find the bug in the program named after --", "puzzle")
    add("--part", **PART, help="check one part only")
    add("--input", metavar="FILE", help="also try your own input")
    add("--as", type=Path, dest="input_name", metavar="PATH", help="the file that it reads")
    add("--json", action="store_true", help="print the verdict as JSON")
    add("--save", type=Path, metavar="FILE", help="write the failing puzzle to this new file")
    add("--timeout", type=float, metavar="SECONDS", help="a run (default: 10, or 90 if full-size)")
    add = add_command(commands, mark, "mark a class's notebooks, or the program named after --")
    add("folder", type=Path, help="a folder for each student, a course site's download, or yours")
    add("-o", "--output", type=Path, help="write the table to this new CSV file")
    add("--exercises", type=Path, metavar="FILE", help="a .py file with exercises of your own")
    add("--puzzle", choices=PUZZLES, help="the one that their programs solve")
    add("--timeout", type=float, metavar="SECONDS", help="a statement (default: 10), or a run")
    for name in "check", "mark":
        add = commands.choices[name].add_argument
        add("--unconfined", action="store_true", help="run even if this system has no sandbox")


def main(argv: list[str] | None = None) -> int:
    return cli.main(argv, add_commands)


if __name__ == "__main__":
    sys.exit(main())
