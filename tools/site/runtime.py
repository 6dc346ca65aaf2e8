"""The site's python/ folder: Pyodide and the editor from npm, and our own code as one archive."""

import json
import shutil
import subprocess
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tools.site.book import HERE, ROOT

MODULES, LOCK = HERE / "node_modules", HERE / "package-lock.json"
IMPORTED = ["pyodide.mjs", "pyodide.asm.mjs"]
FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
OURS = ["aoc_*/**/*.py", "aoc_*/**/*.toml", "aoc_helpers/**/*.css", "tools/site/*.py"]


class Unavailable(Exception):
    """npm cannot supply the packages."""


def ship(folder: Path) -> int:
    """Fill the folder. Returns how many bytes the worker will fetch, for the progress bar."""
    install()
    folder.mkdir(exist_ok=True)
    editor = [
        "web/editor.js",
        "--bundle",
        "--minify",
        "--format=esm",
        f"--outdir={folder.resolve()}",
    ]
    call("npm", "exec", "--no", "--", "esbuild", *editor)
    for name in IMPORTED + FETCHED:
        shutil.copyfile(MODULES / "pyodide" / name, folder / name)
    shutil.copyfile(HERE / "web/worker.js", folder / "worker.js")
    (folder / "LICENSES.txt").write_text(licences(), "utf-8")
    with ZipFile(folder / "book.zip", "w", ZIP_DEFLATED) as archive:
        for path in sorted(path for pattern in OURS for path in ROOT.glob(pattern)):
            archive.write(path, path.relative_to(ROOT))
    return sum((folder / name).stat().st_size for name in [*FETCHED, "book.zip"])


def install() -> None:
    """Only when the recipe has changed, so that a rebuild is quick and needs no network."""
    stamp, recipe = MODULES / "recipe", LOCK.read_bytes() + (HERE / "precompile.py").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != recipe:
        call("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        call("node", "precompile.js", "node_modules/pyodide/python_stdlib.zip")
        stamp.write_bytes(recipe)


def call(name: str, *arguments: str) -> None:
    if not (program := shutil.which(name)):
        raise Unavailable(f"{name} is not installed.")
    done = subprocess.run([program, *arguments], cwd=HERE, capture_output=True, text=True)
    if done.returncode:
        raise Unavailable(f"`{name} {arguments[0]}` failed:\n{done.stderr.strip()[-2000:]}")


def licences() -> str:
    """Pyodide's package comes without its licence. The editor's packages have theirs."""
    texts = {"pyodide": HERE / "PYODIDE-LICENSE", "aoc_helpers, in book.zip": ROOT / "LICENSE"}
    for place, package in json.loads(LOCK.read_bytes())["packages"].items():
        if place and not package.get("dev") and (path := HERE / place / "LICENSE").exists():
            texts[place.removeprefix("node_modules/")] = path
    return "\n\n".join(f"#### {name}\n\n{path.read_text('utf-8')}" for name, path in texts.items())
