"""Time `mark` on a class that has pasted in every solution of notebooks 2 to 4.

Name another checkout, with its own .venv, to time its `mark` on its own notebooks too.
"""

import json
import re
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aoc_helpers.lab import CHAPTERS, source_of
from aoc_tutor.marking.marker import BOOKS_EXERCISES
from benchmarks.checking import COMMANDS, in_turns, printed

STUDENTS = 2


def filled_in(path: Path) -> str:
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        check = re.search(r"(?m)^[\w.]+\.check\((\w+)\)\Z", source_of(cell))
        if check and check[1] in BOOKS_EXERCISES:
            cell["source"] = f"{BOOKS_EXERCISES[check[1]].solution_source}\n{check[0]}"
    return json.dumps(notebook)


def hand_in(command: Path, folder: Path) -> Path:
    subprocess.run(
        [command, "lab", folder / "book", "--copy-only"], capture_output=True, check=True
    )
    for student in range(STUDENTS):
        (own := folder / "class" / str(student)).mkdir(parents=True)
        for name in CHAPTERS[1:4]:
            (own / name).write_text(filled_in(folder / "book" / name))
    return folder / "class"


def mark(command: Path, folder: Path) -> None:
    table = printed([command, "mark", folder])
    assert "right" in table and not re.search("wrong|not", table), table


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        calls = {
            f"mark {where}": partial(mark, command, hand_in(command, Path(scratch, str(number))))
            for number, (where, command) in enumerate(COMMANDS.items())
        }
        print(f"{STUDENTS} students, with three notebooks each: {in_turns(calls)}")
