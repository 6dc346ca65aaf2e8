"""Every exercise in the package, found afresh, so that a new one is tested without being listed."""

from importlib import import_module
from pathlib import Path

from aoc_helpers import Exercise

ROOT = Path(__file__).parents[2]
MODULES = [
    import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for path in sorted(ROOT.glob("aoc_helpers/**/*.py"))
    if "Exercise" in path.read_text("utf-8") and path.name != "__init__.py"
]
EXERCISES = {
    value.name: value
    for module in MODULES
    for value in vars(module).values()
    if isinstance(value, Exercise)
}


def pasted(exercise, code=None):
    """The function that this code defines, as in a reader's cell. By default, the solution."""
    names = dict(exercise.solution.__globals__)
    exec(code or exercise.solution_source, names)
    return names[exercise.name]
