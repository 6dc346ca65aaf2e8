"""Content in a notebook: an ipywidgets slider, linked in the browser to a canvas."""

import os
from pathlib import Path
from threading import Lock, Thread
from typing import Any

import anywidget
import ipywidgets
import traitlets

from aoc_helpers.attempt import Stop
from aoc_helpers.player import saves
from aoc_helpers.player.content import Content, Message
from aoc_helpers.player.packing import STYLE, pack, script
from aoc_helpers.player.still import checksum

RUN_ALL = "▶ This is only a picture. To bring it to life, choose Run ▸ Run All Cells."


class Screen(anywidget.AnyWidget):  # type: ignore[misc]
    """Its traits are what `lab` saves, beside the notebook."""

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
        owner, typed = os.environ.get("JPY_SESSION_NAME"), {}
        if owner and content.name:
            folder = saves.folder_of(notebook := Path(owner), saves.name_at_start(notebook))
            if folder != saves.folder_of(notebook, notebook.stem):
                owner = str(folder)  # The browser may hold another notebook's play under its name.
            self.file = saves.file_in(folder, content.name)
            typed = saves.load(self.file)
        key = checksum([owner, content.identity()])
        self.screen = Screen(opening=pack(opening), typed=typed, key=key, frame=start, last=last)
        if owner and content.name:
            self.screen.observe(self._save, "typed")
        # An anywidget that has taken over 2 s to start hears no more from Python. Its layout does.
        self._tell = self.screen.layout.send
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

    def _save(self, change: Message) -> None:
        try:
            saves.save(self.file, change["new"])
        except OSError as error:
            self._tell({"saved": False, "why": str(error)})
        else:
            self._tell({"saved": True})

    def _receive(self, _: Screen, request: Message, buffers: object) -> None:
        if request.get("stop"):
            self._stopped.add(request["id"])
            return
        self._tell({"id": request["id"]})  # Tells a slow answer from a kernel that has gone.
        if self.content.slow:  # The kernel must be free to hear Stop.
            Thread(target=self._answer, args=[request], daemon=True).start()
        else:
            self._answer(request)

    def _answer(self, request: Message) -> None:
        receipt = {"id": request["id"]}

        def progress(words: str) -> None:
            if request["id"] in self._stopped:
                raise Stop
            self._tell(receipt | {"progress": words})

        try:
            with self._answering:
                packed = pack(self.content.answer(request, progress))
        except Stop:
            return
        except BaseException as error:
            self._tell(receipt, [pack({"error": f"Python stopped with {error!r}."})])
            raise
        self._tell(receipt, [packed])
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
