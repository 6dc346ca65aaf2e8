"""The film of a whole game."""

from aoc_helpers.bingo.history import announce, by_turn
from aoc_helpers.bingo.panels import TILES, Table, redraw
from aoc_helpers.bingo.parsing import parse
from aoc_helpers.bingo.rules import Place, build_index, wins
from aoc_helpers.bingo.stepper import inside_draw
from aoc_helpers.player.film import Film, Frame
from aoc_helpers.puzzle import count
from aoc_helpers.text import MAX_REPLAY_BYTES, refuse_past

MAX_CELLS, MAX_BOARDS, MAX_SIDE, MAX_DRAWS = 50_000, 2_000, 10, 10_000


def replay(text: str, part: int = 2) -> Film:
    """One game serves both parts, so `part` changes nothing."""
    refuse_past(len(text), MAX_REPLAY_BYTES, "bytes", "a replay")
    draws, boards = game = parse(text)
    height, width = len(boards[0]), len(boards[0][0])
    refuse_past(len(boards), MAX_BOARDS, "boards", "a replay")
    refuse_past(max(height, width), MAX_SIDE, "numbers on a side of a board", "a replay")
    cells = len(boards) * height * width
    refuse_past(cells, MAX_CELLS, "numbers on all boards", "a replay")
    refuse_past(len(draws), MAX_DRAWS, "draws", "a replay")
    table, index, winners = Table.after(game, 0), build_index(boards), by_turn(wins(game))
    standing = "No board has won yet."
    film = Film("Bingo", TILES, Frame(table.panels(), "Before the first draw.", standing), "Draw")
    new: list[Place] = []
    focus = 0
    for turn, number in enumerate(draws, 1):
        old, new = new, table.mark(index.get(number, []))
        now = winners.get(turn, [])
        table.won |= {win.board for win in now}
        redraw(film, table, {board for board, _, _ in old + new}, new)
        if now:
            focus, first = now[0].board, winners[min(winners)][0]
            standing = (
                f"Won so far: {len(table.won)} of {len(boards)}. First score {first.score}, latest"
                f" {now[-1].score}."
            )
        elif playing := [board for board, _, _ in new if board not in table.won]:
            focus = max(playing, key=lambda board: max(table.rows[board] + table.columns[board]))
        film.cut(
            f"Number {number} marks {count(len(new), 'cell')}: {announce(now)}.",
            standing,
            focus=focus,
        )
    film.events = {
        "winning draw": list(winners),
        "tie": [turn for turn in winners if len(winners[turn]) > 1],
    }
    film.cover = next(iter(winners), film.last)
    turns = list(winners if table.crowded else range(1, film.last + 1))
    film.highlights = turns[: min(100, 150_000 // cells)]  # Each close-up holds every board.
    film.close_up = lambda turn: inside_draw(game, turn)
    return film
