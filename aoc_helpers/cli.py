"""The commands solve, generate, replay and lab. `aoc_tutor.cli` adds the rest."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from aoc_helpers import bingo, warehouse
from aoc_helpers.bingo.replay import replay as replay_bingo
from aoc_helpers.player.packing import writer_for
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import printable, read, write_new
from aoc_helpers.warehouse.replay import replay as replay_warehouse

Arguments = argparse.Namespace
PUZZLES = {"bingo": bingo, "warehouse": warehouse}
REPLAYS = {"bingo": replay_bingo, "warehouse": replay_warehouse}


def solve(args: Arguments) -> None:
    puzzle, text = PUZZLES[args.puzzle], read(args.file)
    print(puzzle.solve(text), flush=True)
    for warning in puzzle.warnings(text):
        print(warning, file=sys.stderr)


def generate(args: Arguments, make: Callable[[int], str] | None = None) -> None:
    if args.output:
        refuse_to_overwrite(args.output)
    text = (make or PUZZLES[args.puzzle].generate)(args.seed)
    if args.output:
        save(args.output, text.encode())
    else:
        print(text, end="")


def replay(args: Arguments) -> None:
    write = writer_for(args.output)
    refuse_to_overwrite(args.output)
    text = read(args.file)
    film = REPLAYS[args.puzzle](text, args.part)
    save(args.output, write(film, str(PUZZLES[args.puzzle].solve(text))))


def lab(args: Arguments) -> int:
    from aoc_helpers.lab import serve
    from aoc_helpers.lab.copies import copy_book

    print(*copy_book(args.dir), sep="\n", flush=True)
    return 0 if args.copy_only else serve(args.dir, args.program)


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


PART = {"type": int, "choices": (1, 2)}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote a file's name.


def add_command(commands: Any, run: Any, summary: str, *operands: str) -> Any:
    """Returns the way to add its options."""
    command = commands.add_parser(run.__name__, help=summary, description=summary)
    command.set_defaults(run=run)
    if "puzzle" in operands:
        command.add_argument("puzzle", choices=PUZZLES)
    if "file" in operands:
        command.add_argument("file", help="the puzzle, or - for standard input")
    return command.add_argument


def add_commands(commands: Any) -> None:
    add_command(commands, solve, "print both answers", "puzzle", "file")
    add = add_command(commands, generate, "print a full-size puzzle", "puzzle")
    add("--seed", type=seed, default=0, help="a number, or a name such as a student's id")
    add("-o", "--output", type=Path, help="write it to this new file instead")
    add = add_command(commands, replay, "write a run as a page or an animation", "puzzle", "file")
    add("-o", "--output", type=Path, required=True, help="a new .html or .gif file")
    add("--part", **PART, default=2, help="which warehouse run (default: 2)")
    add = add_command(commands, lab, "open your copy of the book; JupyterLab gets what follows --")
    add("dir", nargs="?", type=Path, default=Path("aoc-tutorial"), help="default: aoc-tutorial")
    add("--copy-only", action="store_true", help="do not start JupyterLab")


def main(argv: list[str] | None = None, commands: Callable[[Any], None] = add_commands) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows code page lacks × and ✓.
    words = sys.argv[1:] if argv is None else argv
    split = len(words)
    if "--" in words and words[0] in ("check", "lab", "mark"):
        split = words.index("--")
    about = "Bingo (Advent of Code 2021, day 4) and the warehouse (2024, day 15)."
    parser = Parser("aoc-helpers", description=about)
    commands(parser.add_subparsers(required=True, metavar="COMMAND"))
    args = parser.parse_args(words[:split], Arguments(program=words[split + 1 :]))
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
