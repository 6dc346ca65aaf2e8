"""Smaller versions of a game, for the checker to try."""

from collections.abc import Collection, Iterator
from itertools import chain

from aoc_helpers.bingo.generator import fold
from aoc_helpers.bingo.parsing import Game, parse, write
from aoc_tutor.checker.shrink import without_chunks


def fewer_boards(text: str, part: int) -> Iterator[str]:
    draws, boards = parse(text)
    return (write(Game(draws, kept)) for kept in without_chunks(boards) if kept)


def fewer_numbers(text: str, part: int) -> Iterator[str]:
    """A number that goes leaves its cells to the latest draws that the board lacks."""
    draws, boards = parse(text)
    for kept in without_chunks(draws):
        if len(set(kept)) >= 25:
            refilled = [fold(_refill(list(chain(*board)), kept), 5) for board in boards]
            yield _renumber(Game(kept, refilled), sorted(kept))


def counting_order(text: str, part: int) -> Iterator[str]:
    """Draws of 0, 1, 2 and so on are the easiest to follow."""
    game = parse(text)
    yield _renumber(game, game.draws)


def _refill(numbers: list[int], draws: list[int]) -> list[int]:
    spare = (n for n in reversed(draws) if n not in numbers)
    return [n if n in draws else next(spare, draws[-1]) for n in numbers]


def _renumber(game: Game, order: Collection[int]) -> str:
    new = {old: n for n, old in enumerate(order)}
    boards = [[[new[n] for n in row] for row in board] for board in game.boards]
    return write(Game([new[n] for n in game.draws], boards))


REDUCTIONS = [fewer_boards, fewer_numbers, counting_order]
