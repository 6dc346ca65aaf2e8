"""A game part of the way through, and its wins put into words."""

from collections.abc import Iterable
from itertools import groupby

from aoc_helpers.bingo.parsing import Game, parse
from aoc_helpers.bingo.rules import Place, Win, build_index, new_counters, tick, wins


class GameState:
    """The marks, the counters and the winners, after some of a game's draws."""

    def __init__(self, game: Game, turn: int = 0) -> None:
        self.boards, self.index = game.boards, build_index(game.boards)
        self.rows, self.columns = new_counters(game.boards)
        self.marked: set[Place] = set()
        for number in game.draws[:turn]:
            self.mark(number)
        self.won = {win.board for win in wins(Game(game.draws[:turn], game.boards))}

    def mark(self, number: int) -> list[Place]:
        """Mark a number, and return the places that were not marked before."""
        new = [place for place in self.index.get(number, []) if place not in self.marked]
        self.marked.update(new)
        tick(new, self.rows, self.columns)
        return new

    def fullest(self, b: int) -> float:
        """How much of the board's fullest line is marked."""
        rows, columns = self.rows[b], self.columns[b]
        return max(max(rows) / len(columns), max(columns) / len(rows))


def by_turn(order: Iterable[Win]) -> dict[int, list[Win]]:
    return {turn: list(group) for turn, group in groupby(order, lambda win: win.turn)}


def announce(winners: list[Win]) -> str:
    if len(winners) < 2:
        return f"board {winners[0].board} wins with {winners[0].score}" if winners else "no win"
    listed = ", ".join(f"{win.board} (score {win.score})" for win in winners[:6])
    more = f" and {len(winners) - 6} more" if len(winners) > 6 else ""
    return f"a tie between boards {listed}{more}"


def warnings(text: str) -> list[str]:
    """What to know before trusting the answers."""
    game = parse(text)
    if losers := len(game.boards) - len(list(wins(game))):
        return [
            f"{losers:,} of the {len(game.boards):,} boards never won in {len(game.draws):,} draws."
            " In a real input they all do. Are the draws cut off?"
        ]
    return []
