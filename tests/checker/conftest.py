from tests.checker.shortcuts import few_puzzles, few_rungs  # noqa: F401
