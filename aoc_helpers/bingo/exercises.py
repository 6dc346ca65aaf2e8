"""The bingo exercises: solutions, cases and hints."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from random import Random

from aoc_helpers.attempt import try_out
from aoc_helpers.bingo import draw
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.generator import fold, generate, random_game
from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import TILES, board_panel, counter
from aoc_helpers.bingo.parsing import Board, Game, parse
from aoc_helpers.bingo.rescan import has_full_line, rescanning_work
from aoc_helpers.bingo.rules import build_index, new_counters, solve, wins
from aoc_helpers.lesson.exercise import Case, Exercise
from aoc_helpers.lesson.exercise.observing import observe
from aoc_helpers.lesson.exercise.values import brief, plain
from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.still import Panel, Still
from aoc_helpers.player.tiles import sprite
from aoc_helpers.tracing import Function

LARGE_SIDE = 15  # Of the board on which an answer's cost is counted.


def read_board(text: str) -> Board:
    rows = []
    for line in text.splitlines():
        words = line.split()
        if len(words) > 0:
            rows.append([int(word) for word in words])
    return rows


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


def rescan_visits(board: Board, draws: list[int]) -> int:
    marked, visits = set(), 0
    for number in draws:
        marked.add(number)
        visits += len(board) * len(board[0])
        if has_full_line(board, marked):
            return visits
    return visits


def diagonal_turn(board: Board, draws: list[int]) -> int | None:
    side = len(board)
    index = {}
    for r in range(side):
        for c in range(side):
            index[board[r][c]] = (r, c)
    rows, columns = [0] * side, [0] * side
    falling, rising = 0, 0  # The counters of the two diagonals.
    marked = set()
    for turn, number in enumerate(draws, 1):
        if number in index and number not in marked:
            marked.add(number)
            r, c = index[number]
            rows[r] += 1
            columns[c] += 1
            if r == c:
                falling += 1
            if r + c == side - 1:
                rising += 1
            if side in [rows[r], columns[c], falling, rising]:
                return turn
    return None


def whole_games() -> Iterator[Case]:
    """Tiny games are full of ties, and so show a bug in ties at a size that can be traced."""
    rng = Random(0)
    tiny = [random_game(rng, boards, numbers=10, side=2) for boards in [2, 3, *[4] * 200]]
    small = [parse(generate(seed, boards=2 + seed, numbers=30)) for seed in range(4)]
    large = random_game(rng, boards=3, numbers=150, side=6)
    cut_short = [game._replace(draws=game.draws[: list(wins(game))[-1].turn]) for game in small]
    repeating = Game([1, 1, 2, 5, 5, 7], [[[1, 2], [3, 4]], [[5, 6], [7, 8]]])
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


def outcome(function: Function, game: Game, turn: int) -> str:
    board, draws = deepcopy(game.boards[0]), game.draws[:turn]
    attempt = try_out(function, lambda: plain(function(board, draws)), DIAGONAL_TURN.seconds)
    return f"fails. {attempt.trouble}" if attempt.trouble else f"returns {brief(attempt.value)}."


def watch_board(function: Function, failing: Game | None) -> list[Film]:
    """The board draw by draw, with what the reader's function says of the draws so far."""
    draws, boards = game = failing or Game([8, 1, 12, 6, 3], parse(SMALL).boards[2:])
    frames, side = [], len(boards[0])
    for turn in range(len(draws) + 1):
        state, so_far = GameState(game, turn), draws[:turn]
        diagonals = [
            [row[i] for i, row in enumerate(rows)] for rows in (boards[0], boards[0][::-1])
        ]
        counters = [counter(len(set(line) & set(so_far)), side) for line in diagonals]
        extra = Panel("Diagonals", 2, [sprite(label="↘"), sprite(label="↗"), *counters])
        caption = f"Given the draws {brief(so_far)}, your function {outcome(function, game, turn)}"
        panels = [board_panel(state, 0)._replace(title="The board"), extra]
        frames.append(
            Frame(panels, caption, f"It should return {diagonal_turn(boards[0], so_far)}.")
        )
    return [film_of("Your function", TILES, frames, "Draw")]


def cost_beside(counters: Function, function: Function) -> str:
    """A rescan gives the right answer too, so only counting its work can tell it from counters."""
    draws, (board,) = random_game(Random(0), 1, 4 * LARGE_SIDE**2, LARGE_SIDE)
    ours, theirs = (
        observe(each, (deepcopy(board), draws.copy()), WINNING_TURN.seconds).lines_run
        for each in (counters, function)
    )
    if theirs < 4 * ours:
        return ""
    return (
        f"But on a {LARGE_SIDE} × {LARGE_SIDE} board it runs {theirs:,} lines of Python, where our"
        f" index and counters run {ours:,}. They look only at the lines that a draw marks."
    )


def board_texts() -> Iterator[Case]:
    texts = ["1 2\n3 4", "10 11\n12 13", "10  2\n13 14", " 1 12\n13  0\n", "\n1 2 3\n4 5 6\n\n"]
    texts += ["7\n8\n9", "1 2 3 4 5 6", "1\n2\n3\n4\n5\n6"]
    texts += ["100   7\n  8 123", "1234    5\n   6 7890"]
    for blank in "\n", " \n", "  \n", "     \n", "\n\n", "\n \n\n":
        texts += [f"1 2\n3 4\n{blank}", f"1 2\n{blank}3 4", f"{blank}1 2\n3 4"]
    texts += [generate(1).split("\n\n")[-1]]
    for text in texts:
        note = "One line of this text holds only spaces." if " \n" in text else ""
        yield Case((text,), Game([], [read_board(text)]), note)


def single_boards(*shapes: tuple[int, int]) -> Iterator[Case]:
    """Boards of those shapes, with draws that may repeat or run out, and then real ones."""
    rng = Random(0)
    for height, width in shapes:
        cells = height * width
        for length in sorted(rng.choices(range(1, cells + 3), k=40)):
            board = fold(rng.sample(range(cells), cells), width)
            draws = rng.choices(range(cells + 1), k=length)
            yield Case((board, draws), Game(draws, [board]))
    board = [[1, 2], [3, 4]]
    yield Case((board, []), Game([], [board]), "There are no draws at all.")
    board, draws = [[100, 7], [250, 1234]], [1234, 100, 250, 7]
    yield Case((board, draws), Game(draws, [board]), "These numbers go past 99.")
    draws, boards = parse(generate(1))
    for board in boards[:30]:
        yield Case((board, draws), Game(draws, [board]))


def draw_board(got: object, right: int | None, game: Game) -> Still:
    turn = right or len(game.draws)
    by_diagonal = right != winning_turn(game.boards[0], game.draws)  # No counter shown is full.
    caption = f"After draw {turn}, a diagonal is full." if by_diagonal else f"After draw {turn}."
    return draw.boards(game, turn, caption, counters=True)


READ_BOARD = Exercise(
    "read_board",
    read_board,
    board_texts,
    [
        "text.splitlines() gives the rows. Some may be empty, or hold only spaces.",
        "Compare ' 1 12'.split(' ') with ' 1 12'.split().",
    ],
    draw=lambda got, right, game: draw.boards(game, 0, "What the text describes."),
)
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
RESCAN_VISITS = Exercise(
    "rescan_visits",
    rescan_visits,
    lambda: single_boards((2, 2), (2, 3), (3, 2), (3, 3), (1, 3), (6, 7)),
    [
        "Keep a set of the numbers drawn, and a total that starts at 0.",
        "After each draw, add the number of cells on the board. Then ask has_full_line.",
    ],
    may_change_arguments=True,
    draw=lambda got, right, game: draw_board(got, winning_turn(game.boards[0], game.draws), game),
    off_limits=[rescanning_work],
)
DIAGONAL_TURN = Exercise(
    "diagonal_turn",
    diagonal_turn,
    lambda: single_boards((2, 2), (3, 3), (3, 3), (4, 4), (1, 1), (6, 6)),
    [
        "Add two counters to winning_turn's. Which cells tick each?",
        "On one diagonal, r == c. On the other, r + c is always the same.",
        "The middle cell of a 3 × 3 board is on both diagonals, so give each its own if.",
    ],
    may_change_arguments=True,
    draw=draw_board,
    watch=watch_board,
    remark=lambda function: cost_beside(diagonal_turn, function),
)
