"""The pages' cells: the notebooks', in the site's wording, and the home page's."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import nbformat

from tools.site import wording

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
CHECK = re.compile(r"[\w.(\")]+\.check\((\w+)\)\s*(#.*)?")  # An exercise's last line.
# A notebook's reader edits such a cell to get the other puzzle's form. A page has both.
CLINIC_FORM = re.compile(r'Clinic\("warehouse"\)\.\w*form\(\)')
CLINICS = {"For the warehouse": "warehouse", "For bingo": "bingo"}


class Stored(NamedTuple):
    """What a notebook stored for a cell that only a notebook can run."""

    outputs: list[nbformat.NotebookNode]
    alt: str  # For its picture.


class Cell(NamedTuple):
    source: str
    is_code: bool = False
    hidden: bool = False
    stored: Stored | None = None
    name: str = ""  # Its id in the notebook, which links use.

    @property
    def exercise(self) -> str | None:
        """The name of the function that the reader is to write here."""
        check = self.is_code and CHECK.fullmatch(self.source.rstrip().rpartition("\n")[2])
        if check and re.search(rf"^def {check[1]}\b", self.source, re.MULTILINE):
            return check[1]
        return None


class Page(NamedTuple):
    name: str
    cells: list[Cell]  # The first code cell is the set-up.

    @property
    def title(self) -> str:
        return self.cells[0].source.splitlines()[0].removeprefix("# ")

    @property
    def set_up(self) -> str:
        return next((cell.source for cell in self.cells if cell.is_code), "")


def chapters() -> list[Page]:
    paths = sorted(ROOT.glob("notebooks/0[1-9]_*.ipynb"))
    books = {path.stem: nbformat.read(path, 4).cells for path in paths}
    sources = [cell.source for book in books.values() for cell in book]
    wording.require("\n".join(sources), wording.IN_PROSE)
    package = "\n".join(path.read_text("utf-8") for path in ROOT.glob("aoc_*/**/*.py"))
    wording.require(package, wording.IN_VERDICTS)
    return [Page(name, [c for cell in book for c in adapt(cell)]) for name, book in books.items()]


def adapt(cell: nbformat.NotebookNode) -> list[Cell]:
    if cell.cell_type != "code":
        return [Cell(wording.reword(cell.source, wording.IN_PROSE), name=cell.id)]
    if CLINIC_FORM.fullmatch(cell.source):
        return [
            each
            for heading, puzzle in CLINICS.items()
            for each in (
                Cell(f"### {heading}"),
                Cell(cell.source.replace("warehouse", puzzle), True, hidden=True),
            )
        ]
    hidden = cell.metadata.get("jupyter", {}).get("source_hidden", False)
    if "notebook_only" in cell.metadata:
        stored = Stored(cell.outputs, cell.metadata.notebook_only.get("alt", ""))
        return [Cell(cell.source, True, hidden, stored)]
    return [Cell(cell.source, True, hidden)]


def home() -> Page:
    text, address = (HERE / "index.md").read_text("utf-8"), repository()
    project = f"[the project]({address})" if address else "the project"
    clone = f"git clone {address}\ncd {address.rpartition('/')[2]}\n" if address else ""
    return markdown_page("index", text.replace("$project", project).replace("$clone\n", clone))


def shared() -> Page:
    """Where a link to a playground's position leads."""
    return markdown_page("shared", (HERE / "shared.md").read_text("utf-8"))


def markdown_page(name: str, text: str) -> Page:
    """Each block of Python is a cell."""
    pieces = re.split(r"```python\n(.*?)\n```", text, flags=re.DOTALL)
    cells = [Cell(piece, n % 2 == 1, True) for n, piece in enumerate(pieces) if piece.strip()]
    return Page(name, cells)


def repository() -> str:
    """The project's web address, from SITE_REPOSITORY or the git remote. Empty if it has none."""
    if setting := os.environ.get("SITE_REPOSITORY"):
        return web_address(setting)
    try:
        command = ["git", "remote", "get-url", "origin"]
        return web_address(subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout)
    except FileNotFoundError:
        return ""


def web_address(remote: str) -> str:
    """Less any user name or token, which must not be published."""
    over_http = r"https?://(?:[^/]*@)?([\w.:-]+)/"
    over_ssh = r"(?:ssh://)?\w+@([\w.-]+)(?::\d+/|[:/])"
    found = re.fullmatch(rf"(?:{over_http}|{over_ssh})([\w./~-]+?)(?:\.git)?/?", remote.strip())
    return f"https://{found[1] or found[2]}/{found[3]}" if found else ""
