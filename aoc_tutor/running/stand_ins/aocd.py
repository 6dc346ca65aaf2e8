"""Stands in for the aocd library while a program is checked, so that nothing reaches the site.

It serves the checker's puzzle, and prints what is submitted. It has those names of aocd 1 and 2
that a solution uses. Any Python may import it, so it needs only an old standard library.
"""

from __future__ import annotations

import json
import os
import re
import sys
from datetime import timedelta, timezone
from typing import Any, NamedTuple

SUBMODULES = ["examples", "exceptions", "get", "models", "post", "types", "utils"]
FACTS = json.loads(os.environ["AOC_HELPERS_FACTS"])
YEARS = {4: 2021, 15: 2024}
AOC_TZ = timezone(timedelta(hours=-5))
PARTS = {"a": 1, "1": 1, "b": 2, "2": 2}
extra: dict[str, Any] = {}


class Example(NamedTuple):
    input_data: str
    answer_a: str
    answer_b: str
    extra: None = None

    @property
    def answers(self) -> tuple[str, str]:
        return self.answer_a, self.answer_b


class User:
    def __init__(self, token: str = "") -> None:
        self.token = token


def current_day() -> int:
    return int(FACTS["day"])


def most_recent_year() -> int:
    return YEARS[current_day()]


def get_day_and_year() -> tuple[int, int]:
    return current_day(), most_recent_year()


def get_data(*_: object, **__: object) -> str:
    path = os.environ["AOC_HELPERS_PUZZLE"]
    open(f"{path}.served", "w").close()  # Tells the checker how the puzzle was taken.
    with open(path, encoding="utf-8") as file:
        return file.read().rstrip("\r\n")


def submit(answer: object, part: object = None, *_: object, **__: object) -> None:
    number = PARTS.get(str(part).lower())
    print(f"Part {number}: {answer}" if number else f"Answer: {answer}")


class Puzzle:
    title = url = ""
    answered_a = answered_b = False  # So that a program does not skip a part.

    def __init__(self, *_: object, **__: object) -> None:
        self.day, self.year = get_day_and_year()
        self.user = User()
        self.examples = [Example(*FACTS["example"])]  # Ours, since the site's may not be copied.
        self.example_data = self.examples[0].input_data

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "answers":
            self.answer_a, self.answer_b = value
        elif name in ("answer_a", "answer_b"):
            value = str(value)
            submit(value, part=name[-1])
        super().__setattr__(name, value)

    @property
    def input_data(self) -> str:
        return get_data()

    def answered(self, part: str) -> bool:
        return False

    def view(self) -> None:
        """The real one opens a browser."""


get_puzzle, default_user = Puzzle, User


def _numbers(text: str) -> list[list[int]]:
    """The real one flattens a single row or column, which neither of our puzzles is."""
    rows = [[int(n) for n in re.findall(r"-?\d+", line)] for line in text.splitlines()]
    return [row for row in rows if row]


def __getattr__(name: str) -> Any:
    if name == "data":
        return get_data()
    if name == "lines":
        return get_data().splitlines()
    if name == "numbers":
        return _numbers(get_data())
    if name == "puzzle":
        return Puzzle()
    if name.endswith("Error"):  # None is ever raised.
        return type(name, (Exception,), {})
    if name in [*SUBMODULES, "transforms"]:
        return sys.modules[f"aocd.{name}"]
    raise AttributeError(f"The checker's stand-in for aocd has no {name!r}.")


class _Transforms:
    lines, numbers = staticmethod(str.splitlines), staticmethod(_numbers)


_modules: dict[str, Any] = {f"aocd.{name}": sys.modules[__name__] for name in SUBMODULES}
sys.modules.update(_modules, **{"aocd.transforms": _Transforms})
