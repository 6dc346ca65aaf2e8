"""Python's side of the web worker: it runs a notebook's own cells, and answers for their players.

A request holds all that it needs, so a worker that has just replaced a stopped one can answer it:
  cells   the source of the set-up cell, of the reader's earlier exercises, and of the cell itself
  output  which of the cell's outputs is asked the `question`. With neither, the reply is them all
  shared  in place of both: a link's fragment, whose playground is asked, or else is the reply
"""

import json
import traceback
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from types import CodeType

from aoc_helpers.attempt import TIMEKEEPER, run_with_timeout
from aoc_helpers.exercise import Verdict
from aoc_helpers.player.content import Content, Message, Tell
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.packing import pack
from aoc_helpers.player.still import Still
from aoc_helpers.puzzle import PuzzleError
from aoc_tutor.running.source import RUNNER
from tools.site import cells, links
from tools.site.clock import Clock
from tools.site.pasted import in_this_python
from tools.site.wording import IN_VERDICTS, reword

CELL_SECONDS = 5  # For a cell's own lines. A check has its own limits.
MAX_TEXT = 20_000


def start(
    set_up: str, set_alarm: Callable[[float | None], None], progress: Tell
) -> Callable[[str], bytes]:
    """Gives the function that answers the page."""
    cells.define(set_up, cells.new_namespace())  # The imports, before anyone is waiting for them.
    clock = Clock(set_alarm)

    def answer(request: str) -> bytes:
        RUNNER.set(in_this_python)
        TIMEKEEPER.set(clock.run)
        try:
            return pack(reply(json.loads(request), progress), atlases=False)
        except PuzzleError as error:
            return pack({"error": str(error)})

    return answer


def reply(request: Message, progress: Tell) -> Message:
    if "question" in request:
        content, question = asked(request), request["question"]
        if "link" in question:
            return {"fragment": links.write(content.origin, question["input"], question["link"])}
        return content.answer(question, progress)
    if "shared" in request:
        return asked(request).opening()
    outputs, ran = run(tuple(request["cells"]))
    return {"outputs": list(map(encode, outputs)), "ran": ran}


def asked(request: Message) -> Content:
    if "shared" in request:
        return links.read(request["shared"])
    outputs, _ = run(tuple(request["cells"]))
    return outputs[request["output"]]


@lru_cache(16)
def run(sources: tuple[str, ...]) -> tuple[list[str | Content], bool]:
    """The last cell's outputs, and whether it ran to its end."""
    set_up, *earlier, source = sources
    namespace, outputs = cells.new_namespace(), []
    cells.define(set_up, namespace)
    try:
        for each in earlier:
            define_in_time(each, namespace)
        outputs.extend(map(for_the_page, cells.run(source, namespace, define_in_time)))
    except TimeoutError as error:
        return [f"Stopped: {error}"], False
    except (Exception, SystemExit) as error:
        return [*outputs, readers_traceback(error)], False
    return outputs, True


def define_in_time(source: str, namespace: cells.Namespace) -> CodeType | None:
    return run_with_timeout(CELL_SECONDS, lambda: cells.define(source, namespace))


def for_the_page(output: object) -> str | Content:
    match output:
        case Content():
            return output
        case Verdict():  # The page already has the hints.
            return output.text
        case Still():  # With no matplotlib here, it is a film of one frame.
            frame = Frame(output.panels, output.caption, " ".join(output.notes))
            return Content(Film(output.alt, output.tiles, frame))
        case _:
            return repr(output)


def encode(output: str | Content) -> Message:
    if isinstance(output, Content):
        return {"packed": b64encode(pack(output.opening(), atlases=False)).decode()}
    text = output if len(output) <= MAX_TEXT else f"…{output[-MAX_TEXT:]}"
    return {"text": reword(text, IN_VERDICTS)}


def readers_traceback(error: BaseException) -> str:
    """Python's own traceback, with only the reader's lines in it."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if cells.FILE.match(frame.filename)]
    text = cells.FILE.sub("your code", "".join(report.format(chain=False))).rstrip()
    if isinstance(error, ModuleNotFoundError):
        text += "\nThis page has only Python's standard library. A notebook has NumPy too."
    return text
