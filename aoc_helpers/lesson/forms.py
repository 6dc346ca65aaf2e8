"""Places for the reader's own input. What is typed there is only ever shown as text."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from aoc_helpers.player.content import Content, Message
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import Tileset
from aoc_helpers.puzzle import Answers, PuzzleError, count
from aoc_helpers.text import decode, read

if TYPE_CHECKING:
    from aoc_helpers.player.widget import Widget

Result = str | Film
Respond = Callable[..., Iterable[Result]]  # Given the text, and then each field's value.


class Field(NamedTuple):
    """A line to type, or a menu if it has options."""

    label: str
    placeholder: str = ""
    options: Sequence[str] = ()


class Form(Content):
    """Takes a puzzle as pasted text, an upload or a file name, and shows what `respond` yields."""

    def __init__(
        self, prompt: str, respond: Respond, text: str, fields: Sequence[Field], instead: str
    ) -> None:
        super().__init__()
        self.prompt, self.respond, self.text, self.fields = prompt, respond, text, fields
        self.instead = instead  # A command that does the same, for a page with no Python.

    def opening(self) -> Message:
        fields = [field._asdict() for field in self.fields]
        return {"form": {"prompt": self.prompt, "text": self.text, "fields": fields}}

    def take(self, request: Message) -> Message:
        results: list[Result] = []
        try:
            name, text = _named_text(request["input"])
            results.append(f"For {name} ({count(len(text.splitlines()), 'line')}):")
            results.extend(self.respond(text, *request["input"]["fields"]))
        except PuzzleError as error:
            results.append(f"⚠ {error}")
        self.input, self.films = request["input"], [r for r in results if isinstance(r, Film)]
        report = "\n".join(result for result in results if isinstance(result, str))
        return {"input": self.input, "report": report, "films": self.films}

    def still(self) -> Still:
        return Still(Tileset("none", {}), [], f"A form: {self.prompt}")

    def __repr__(self) -> str:
        return f"<InputForm: {self.prompt}>"


def _named_text(given: Message) -> tuple[str, str]:
    if "upload" in given:
        return f"the uploaded {given['name']}", decode(b64decode(given["upload"]))
    if "path" not in given:
        return "the text above", given["text"]
    path = given["path"].strip().strip("\"'")  # "Copy as path" adds quotes.
    if path in ("", "-") or "\0" in path:
        raise PuzzleError("Type the name of a file first.")
    return f"the file {path}", read(path)


def InputForm(
    prompt: str,
    respond: Respond,
    *,
    text: str = "",
    fields: Sequence[Field] = (),
    instead: str = "",
) -> "Widget":
    from aoc_helpers.player.widget import Widget

    return Widget(Form(prompt, respond, text, fields, instead))


def your_input(
    name: str, solve: Callable[[str], Answers], replay: Callable[[str], Film]
) -> "Widget":
    """A form that gives the answers to a puzzle, and then its replay."""

    def respond(text: str) -> Iterator[Result]:
        yield str(solve(text))  # First, so that an input too large to replay still gets answers.
        film = replay(text)
        notes, film.notes = film.notes, []  # They belong beside the answers.
        yield from notes
        yield film

    command = f"aoc-helpers replay {name} FILE -o run.html"
    return InputForm(f"Paste your {name} input here, or choose its file.", respond, instead=command)
