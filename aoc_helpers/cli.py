"""The aoc-helpers command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.history import warnings as bingo_warnings
from aoc_helpers.bingo.parsing import parse as parse_bingo
from aoc_helpers.bingo.replay import replay as replay_bingo
from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import Answers, PuzzleError
from aoc_helpers.text import printable, read, whole_number, write_new
from aoc_helpers.warehouse.replay import replay as replay_warehouse

Arguments = argparse.Namespace

SUBMITTING = (
    "Your program is run up to some 200 times. In Python, aocd is replaced by a stand-in that sends"
    " nothing. Switch off any other code that submits answers, or it will submit wrong ones."
)
NO_SANDBOX = "This is not a sandbox: the students' code runs with your rights."


class Puzzle(NamedTuple):
    solve: Callable[[str], Answers]
    generate: Callable[[int], str]
    replay: Callable[[str, int], Film]
    warnings: Callable[[str], list[str]] = lambda text: []


PUZZLES = {
    "bingo": Puzzle(
        bingo.solve, bingo.generate, replay_bingo, lambda text: bingo_warnings(parse_bingo(text))
    ),
    "warehouse": Puzzle(warehouse.solve, warehouse.generate, replay_warehouse),
}


def solve(args: Arguments) -> None:
    puzzle, text = PUZZLES[args.puzzle], read(args.file)
    print(puzzle.solve(text), flush=True)
    for warning in puzzle.warnings(text):
        print(warning, file=sys.stderr)


def generate(args: Arguments) -> None:
    if args.output:
        refuse_to_overwrite(args.output)
    if args.holding:
        from aoc_helpers.checker.registry import SUITES

        text = SUITES[args.puzzle].holding(args.holding, args.seed)
    else:
        text = PUZZLES[args.puzzle].generate(args.seed)
    if args.output:
        save(args.output, text.encode())
    else:
        print(text, end="")


def replay(args: Arguments) -> None:
    from aoc_helpers.player.gif import gif
    from aoc_helpers.player.packing import page

    kind = args.output.suffix.lower()
    if kind not in (".html", ".gif"):
        raise PuzzleError(f"The name after -o must end in .html or .gif: {printable(args.output)}")
    refuse_to_overwrite(args.output)
    puzzle, text = PUZZLES[args.puzzle], read(args.file)
    film, answers = puzzle.replay(text, args.part), str(puzzle.solve(text))
    content = (
        gif(film, answers.replace("\n", "   ")) if kind == ".gif" else page(film, answers).encode()
    )
    save(args.output, content)


def diagnose(args: Arguments) -> None:
    from tqdm import tqdm

    from aoc_helpers.checker.diagnose import diagnose
    from aoc_helpers.checker.registry import SUITES

    progress = partial(tqdm, desc="Trying mistakes", leave=False, delay=2, disable=None)
    suite, text = SUITES[args.puzzle], read(args.file)
    print(diagnose(suite, text, args.part, args.got, "`aoc-helpers check`", progress)[0])


def check(args: Arguments) -> int:
    from aoc_helpers.checker.command import as_json, check_program, how_to_replay
    from aoc_helpers.checker.registry import SUITES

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


def lab(args: Arguments) -> int:
    from aoc_helpers.lab.copies import copy_book
    from aoc_helpers.lab.server import serve

    print(*copy_book(args.dir), sep="\n", flush=True)
    return 0 if args.copy_only else serve(args.dir, args.program)


def mark(args: Arguments) -> None:
    from aoc_helpers.lab.marking.homework import mark_notebooks, mark_programs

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


def seed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        from hashlib import sha256

        return int.from_bytes(sha256(text.encode()).digest()[:8])


def refuse_to_overwrite(path: Path) -> None:
    """Before the long work, not after it."""
    if os.path.lexists(path):
        raise PuzzleError(
            f"{printable(path)} exists already. Choose another name, or remove it first."
        )
    if not path.parent.is_dir():
        raise PuzzleError(f"There is no folder {printable(path.parent)} to write in.")


def save(path: Path, content: bytes) -> None:
    write_new(path, content)
    print(f"Wrote {printable(path)}")


def discard_output() -> None:
    """Or Python would meet the closed pipe again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote a file's name.


def parser() -> Parser:
    main = Parser(
        "aoc-helpers",
        description="Bingo (Advent of Code 2021, day 4) and the warehouse (2024, day 15).",
    )
    commands = main.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, *operands: str, note: str | None = None) -> Any:
        sub = commands.add_parser(run.__name__, help=summary, description=summary, epilog=note)
        sub.set_defaults(run=run)
        if "puzzle" in operands:
            sub.add_argument("puzzle", choices=PUZZLES)
        if "file" in operands:
            sub.add_argument("file", help="the puzzle, or - for standard input")
        return sub.add_argument

    part = {"type": int, "choices": (1, 2)}
    command(solve, "print both answers", "puzzle", "file")
    add = command(generate, "print a full-size puzzle", "puzzle")
    add("--seed", type=seed, default=0, help="a number, or a name such as a student's id")
    add("--holding", choices=("diamond", "cup", "tie"), help="one in which this changes the answer")
    add("-o", "--output", type=Path, help="write it to this new file instead")
    add = command(replay, "write a run as a page or an animation", "puzzle", "file")
    add("-o", "--output", type=Path, required=True, help="a new .html or .gif file")
    add("--part", **part, default=2, help="which warehouse run (default: 2)")
    add = command(diagnose, "name the mistake behind a wrong number", "puzzle", "file")
    add("--part", **part, required=True)
    add("--got", type=whole_number, required=True, metavar="NUMBER", help="your wrong answer")
    summary = "find the bug in the program or notebook named after --"
    add = command(check, summary, "puzzle", note=SUBMITTING)
    add("--part", **part, help="check one part only")
    add("--input", metavar="FILE", help="also try your own input")
    add("--as", type=Path, dest="input_name", metavar="PATH", help="the file that it reads")
    add("--json", action="store_true", help="print the verdict as JSON")
    add("--save", type=Path, metavar="FILE", help="write the failing puzzle to this new file")
    add("--timeout", type=float, metavar="SECONDS", help="a run (default: 10, or 90 if full-size)")
    add = command(lab, "open a copy of the notebooks in JupyterLab, which gets what follows --")
    add("dir", nargs="?", type=Path, default=Path("aoc-tutorial"), help="default: aoc-tutorial")
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    summary = "mark a class's notebooks, or the program of theirs that is named after --"
    add = command(mark, summary, note=NO_SANDBOX)
    add("folder", type=Path, help="it holds a folder for each student, or one reader's notebooks")
    add("-o", "--output", type=Path, help="write the table to this new CSV file")
    add("--exercises", type=Path, metavar="FILE", help="a .py file with exercises of your own")
    add("--puzzle", choices=PUZZLES, help="the one that their programs solve")
    add("--timeout", type=float, metavar="SECONDS", help="a cell (default: 10), or as for check")
    return main


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows code page lacks × and ✓.
    words = sys.argv[1:] if argv is None else argv
    split = len(words)
    if "--" in words and words[0] in ("check", "lab", "mark"):
        split = words.index("--")
    args = parser().parse_args(words[:split], Arguments(program=words[split + 1 :]))
    try:
        return args.run(args) or 0
    except BrokenPipeError:  # As in `generate | head`.
        discard_output()
        return 0
    except (PuzzleError, OSError) as error:
        print(f"aoc-helpers: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
