"""The player in a notebook: an ipywidgets slider, linked in the browser to a canvas."""

from typing import Any

import anywidget
import ipywidgets
import traitlets

from aoc_helpers.player.film import Film
from aoc_helpers.player.packing import SCRIPT, STYLE, embed, pack
from aoc_helpers.player.still import Picture, checksum, film_figure, picture


class Illustrated(ipywidgets.VBox):  # type: ignore[misc]
    """A widget that leaves a picture behind, for whoever opens the notebook with no kernel."""

    def poster(self) -> Picture:
        raise NotImplementedError

    def html(self) -> str:
        """What stands in its place on a page with no kernel."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # No text/html here: an untrusted notebook would choose it, and show nothing.
        png, metadata = self.poster()._repr_png_()
        return {**super()._repr_mimebundle_(**kwargs), "image/png": png}, {"image/png": metadata}


class Screen(anywidget.AnyWidget):  # type: ignore[misc]
    _esm, _css = SCRIPT, STYLE
    reel = traitlets.Bytes().tag(sync=True)
    step = traitlets.Int().tag(sync=True)
    last = traitlets.Int().tag(sync=True)


class Player(Illustrated):
    """Plays a film, or the reader's pick of several. The browser has every step from the start."""

    def __init__(self, *films: Film) -> None:
        self.films, first = films, films[0]
        self.screen = Screen(reel=pack(films), step=first.start, last=first.last)
        self.screen.on_msg(self._send_close_up)
        self.slider = ipywidgets.IntSlider(first.start, 0, first.last, readout=False)
        self.slider.layout = ipywidgets.Layout(width="auto")
        self.slider.add_class("aoc-slider")
        ipywidgets.jsdlink((self.screen, "last"), (self.slider, "max"))
        ipywidgets.jslink((self.screen, "step"), (self.slider, "value"))
        super().__init__([self.slider, self.screen])
        self.add_class("aoc-player")

    def _send_close_up(self, _: Screen, request: dict[str, int], buffers: object) -> None:
        if close_up := self.films[request["film"]].close_up:
            self.screen.send(request, [pack([close_up(request["step"])])])

    def close(self) -> None:
        for child in getattr(self, "children", ()):
            child.close()
        super().close()

    def __repr__(self) -> str:
        films = "; ".join(f"{film.title}, steps 0 to {film.last}" for film in self.films)
        return f"<Player {checksum([film.data() for film in self.films])}: {films}>"

    def poster(self) -> Picture:
        film = self.films[0]
        step = film.start if film.cover is None else film.cover
        figure = film_figure(film, step, "▶ A still from the player. Run this cell to scrub it.")
        return picture(figure, f"{film.title}. {film.frame(step).caption}", None)

    def html(self) -> str:
        return embed(self.films)
