"""The film of one push, or of any function on a grid, made by tracing it line by line."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from numbers import Integral
from types import SimpleNamespace
from typing import Any, NamedTuple

from aoc_helpers.attempt import plain_function, try_out
from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import Panel, overlay, sprite
from aoc_helpers.puzzle import PuzzleError, count
from aoc_helpers.tracing import Function, Listing, TracedLine
from aoc_helpers.warehouse import narration, panels
from aoc_helpers.warehouse.history import WatchedGrid, first_wall, for_part, history, rewind
from aoc_helpers.warehouse.parsing import BOX, ROBOT, WAYS, Cell, Grid, Warehouse, parse
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_narrow, shift

MAX_BOXES, MAX_LINES, TRACE_SECONDS = 100, 2000, 2
UPRIGHT_PAGE = 9  # Entries, when the queue stands beside a tall map.
POINTERS = {"cell": "□", "end": "□", "ahead": "○"}  # The variables that are drawn on their cells.
NOT_BLOCKED = "It gives None, which means blocked. But no wall stops this move."


def step_through(text: str, title: str = "Your map", search: Search = cells_to_push) -> Film:
    """The film of a puzzle's last move, among wide boxes."""
    warehouse = for_part(parse(text), 2)
    if not warehouse.moves:
        raise PuzzleError("There is no move to step through. Put one of ^ v < > under the map.")
    return inside_push(rewind(warehouse, len(warehouse.moves)), title, search)


def inside_push(
    scene: Warehouse, title: str, search: Search | None = cells_to_push, refusal: str = ""
) -> Film:
    """The film of its next move. With no search, boxes are narrow. A `refusal` is its ending."""
    robot, step, move = scene.robot, scene.step, next(history(scene))
    if len(move.boxes) > MAX_BOXES:
        return message(title, f"This move meets over {MAX_BOXES} boxes: too many to step through.")

    def scan(grid: Grid) -> str:
        return "Done: blocked." if push_narrow(grid, robot, step) == robot else "Done."

    def search_and_shift(grid: Grid) -> str:
        if (found := search and search(grid, robot, step)) is None:
            return refusal or (NOT_BLOCKED if move.wall is None else "Done: blocked.")
        if len(grid) != len(scene.grid):
            return "Nothing can be moved, since the grid is no longer the same size."
        cells = cells_in(list(found) if isinstance(found, Iterator) else found, len(grid))
        if not cells:
            return f"It returns {narration.abridged(found)}, which is not a list of cells to move."
        shift(grid, cells, step)
        return refusal or "Done."

    if search is None or (search is cells_to_push and BOX in scene.grid):
        return Stepper(scene, push_narrow).film(title, scan, panels.around(scene, move))
    return Stepper(scene, search).film(title, search_and_shift, panels.around(scene, move))


def watch(scene: Warehouse, title: str, function: Function, *arguments: object) -> Film:
    """The film of function(grid, *arguments), on a small map."""

    def call(grid: Grid) -> str | Grid:
        result = function(grid, *arguments)
        if panels.is_grid(result, len(scene.grid)):
            return list(result)
        return f"It returns {narration.abridged(result)}."

    return Stepper(scene, function).film(title, call, panels.whole(scene))


def message(title: str, text: str) -> Film:
    return Film(title, panels.TILES, Frame([], text))


class State(NamedTuple):
    """All that one frame shows."""

    caption: str
    grid: Grid
    line: int = -1
    depth: int = 0
    read: Mapping[Cell, str] = {}
    names: Mapping[str, Any] = {}
    queue: list[Cell] = []
    at: int = -1  # The entry in hand.
    done: Collection[int] = ()  # The entries dealt with.
    seen: Collection[Cell] = ()
    labels: Mapping[Cell, object] = {}
    pointers: Mapping[str, Cell] = {}
    goal: Cell | None = None


class TooManyLines(BaseException):
    """Not an Exception, so that a reader's `except Exception` cannot swallow it."""


class Stepper:
    """Follows a function, and keeps a state for each line that it runs."""

    def __init__(self, scene: Warehouse, function: Function) -> None:
        self.scene, self.grid = scene, WatchedGrid(scene.grid)
        self.function = plain_function(function)
        self.is_ours = self.function.__module__.startswith(__package__)
        self.states = [State("Before the first line. Go forward to run it.", scene.grid)]
        self.variables: dict[int, dict[str, Any]] = {}  # Copies, for the call at each depth.
        self.entry, self.moved, self.length = 0, 0, len(scene.grid)

    def film(self, title: str, call: Callable[[Grid], str | Grid], window: panels.Window) -> Film:
        """`call` runs the function, and gives the last caption, or a grid that it returned."""
        listing, modules = Listing(self.function), (self.function.__module__, shift.__module__)

        def follow() -> str | Grid:
            try:
                return listing.follow(lambda: call(self.grid), self.on_line, modules, self.note)
            except TooManyLines:
                return f"The player shows only the first {MAX_LINES:,} lines that run."

        if self.is_ours:  # It needs no time limit, and an error must not pass for the reader's.
            ending = follow()
        else:
            attempt = try_out(self.function, follow, TRACE_SECONDS)
            ending = attempt.value or attempt.trouble
        scene, states = self.scene, [with_variables(s, self.scene.step) for s in self.states.copy()]
        last = states[-1]._replace(caption=str(ending), line=-1, pointers={}, at=-1, depth=0)
        if isinstance(ending, list):  # The numbers were for the cells as they stood before.
            which = "the grid as it was" if ending == scene.grid else "this grid"
            last = State(f"It returns {which}.", ending, queue=last.queue)
        if len(states) == 1:
            return message(title, last.caption)
        states.append(last)
        heading = f"{title}: pushing {WAYS[scene.moves[0]]}" if scene.moves else title
        longest = max(len(state.queue) for state in states)
        frames = [frame_of(scene, state, heading, window, longest) for state in states]
        film = film_of(title, panels.TILES, frames)
        film.code, film.layout = listing.lines, "code beside"
        film.still_at = max(n for n, state in enumerate(states) if state.grid == scene.grid)
        return film

    def note(self, names: dict[str, Any], depth: int) -> None:
        self.variables[depth] = {name: self.snapshot(value) for name, value in names.items()}

    def snapshot(self, value: Any) -> Any:
        if value is self.grid:
            return list(value)  # Reading a plain copy leaves no note.
        return copy(value) if isinstance(value, list | set | dict | deque | bytearray) else value

    def on_line(self, line: TracedLine) -> None:
        if len(self.states) > MAX_LINES:
            raise TooManyLines
        earlier, grid = self.variables[line.depth], self.states[-1].grid
        self.note(line.names, line.depth)
        names, size = self.variables[line.depth], len(grid)
        if grid != self.grid and len(self.grid) == size:  # A reader may put anything in it.
            grid = [tile if tile in panels.DRAWABLE else "." for tile in self.grid]
        if line.function == shift.__name__ and line.depth == 1:
            if not line.text.startswith("for"):
                self.states.append(self.shifting(grid, names["cells"], line.number))
            return
        self.entry += self.is_ours and line.text == narration.NEXT_ENTRY
        if len(self.grid) not in (self.length, size):
            caption = f"The grid now has {len(self.grid)} tiles, not {size}, so it cannot be drawn."
        elif self.is_ours and line.text in narration.SENTENCES:
            caption = narration.SENTENCES[line.text](SimpleNamespace(**names, entry=self.entry))
        else:
            caption = narration.narrate_any(names, earlier, line.calls)
        self.length = len(self.grid)
        state = State(caption, grid, line.number, line.depth, dict(self.grid.read))
        self.states.append(state._replace(names=names, at=self.entry - 1))

    def shifting(self, grid: Grid, cells: list[Cell], line: int) -> State:
        """Labels travel with the cells that have moved."""
        self.moved += 1
        at, step = len(cells) - self.moved, self.scene.step
        caption = narration.narrate_shift(at + 1, self.states[-1].grid, cells[at], step)
        places = cells[:at] + [(cell + step) % len(grid) for cell in cells[at:]]
        state = State(caption, grid, line, queue=cells, at=at, done=range(at + 1, len(cells)))
        seen = [cell for cell in places if grid[cell] != "."]
        return state._replace(seen=seen, labels=panels.entry_numbers(places))


def with_variables(state: State, step: int) -> State:
    """What its variables mean on the map, going by their names."""
    if not (names := state.names):
        return state
    size, entry, seen = len(state.grid), state.at + 1, names.get("seen")
    queue = cells_in(names.get("queue", names.get("found")), size)
    numbers = panels.entry_numbers(queue)
    pointers = {name: cell for name in POINTERS for cell in cells_in([names.get(name)], size)}
    if step and "cell" in pointers and pointers.get("ahead") != pointers["cell"] + step:
        pointers.pop("ahead", None)  # Left over from the cell before.
    cells, known = cells_in(seen, size), seen if isinstance(seen, dict) else {}
    distances = {cell: known[cell] for cell in cells if type(known.get(cell)) is int}
    return state._replace(
        queue=queue,
        at=(entry or numbers.get(pointers.get("cell", -1), 0)) - 1,
        done=range(entry - 1),
        seen=cells,
        labels=numbers if step else distances,
        pointers=pointers if entry <= len(queue) else {},
        goal=next(iter(cells_in([names.get("goal")], size)), None),
    )


def cells_in(value: object, size: int) -> list[Cell]:
    """The cells that a reader's variable stands for. None at all, unless that is plain."""
    if isinstance(value, Mapping):
        value = [key for key in value if value[key] is not False]
    elif hasattr(value, "tolist"):  # A NumPy array.
        value = value.tolist()
    if not isinstance(value, Collection) or not all(isinstance(item, Integral) for item in value):
        return []
    if len(value) == size and all(flag in (0, 1) for flag in value):
        return [cell for cell, flag in enumerate(value) if flag]
    if all(not isinstance(cell, bool) and 0 <= cell < size for cell in value):
        return list(map(int, value))
    return []


def frame_of(
    scene: Warehouse, state: State, title: str, window: panels.Window, longest: int
) -> Frame:
    """`longest` is the most entries that the queue ever has."""
    shown = [map_panel(scene, state, title, window)]
    if longest:
        is_tall = shown[0].rows > max(shown[0].columns, UPRIGHT_PAGE)
        page = min(longest, UPRIGHT_PAGE) if is_tall else longest
        queue = panels.queue_panel("Found", scene.grid, state.queue, page, state.at, state.done)
        shown.append(queue.transposed() if is_tall else queue)
    parts = [
        f"{POINTERS[name]} {name} = {cell} (row {cell // scene.width}, column {cell % scene.width})"
        for name, cell in state.pointers.items()
    ]
    if state.depth > 1:
        parts.append(f"{count(state.depth, 'call')} deep")
    return Frame(shown, state.caption, "  ·  ".join(parts), state.line)


def map_panel(scene: Warehouse, state: State, title: str, window: panels.Window) -> Panel:
    grid, arrow = state.grid, scene.moves[:1]
    special = {cell: panels.lit(grid[cell]) for cell in state.seen}
    if arrow and ROBOT in grid and grid.index(ROBOT) not in state.labels:
        special[grid.index(ROBOT)] = panels.FACING[arrow]
    if state.goal is not None:
        special[state.goal] = sprite(".", "goal")
    for cell, label in state.labels.items():
        special[cell] = panels.with_label(special.get(cell, panels.PLAIN[grid[cell]]), label)
    for name, cell in state.pointers.items():
        mark = "ahead" if name == "ahead" else "cell"
        special[cell] = overlay(special.get(cell, panels.PLAIN[grid[cell]]), mark)
    if arrow and grid == scene.grid:
        looked_from = [(cell - scene.step) % len(grid) for cell in state.read]
        panels.add_arrows(special, grid, scene.width, looked_from, arrow)
    if arrow and (wall := first_wall(state.read)) is not None:
        special[wall] = sprite("blocks")
    return panels.window_panel(scene._replace(grid=grid), title, special, window)
