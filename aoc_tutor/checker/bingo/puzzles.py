"""The games that the checker tries."""

from itertools import chain
from random import Random

from aoc_helpers.bingo.generator import fold, generate
from aoc_helpers.bingo.parsing import Board, Game, parse, write
from aoc_helpers.bingo.rules import wins

BOARDS = NUMBERS = 100  # Of a real input.


def small(seed: int) -> str:
    """Few numbers make for many ties, and for boards that fill two lines at once."""
    rng = Random(seed)
    return generate(seed, boards=rng.randint(2, 5 + seed // 3), numbers=rng.randint(26, 40 + seed))


def full_size(seed: int) -> str:
    """Some have the first or last winner at an end of the file, where parsers slip."""
    game = parse(generate(seed))
    order = [game.boards[win.board] for win in wins(game)]
    return write(game._replace(boards={0: order, 1: order[::-1]}.get(seed, game.boards)))


def scripted(entry: str, parts: list[int]) -> list[str]:
    """The game that a script in ladder.toml describes."""
    draws: list[int] = []
    cells: dict[str, int] = {}
    spare = iter(range(10, NUMBERS))
    for word in entry.split():
        chosen, _, marks = word.rpartition("=")
        draws.append(int(chosen) if chosen else next(spare))
        cells |= dict.fromkeys(marks.split("+"), draws[-1])
    late, rng = [next(spare) for _ in range(20)], Random(0)
    boards = []
    for name in sorted({cell[0] for cell in cells} - {"-"}):
        unmarked = iter(rng.sample(late, len(late)))
        places = [f"{name}{row}{column}" for row in range(5) for column in range(5)]
        boards.append(fold([cells[p] if p in cells else next(unmarked) for p in places], 5))
    return [write(Game(draws + late + [n for n in range(10) if n not in draws], boards))]


def enlarge(text: str, part: int) -> str:
    """With many more boards, which all win when the second winner does."""
    draws, boards = game = parse(text)
    second, rng = list(wins(game))[1], Random(0)
    marked, late = set(draws[: second.turn]), range(len(draws), NUMBERS)

    def another() -> Board:
        unmarked = iter(rng.sample(late, 25))
        return fold([n if n in marked else next(unmarked) for n in chain(*boards[second.board])], 5)

    more = [another() for _ in range(BOARDS - len(boards))]
    return write(Game([*draws, *late], boards[:-1] + more + boards[-1:]))
