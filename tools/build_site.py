"""Write the tutorial as static pages that need no kernel and no network: `make site`."""

import re
import sys
from html import escape
from pathlib import Path
from string import Template

import mistune
import nbformat

from aoc_helpers.lesson.source import highlight
from aoc_helpers.player.packing import PAGE_ASSETS, embed
from aoc_helpers.warehouse.examples import DIAMOND, SHAPES
from aoc_helpers.warehouse.stepper import step_through
from tools.refresh import NOTEBOOKS, execute

HERE = Path(__file__).parent

# Run before each notebook, so that widgets and pictures give their page form.
SET_UP = """
from aoc_helpers.player.still import Picture as _Picture
from aoc_helpers.player.widget import Illustrated as _Illustrated
for _kind in _Picture, _Illustrated:
    get_ipython().display_formatter.mimebundle_formatter.for_type(
        _kind, lambda thing: {"text/html": thing.html()}
    )
"""


def prose(markdown: str) -> str:
    return re.sub(r'(href="\w+)\.ipynb', r"\1.html", str(mistune.html(markdown)))


def output_html(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {"text/plain": output.get("text")})
    html = data.get("text/html") or f"<pre>{escape(data['text/plain'])}</pre>"
    return f'<div class="output">{html}</div>'


def cell_html(cell: nbformat.NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return f'<div class="prose">{prose(cell.source)}</div>'
    code = f'<div class="code">{highlight(cell.source)}</div>'
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        code = f'<details class="drawing"><summary>code</summary>{code}</details>'
    return code + "".join(map(output_html, cell.outputs))


def build(site: Path) -> None:
    notebooks = {path.stem: nbformat.read(path, 4) for path in sorted(NOTEBOOKS.glob("0*.ipynb"))}
    titles = {
        name: book.cells[0].source.splitlines()[0].lstrip("# ") for name, book in notebooks.items()
    }
    template = Template((HERE / "page.html").read_text("utf-8"))
    site.mkdir(exist_ok=True)

    def write(name: str, title: str, body: str) -> None:
        links = "".join(
            f'<a href="{page}.html"{" aria-current=page" * (page == name)}>{escape(text)}</a>'
            for page, text in {"index": "Home", **titles}.items()
        )
        page = template.substitute(title=escape(title), links=links, body=body, player=PAGE_ASSETS)
        (site / f"{name}.html").write_text(page, "utf-8")
        print(site / f"{name}.html", flush=True)

    for name, notebook in notebooks.items():
        notebook.cells.insert(0, nbformat.v4.new_code_cell(SET_UP))
        execute(notebook)
        write(name, titles[name], "\n".join(map(cell_html, notebook.cells[1:])))
    home = prose((HERE / "index.md").read_text("utf-8"))
    player = embed(
        [step_through(text, name) for name, text in {"Diamond": DIAMOND, **SHAPES}.items()]
    )
    write("index", "Counters and crates", home.replace("<!-- player -->", player))


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else HERE.parent / "site")
