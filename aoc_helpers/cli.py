"""The aoc-helpers command."""

import argparse
import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.text import read, whole_number

PUZZLES = ["bingo", "warehouse"]
Arguments = argparse.Namespace


def room(args: Arguments, name: str) -> Any:
    """Every puzzle has the same modules. Each is loaded on demand, so `solve` starts quickly."""
    return import_module(f"aoc_helpers.{args.puzzle}.{name}")


def solve(args: Arguments) -> None:
    print(room(args, "rules").solve(read(args.file)))


def generate(args: Arguments) -> None:
    print(room(args, "generator").generate(args.seed), end="")


def replay(args: Arguments) -> None:
    from aoc_helpers.player.gif import gif
    from aoc_helpers.player.packing import page

    kind = args.output.suffix.lower()
    if kind not in (".html", ".gif"):
        raise PuzzleError(f"The name after -o must end in .html or .gif: {args.output}")
    refuse_to_overwrite(args.output)
    text = read(args.file)
    film = room(args, "replay").replay(text, args.part)
    write_new(
        args.output,
        gif(film) if kind == ".gif" else page(film, str(room(args, "rules").solve(text))).encode(),
    )


def diagnose(args: Arguments) -> None:
    from aoc_helpers.checker.diagnose import diagnose

    print(
        diagnose(
            import_module(f"aoc_helpers.checker.{args.puzzle}").CASEBOOK,
            read(args.file),
            args.part,
            args.got,
            progress=True,
        )[0]
    )


def check(args: Arguments) -> int:
    from aoc_helpers.checker.check import Trial
    from aoc_helpers.checker.program import run

    if not args.program:
        raise PuzzleError(
            "Name your program after --, as in: aoc-helpers check bingo -- python day04.py"
        )
    if args.save:
        refuse_to_overwrite(args.save)
    own = read(args.input) if args.input else None
    book, parts = (
        import_module(f"aoc_helpers.checker.{args.puzzle}").CASEBOOK,
        [args.part] if args.part else [1, 2],
    )
    verdict = Trial(
        book, lambda text: run(args.program, text, args.timeout), parts, progress=True
    ).verdict(own)
    print(verdict.report)
    if args.save and verdict.puzzle:
        write_new(args.save, verdict.puzzle.encode())
    return verdict.status


def lab(args: Arguments) -> int:
    package = Path(__file__).parent
    folders = package / "notebooks", package.parent / "notebooks"  # In a wheel, and in a checkout.
    notebooks = sorted(next(folder for folder in folders if folder.is_dir()).glob("0*.ipynb"))
    args.dir.mkdir(parents=True, exist_ok=True)
    for notebook in notebooks:
        copy = args.dir / notebook.name
        if os.path.lexists(copy):
            print(f"Kept your {copy}")
        else:
            write_new(copy, notebook.read_bytes())
    if args.copy_only:
        return 0
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", notebooks[0].name], cwd=args.dir)
    while True:
        with suppress(KeyboardInterrupt):  # Ctrl-C is the server's to answer: it asks first.
            return server.wait()


def refuse_to_overwrite(path: Path) -> None:
    """Before the long work, not after it."""
    if os.path.lexists(path):
        raise PuzzleError(f"{path} exists already. Choose another name, or remove it first.")
    if not path.parent.is_dir():
        raise PuzzleError(f"There is no folder {path.parent} to write in.")


def write_new(path: Path, content: bytes) -> None:
    with path.open("xb") as file:
        file.write(content)
    print(f"Wrote {path}")


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        "aoc-helpers",
        description="Bingo (Advent of Code 2021, day 4) and the warehouse (2024, day 15).",
    )
    commands = main.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, *operands: str) -> Any:
        sub = commands.add_parser(run.__name__, help=summary, description=summary)
        sub.set_defaults(run=run)
        if "puzzle" in operands:
            sub.add_argument("puzzle", choices=PUZZLES)
        if "file" in operands:
            sub.add_argument("file", help="the puzzle, or - for standard input")
        return sub.add_argument

    part = {"type": int, "choices": (1, 2)}
    command(solve, "print both answers", "puzzle", "file")
    command(generate, "print a full-size puzzle", "puzzle")(
        "--seed", type=int, default=0, metavar="N"
    )
    add = command(replay, "write a run as a page or an animation", "puzzle", "file")
    add("-o", "--output", type=Path, required=True, help="a new .html or .gif file")
    add("--part", **part, default=2, help="which warehouse run (default: 2)")
    add = command(diagnose, "name the mistake behind a wrong number", "puzzle", "file")
    add("--part", **part, required=True)
    add("--got", type=whole_number, required=True, metavar="NUMBER", help="your wrong answer")
    add = command(check, "test the program named after --; {} stands for the input file", "puzzle")
    add("--part", **part, help="check one part only")
    add("--input", metavar="FILE", help="also try your own input")
    add("--save", type=Path, metavar="FILE", help="write the failing puzzle to this new file")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="for each run (default: 10)")
    add = command(lab, "copy the notebooks to a folder, and open JupyterLab there")
    add("dir", nargs="?", type=Path, default=Path("aoc-tutorial"), help="default: aoc-tutorial")
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    return main


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    split = words.index("--") if words[:1] == ["check"] and "--" in words else len(words)
    args = parser().parse_args(words[:split], Arguments(program=words[split + 1 :]))
    try:
        return args.run(args) or 0
    except BrokenPipeError:  # As in `generate | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (PuzzleError, OSError) as error:
        print(f"aoc-helpers: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
