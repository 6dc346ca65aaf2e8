"""Compile the standard modules that every page imports: doing so was most of Python's start.

It runs inside Pyodide, once for each install, since only that Python can write its own bytecode.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

ALSO = ["ast", "base64", "dataclasses", "html", "json", "random", "threading", "tomllib", "typing"]


def precompile(output: str) -> None:
    library = next(path for path in sys.path if path.endswith(".zip"))
    for name in ALSO:
        import_module(name)
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with ZipFile(library) as old, ZipFile(output, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            if f"{library}/{name}" in loaded:
                compiled = py_compile.compile(
                    old.extract(name, "/tmp"), dfile=name, invalidation_mode=unchecked
                )
                new.writestr(f"{name}c", Path(compiled).read_bytes())
            else:
                new.writestr(name, old.read(name))
