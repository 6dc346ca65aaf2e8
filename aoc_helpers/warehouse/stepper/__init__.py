"""The film of one push, or of any function on a grid, made by tracing it.

recording.py runs the function, variables.py finds its cells on the map, and narration.py has a
sentence for each line.
"""

from collections.abc import Callable, Iterator

from aoc_helpers.player.film import Film, Frame, film_of
from aoc_helpers.player.tiles import Panel, overlay, sprite
from aoc_helpers.puzzle import PuzzleError, count
from aoc_helpers.tracing import Function
from aoc_helpers.warehouse import panels
from aoc_helpers.warehouse.history import first_wall, for_part, history, rewind
from aoc_helpers.warehouse.parsing import BOX, ROBOT, WAYS, Grid, Warehouse, parse, steps
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_narrow, shift
from aoc_helpers.warehouse.stepper.narration import abridged
from aoc_helpers.warehouse.stepper.recording import DRAWABLE, LastFrame, record
from aoc_helpers.warehouse.stepper.variables import POINTERS, State, cells_in, interpret

MAX_BOXES = 100
NOT_BLOCKED = "It gives None, which means blocked. But no wall stops this move."


def step_through(text: str, title: str = "Your map", search: Search = cells_to_push) -> Film:
    """The film of a puzzle's last move, among wide boxes."""
    warehouse = for_part(parse(text), 2)
    if not warehouse.moves:
        raise PuzzleError("There is no move to step through. Put one of ^ v < > under the map.")
    return inside_push(rewind(warehouse, len(warehouse.moves)), title, search)


def inside_push(
    warehouse: Warehouse,
    title: str,
    search: Search = cells_to_push,
    *,
    narrow: bool = False,
    refusal: str = "",
) -> Film:
    """The film of a warehouse's next move. Only a map with no boxes needs to be called narrow.

    `refusal` ends the film of a move that the playground did not allow.
    """
    grid, width, moves = warehouse
    robot, step, move = grid.index(ROBOT), steps(width)[moves[0]], next(history(warehouse))
    if len(move.boxes) > MAX_BOXES:
        return message(title, f"This move meets over {MAX_BOXES} boxes: too many to step through.")
    narrow = narrow or (search is cells_to_push and BOX in grid)
    done, blocked = LastFrame(refusal or "Done."), LastFrame(refusal or "Done: blocked.")

    def scan(grid: Grid) -> LastFrame:
        return blocked if push_narrow(grid, robot, step) == robot else done

    def search_and_shift(grid: Grid) -> LastFrame:
        if (found := search(grid, robot, step)) is None:
            return blocked if refusal or move.wall is not None else LastFrame(NOT_BLOCKED)
        answer = list(found) if isinstance(found, Iterator) else found
        if len(grid) != len(warehouse.grid):
            return LastFrame("Nothing can be moved, since the grid is no longer the same size.")
        if not (cells := cells_in(answer, len(grid))):
            return LastFrame(f"It returns {abridged(found)}, which is not a list of cells to move.")
        shift(grid, cells, step)
        return done

    window = panels.around(warehouse, move)
    if narrow:
        return trace(warehouse, title, push_narrow, scan, window)
    return trace(warehouse, title, search, search_and_shift, window)


def watch(warehouse: Warehouse, title: str, function: Function, *arguments: object) -> Film:
    """The film of function(grid, *arguments), on a small map."""

    def call(grid: Grid) -> LastFrame:
        result = function(grid, *arguments)
        if not is_grid(result, len(warehouse.grid)):
            return LastFrame(f"It returns {abridged(result)}.")
        if list(result) == warehouse.grid:
            return LastFrame("It returns the grid as it was.")
        return LastFrame("It returns this grid.", list(result))

    return trace(warehouse, title, function, call, panels.whole(warehouse))


def is_grid(value: object, size: int) -> bool:
    if not isinstance(value, list | tuple) or len(value) != size:
        return False
    return all(isinstance(tile, str) and tile in DRAWABLE for tile in value)


def message(title: str, text: str) -> Film:
    return Film(title, panels.TILES, Frame([], text))


def trace(
    scene: Warehouse,
    title: str,
    function: Function,
    call: Callable[[Grid], LastFrame],
    window: panels.Window,
) -> Film:
    listing, snapshots, last = record(scene.grid, function, call)
    if len(snapshots) == 1:
        return message(title, last.caption)
    states = list(interpret(scene, snapshots, function))
    if last.grid:  # The numbers and colours were for the cells as they stood before.
        states.append(State(caption=last.caption, grid=last.grid, queue=states[-1].queue))
    else:
        states.append(
            states[-1]._replace(caption=last.caption, line=-1, pointers={}, at=-1, depth=0)
        )
    heading = f"{title}: pushing {WAYS[scene.moves[0]]}" if scene.moves else title
    longest, frames = max(len(state.queue) for state in states), []
    name = "queue" if any("queue" in each.line.names for each in snapshots) else "The cells found"
    for state in states:
        shown = [map_panel(scene, state, heading, window)]
        if longest:
            shown.append(
                panels.queue_panel(name, scene.grid, state.queue, longest, state.at, state.done)
            )
        frames.append(Frame(shown, state.caption, detail(state, scene.width), state.line))
    film = film_of(title, panels.TILES, frames)
    film.code, film.layout = listing.lines, "code beside"
    film.still_at = max(n for n, state in enumerate(states) if state.grid == scene.grid)
    return film


def map_panel(scene: Warehouse, state: State, title: str, window: panels.Window) -> Panel:
    grid, width, arrow = state.grid, scene.width, scene.moves[:1]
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
        looked_from = [(cell - steps(width)[arrow]) % len(grid) for cell in state.read]
        panels.add_arrows(special, grid, width, looked_from, arrow)
    if arrow and (wall := first_wall(state.read)) is not None:
        special[wall] = sprite("blocks")
    return panels.window_panel(scene._replace(grid=grid), title, special, window)


def detail(state: State, width: int) -> str:
    parts = [
        f"{POINTERS[name]} {name} = {cell} (row {cell // width}, column {cell % width})"
        for name, cell in state.pointers.items()
    ]
    if state.depth > 1:
        parts.append(f"{count(state.depth, 'call')} deep")
    return "  ·  ".join(parts)
