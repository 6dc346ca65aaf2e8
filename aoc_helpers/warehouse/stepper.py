"""The film of one push, made by tracing the function that does it."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

from aoc_helpers.player.film import Film, Frame, Panel, film_of
from aoc_helpers.player.tiles import look
from aoc_helpers.puzzle import PuzzleError, count
from aoc_helpers.tracing import Listing, Moment, Stop
from aoc_helpers.warehouse.history import WatchedGrid, for_part, history, rewind
from aoc_helpers.warehouse.narration import NAMES, narrate_any, narrate_scan, narrate_search
from aoc_helpers.warehouse.panels import TILES, badge, lit, queue_labels, with_axes
from aoc_helpers.warehouse.parsing import (
    FLOOR,
    ROBOT,
    WALL,
    WAYS,
    Cell,
    Grid,
    Warehouse,
    parse,
    steps,
)
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_narrow, shift

MAX_BOXES, MAX_STEPS, MAX_QUEUE, SECONDS = 100, 2000, 210, 5
NARRATORS = dict[Search | None, Any]({None: narrate_scan, cells_to_push: narrate_search})


class Shot(NamedTuple):
    """The push after one line."""

    caption: str
    line: int
    grid: Grid
    queue: list[Cell]
    seen: list[Cell]
    pointers: dict[str, Cell]  # The variables that point at one cell.
    wall: Cell | None
    moved: list[Cell]


def step_through(text: str, title: str = "Your map", search: Search = cells_to_push) -> Film:
    """The film of a puzzle's last move, among wide boxes."""
    warehouse = for_part(parse(text), 2)
    if not warehouse.moves:
        raise PuzzleError("There is no move to step through. Put one of ^ v < > under the map.")
    return inside_push(rewind(warehouse, len(warehouse.moves)), title, search)


def inside_push(warehouse: Warehouse, title: str, search: Search = cells_to_push) -> Film:
    """The film of a warehouse's next move."""
    move = next(history(warehouse))
    if len(move.boxes) > MAX_BOXES:
        refusal = f"This move meets more than {MAX_BOXES} boxes: too many to step through."
        return Film(title, TILES, Frame([], refusal))
    involved = [warehouse.grid.index(ROBOT), move.wall or move.robot, *move.boxes]
    scene, top, left = crop(warehouse, involved)
    narrow = search is cells_to_push and "O" in warehouse.grid
    listing = Listing([push_narrow] if narrow else [search, shift])
    shots = Recorder(scene, listing, None if narrow else search).shots
    slots = 0 if narrow else max(1, *(len(shot.queue) for shot in shots))
    heading = f"{title}: pushing {WAYS[move.arrow]}"
    film = film_of(title, TILES, [frame(s, scene, heading, top, left, slots) for s in shots])
    film.code = listing.lines
    film.cover = max(n for n, shot in enumerate(shots) if shot.grid == scene.grid)
    return film


def crop(warehouse: Warehouse, cells: list[Cell]) -> tuple[Warehouse, int, int]:
    """The part of a large map around some cells, with its top row and left column."""
    grid, width, moves = warehouse
    height = len(grid) // width
    if width <= 20 and height <= 14:
        return warehouse, 0, 0
    rows, columns = zip(*(divmod(cell, width) for cell in cells), strict=True)
    down = range(max(0, min(rows) - 2), min(height, max(rows) + 3))
    across = range(max(0, min(columns) - 3), min(width, max(columns) + 5))
    tiles = [grid[row * width + column] for row in down for column in across]
    return Warehouse(tiles, len(across), moves), down[0], across[0]


class Recorder:
    """Makes a move and keeps a shot of each line. With no search, the boxes are narrow."""

    def __init__(self, scene: Warehouse, listing: Listing, search: Search | None) -> None:
        self.grid, self.search = WatchedGrid(scene.grid), search
        self.robot, self.step = scene.grid.index(ROBOT), steps(scene.width)[scene.moves[0]]
        self.before: dict[str, Any] = {}
        opening = "Before the move. Step forward to run one line."
        self.shots = [Shot(opening, -1, scene.grid, [], [], {}, None, [])]
        try:
            ending = listing.follow(self.push, self.watch, SECONDS)
        except NotImplementedError:
            ending = "This function is not written yet."
        except (
            Exception,
            SystemExit,
        ) as error:  # A reader's search may do anything.
            ending = f"Stopped. {type(error).__name__}: {error}"
        self.shots.append(self.shots[-1]._replace(caption=ending, line=-1, pointers={}))

    def push(self) -> str:
        if self.search is None:
            moved = push_narrow(self.grid, self.robot, self.step) != self.robot
        elif moved := (cells := self.search(self.grid, self.robot, self.step)) is not None:
            shift(self.grid, list(cells or ()), self.step)
        return "Done." if moved else "Done: blocked."

    def cells(self, things: object) -> list[Cell]:
        """Those of some things that are cells. A reader's variable may hold anything."""
        if not isinstance(things, Iterable):
            return []
        return [
            c for c in list(things)[:MAX_QUEUE] if isinstance(c, int) and 0 <= c < len(self.grid)
        ]

    def watch(self, moment: Moment) -> None:
        if len(self.shots) >= MAX_STEPS:
            raise Stop(f"still running after {count(MAX_STEPS, 'line')}. Is there an endless loop?")
        names, grid, last = moment.names, self.grid.copy(), self.shots[-1]
        if moment.function == shift.__name__:
            if not moment.text.startswith("for"):
                self.shots.append(self.shifted(last, moment)._replace(line=moment.line, grid=grid))
            return
        narrate = NARRATORS.get(self.search, narrate_any)
        caption = narrate(moment, grid, self.before)
        self.before = {
            name: copy(v) if isinstance(v, list | set | deque) else v
            for name, v in names.items()
            if name != "grid"
        }
        pointers = {n: names[n] for n in ("cell", "ahead", "end") if self.cells([names.get(n)])}
        wall = next((cell for cell, tile in self.grid.read.items() if tile == WALL), None)
        queue, seen = self.cells(names.get("queue")), self.cells(names.get("seen"))
        self.shots.append(Shot(caption, moment.line, grid, queue, seen, pointers, wall, []))

    def shifted(self, last: Shot, moment: Moment) -> Shot:
        cell, cells = moment.names["cell"], moment.names["cells"]
        place, onto = len(cells) - len(last.moved), last.grid[cell + self.step]
        caption = f"Entry {place} moves onto free floor."
        if last.grid[cell] == FLOOR:
            caption = f"Entry {place} is empty by now. Its floor is copied over {NAMES[onto]}!"
        elif onto != FLOOR:
            caption = f"Entry {place} lands on {NAMES[onto]}, and overwrites it!"
        queue, moved = self.cells(cells), [*last.moved, cell]
        return last._replace(
            caption=caption, queue=queue, seen=queue, pointers={"cell": cell}, moved=moved
        )


def frame(shot: Shot, scene: Warehouse, heading: str, top: int, left: int, slots: int) -> Frame:
    grid, step = shot.grid, steps(scene.width)[scene.moves[0]]

    def now_at(cell: Cell) -> Cell:
        return cell + step * (cell in shot.moved)

    seen = set(map(now_at, shot.seen))
    labels = queue_labels(map(now_at, shot.queue))
    rings = {now_at(c): "ahead" if name == "ahead" else "cell" for name, c in shot.pointers.items()}
    looks = [
        look(
            "blocks" if cell == shot.wall else lit(tile) if cell in seen else tile,
            badge(labels[cell]) if cell in labels else scene.moves[0] * (tile == ROBOT),
            rings.get(cell, "") * (cell != shot.wall),
            label=labels.get(cell, ""),
        )
        for cell, tile in enumerate(grid)
    ]
    panels = [with_axes(Panel(heading, scene.width, looks), top, left)]
    if slots:
        panels.append(queue_panel(shot, scene, slots))
    where = [
        f"{name} ({'○' if name == 'ahead' else '□'}): row {top + c // scene.width}, column"
        f" {left + c % scene.width}"
        for name, c in shot.pointers.items()
    ]
    where += [f"seen (blue): {count(len(shot.seen), 'cell')}"] * bool(shot.seen and not shot.moved)
    return Frame(panels, shot.caption, "  ·  ".join(where), shot.line)


def queue_panel(shot: Shot, scene: Warehouse, slots: int) -> Panel:
    """The queue as a strip. Cells that have been dealt with fade."""
    columns, current = min(slots, scene.width + 1), shot.pointers.get("cell")
    at = shot.queue.index(current) if current in shot.queue else -1
    if shot.moved:
        at = len(shot.queue) - len(shot.moved)
    looks = []
    for n, cell in enumerate(shot.queue):
        mark = "cell" if n == at else "done" * (n > at if shot.moved else n < at)
        tile = ROBOT if scene.grid[cell] == ROBOT else lit("O")
        looks.append(look(tile, "badge", mark, label=n + 1))
    spare = [look(".")] * (slots - len(looks)) + [look()] * (-slots % columns)
    return Panel("queue", columns, looks + spare)
