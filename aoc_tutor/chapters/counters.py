"""Notebook 2: bingo by counters."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from random import Random

from aoc_helpers.attempt import try_out
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.generator import generate, random_game
from aoc_helpers.bingo.history import GameState, by_turn
from aoc_helpers.bingo.panels import TILES, board_panel
from aoc_helpers.bingo.parsing import Board, Game, parse, read_rows
from aoc_helpers.bingo.replay import replay
from aoc_helpers.bingo.rules import build_index, new_counters, score, solve, tick, wins
from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.markup import Markup, fold, show
from aoc_helpers.player.still import Still
from aoc_helpers.player.widget import Widget
from aoc_helpers.tracing import Function, traced
from aoc_tutor import forms
from aoc_tutor.chapters import draw
from aoc_tutor.chapters.cases import single_boards
from aoc_tutor.chapters.chart import Chart, dots

LARGE_SIDE = 15  # Of the board on which an answer's cost is counted.


SCRIPT_START = """\
from collections import defaultdict, namedtuple

Game = namedtuple("Game", "draws boards")
Win = namedtuple("Win", "turn board score")
"""
SCRIPT_END = """\
with open("day04.txt", encoding="utf-8-sig") as file:
    draws, *blocks = file.read().strip().split("\\n\\n")
game = Game([int(word) for word in draws.split(",")], [read_rows(block) for block in blocks])
order = list(wins(game))
print("Part 1:", order[0].score)
print("Part 2:", order[-1].score)
"""


def script() -> Markup:
    """The real rules, as a program that needs no package."""
    rules = read_rows, build_index, new_counters, tick, score, wins
    return fold("bingo.py", show(SCRIPT_START, *rules, SCRIPT_END))


def finishing_order(text: str) -> Chart:
    order = list(wins(parse(text)))
    points = [(win.turn, rank) for rank, win in enumerate(order, 1)]
    ends = {f"part {n}: board {order[i].board}": points[i] for n, i in [(1, 0), (2, -1)]}
    sizes = [len(winners) for winners in by_turn(order).values()]
    ties = sum(size > 1 for size in sizes)
    title = f"Each dot is a board. {ties} of the {len(sizes)} winning draws are ties"
    return dots(title, "turn", "finishing position", points, ends)


def your_input() -> Widget:
    return forms.your_input("bingo", solve, replay)


def winning_turn(board: Board, draws: list[int]) -> int | None:
    height, width = len(board), len(board[0])
    index = {}
    for r in range(height):
        for c in range(width):
            index[board[r][c]] = (r, c)
    rows, columns = [0] * height, [0] * width
    marked = set()
    for turn, number in enumerate(draws, 1):
        if number in index and number not in marked:
            marked.add(number)
            r, c = index[number]
            rows[r] += 1
            columns[c] += 1
            if rows[r] == width or columns[c] == height:
                return turn
    return None


def my_bingo(draws: list[int], boards: list[Board]) -> tuple[int, int]:
    score_on = {}
    for board in boards:
        turn = winning_turn(board, draws)
        if turn is not None:
            unmarked = sum(n for row in board for n in row if n not in draws[:turn])
            score_on[turn] = unmarked * draws[turn - 1]
    return score_on[min(score_on)], score_on[max(score_on)]


def whole_games() -> Iterator[Case]:
    """Tiny games are full of ties, and so show a bug in ties at a size that can be traced."""
    rng = Random(0)
    tiny = [random_game(rng, boards, numbers=10, side=2) for boards in [2, 3, *[4] * 200]]
    small = [parse(generate(seed, boards=2 + seed, numbers=30)) for seed in range(4)]
    large = random_game(rng, boards=3, numbers=400, side=6)  # Even its first win is past turn 100.
    cut_short = [game._replace(draws=game.draws[: list(wins(game))[-1].turn]) for game in small]
    repeating = Game([1, 1, 2, 3, 5, 5, 7, 8], [[[1, 2], [3, 4]], [[5, 6], [7, 8]]])
    for game in parse(SMALL), *tiny, repeating, *cut_short, large, parse(generate(1)):
        turns = [win.turn for win in wins(game)]
        if turns[0] < turns[1] and turns[-2] < turns[-1]:
            yield Case(tuple(game), game, note_on(game))


def note_on(game: Game) -> str:
    if len(set(game.draws)) < len(game.draws):
        return "In this game, some numbers are drawn twice."
    for one, other in pairwise(wins(game)):
        if one.turn == other.turn:
            return f"In this game, boards {one.board} and {other.board} tie on draw {one.turn}."
    return ""


def draw_game(got: object, right: object, game: Game) -> Still:
    first, *_, last = wins(game)
    ends = {"first": first, "last": last}
    panels = [board_panel(GameState(game, win.turn), win.board) for win in ends.values()]
    said = [
        f"Board {w.board} wins {end}, on draw {w.turn}, with {w.score}." for end, w in ends.items()
    ]
    return Still(TILES, panels, " ".join(said))


def lines_run(function: Function, *arguments: object) -> int:
    """Each time round a loop or a comprehension counts."""
    events = []

    def note(frame: object, event: str, _: object) -> Function:
        events.append(event)
        return note

    try_out(function, lambda: traced(lambda: function(*arguments), note), seconds=20)
    return events.count("line")


def cost_beside(counters: Function, function: Function) -> str:
    """A rescan gives the right answer too, so only counting its work can tell it from counters."""
    draws, (board,) = random_game(Random(0), 1, 4 * LARGE_SIDE**2, LARGE_SIDE)
    ours, theirs = (lines_run(each, deepcopy(board), draws.copy()) for each in (counters, function))
    if theirs < 4 * ours:
        return ""
    return (
        f"But on a {LARGE_SIDE} × {LARGE_SIDE} board it runs {theirs:,} lines of Python, where our"
        f" index and counters run {ours:,}. They look only at the lines that a draw marks."
    )


def draw_board(got: object, right: int | None, game: Game) -> Still:
    turn = right or len(game.draws)
    by_diagonal = right != winning_turn(game.boards[0], game.draws)  # No counter shown is full.
    caption = f"After draw {turn}, a diagonal is full." if by_diagonal else f"After draw {turn}."
    return draw.boards(game, turn, caption, counters=True)


WINNING_TURN = Exercise(
    "winning_turn",
    winning_turn,
    lambda: single_boards((2, 2), (2, 3), (3, 2), (3, 3), (1, 3), (3, 1), (6, 7)),
    [
        "Start with a dictionary from each number to its (row, column), and two lists of zeros.",
        "A row is full when its counter reaches the width. When is a column full?",
        "A number may be drawn twice. Make sure that it counts once.",
    ],
    draw=draw_board,
    remark=lambda function: cost_beside(winning_turn, function),
    off_limits=[wins, build_index, new_counters],
)
MY_BINGO = Exercise(
    "my_bingo",
    my_bingo,
    whole_games,
    [
        "For each board, find its turn. Then draws[:turn] are marked, and draws[turn - 1] won it.",
        "Keep a dictionary from each board's turn to its score. Look up its min and its max.",
        "Boards that tie overwrite each other there. That is harmless, as none is first or last.",
    ],
    may_change_arguments=True,
    seconds=10,
    draw=draw_game,
    remark=lambda function: "The last was a full-size puzzle.",
    off_limits=[solve, wins],
)
