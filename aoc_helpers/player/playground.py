"""A film that the reader makes: each action of theirs adds one frame."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from aoc_helpers.player.content import Content, Message, Tell
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import checksum
from aoc_helpers.puzzle import PuzzleError


class Play(Protocol):
    """A game under way."""

    film: Film
    met: dict[str, int]  # The frame at which each challenge is first met.

    def act(self, actions: Sequence[str]) -> None: ...

    def puzzle(self, frame: int) -> str: ...


class Origin(NamedTuple):
    """What a playground was made from. Saved play is filed under this, and links hold it."""

    puzzle: str
    text: str
    part: int = 2
    takes_a_rule: bool = False  # The reader's own, once they have written it.


class MoveButton(NamedTuple):
    name: str
    symbol: str
    key: str
    action: str


class Controls(NamedTuple):
    challenges: Sequence[str]
    targets: Sequence[Sequence[str]]  # For each panel, the action that a click on each cell sends.
    moves: Sequence[MoveButton] = ()
    tools: Sequence[str] = ()  # The one chosen goes before a click's action.
    removable: Sequence[str] = ()  # On these tiles, "remove" goes before it instead.
    rules: Sequence[str] = ()
    entry: str = ""  # The name of a button that sends what is typed beside it.


class Playground(Content):
    """Its input is a rule's name and a list of actions. Each action makes one frame."""

    def __init__(
        self, origin: Origin, start: Callable[[str], Play], controls: Controls, actions: list[str]
    ) -> None:
        """`start` begins a game under the rule of that name."""
        self.origin, self.start, self.controls = origin, start, controls
        self.name = f"play-{checksum(origin)}"
        self.open_at(actions, rule=next(iter(controls.rules), ""))

    def open_at(self, actions: list[str], rule: str) -> None:
        self.opening_input: Message = {"actions": actions, "rule": rule}
        self._play(self.opening_input)
        self.play.film.start = self.play.film.last

    def opening(self) -> Message:
        self.open_at(**self.opening_input)  # It may have been played since.
        set_up = self.controls._asdict() | {
            "moves": [move._asdict() for move in self.controls.moves],
            "input": self.input,
            "met": sorted(self.play.met),
            "key": checksum(self.identity()),
        }
        return {"films": self.films, "playground": set_up}

    def identity(self) -> Origin:
        return self.origin

    def take(self, request: Message, progress: Tell) -> Message:
        try:
            self._play(request["input"])
            if "copy" in request:
                return {"text": self.play.puzzle(request["copy"])}
        except PuzzleError as error:
            return {"error": str(error)}
        changes = self.play.film.changes(request.get("since", 0))
        return {"changes": changes, "met": dict(self.play.met)}

    def _play(self, wanted: Message) -> None:
        """Carry on if the input only adds actions. After an undo or a new rule, start again."""
        if wanted["rule"] not in (self.controls.rules or [""]):
            raise PuzzleError(f"There is no rule called {wanted['rule']!r}.")
        done = self.input["actions"] if self.input else []
        if self.input != wanted | {"actions": wanted["actions"][: len(done)]}:
            self.play, done = self.start(wanted["rule"]), []
        self.input = None  # Until the actions have all gone through.
        self.play.act(wanted["actions"][len(done) :])
        self.input, self.films = wanted, [self.play.film]
