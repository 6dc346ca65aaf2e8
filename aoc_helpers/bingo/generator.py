"""Seeded games with the habits of real ones."""

from itertools import chain
from random import Random

from aoc_helpers.bingo.parsing import Board, Game, parse, write
from aoc_helpers.bingo.rules import wins


def random_game(rng: Random, boards: int, numbers: int, side: int = 5) -> Game:
    """Every number from 0 to numbers - 1 is drawn once, and none stands twice on a board."""
    cards = [fold(rng.sample(range(numbers), side * side), side) for _ in range(boards)]
    return Game(rng.sample(range(numbers), numbers), cards)


def fold(numbers: list[int], side: int) -> Board:
    return [numbers[start : start + side] for start in range(0, len(numbers), side)]


def like_real(text: str) -> bool:
    """Does the game keep every habit of real inputs, size apart, that a program might lean on?"""
    game = parse(text)
    draws, boards, order = game.draws, game.boards, list(wins(game))
    return (
        25 <= len(draws) <= 100
        and sorted(draws) == list(range(len(draws)))
        and len(boards[0]) == len(boards[0][0]) == 5
        and all(len(set(chain(*board)) & set(draws)) == 25 for board in boards)
        and len(order) == len(boards) >= 2
        and 5 < order[0].turn < order[1].turn
        and order[-2].turn < order[-1].turn
        and order[0].score * order[-1].score > 0
    )


def generate(seed: int = 0, *, boards: int = 100, numbers: int = 100) -> str:
    """A game like a real input. The same seed gives the same game."""
    if not (2 <= boards <= 1000 and 25 <= numbers <= 100):
        raise ValueError("A game like a real one has 2 to 1,000 boards and 25 to 100 numbers.")
    rng = Random(seed)
    while not like_real(text := write(random_game(rng, boards, numbers))):
        pass
    return text
