"""What a cell gives back, to show a player, a form or a playground."""

import sys

from aoc_helpers.player.content import Content
from aoc_helpers.player.film import Film

if sys.platform == "emscripten":

    class Widget:
        """A browser's Python has no ipywidgets. There, the site's page shows the content."""

        def __init__(self, content: Content) -> None:
            self.content = content

else:
    from aoc_helpers.player.jupyter import Widget as Widget


class Player(Widget):
    """Plays a film, or the reader's pick of several. The browser has every frame from the start."""

    def __init__(self, *films: Film) -> None:
        self.films = films
        super().__init__(Content(*films))
