"""Run a page's cells, and write it as HTML that is whole before any Python has loaded."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape
from pathlib import Path
from string import Template

import mistune

from aoc_helpers.exercise import Verdict
from aoc_helpers.markup import Markup, highlight, verbatim
from aoc_helpers.player import packing
from aoc_helpers.player.content import Content, Message
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.player.still import Still
from aoc_helpers.player.tiles import Tileset
from aoc_tutor.chapters.chart import Chart
from aoc_tutor.forms import Form
from tools.site import cells
from tools.site.book import HERE, Page, Stored
from tools.site.pictures import chart_html, still_html, stored_picture_html
from tools.site.wording import IN_VERDICTS, as_chapters, reword

HEADING = re.compile(r"<h2>(.*)</h2>")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

GET_PYTHON = '<a href="index.html#run-it-on-your-own-machine">see how to get it</a>'
NO_CHECK = f'<p class="without-python">Checking your code needs Python: {GET_PYTHON}.</p>'
NO_SLIDER = f'<p class="notice">This slider needs a Jupyter notebook: {GET_PYTHON}.</p>'

Shown = list[list[object]]  # For each of a page's cells, its outputs.


def run_page(page: Page) -> Shown:
    namespace = cells.new_namespace()
    return [
        list(cells.run(cell.source, namespace)) if cell.is_code and not cell.stored else []
        for cell in page.cells
    ]


def packed_tiles(book: Iterable[Shown]) -> str:
    """Every tileset that the book shows, since the browser's Python cannot draw any."""
    tilesets: set[Tileset] = set()
    for output in (output for page in book for cell in page for output in cell):
        if isinstance(output, Content):
            tilesets.update(film.tiles for film in output.films)
    films = [Film("", each, Frame([])) for each in sorted(tilesets, key=lambda each: each.name)]
    return packed({"films": films}, atlases=True)


def page_html(page: Page, book: Sequence[Page], body: str, tiles: str, download: int) -> str:
    """`download` is how many bytes Python's loading fetches: 0 if the site has no Python."""
    return Template((HERE / "page.html").read_text("utf-8")).substitute(
        name=page.name,
        title=escape(page.title),
        style=packing.STYLE + (HERE / "web/site.css").read_text("utf-8"),
        contents="".join(entry(each, HEADING.findall(body), each is page) for each in book),
        body=HEADING.sub(lambda h: f'<h2 id="{anchor(h[1])}">{h[1]}</h2>', body),
        set_up=escape(page.set_up),
        download=download,
        tiles=tiles,
        script=script(),
    )


def entry(page: Page, headings: list[str], current: bool) -> str:
    """A page's line in the contents. The current one lists its sections."""
    if not current:
        return f'<li><a href="{page.name}.html">{escape(page.title)}</a></li>'
    sections = "".join(f'<li><a href="#{anchor(text)}">{text}</a></li>' for text in headings)
    return f'<li><a href="#" aria-current="page">{escape(page.title)}</a><ul>{sections}</ul></li>'


def anchor(heading: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub(r"<.*?>|&\w+;", "", heading).lower()))


def cells_html(page: Page, outputs_of_cells: Shown, site: Path) -> Iterator[str]:
    exercises = set[str]()
    names = code_html(page.set_up)
    set_up = f"<details><summary>Names that you can use</summary>{names}</details>"
    for cell, outputs in zip(page.cells, outputs_of_cells, strict=True):
        if not cell.is_code:
            prose = re.sub(r'(href="\w+)\.ipynb', r"\1.html", str(mistune.html(cell.source)))
            target = f' id="cell-id={escape(cell.name)}"' if cell.name else ""
            yield f'<div class="prose"{target}>{prose}</div>'
            continue
        code = "" if cell.hidden else code_html(cell.source)
        if cell.stored:
            yield f'{code}<div class="outputs">{"".join(stored_html(cell.stored, site))}</div>'
            continue
        shown = "".join(output_html(output, n, site) for n, output in enumerate(outputs))
        data, extras = f'data-source="{escape(cell.source)}"', ""
        if cell.exercise:
            exercises.add(cell.exercise)
            data += f' data-exercise="{cell.exercise}"'
            hints = "".join(each.help().html for each in outputs if isinstance(each, Verdict))
            extras = f'<div class="help">{NO_CHECK}{reword(hints, IN_VERDICTS)}{set_up}</div>'
        elif exercises.intersection(re.findall(r"(?<![\w.])\w+", cell.source)):
            data += " data-follows"  # It uses the reader's code, so it runs again after a Check.
        yield f'<div class="cell" {data}>{code}<div class="outputs">{shown}</div>{extras}</div>'


def code_html(source: str) -> str:
    return f'<div class="code">{highlight(as_chapters(source))}</div>'


def stored_html(stored: Stored, site: Path) -> Iterator[str]:
    for output in stored.outputs:
        data = output.get("data", {})
        text = output.get("text") or data.get("text/plain", "")
        if "image/png" in data:
            width = output.metadata.get("image/png", {}).get("width")
            yield stored_picture_html(b64decode(data["image/png"]), width, stored.alt, site)
        elif text.startswith("IntSlider"):
            yield NO_SLIDER
        elif WIDGET_VIEW not in data:
            yield verbatim(text.rstrip("\n"))


def output_html(output: object, number: int, site: Path) -> str:
    match output:
        case Content():
            data = f'data-output="{number}" data-packed="{packed(output.opening())}"'
            player = f'<div class="aoc-player" {data}></div>'
            return form_html(output, player) if isinstance(output, Form) else player
        case Still():
            return as_chapters(still_html(output, site))
        case Chart():
            return chart_html(output, site)
        case Verdict():
            return verbatim(reword(output.text, IN_VERDICTS))
        case Markup():
            return reword(output.html, IN_VERDICTS)
        case _:
            return verbatim(repr(output))


def form_html(form: Form, player: str) -> str:
    """The form, and what shows in its place when there is no Python."""
    private = "Your input never leaves this browser: the Python that reads it runs in this tab."
    command = f" Or run <code>{escape(form.instead)}</code>." if form.instead else ""
    return (
        f'<div class="with-python"><p class="aside">{private}</p>{player}</div>'
        f'<p class="without-python">A form goes here: “{escape(form.prompt)}” It needs Python:'
        f" {GET_PYTHON}.{command}</p>"
    )


def packed(message: Message, atlases: bool = False) -> str:
    """Compressed hard: this is done once, and downloaded many times."""
    return b64encode(packing.pack(message, atlases=atlases, highlights=True, level=9)).decode()


@cache
def script() -> str:
    """One inline module, because a page opened from disk may not import any."""
    names = "python.js", "shared.js", "cell.js", "exercise.js", "site.js"
    ours = "".join((HERE / "web" / name).read_text("utf-8") for name in names)
    return packing.script("page.js") + re.sub(r"(?m)^import .*\n", "", ours)
