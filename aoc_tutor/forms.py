"""Places for the reader's own input. What is typed there is only ever shown as text.

A form hands its text, and then the value of each field, to a function that yields the results.
Only a `slow` form is given `progress`, by keyword. Each call replaces the words beside its Stop
button. Call it often, and outside `try_out`: in a notebook, it is where a stopped check ends, by
raising `attempt.Stop`. A slow form answers from a thread of its own, so cells can run meanwhile.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from aoc_helpers import bingo, warehouse
from aoc_helpers.player.content import Content, Message, Tell
from aoc_helpers.player.film import Film
from aoc_helpers.player.saves import RELEASED_FORMS, name_of_form
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import Tileset
from aoc_helpers.player.widget import Widget
from aoc_helpers.puzzle import Answers, PuzzleError, count
from aoc_helpers.text import read

Result = str | Film
Respond = Callable[..., Iterable[Result]]


class Field(NamedTuple):
    """A line to type, a menu if it has options, or a box for a program if it is multiline."""

    label: str
    placeholder: str = ""
    options: Sequence[str] = ()
    multiline: bool = False


@dataclass(repr=False, eq=False)
class Form(Content):
    """Takes a puzzle as text or as a file's name, and shows what `respond` yields."""

    prompt: str
    respond: Respond
    text: str = ""  # What the box holds at first.
    name: str = ""  # Its input is kept under this, so that the prompt can be reworded.
    fields: Sequence[Field] = ()
    instead: str = ""  # A command that does the same, for a page with no Python.
    button: str = "Use this text"
    optional_input: bool = False  # Then an empty box gives `respond` an empty text.
    slow: bool = False

    def __post_init__(self) -> None:
        self.name = self.name or name_of_form(self.prompt)

    def opening(self) -> Message:
        fields = [field._asdict() for field in self.fields]
        form = {"prompt": self.prompt, "text": self.text, "fields": fields, "button": self.button}
        key = RELEASED_FORMS.get(self.name, {}).get("prompt", self.name)
        return {"form": form | {"slow": self.slow, "key": key}}

    def identity(self) -> object:
        # Readers' browsers hold their text under a checksum of exactly this.
        fields = [dict(zip(Field._fields[:3], field, strict=False)) for field in self.fields]
        unreleased = {"prompt": self.prompt, "text": self.text, "fields": fields}
        return RELEASED_FORMS.get(self.name, unreleased)

    def take(self, request: Message, progress: Tell) -> Message:
        results: list[Result] = []
        try:
            results.extend(self._results(request["input"], progress))
        except PuzzleError as error:
            results.append(f"⚠ {error}")
        self.input, self.films = request["input"], [r for r in results if isinstance(r, Film)]
        report = "\n".join(result for result in results if isinstance(result, str))
        return {"input": self.input, "report": report, "films": self.films}

    def _results(self, given: Message, progress: Tell) -> Iterator[Result]:
        name, text = _named_text(given)
        if self.optional_input and not text.strip():
            text = ""
        else:
            yield f"For {name} ({count(len(text.splitlines()), 'line')}):"
        if self.slow:
            yield from self.respond(text, *given["fields"], progress=progress)
        else:
            yield from self.respond(text, *given["fields"])

    def still(self) -> Still:
        boxes = [field.label for field in self.fields if field.multiline] + [self.prompt]
        return Still(Tileset("none", {}), [], f"A form: {'. '.join(boxes)}")

    def __repr__(self) -> str:
        return f"<InputForm: {self.prompt}>"


def _named_text(given: Message) -> tuple[str, str]:
    if "name" in given:
        return f"the uploaded {given['name']}", given["text"]
    if "path" not in given:
        return "the text above", given["text"]
    path = given["path"].strip().strip("\"'")  # "Copy as path" adds quotes.
    if path in ("", "-") or "\0" in path:
        raise PuzzleError("Type the name of a file first.")
    # In full, so that an error says which folder was searched.
    return f"the file {path}", read(os.path.abspath(os.path.expanduser(path)))


def InputForm(prompt: str, respond: Respond, **options: Any) -> Widget:
    """A Form, to show in a notebook."""
    return Widget(Form(prompt, respond, **options))


def your_input(name: str, solve: Callable[[str], Answers], replay: Callable[[str], Film]) -> Widget:
    """A form that gives the answers to a puzzle, and then its replay."""

    def respond(text: str) -> Iterator[Result]:
        yield str(solve(text))  # First, so that an input too large to replay still gets answers.
        yield from {"bingo": bingo, "warehouse": warehouse}[name].warnings(text)
        film = replay(text)
        film.notes = []  # They are those warnings.
        yield film

    command = f"aoc-helpers replay {name} FILE -o run.html"
    prompt = f"Paste your {name} input here, or choose its file."
    return InputForm(prompt, respond, name=name, instead=command)
