"""Places for the reader's own input. What is typed there is only ever shown as text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import Any

import ipywidgets
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from aoc_helpers.lesson.source import verbatim
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Picture, picture
from aoc_helpers.player.tiles import GREY, SAND, SLATE
from aoc_helpers.player.widget import Illustrated, Player
from aoc_helpers.puzzle import Answers, PuzzleError
from aoc_helpers.text import decode, read

Result = str | Film


class InputForm(Illustrated):
    """Takes a puzzle as pasted text, an upload or a file name, and shows what `respond` yields."""

    def __init__(
        self,
        prompt: str,
        respond: Callable[[str], Iterable[Result]],
        *,
        text: str = "",
        extras: Sequence[Any] = (),
        instead: str = "",
    ) -> None:
        self.prompt, self.respond, self.instead = prompt, respond, instead
        wide = ipywidgets.Layout(width="99%", max_width="46em")
        self.pasted = ipywidgets.Textarea(
            text, placeholder=prompt, rows=max(5, text.count("\n") + 1), layout=wide
        )
        self.pasted.add_class("aoc-typed")
        self.path = ipywidgets.Text(placeholder="inputs/mine.txt", layout={"width": "13em"})
        self.upload = ipywidgets.FileUpload(description="Upload a file")
        use_text = ipywidgets.Button(description="Use this text", button_style="primary")
        use_path = ipywidgets.Button(description="Open this file")
        use_text.on_click(lambda _: self.submit(lambda: self.pasted.value))
        use_path.on_click(lambda _: self.submit(self._read_named))
        self.upload.observe(self._uploaded, "value")
        self.message, self.players = ipywidgets.HTML(), ipywidgets.VBox()
        ways = ipywidgets.HBox(
            [use_text, self.upload, self.path, use_path], layout={"flex_flow": "wrap"}
        )
        style = ipywidgets.HTML(
            "<style>.aoc-typed textarea { font-family: monospace }</style>",
            layout={"display": "none"},
        )
        super().__init__([style, *extras, self.pasted, ways, self.message, self.players])

    def _read_named(self) -> str:
        name = self.path.value.strip().strip("\"'")  # "Copy as path" adds quotes.
        if name in ("", "-"):
            raise PuzzleError("Type the name of a file first.")
        return read(name)

    def _uploaded(self, change: Any) -> None:
        if change.new:
            self.submit(lambda: decode(bytes(change.new[0].content)))
            self.upload.value = ()  # Or the same file, uploaded again, would be no change.

    def submit(self, fetch: Callable[[], str]) -> None:
        for player in self.players.children:
            player.close()
        self.players.children, said = (), []
        self._say("Working…")
        try:
            for result in self.respond(fetch()):
                if isinstance(result, Film):
                    self.players.children += (Player(result),)
                else:
                    said.append(result)
        except PuzzleError as error:
            said.append(f"⚠ {error}")
        self._say("\n".join(said))

    def _say(self, text: str) -> None:
        self.message.value = f'<div role="status">{verbatim(text)}</div>'

    def __repr__(self) -> str:
        return f"<InputForm: {self.prompt}>"

    def poster(self) -> Picture:
        figure = Figure((6.4, 0.9))
        figure.add_artist(Rectangle((0.01, 0.06), 0.98, 0.88, facecolor=SAND, edgecolor=GREY))
        figure.text(0.04, 0.6, self.prompt, size=10)
        figure.text(0.04, 0.26, "▶ Run this cell to get the form.", size=9, color=SLATE)
        return picture(figure, f"A form, once this cell is run. {self.prompt}", None)

    def html(self) -> str:
        instead = f" Or, in a terminal: <code>{escape(self.instead)}</code>" * bool(self.instead)
        note = 'This form needs a running notebook: see <a href="index.html">Home</a>.'
        return f'<p class="needs-kernel">{note}{instead}</p>'


def your_input(
    name: str, solve: Callable[[str], Answers], replay: Callable[[str], Film]
) -> InputForm:
    """A form that gives the answers to a puzzle, and then its replay."""

    def respond(text: str) -> Iterator[Result]:
        yield str(solve(text))  # First, so that an input too large to replay still gets answers.
        yield replay(text)

    command = f"aoc-helpers replay {name} FILE -o run.html"
    return InputForm(
        f"Paste your {name} input here, or upload or name its file.", respond, instead=command
    )
