"""Write the tutorial as a site that runs its Python in the reader's browser: `make site`."""

import sys
from pathlib import Path

from tools.site import book, runtime
from tools.site.book import Page
from tools.site.pages import cells_html, packed_tiles, page_html, run_page

LEFT_OUT = """Prose, pictures and recorded players work, but no playground, form or Check button:
the site has no Python, because {}"""


def build(site: Path) -> str:
    """Returns a warning, if something had to be left out."""
    contents = [book.home(), *book.chapters()]
    site.mkdir(parents=True, exist_ok=True)
    try:
        download, warning = runtime.ship(site / "python"), ""
    except runtime.Unavailable as reason:
        download, warning = 0, LEFT_OUT.format(reason)
    write_pages(site, [*contents, book.shared()], contents, download)
    return warning


def write_pages(site: Path, pages: list[Page], contents: list[Page], download: int) -> None:
    shown = [run_page(page) for page in pages]
    tiles = packed_tiles(shown)
    for page, outputs in zip(pages, shown, strict=True):
        body = "\n".join(cells_html(page, outputs, site))
        html = page_html(page, contents, body, tiles, download)
        (site / f"{page.name}.html").write_text(html, "utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else book.ROOT / "site"
    if warning := build(folder):
        print(warning, file=sys.stderr)
    print(f"The site is in {folder}.")
