"""Bingo, as the checker needs it: games to try, smaller games, and where a mistake first shows."""

from collections.abc import Collection, Iterator
from itertools import chain
from random import Random

from aoc_helpers.bingo.generator import fold, generate, like_real
from aoc_helpers.bingo.history import announce, by_turn
from aoc_helpers.bingo.parsing import Game, parse, write
from aoc_helpers.bingo.rules import solve, wins
from aoc_helpers.checker.casebook import Casebook, Mistake
from aoc_helpers.checker.shrink import without_chunks


def small(seed: int) -> str:
    """Few numbers make for many ties, and for boards that fill two lines at once."""
    rng = Random(seed)
    return generate(seed, boards=rng.randint(2, 5 + seed // 3), numbers=rng.randint(26, 40 + seed))


def full_size(seed: int) -> str:
    """Some have the first or last winner at an end of the file, where parsers slip."""
    game = parse(generate(seed))
    order = [game.boards[win.board] for win in wins(game)]
    return write(game._replace(boards={0: order, 1: order[::-1]}.get(seed, game.boards)))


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


def first_slip(text: str, part: int, mistake: Mistake) -> tuple[int, str]:
    game = parse(text)
    right, wrong = by_turn(wins(game)), by_turn(mistake.solver.wins(mistake.solver.parse(text)))
    turn = min(t for t in right | wrong if right.get(t) != wrong.get(t))
    should, does = announce(right.get(turn, [])), announce(wrong.get(turn, []))
    return (
        turn,
        (
            f"Draw {turn} (number {game.draws[turn - 1]}) is the first to go wrong. Right:"
            f" {should}. With the mistake: {does}."
        ),
    )


CASEBOOK = Casebook(
    "aoc_helpers.bingo",
    solve,
    lambda text: write(parse(text)),
    like_real,
    small,
    full_size,
    [fewer_boards, fewer_numbers, counting_order],
    first_slip,
)
