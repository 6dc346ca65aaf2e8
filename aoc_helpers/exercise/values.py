"""Whatever a reader's function returns, made safe to compare and to quote."""

import reprlib
from collections import deque
from collections.abc import Mapping
from typing import Any

LONGEST_QUOTE = 200


class Foreign:
    """An object of a type that we do not know, whose == and repr may do anything."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        try:
            return bool(self.value == (other.value if isinstance(other, Foreign) else other))
        except Exception:
            return False

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        try:
            return reprlib.repr(self.value)
        except Exception:
            return f"<{type(self.value).__name__}>"


def plain(value: object) -> Any:
    """The same value in Python's own types. NumPy's arrays and numbers become lists and numbers."""
    try:
        return _plain(value)
    except RecursionError:  # A list that holds itself.
        return Foreign(value)


def _plain(value: Any) -> Any:
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, str | float):
        return value
    if isinstance(value, int) and value.bit_length() < 10_000:  # Python will not print far longer.
        return value
    if isinstance(value, list | deque):
        return [_plain(item) for item in value]
    if isinstance(value, tuple):
        return tuple(_plain(item) for item in value)
    if isinstance(value, Mapping):
        return {_plain_key(key): _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return {_plain_key(item) for item in value}
    return Foreign(value)


def _plain_key(value: object) -> object:
    return value if isinstance(value, tuple | frozenset) else _plain(value)


def as_lists(value: object) -> object:
    """A beginner need not care whether a pair is a tuple or a list."""
    return [as_lists(item) for item in value] if isinstance(value, list | tuple) else value


def compare(got: object, right: object, scene: object = None) -> str:
    """What is wrong with a result, if anything."""
    fault = f"Expected {brief(right)}, but got {brief(got)}."
    if as_lists(got) != as_lists(right):
        return fault
    if float_for_int(got, right):  # A later exercise may index a list with it.
        return f"{fault} Whole numbers are needed, with no decimal point. int(3.0) gives 3."
    return ""


def float_for_int(got: Any, right: object) -> bool:
    """Of two equal results."""
    if isinstance(got, list | tuple) and isinstance(right, list | tuple):
        return any(map(float_for_int, got, right))
    return isinstance(got, float) and isinstance(right, int)


def is_tiles(value: object) -> bool:
    if not isinstance(value, list) or len(value) < 9:
        return False
    return all(isinstance(tile, str) and len(tile) == 1 for tile in value)


def brief(value: object) -> str:
    if is_tiles(value):
        return "a grid"  # The picture shows it better.
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


def as_python(value: Any) -> str:
    """Python that makes this value."""
    return f"list({''.join(value)!r})" if is_tiles(value) else repr(value)
