"""Python's side of the web worker: it runs a notebook's own cells, and answers for their players.

A request holds all that it needs, so a worker that has just replaced a stuck one can answer it:
  cells   the source of the set-up cell, of the reader's earlier exercises, and of the cell itself
  stuck   which timed call never came back when these cells were last tried, if any
  output  which of the cell's outputs is asked the `question`. With neither, the reply is them all
"""

import json
import traceback
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from aoc_helpers import timeout
from aoc_helpers.lesson.exercise import Verdict
from aoc_helpers.player.content import Content, Message
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.packing import pack
from aoc_helpers.player.still import Still
from tools.site import cells
from tools.site.wording import IN_VERDICTS, reword

PATIENCE = 2  # Times a notebook's limits, since WebAssembly on a phone is slower.
SECONDS = 5  # For a cell's own lines, outside any check.
MAX_TEXT = 20_000


class Clock:
    """Takes the place of `run_with_timeout`. Only the page can stop a call, by ending the worker.

    It then asks a new worker, and names the stuck call. From that one on, calls time out at once,
    so the verdict still has its failing case, as it would in a notebook.
    """

    def __init__(self) -> None:
        self.tell: Callable[[str], None] = lambda limit: None
        self.limits: list[Message | None] = [None]  # Of the calls under way, outermost first.
        self.reset()

    def reset(self, stuck: int | None = None) -> None:
        self.calls, self.stuck = 0, stuck

    def __call__(self, seconds: float, call: Callable[[], Any]) -> Any:
        self.calls, seconds = self.calls + 1, round(seconds * PATIENCE)
        error = TimeoutError(timeout.endless(seconds))
        if self.stuck and self.calls >= self.stuck:
            raise error
        self.limits.append({"call": self.calls, "seconds": seconds, "error": f"Stopped: {error}"})
        self.tell(json.dumps(self.limits[-1]))
        try:
            return call()
        finally:
            self.limits.pop()
            self.tell(json.dumps(self.limits[-1]))


clock = Clock()


def start(tell: Callable[[str], None], set_up: str) -> None:
    """Hand the time to the page, and do the imports before anyone is waiting for them."""
    clock.tell, timeout.page_timer = tell, clock
    cells.define(set_up, cells.new_namespace())


def answer(text: str) -> bytes:
    request = json.loads(text)
    outputs, ran = run(tuple(request["cells"]), request.get("stuck"))
    clock.reset()
    if "question" in request:
        return pack(outputs[request["output"]].answer(request["question"]), atlases=False)
    return pack({"outputs": list(map(encode, outputs)), "ran": ran})


@lru_cache(16)
def run(sources: tuple[str, ...], stuck: int | None) -> tuple[list[Any], bool]:
    """The last cell's outputs, each text or a player's content, and whether it ran to its end."""
    set_up, *earlier, source = sources
    namespace, outputs = cells.new_namespace(), []

    def run_all() -> None:
        for each in earlier:
            cells.define(each, namespace)
        for output in cells.run(source, namespace):
            outputs.extend(parts(output))

    cells.define(set_up, namespace)
    clock.reset(stuck)
    try:
        clock(SECONDS, run_all)
    except TimeoutError as error:
        return [f"Stopped: {error}"], False
    except (Exception, SystemExit) as error:
        return [*outputs, describe(error)], False
    return outputs, True


def parts(output: object) -> Iterator[str | Content]:
    """With no matplotlib here, a still is a film of one frame. The page already has the hints."""
    if isinstance(output, Verdict):
        yield output.text
        if output.still:
            yield from parts(output.still)
        if output.films:
            yield Content(*output.films)
    elif isinstance(output, Still):
        frame = Frame(output.panels, output.caption, " ".join(output.notes))
        yield Content(Film(output.alt, output.tiles, frame))
    else:
        yield output if isinstance(output, Content) else repr(output)


def encode(output: str | Content) -> Message:
    if isinstance(output, Content):
        return {"packed": b64encode(pack(output.opening(), atlases=False)).decode()}
    text = output if len(output) <= MAX_TEXT else f"…{output[-MAX_TEXT:]}"
    return {"text": reword(text, IN_VERDICTS)}


def describe(error: BaseException) -> str:
    """Python's own traceback, with only the reader's lines in it."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if cells.FILE.match(frame.filename)]
    return cells.FILE.sub("your code", "".join(report.format(chain=False))).rstrip()
