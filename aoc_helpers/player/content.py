"""What a player holds, and how it answers the browser. A kernel or a web worker carries the words.

Each request holds the reader's whole `input`, so any copy of Python can answer it afresh.
"""

from collections.abc import Callable, Sequence
from typing import Any

from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still, checksum

Message = dict[str, Any]  # JSON, but for the Films under "films".
Tell = Callable[[str], None]  # Shows the reader how far a slow answer has got.


class Content:
    """Some films to choose from. Forms and playgrounds make theirs from the reader's input."""

    films: Sequence[Film] = ()
    input: Any = None  # What the films were made from.
    name = ""  # Of the file that keeps the reader's input for it.
    slow = False  # Whether its answers report their progress, and can be stopped.

    def __init__(self, *films: Film) -> None:
        self.films = films

    def opening(self) -> Message:
        """What the browser gets before it asks anything."""
        return {"films": self.films}

    def identity(self) -> object:
        """What tells it from others, to a browser that keeps the reader's input for it."""
        return None

    def take(self, request: Message, progress: Tell) -> Message:
        """Bring the films in line with the request's input, and give the reply."""
        return {}

    def answer(self, request: Message, progress: Tell = lambda words: None) -> Message:
        if "inside" not in request:
            return self.take(request, progress)
        if request.get("input") != self.input:
            self.take(request, progress)
        film, frame = request["inside"]
        return {"films": [self.films[film].inside(frame)]}

    def still(self) -> Still:
        """What stands in for it in a notebook that has not been run."""
        film = self.films[0]
        (still,) = film.stills([film.start if film.still_at is None else film.still_at])
        return still

    def __repr__(self) -> str:
        films = "; ".join(f"{film.title}, frames 0 to {film.last}" for film in self.films)
        return f"<Player {checksum([film.checksum() for film in self.films])}: {films}>"
