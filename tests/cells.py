"""Run notebook cells with no kernel."""

import ast

from tools.site.cells import define, new_namespace


def run_cells(sources, names=None):
    """The value of each cell that ends in an expression."""
    names = {} if names is None else names
    names.update(new_namespace())
    return [eval(closing, names) for source in sources if (closing := define(source, names))]


def written(source):
    """The last function in a reader's cell, which has the tiles' names as a notebook has."""
    imports = (
        "from aoc_helpers.warehouse.parsing import *\nfrom aoc_helpers.warehouse.rules import *"
    )
    name = [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)][-1]
    return run_cells([imports, source, name])[-1]
