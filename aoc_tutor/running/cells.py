"""Run a notebook's cells for their answers alone. As a program, it prints what they would show."""

import json
import os
import sys
from pathlib import Path
from typing import Any

SLOW_MAGICS = ["timeit", "pip", "conda", "matplotlib"]  # None is part of an answer.


def new_shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell  # Slow, so only in the sandbox.
    from traitlets.config import Config

    shell: Any = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.displayhook.write_output_prompt = shell.showtraceback = lambda *_, **__: None
    shell.showsyntaxerror = shell.showtraceback
    for name in SLOW_MAGICS:
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    sys.path.insert(0, "")
    return shell


def error_in(shell: Any, source: str) -> BaseException | None:
    """Run it."""
    result = shell.run_cell(source, store_history=True)
    error: BaseException | None = result.error_before_exec or result.error_in_exec
    return error


def main(notebook: Path) -> None:
    """A cell that fails does not stop the rest, for it is often an assert on the author's input."""
    try:  # nbformat would take longer to import than most notebooks take to run.
        cells = json.loads(notebook.read_bytes())["cells"]
    except (ValueError, KeyError):
        sys.exit(f"{notebook.name} is not a Jupyter notebook.")
    os.chdir(notebook.parent)
    shell = new_shell()
    errors = [error_in(shell, "".join(c["source"])) for c in cells if c["cell_type"] == "code"]
    for number, error in enumerate(errors, 1):
        if error:  # The others may only follow from the first.
            sys.exit(f"{type(error).__name__} in code cell {number}: {error}")


if __name__ == "__main__":
    main(Path(sys.argv.pop(1)).absolute())
