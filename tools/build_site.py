"""Write the tutorial as a site that runs its Python in the reader's browser: `make site`."""

import sys
from pathlib import Path

from tools.site import book, runtime
from tools.site.pages import page_html

LEFT_OUT = """Prose, pictures and recorded players work, but no playground, form or Check button:
the site has no Python, because {}"""


def build(site: Path) -> None:
    pages = [book.home(), *book.chapters()]
    site.mkdir(parents=True, exist_ok=True)
    try:
        download, warning = runtime.ship(site / "python"), ""
    except runtime.Unavailable as reason:
        download, warning = 0, LEFT_OUT.format(reason)
    for page in pages:
        path = site / f"{page.name}.html"
        path.write_text(page_html(page, pages, site, download), "utf-8")
        print(path, flush=True)
    if warning:
        print(warning, file=sys.stderr)


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else book.ROOT / "site")
