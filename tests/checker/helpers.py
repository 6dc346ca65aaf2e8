from aoc_helpers.checker.clinic import WORDING, call
from aoc_helpers.checker.registry import SUITES
from aoc_helpers.checker.verdict import judge

BINGO, WAREHOUSE = SUITES["bingo"], SUITES["warehouse"]


def verdict_on(suite, function, parts=(1, 2), own=None):
    return judge(suite, {"": lambda text: call(function, text)}, parts, WORDING, own)
