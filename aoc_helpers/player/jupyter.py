"""Content in a notebook: an ipywidgets slider, linked in the browser to a canvas."""

import os
from threading import Lock, Thread
from typing import Any

import anywidget
import ipywidgets
import traitlets

from aoc_helpers.player.content import Content, Message
from aoc_helpers.player.packing import STYLE, pack, script
from aoc_helpers.player.still import checksum
from aoc_helpers.timeout import Stop

RUN_ALL = "▶ This is only a picture. To bring it to life, choose Run ▸ Run All Cells."


class Screen(anywidget.AnyWidget):  # type: ignore[misc]
    """Its traits are what a saved notebook keeps."""

    _esm, _css = script("widget.js"), STYLE
    opening = traitlets.Bytes().tag(sync=True)
    kept = traitlets.Bytes().tag(sync=True)  # The latest reply that is worth keeping.
    typed = traitlets.Dict().tag(sync=True)
    key = traitlets.Unicode().tag(sync=True)  # Under which the browser keeps a copy of `typed`.
    frame = traitlets.Int().tag(sync=True)
    last = traitlets.Int().tag(sync=True)


class Widget(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, content: Content) -> None:
        self.content, opening = content, content.opening()
        start, last = next(((film.start, film.last) for film in content.films), (0, 0))
        key = checksum([os.environ.get("JPY_SESSION_NAME"), content.identity()])
        self.screen = Screen(opening=pack(opening), key=key, frame=start, last=last)
        self._answering, self._stopped = Lock(), set[float]()
        self.screen.on_msg(self._receive)
        self.slider = ipywidgets.IntSlider(start, 0, last, readout=False, layout={"width": "auto"})
        self.slider.add_class("aoc-slider")
        self.links = [
            ipywidgets.jsdlink((self.screen, "last"), (self.slider, "max")),
            ipywidgets.jslink((self.screen, "frame"), (self.slider, "value")),
        ]
        super().__init__([self.slider, self.screen])
        self.add_class("aoc-player")

    def _receive(self, _: Screen, request: Message, buffers: object) -> None:
        if request.get("stop"):
            self._stopped.add(request["id"])
            return
        self.screen.send({"id": request["id"]})  # Tells a slow answer from a kernel that has gone.
        if self.content.slow:  # The kernel must be free to hear Stop.
            Thread(target=self._answer, args=[request], daemon=True).start()
        else:
            self._answer(request)

    def _answer(self, request: Message) -> None:
        receipt = {"id": request["id"]}

        def progress(words: str) -> None:
            if request["id"] in self._stopped:
                raise Stop
            self.screen.send(receipt | {"progress": words})

        try:
            with self._answering:
                packed = pack(self.content.answer(request, progress))
        except Stop:
            return
        except BaseException as error:
            self.screen.send(receipt, [pack({"error": f"Python stopped with {error!r}."})])
            raise
        self.screen.send(receipt, [packed])
        if request.get("keep") and request["id"] not in self._stopped:
            self.screen.kept = packed

    def close(self) -> None:
        for part in *getattr(self, "links", ()), *getattr(self, "children", ()):
            part.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self.content)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Message, Message]:
        # No text/html here: an untrusted notebook would choose it, and show nothing.
        still = self.content.still()
        png, metadata = still._replace(notes=[*still.notes, RUN_ALL])._repr_png_()
        return {**super()._repr_mimebundle_(**kwargs), "image/png": png}, {"image/png": metadata}
