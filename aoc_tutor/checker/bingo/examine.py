"""Work out which board and draw a wrong number is the score of, and what that shows."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from aoc_helpers.bingo.parsing import Board, Game, parse, write
from aoc_helpers.bingo.rules import Win, score, solve, wins
from aoc_tutor.checker.reading import STUCK_VALUES
from aoc_tutor.checker.suite import SCORING, Evidence, Finding


class Scored(NamedTuple):
    """One way to come by a number."""

    board: int
    turn: int
    missed: int | None  # The index of a draw that was left unmarked.


def examine(evidence: Evidence) -> Finding:
    """Some board has almost any score at some draw. So a match must hold in a twin game too."""
    text, part, answer, situation, _ = evidence
    game, got = parse(text), answer(text)
    right = list(wins(game))[0 if part == 1 else -1]
    swappable = {n for n in game.draws if 10 <= n < max(game.draws) - 1}
    twin = renumbered(game, {n: n ^ 1 for n in swappable if n ^ 1 in swappable})
    twins = answer(write(twin))
    matches = set(ways_to_score(got, game, right)) & set(ways_to_score(twins, twin, right))
    theirs = matches.pop() if len(matches) == 1 else None
    if twins == solve(write(twin))[part - 1]:
        situation = None  # The twin has the same situations, so it is the numbers that matter.
    if situation == SCORING:
        situation = behind_the_score(evidence, right, theirs)
    elif situation is None and theirs and theirs.missed is not None:
        situation = "marking"
    elif situation is None and is_passed_over(evidence, right):
        situation = "passed_over"
    number = game.draws[right.turn - 1]
    sentence = f"Board {right.board} should win {'first' if part == 1 else 'last'}"
    sentence += f", at draw {right.turn} (number {number}), and score {right.score}."
    if theirs:
        unless = "" if theirs.missed is None else f" if {game.draws[theirs.missed]} is not marked"
        sentence += f" Your {got} is board {theirs.board}'s score at draw {theirs.turn}{unless}."
    picture = pictured(game.boards[right.board], set(game.draws[: right.turn]), number)
    return Finding(right.turn, sentence, situation, picture)


def renumbered(game: Game, new: Mapping[int, int]) -> Game:
    boards = [[[new.get(n, n) for n in row] for row in board] for board in game.boards]
    return Game([new.get(n, n) for n in game.draws], boards)


def ways_to_score(got: int | None, game: Game, right: Win) -> Iterator[Scored]:
    """None for 0, which is every board's score in the end."""
    for turn, number in enumerate(game.draws, 1):
        if got and number and got % number == 0:
            marked = set(game.draws[:turn])
            for b, board in enumerate(game.boards):
                extra = got // number - score(board, marked, 1)
                if extra == 0:
                    yield Scored(b, turn, None)
                elif b == right.board and extra in marked and extra in chain(*board):
                    yield Scored(b, turn, game.draws.index(extra))


def behind_the_score(evidence: Evidence, right: Win, theirs: Scored | None) -> str | None:
    """Every game has a last board and goes on after a win, so the scoring rung has those too."""
    text, part, answer, *_ = evidence
    if theirs and theirs.board == right.board and abs(theirs.turn - right.turn) == 1:
        return SCORING
    if theirs and theirs.missed is None:  # Its sum is sound, but of the wrong board or draw.
        return "last_winner" if part == 2 and theirs.turn < right.turn else None
    draws, boards = parse(text)
    stopped = answer(write(Game(draws[: right.turn], boards)))
    if stopped == right.score or (answer(text) == 0 and stopped not in STUCK_VALUES):
        return "playing_on"
    return None if answer(text) in STUCK_VALUES else SCORING


def is_passed_over(evidence: Evidence, right: Win) -> bool:
    """Is its number the right one, and still its number, once the right board is taken out?"""
    text, part, answer, *_ = evidence
    draws, boards = parse(text)
    others = boards[: right.board] + boards[right.board + 1 :]
    without = write(Game(draws, others or boards))
    return answer(text) == solve(without)[part - 1] == answer(without)


def pictured(board: Board, marked: set[int], number: int) -> str:
    rows = ["".join(f"[{n:2}]" if n in marked else f" {n:2} " for n in row) for row in board]
    unmarked = score(board, marked, 1)
    rows.append(
        f"The unmarked numbers sum to {unmarked}, and {unmarked} × {number} = {unmarked * number}."
    )
    return "\n".join(f"    {row}".rstrip() for row in rows)
