"""A film that the reader makes: each action of theirs adds one frame."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from aoc_helpers.player.content import Content, Message, Tell
from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import PuzzleError


class Play(Protocol):
    """A game under way."""

    film: Film
    met: set[str]  # Which challenges.

    def act(self, actions: Sequence[str]) -> None: ...

    def puzzle(self, frame: int) -> str: ...


class Controls(NamedTuple):
    challenges: Sequence[str]
    targets: Sequence[Sequence[str]]  # For each panel, the action that a click on each cell sends.
    moves: Sequence[dict[str, str]] = ()  # Each with a key, a symbol, a name and an action.
    tools: Sequence[str] = ()  # The one chosen goes before a click's action.
    rules: Sequence[str] = ()
    entry: str = ""  # The name of a button that sends what is typed beside it.


class Playground(Content):
    def __init__(
        self, start: Callable[[str], Play], controls: Controls, actions: list[str]
    ) -> None:
        """`start` begins a game under the rule of that name."""
        super().__init__()
        self.start, self.controls = start, controls
        self._play({"actions": actions, "rule": next(iter(controls.rules), "")})
        self.play.film.start = self.play.film.last

    def opening(self) -> Message:
        set_up = self.controls._asdict() | {"input": self.input, "met": sorted(self.play.met)}
        return {"films": self.films, "playground": set_up}

    def take(self, request: Message, progress: Tell) -> Message:
        try:
            self._play(request["input"])
            if "copy" in request:
                return {"puzzle": self.play.puzzle(request["copy"])}
        except PuzzleError as error:
            return {"error": str(error)}
        changes = self.play.film.changes(request.get("since", 0))
        return {"changes": changes, "met": sorted(self.play.met)}

    def _play(self, wanted: Message) -> None:
        """Carry on if the input only adds actions. After an undo or a new rule, start again."""
        done = self.input["actions"] if self.input else []
        if self.input != wanted | {"actions": wanted["actions"][: len(done)]}:
            self.play, done = self.start(wanted["rule"]), []
        self.input = None  # Until the actions have all gone through.
        self.play.act(wanted["actions"][len(done) :])
        self.input, self.films = wanted, [self.play.film]
