"""Bingo's suite, with the games that the checker tries and the ways to make one smaller."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from random import Random

from aoc_helpers.bingo import parsing, rules
from aoc_helpers.bingo.generator import fold, generate, like_real
from aoc_helpers.bingo.parsing import Board, Game, parse, write
from aoc_helpers.bingo.replay import replay
from aoc_helpers.bingo.rules import wins
from aoc_tutor.checker.bingo import mistakes
from aoc_tutor.checker.bingo.examine import examine, renumbered
from aoc_tutor.checker.suite import Suite, without_chunks

BOARDS = NUMBERS = 100  # Of a real input.


def small(seed: int) -> str:
    """Few numbers make for many ties, and for boards that fill two lines at once."""
    rng = Random(seed)
    return generate(seed, boards=rng.randint(2, 5 + seed // 3), numbers=rng.randint(26, 40 + seed))


@cache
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
    late, rng = [next(spare) for _ in range(21)], Random(0)
    boards = []
    for b, name in enumerate(sorted({cell[0] for cell in cells} - {"-"})):
        unmarked = iter(rng.sample(late[:b] + late[b + 1 :], 20))  # So that sums differ.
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


def fewer_boards(text: str, part: int) -> Iterator[str]:
    draws, boards = parse(text)
    return (write(Game(draws, kept)) for kept in without_chunks(boards) if kept)


def fewer_numbers(text: str, part: int) -> Iterator[str]:
    """A number that goes leaves its cells to the latest draws that the board lacks."""

    def refill(board: Board, kept: list[int]) -> Board:
        spare = (n for n in reversed(kept) if n not in chain(*board))
        return [[n if n in kept else next(spare) for n in row] for row in board]

    draws, boards = parse(text)
    for kept in without_chunks(draws):
        if len(set(kept)) >= 25:
            game = Game(kept, [refill(board, kept) for board in boards])
            yield write(renumbered(game, {old: new for new, old in enumerate(sorted(kept))}))


BINGO = Suite(
    name="bingo",
    day=4,
    parsing=parsing,
    rules=rules,
    wrong_functions=vars(mistakes),
    why_zero="A board with every cell marked scores 0, so you may be scoring one long after it won."
    " Can a board win again in your code? Do you take every winner of a draw, or only one?",
    like_real=like_real,
    generate=generate,
    small=small,
    full_size=full_size,
    rung_puzzles=scripted,
    enlarge=enlarge,
    reductions=[fewer_boards, fewer_numbers],
    examine=examine,
    first_difference=mistakes.first_difference,
    side_by_side=mistakes.side_by_side,
    replay=replay,
)
