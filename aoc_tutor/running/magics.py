"""IPython's magics, in a reader's notebook that is run only for its answers."""

from typing import Any

SLOW_MAGICS = ["timeit", "pip", "conda", "matplotlib"]  # None is part of an answer.


def skip_slow_magics(shell: Any) -> None:
    for name in SLOW_MAGICS:
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
