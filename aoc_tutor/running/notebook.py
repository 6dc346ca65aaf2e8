"""Run a notebook as a program: given its file, this module prints what its cells would show."""

import json
import os
import sys
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from aoc_tutor.running.magics import skip_slow_magics


def main(notebook: Path, profile: str) -> int:
    """A cell that fails does not stop the rest, for it is often an assert on the author's input."""
    try:  # nbformat would take longer to import than most notebooks take to run.
        cells = json.loads(notebook.read_bytes())["cells"]
    except (ValueError, KeyError):
        sys.exit(f"{notebook.name} is not a Jupyter notebook.")
    os.chdir(notebook.parent)
    sys.path.insert(0, "")
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Any = InteractiveShell.instance(config=config, ipython_dir=profile)
    shell.displayhook.write_output_prompt = shell.showtraceback = lambda *_, **__: None
    shell.showsyntaxerror = shell.showtraceback
    skip_slow_magics(shell)
    errors = []
    for number, cell in enumerate([cell for cell in cells if cell["cell_type"] == "code"], 1):
        result = shell.run_cell("".join(cell["source"]), store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            errors.append(f"{type(error).__name__} in code cell {number}: {error}")
    if errors:
        print(errors[0], file=sys.stderr)  # The others may only follow from it.
    return len(errors[:1])


if __name__ == "__main__":
    # The checker points temporary files at its own scratch folder, and removes that.
    sys.exit(main(Path(sys.argv.pop(1)).absolute(), mkdtemp()))
