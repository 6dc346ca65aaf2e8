"""A playground's position, as the fragment of a link. It holds data, and never code.

Links get posted, so every version must go on opening. Version 1 is "1." and then JSON, compressed
by zlib, in URL-safe base64 with no padding. zlib's checksum is what notices a damaged one.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache

from aoc_helpers.bingo.playground import playground as bingo_playground
from aoc_helpers.player.content import Message
from aoc_helpers.player.playground import Origin, Playground
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.warehouse.playground import RULES
from aoc_helpers.warehouse.playground import playground as warehouse_playground

VERSION = "1"
MAX_FRAGMENT, MAX_JSON = 4000, 30_000  # Characters. Longer links do not survive a forum.
FIELDS = {"puzzle": str, "text": str, "part": int, "rule": str, "actions": list}
PLAYGROUNDS = {
    "bingo": lambda text, part: bingo_playground(text),
    "warehouse": warehouse_playground,
}
DAMAGED = "This link is damaged. Was part of it cut off? Ask for it again."
TOO_LARGE = "This game is too large for a link."


def write(origin: Origin, played: Message, frame: int) -> str:
    """The position after that many of the actions."""
    if played["rule"] and played["rule"] not in RULES:
        raise PuzzleError("A link holds no code. Choose another rule than your function.")
    position = {"puzzle": origin.puzzle, "text": origin.text, "part": origin.part}
    position |= {"rule": played["rule"], "actions": played["actions"][:frame]}
    data = json.dumps(position, separators=(",", ":")).encode()
    fragment = f"{VERSION}.{urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    if len(data) > MAX_JSON or len(fragment) > MAX_FRAGMENT:
        raise PuzzleError(f"{TOO_LARGE} Go back to an earlier move, or start again.")
    return fragment


@lru_cache(1)
def read(fragment: str) -> Playground:
    position = _position(fragment)
    try:
        playground = PLAYGROUNDS[position["puzzle"]](position["text"], position["part"])
        playground.open_at(position["actions"], position["rule"])
    except ValueError as error:
        raise PuzzleError(f"This link cannot be played. {error}") from None
    return playground


def _position(fragment: str) -> Message:
    if len(fragment) > MAX_FRAGMENT:
        raise PuzzleError(TOO_LARGE)
    found = re.fullmatch(r"(\d+)\.([\w-]+)", fragment)
    if not found:
        raise PuzzleError(DAMAGED)
    if found[1] != VERSION:
        raise PuzzleError("This link was made by a newer edition of the site than this one.")
    unzip = zlib.decompressobj()
    try:
        data = unzip.decompress(urlsafe_b64decode(found[2] + "=="), MAX_JSON + 1)
        position = json.loads(data) if unzip.eof else None
    except (ValueError, RecursionError, zlib.error):
        raise PuzzleError(DAMAGED) from None
    if len(data) > MAX_JSON:
        raise PuzzleError(TOO_LARGE)
    if not _is_position(position):
        raise PuzzleError(DAMAGED)
    return position


def _is_position(value: object) -> bool:
    if not isinstance(value, dict) or {key: type(value[key]) for key in value} != FIELDS:
        return False
    return value["puzzle"] in PLAYGROUNDS and all(type(each) is str for each in value["actions"])
