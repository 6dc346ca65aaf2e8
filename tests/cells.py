"""Run notebook cells with no kernel."""

import ast
import linecache
from itertools import count

NUMBERS = count()


def run_cells(sources, names=None):
    """The value of each cell that ends in an expression."""
    names = {} if names is None else names
    names["__name__"], outputs = "__main__", []
    for source in sources:
        name, tree = f"<cell {next(NUMBERS)}>", ast.parse(source)
        linecache.cache[name] = len(source), None, source.splitlines(True), name
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, name, "exec"), names)
        if last:
            outputs.append(eval(compile(ast.Expression(last.value), name, "eval"), names))
    return outputs


def written(source):
    """The last function in a reader's cell, which has the tiles' names as a notebook has."""
    imports = (
        "from aoc_helpers.warehouse.parsing import *\nfrom aoc_helpers.warehouse.rules import *"
    )
    name = [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)][-1]
    return run_cells([imports, source, name])[-1]
