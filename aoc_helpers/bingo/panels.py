"""How boards, their counters and the index are shown."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from math import ceil, sqrt

from aoc_helpers.bingo.history import GameState
from aoc_helpers.bingo.rules import Place
from aoc_helpers.player import tiles as ink
from aoc_helpers.player.film import Film
from aoc_helpers.player.tiles import Panel, Shape, Sprite, Tileset, overlay, sprite

LEVELS = 10  # How finely a counter or a bar fills.
FEW = 6  # With more boards, one is shown at a time, beside an overview.
PAGE = 5  # Places of an index entry.

TILES = Tileset(
    "bingo",
    {
        "cell": [Shape(ink.rect(0, 0, 1, 1), ink.SAND, ink.GREY, 0.05)],
        "line": [Shape(ink.rect(0, 0, 1, 1), ink.MINT, ink.GREEN, 0.1)],
        "marked": [Shape(ink.disc(0.5, 0.5, 0.4), ink.AMBER, ink.BROWN, 0.04)],
        "new": [Shape(ink.rect(0, 0, 1, 1), edge=ink.INK, line=0.17)],
        "full": [Shape(ink.rect(0.08, 0.08, 0.84, 0.84), ink.MINT, ink.GREEN, 0.08)],
        "won": [Shape(ink.rect(0, 0, 1, 1), ink.MINT, ink.PAPER, 0.05)],
        "tick": [
            Shape(ink.disc(0.84, 0.16, 0.16), ink.GREEN),
            ink.stroke([(0.76, 0.16), (0.82, 0.23), (0.92, 0.09)], ink.PAPER, 0.04),
        ],
        **{
            f"fill{level}": [
                Shape(ink.rect(0.1, 0.9, 0.8, -0.8 * level / LEVELS), ink.SKY),
                Shape(ink.rect(0.1, 0.1, 0.8, 0.8), edge=ink.BLUE, line=0.03),
            ]
            for level in range(LEVELS)
        },
        **{
            f"bar{level}": [
                Shape(ink.rect(0.1, 0.76, 0.8, 0.14), ink.GREY),
                Shape(ink.rect(0.1, 0.76, 0.8 * level / LEVELS, 0.14), ink.BROWN),
            ]
            for level in range(LEVELS)
        },
    },
)


def framed(under: Sprite, new: bool) -> Sprite:
    return overlay(under, "new") if new else under


def counter(marks: int, full: int) -> Sprite:
    tiles = ["full", "tick"] if marks >= full else [f"fill{LEVELS * marks // full}"]
    return sprite(*tiles, label=marks)


def board_panel(
    state: GameState, b: int, new: Collection[Place] = (), counters: bool = True
) -> Panel:
    """One board, with its row counters on the right and its column counters below."""
    rows, columns = state.rows[b], state.columns[b]
    height, width = len(rows), len(columns)
    here = {(r, c) for board, r, c in new if board == b}
    sprites = []
    for r, row in enumerate(state.boards[b]):
        for c, number in enumerate(row):
            paper = "line" if rows[r] == width or columns[c] == height else "cell"
            tiles = [paper, "marked"] if (b, r, c) in state.marked else [paper]
            sprites.append(framed(sprite(*tiles, label=number), (r, c) in here))
        if counters:
            sprites.append(framed(counter(rows[r], width), any(r == at for at, _ in here)))
    if counters:
        for c, marks in enumerate(columns):
            sprites.append(framed(counter(marks, height), any(c == at for _, at in here)))
        sprites.append(sprite(label="count"))
    title = f"Board {b}: won" if b in state.won else f"Board {b}"
    across = width + 1 if counters else width
    return Panel(title, across, sprites, "card" if len(state.boards) > FEW else "plain")


def thumbnail(state: GameState, b: int) -> Sprite:
    share = state.fullest(b)
    tiles = ["won", "tick"] if share >= 1 else ["cell", f"bar{int(share * LEVELS)}"]
    return sprite(*tiles, label=b)


def game_panels(state: GameState) -> list[Panel]:
    """Panel n is board n. If they are many, an overview follows."""
    boards = range(len(state.boards))
    panels = [board_panel(state, b) for b in boards]
    if len(boards) > FEW:
        side = ceil(sqrt(len(boards)))
        sprites = [thumbnail(state, b) for b in boards] + [sprite()] * (-len(boards) % side)
        panels.append(Panel("All boards. Bar: fullest line", side, sprites, "overview"))
    return panels


def index_panel(state: GameState, number: int | None, at: int = -1) -> Panel:
    """A number's entry in the index, a place to a row, a page at a time. Place `at` is framed."""
    places = [] if number is None else state.index.get(number, [])
    size, first = min(PAGE, max(map(len, state.index.values()))), max(0, at) // PAGE * PAGE
    sprites = [sprite(label=name) for name in ("board", " row ", " col ")]
    for n, place in enumerate(places[first : first + size], first):
        sprites += [framed(sprite("cell", label=part), n == at) for part in place]
    sprites += [sprite("cell")] * (3 * (size + 1) - len(sprites))
    if len(places) > size:
        sprites += [sprite(label=f"{first + 1}–{min(first + size, len(places))}")]
        sprites += [sprite(label="of"), sprite(label=len(places))]
    elif size == PAGE:
        sprites += [sprite()] * 3
    return Panel("index" if number is None else f"index[{number}]", 3, sprites)


def redraw(film: Film, state: GameState, changed: Iterable[int], new: Collection[Place]) -> None:
    """Bring some boards up to date, in a film that began with `game_panels`."""
    by_board = defaultdict(list)
    for place in new:
        by_board[place[0]].append(place)
    for b in sorted(changed):
        film.put_panel(b, board_panel(state, b, by_board[b]))
        if len(state.boards) > FEW:
            film.put(len(state.boards), {b: thumbnail(state, b)})
