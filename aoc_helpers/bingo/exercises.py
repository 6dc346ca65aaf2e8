"""The bingo exercises: solutions, cases and hints."""

from collections.abc import Iterator
from copy import deepcopy
from random import Random

from aoc_helpers.bingo import draw
from aoc_helpers.bingo.examples import SMALL
from aoc_helpers.bingo.generator import fold, generate
from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.panels import TILES, board_panel, counter
from aoc_helpers.bingo.parsing import Board, Game, parse
from aoc_helpers.bingo.rules import wins
from aoc_helpers.lesson.exercise import Case, Exercise, compare, outcome
from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.still import Panel, Still
from aoc_helpers.player.tiles import sprite
from aoc_helpers.tracing import Function


def read_board(text: str) -> Board:
    rows = []
    for line in text.splitlines():
        if line.strip():
            rows.append([int(word) for word in line.split()])
    return rows


def winning_turn(board: Board, draws: list[int]) -> int | None:
    height, width = len(board), len(board[0])
    places = {board[r][c]: (r, c) for r in range(height) for c in range(width)}
    rows, columns = [0] * height, [0] * width
    for turn, number in enumerate(draws, 1):
        if number in places:
            r, c = places.pop(number)  # Popped, so a repeated draw finds nothing.
            rows[r] += 1
            columns[c] += 1
            if rows[r] == width or columns[c] == height:
                return turn
    return None


def my_bingo(draws: list[int], boards: list[Board]) -> tuple[int, int]:
    results = []
    for board in boards:
        turn = winning_turn(board, draws)
        if turn is not None:
            unmarked = sum(n for row in board for n in row if n not in draws[:turn])
            results.append((turn, unmarked * draws[turn - 1]))
    results.sort()
    return results[0][1], results[-1][1]


def diagonal_turn(board: Board, draws: list[int]) -> int | None:
    side = len(board)
    index = {board[r][c]: [("row", r), ("column", c)] for r in range(side) for c in range(side)}
    for i in range(side):
        index[board[i][i]].append(("diagonal", 0))
        index[board[i][side - 1 - i]].append(("diagonal", 1))
    counters = {line: 0 for lines in index.values() for line in lines}
    for turn, number in enumerate(draws, 1):
        for line in index.pop(number, []):  # Popped, so a repeated draw finds nothing.
            counters[line] += 1
            if counters[line] == side:
                return turn
    return None


def whole_games() -> Iterator[Case]:
    small = [generate(seed, boards=2 + seed, numbers=30) for seed in range(4)]
    for game in map(parse, [SMALL, *small, generate(1)]):
        yield Case(game._asdict(), game)


def draw_game(got: object, right: object, game: Game) -> Still:
    first, *_, last = wins(game)
    ends = {"first": first, "last": last}
    panels = [board_panel(GameState(game, win.turn), win.board) for win in ends.values()]
    said = [
        f"Board {w.board} wins {end}, on draw {w.turn}, with {w.score}." for end, w in ends.items()
    ]
    return Still(TILES, panels, " ".join(said))


def watch_board(attempt: Function, failing: Game | None) -> list[Film]:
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
        said = outcome(attempt, deepcopy(boards[0]), so_far.copy())
        caption = f"Given the draws {so_far}, your function {said}"
        panels = [board_panel(state, 0)._replace(title="The board"), extra]
        frames.append(
            Frame(panels, caption, f"It should return {diagonal_turn(boards[0], so_far)}.")
        )
    return [film_of("Your function", TILES, frames, "Draw")]


def board_texts() -> list[Case]:
    texts = "1 2\n3 4", "10 11\n12 13", "10  2\n13 14", " 1 12\n13  4\n", "\n1 2 3\n4 5 6\n\n"
    return [Case({"text": text}, Game([], [read_board(text)])) for text in texts]


def single_boards(*shapes: tuple[int, int]) -> Iterator[Case]:
    rng = Random(0)
    for height, width in shapes:
        cells = height * width
        for length in sorted(rng.choices(range(1, cells + 3), k=40)):
            board = fold(rng.sample(range(cells), cells), width)
            draws = rng.choices(range(cells + 1), k=length)
            yield Case({"board": board, "draws": draws}, Game(draws, [board]))


def draw_board(got: object, right: int | None, game: Game) -> Still:
    turn = right or len(game.draws)
    return draw.boards(game, turn, f"After draw {turn}.", counters=True)


READ_BOARD = Exercise(
    "read_board",
    read_board,
    board_texts,
    [
        "text.splitlines() gives the rows. Some may be empty.",
        "Compare ' 1 12'.split(' ') with ' 1 12'.split().",
    ],
    lambda got, right, game: draw.boards(game, 0, "What the text describes."),
)
WINNING_TURN = Exercise(
    "winning_turn",
    winning_turn,
    lambda: single_boards((2, 2), (2, 3), (3, 2), (3, 3)),
    [
        "Start with a dictionary from each number to its (row, column), and two lists of zeros.",
        "A row is full when its counter reaches the width. When is a column full?",
        "A number may be drawn twice. Make sure that it counts once.",
    ],
    draw_board,
)
MY_BINGO = Exercise(
    "my_bingo",
    my_bingo,
    whole_games,
    [
        "For each board, find its turn. Then draws[:turn] are marked, and draws[turn - 1] won it.",
        "Collect a (turn, score) pair for each board. Sorting puts the earliest first.",
    ],
    draw_game,
    lambda got, right, game: compare(tuple(got) if isinstance(got, list) else got, right, game),
    whole_solver=True,
)
DIAGONAL_TURN = Exercise(
    "diagonal_turn",
    diagonal_turn,
    lambda: single_boards((2, 2), (3, 3), (3, 3), (4, 4)),
    [
        "Add two counters to winning_turn's. Which cells tick each?",
        "On one diagonal, r == c. On the other, r + c is always the same.",
        "The middle cell of an odd board is on both diagonals, so beware of elif.",
    ],
    draw_board,
    watch=watch_board,
)
