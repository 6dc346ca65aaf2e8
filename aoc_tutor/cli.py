"""The aoc-helpers command: it adds check, diagnose and mark to the helpers' own."""

import errno
import sys
from functools import partial
from pathlib import Path
from typing import Any

from aoc_helpers import cli
from aoc_helpers.cli import (
    PART,
    PUZZLES,
    Arguments,
    add_command,
    discard_output,
    refuse_to_overwrite,
    save,
)
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable, read, whole_number, write_new


def generate(args: Arguments) -> None:
    from aoc_tutor.checker.registry import SUITES

    cli.generate(args, partial(SUITES[args.puzzle].holding, args.holding) if args.holding else None)


def diagnose(args: Arguments) -> None:
    from tqdm import tqdm

    from aoc_tutor.checker.diagnose import diagnose
    from aoc_tutor.checker.registry import SUITES

    progress = partial(tqdm, desc="Trying mistakes", leave=False, delay=2, disable=None)
    suite, text = SUITES[args.puzzle], read(args.file)
    print(diagnose(suite, text, args.part, args.got, "`aoc-helpers check`", progress)[0])


def check(args: Arguments) -> int:
    from aoc_tutor.checker.command import as_json, check_program, how_to_replay
    from aoc_tutor.checker.registry import SUITES

    if not args.program:
        raise PuzzleError(
            "Name your program after --, as in: aoc-helpers check bingo -- python day04.py"
        )
    if args.timeout is not None and not args.timeout > 0:
        raise PuzzleError("--timeout must be more than 0.")
    if args.save:
        refuse_to_overwrite(args.save)
    suite, parts = SUITES[args.puzzle], [args.part] if args.part else [1, 2]
    own = read(args.input) if args.input else None
    verdict = check_program(suite, args.program, parts, args.timeout, own, args.input_name)
    report = verdict.report
    if verdict.puzzle:
        if args.save:
            write_new(args.save, verdict.puzzle.encode())
            report += f"\nWrote {printable(args.save)}"
        report += f"\n{how_to_replay(suite, verdict, args.save)}"
    try:
        print(as_json(suite, verdict) if args.json else report, flush=True)
    except OSError as error:  # The verdict stands, whether or not anyone reads it.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows' word for a closed pipe.
            raise
        discard_output()
    return verdict.status


def mark(args: Arguments) -> None:
    from aoc_tutor.marking.homework import mark_notebooks, mark_programs

    if bool(args.puzzle) != bool(args.program) or (args.program and args.exercises):
        raise PuzzleError(
            "Mark programs as in: aoc-helpers mark FOLDER --puzzle bingo -- python day04.py"
        )
    if args.timeout is not None and not 0 < args.timeout <= 3600:
        raise PuzzleError("--timeout must be more than 0, and at most 3600.")
    if args.output:
        refuse_to_overwrite(args.output)
    if args.program:
        options = ["--timeout", str(args.timeout)] if args.timeout else []
        table = mark_programs(args.folder, args.puzzle, [*options, "--", *args.program])
    else:
        table = mark_notebooks(args.folder, args.exercises, args.timeout or 10)
    if args.output:
        save(args.output, table.as_csv())
    else:
        print(table)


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
    add("folder", type=Path, help="it holds a folder for each student, or one reader's notebooks")
    add("-o", "--output", type=Path, help="write the table to this new CSV file")
    add("--exercises", type=Path, metavar="FILE", help="a .py file with exercises of your own")
    add("--puzzle", choices=PUZZLES, help="the one that their programs solve")
    add("--timeout", type=float, metavar="SECONDS", help="a cell (default: 10), or as for check")


def main(argv: list[str] | None = None) -> int:
    return cli.main(argv, add_commands)


if __name__ == "__main__":
    sys.exit(main())
