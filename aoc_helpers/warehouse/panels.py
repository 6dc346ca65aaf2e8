"""How a warehouse, a push and a queue are shown."""

from collections.abc import Collection, Iterable, Mapping

from aoc_helpers.player import tiles as ink
from aoc_helpers.player.tiles import Panel, Point, Shape, Sprite, Tileset, overlay, sprite
from aoc_helpers.warehouse.history import BOXES, Move, corner
from aoc_helpers.warehouse.parsing import BOX, FLOOR, ROBOT, Cell, Grid, Warehouse, steps

# Each half of a box draws the whole crate, and keeps the part in its own cell: x, y, width, height.
CRATES = {"O": (0, 0, 1, 1), "[": (0, 0, 2, 1), "]": (-1, 0, 2, 1)}
CRATES |= {"n": (0, 0, 1, 2), "u": (0, -1, 1, 2)}
STYLES = {
    "": (ink.AMBER, ink.BROWN, 0.05),
    "*": (ink.SKY, ink.BLUE, 0.11),  # In the push.
    "!": (ink.AMBER, ink.RED, 0.11),  # In a blocked push.
}
# These point up. An arrow crosses from one cell to the next, so it too is drawn in halves.
CHEVRON = [(0.3, 0.58), (0.5, 0.36), (0.7, 0.58)]
ARROW = [(0.5, -0.27), (0.73, 0.04), (0.58, 0.04), (0.58, 0.25), (0.42, 0.25), (0.42, 0.04)]
ARROW += [(0.27, 0.04)]
CROSS = [(0.28, 0.28), (0.72, 0.72), (0.5, 0.5), (0.72, 0.28), (0.28, 0.72)]
GROUND = Shape(ink.rect(0, 0, 1, 1), ink.SAND, ink.GREY, 0.04)


def turned(points: list[Point], arrow: str) -> list[Point]:
    return [{"^": (x, y), "v": (x, 1 - y), "<": (y, x), ">": (1 - y, x)}[arrow] for x, y in points]


def _shapes() -> dict[str, list[Shape]]:
    shapes = {
        ".": [GROUND],
        "#": [Shape(ink.rect(0, 0, 1, 1), ink.SLATE)],
        "@": [GROUND, Shape(ink.disc(0.5, 0.5, 0.46), ink.BLUE)],
        ".*": [Shape(ink.rect(0, 0, 1, 1), ink.SKY, ink.PAPER, 0.04)],
        "goal": [Shape(ink.disc(0.5, 0.5, 0.38), ink.MINT, ink.GREEN, 0.12)],
        "blocks": [Shape(ink.rect(0, 0, 1, 1), ink.RED), ink.stroke(CROSS, ink.PAPER, 0.12)],
        "badge": [Shape(ink.rect(0.2, 0.27, 0.6, 0.46, 0.12), ink.PAPER)],
        "wide-badge": [Shape(ink.rect(0.05, 0.28, 0.9, 0.44, 0.12), ink.PAPER)],
        "cell": [Shape(ink.rect(0, 0, 1, 1), edge=ink.INK, line=0.2)],
        "ahead": [Shape(ink.disc(0.5, 0.5, 0.43), edge=ink.RED, line=0.11)],
        "differs": [Shape(ink.rect(0.03, 0.03, 0.94, 0.94), edge=ink.RED, line=0.06, dashed=True)],
        "done": [Shape(ink.rect(0, 0, 1, 1), ink.PAPER + "99")],
    }
    for arrow in "^v<>":
        shapes[arrow] = [ink.stroke(turned(CHEVRON, arrow), ink.PAPER, 0.11)]
        for half, down in ("tail", 0), ("head", 1):
            points = turned([(x, y + down) for x, y in ARROW], arrow)
            shapes[half + arrow] = [Shape(points, ink.INK, ink.PAPER, 0.03)]
    for tile, (x, y, width, height) in CRATES.items():
        crate = ink.rect(x + 0.09, y + 0.09, width - 0.18, height - 0.18, 0.12)
        shapes |= {tile + mark: [GROUND, Shape(crate, *style)] for mark, style in STYLES.items()}
    return shapes


TILES = Tileset("warehouse", _shapes())
PLAIN = {tile: sprite(tile) for tile in f"#.@{BOXES}"}
FACING = {arrow: sprite(ROBOT, arrow) for arrow in "^v<>"} | {"": PLAIN[ROBOT]}
DRAWABLE, QUEUE_PAGE = tuple(PLAIN), 15
Window = tuple[range, range]  # The rows and the columns on show.


def panel(
    warehouse: Warehouse, title: str = "", special: Mapping[Cell, Sprite] | None = None
) -> Panel:
    sprites = [PLAIN[tile] for tile in warehouse.grid]
    for cell, special_sprite in (special or {}).items():
        sprites[cell] = special_sprite
    return Panel(title, warehouse.width, sprites)


def is_grid(value: object, size: int) -> bool:
    """Of what a reader's code gives: can it be drawn as a map of that size?"""
    if not isinstance(value, list | tuple) or len(value) != size:
        return False
    return all(isinstance(tile, str) and tile in PLAIN for tile in value)


def lit(tile: str, stuck: bool = False) -> Sprite:
    """What a search has reached is blue, with a heavy outline. If it is stuck, that is red."""
    if tile in BOXES and stuck:
        return sprite(f"{tile}!")
    return sprite(f"{tile}*" if tile in BOXES + FLOOR else tile)


def with_label(under: Sprite, label: object) -> Sprite:
    return overlay(under, "badge" if len(str(label)) < 3 else "wide-badge") + str(label)


def add_arrows(
    sprites: dict[Cell, Sprite], grid: Grid, width: int, cells: Iterable[Cell], arrow: str
) -> None:
    """An arrow from the thing on each of those cells to the box that it pushes."""
    step = steps(width)[arrow]
    for cell in cells:
        if grid[cell] not in BOXES + ROBOT or grid[ahead := cell + step] not in BOXES:
            continue
        if corner(cell, grid[cell], width) != corner(ahead, grid[ahead], width):
            for at, half in (cell, "tail"), (ahead, "head"):
                sprites[at] = overlay(sprites.get(at, PLAIN[grid[at]]), half + arrow)


def spotlight(grid: Grid, move: Move, width: int) -> dict[Cell, Sprite]:
    """The cells that stand out after a move: robot, boxes, and the wall that blocked."""
    sprites, stuck = {move.robot: FACING[move.arrow]}, move.wall is not None
    step = steps(width).get(move.arrow, 0)
    for box in move.boxes:
        left = box if stuck else box + step
        for cell in (left, left + 1) if grid[left] == "[" else (left,):
            if grid[cell] in BOXES:  # A wrong rule may have lost it.
                sprites[cell] = lit(grid[cell], stuck)
    if move.boxes:
        pushers = [cell for cell in sprites if cell + step in sprites]  # The last may only touch.
        add_arrows(sprites, grid, width, pushers, move.arrow)
    if move.wall is not None:
        sprites[move.wall] = sprite("blocks")
    return sprites


def corners(cells: Collection[Cell], width: int) -> tuple[Cell, Cell]:
    """The top left and the bottom right cell of the smallest rectangle that holds them all."""
    columns = [cell % width for cell in cells]
    top, bottom = min(cells) // width, max(cells) // width
    return top * width + min(columns), bottom * width + max(columns)


def entry_numbers(queue: list[Cell]) -> dict[Cell, int]:
    """Where each cell first stands in a queue, counting from 1."""
    return {cell: n for n, cell in reversed(list(enumerate(queue, 1)))}


def queue_panel(
    title: str,
    grid: Grid,
    queue: list[Cell],
    columns: int,
    at: int = -1,
    done: Collection[int] = (),
) -> Panel:
    """A page of a queue: each entry, above the cell that it holds. Repeats are dashed."""
    columns = min(columns, QUEUE_PAGE)
    first, numbers = max(0, min(at, len(queue) - 1)) // columns * columns, entry_numbers(queue)
    page, tiles = queue[first : first + columns], []
    for n, cell in enumerate(page, first):
        marks = {"differs": numbers[cell] <= n, "done": n in done, "cell": n == at}
        tiles.append(with_label(lit(BOX if grid[cell] in BOXES else grid[cell]), n + 1))
        for mark in filter(marks.get, marks):
            tiles[-1] = overlay(tiles[-1], mark)
    spare = columns - len(page)
    top = [sprite(label="entry"), *tiles, *[PLAIN[FLOOR]] * spare]
    bottom = [sprite(label="cell"), *(sprite(label=cell) for cell in page), *[sprite()] * spare]
    if len(page) < len(queue):
        title += f": {len(page)} of {len(queue)}"
    return Panel(title, columns + 1, top + bottom)


def whole(warehouse: Warehouse) -> Window:
    return range(len(warehouse.grid) // warehouse.width), range(warehouse.width)


def around(warehouse: Warehouse, move: Move) -> Window:
    """All of a small map, or the part of a large one that a move is about."""
    down, across = whole(warehouse)
    if len(across) <= 16 and len(down) <= 10:
        return down, across
    cells = [warehouse.robot, move.wall or move.robot, *move.boxes]
    rows, columns = zip(*(divmod(cell, warehouse.width) for cell in cells), strict=True)
    top, left = max(0, min(rows) - 1), max(0, min(columns) - 2)
    return down[top : max(rows) + 2], across[left : max(columns) + 4]


def window_panel(
    warehouse: Warehouse, title: str, special: Mapping[Cell, Sprite], window: Window
) -> Panel:
    """Part of a map, with its row and column numbers round it."""
    rows, columns = window
    sprites = [sprite(), *(sprite(label=column) for column in columns)]
    for row in rows:
        cells = [row * warehouse.width + column for column in columns]
        sprites += [sprite(label=row), *(special.get(c, PLAIN[warehouse.grid[c]]) for c in cells)]
    return Panel(title, len(columns) + 1, sprites)
