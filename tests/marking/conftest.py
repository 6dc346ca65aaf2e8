from tests.checker.shortcuts import few_puzzles, few_rungs  # noqa: F401
from tests.running.careless import victim  # noqa: F401
