"""Drive the robot, rebuild the map, and swap the rule that pushes."""

from collections.abc import Iterable, Sequence
from operator import index

from aoc_helpers.attempt import CannotPause, Ending, explain, is_written, try_out
from aoc_helpers.player.film import Film
from aoc_helpers.player.playground import Controls, MoveButton, Origin, Playground
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.warehouse import history, parsing, rules
from aoc_helpers.warehouse.first_tries import depth_first, no_seen, pushes_one_column
from aoc_helpers.warehouse.history import BOXES, Move, WatchedGrid, describe, has_diamond, make_move
from aoc_helpers.warehouse.parsing import ROBOT, WALL, WAYS, Cell, Grid, Step, Warehouse, steps
from aoc_helpers.warehouse.playground import effects
from aoc_helpers.warehouse.replay import Filming, parse_for_replay
from aoc_helpers.warehouse.rules import Search, cells_to_push
from aoc_helpers.warehouse.stepper import inside_push, message

MOVES = [
    MoveButton(name="Left", symbol="←", key="ArrowLeft", action="<"),
    MoveButton(name="Up", symbol="↑", key="ArrowUp", action="^"),
    MoveButton(name="Down", symbol="↓", key="ArrowDown", action="v"),
    MoveButton(name="Right", symbol="→", key="ArrowRight", action=">"),
]

# Links and saved games hold these names.
RULES: dict[str, Search] = {
    "the right search": cells_to_push,
    "one column only": pushes_one_column,
    "no seen set": no_seen,
    "depth-first": depth_first,
}
RULE_SECONDS, ACTIONS_A_SECOND = 5, 2000  # A long list of actions is given more time.
PUSH_TWO, JAM = NARROW_CHALLENGES = ["Push two boxes at once.", "Get a push blocked."]
DIAMOND, VANISH, HIDDEN_WALL = WIDE_CHALLENGES = [
    "Build a diamond, where two boxes push the same one, and push it.",
    "Change the rule, and make a box vanish.",
    "Get a push blocked by a wall that the robot's column never meets.",
]


def playground(text: str, part: int = 2, search: Search | None = None) -> Playground:
    start, menu = parse_for_replay(text, part), RULES if part == 2 else {}
    if menu and search and is_written(search):
        menu = {"your function": search, **RULES}
    challenges = WIDE_CHALLENGES if menu else NARROW_CHALLENGES
    targets = [[str(cell) for cell in range(len(start.grid))]]
    controls = Controls(challenges, targets, MOVES, effects.TOOLS, effects.REMOVABLE, list(menu))
    origin = Origin("warehouse", text, part, takes_a_rule=search is not None)
    return Playground(origin, lambda rule: Drive(start, menu.get(rule)), controls, [*start.moves])


class Refused(Exception):
    """A wrong rule may do what it likes to the boxes, but play needs the walls and a robot."""


class Drive:
    """An action is a move, or a tool and a cell. With no search, the boxes are narrow."""

    def __init__(self, start: Warehouse, search: Search | None) -> None:
        self.start, self.search, self.width = start, search, start.width
        self.is_readers = search is not None and search not in RULES.values()
        self.push = history.push_with(self.look) if search else rules.push_narrow
        self.found: list[Cell] = []  # What the search gave for the latest move.
        self.grid, self.robot = start.grid.copy(), start.robot
        self.trial = WatchedGrid(start.grid)  # The rule's move is made here first, to be vetted.
        said = effects.spoken(self.grid, self.width, self.robot)
        self.filming = Filming(start, "Playground", "Press an arrow to drive the robot.", said)
        self.film, self.met = self.filming.film, dict[str, int]()
        self.film.inside = self.inside
        self.moves: list[Move] = []  # An edit is a move with no arrow.
        self.refusals: dict[int, str] = {}  # By frame.

    def look(self, grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
        shown = list(grid) if self.is_readers else grid
        cells = self.search and self.search(shown, robot, step)
        if shown is not grid and shown != grid:
            raise Refused("The rule changed the map. It must only look.")
        self.found = list(map(index, cells)) if isinstance(cells, Iterable) else []
        if cells is not None and not self.found:
            wanted = "list the cells that move, the robot's too"
            raise Refused(f"The rule must {wanted}, or give None if the move is blocked.")
        return self.found or None

    def act(self, actions: Sequence[str]) -> None:
        def each() -> None:
            for action in actions:
                move, caption = self.move(action) if action in WAYS else self.edit(action)
                for cell, tile in move.changes.items():
                    self.grid[cell] = self.trial[cell] = tile
                self.moves.append(move)
                self.robot = move.robot
                self.filming.move(move, caption, effects.spoken(self.grid, self.width, self.robot))

        seconds = RULE_SECONDS + len(actions) // ACTIONS_A_SECOND
        attempt = try_out(self.search or self.push, each, seconds)
        if attempt.ending is Ending.STOPPED:
            raise PuzzleError(f"The rule was stopped: {attempt.error}")
        if attempt.error:
            raise attempt.error

    def edit(self, action: str) -> tuple[Move, str]:
        changes, caption = effects.edit(self.grid, self.width, action, "[]" if self.search else "O")
        robot = next((cell for cell, tile in changes.items() if tile == ROBOT), self.robot)
        return Move("", robot, changes), caption

    def move(self, arrow: str) -> tuple[Move, str]:
        try:
            move = make_move(self.trial, self.width, self.robot, arrow, self.push)
            return self.blocked(move) if move.robot == self.robot else self.made(move)
        except Refused as error:
            reason = str(error)
        except (Exception, SystemExit, CannotPause) as error:
            if self.search is None or self.search is cells_to_push:
                raise
            reason = explain(error, self.search)
        self.trial = WatchedGrid(self.grid)
        self.refusals[len(self.moves) + 1] = f"The playground refused this move. {reason}"
        return Move(arrow, self.robot, {}), f"Nothing moves. {reason}"

    def made(self, move: Move) -> tuple[Move, str]:
        old, new = [self.grid[cell] for cell in move.changes], list(move.changes.values())
        if WALL in old + new or min(move.changes, default=0) < 0:
            raise Refused("The rule would move or overwrite a wall.")
        if old.count(ROBOT) != new.count(ROBOT) or self.trial[move.robot] != ROBOT:
            raise Refused("The rule would leave the robot in the wrong place.")
        step, found = steps(self.width)[move.arrow], set(self.found)
        result = effects.outcome(self.grid, self.found, step)
        moved = result.moved if self.search else move.boxes
        pushed = [cell for cell in found if effects.is_box(self.grid, cell) and cell + 1 in found]
        self.meet(PUSH_TWO, len(moved) > 1)
        self.meet(VANISH, result.vanished > 0)
        self.meet(DIAMOND, has_diamond(pushed, step))  # Even if the rule then tears it.
        move = move._replace(boxes=moved, diamond=has_diamond(moved, step))
        if not moved and any(tile in BOXES for tile in old):
            return move, f"{WAYS[move.arrow].capitalize()}: the robot moves.{result.damage()}"
        return move, describe(move) + result.damage()

    def blocked(self, move: Move) -> tuple[Move, str]:
        if self.is_readers:  # It looked at a copy of the map, so the right rule finds the wall.
            move = make_move(self.trial, self.width, self.robot, move.arrow, rules.push_wide)
        if move.wall is None:
            raise Refused("The rule says that it is blocked, but no wall stops it.")
        self.meet(JAM, len(move.boxes) > 0)
        self.meet(HIDDEN_WALL, self.is_hidden(move.wall, move.arrow))
        return move, describe(move)

    def meet(self, challenge: str, is_met: bool) -> None:
        if is_met:
            self.met.setdefault(challenge, len(self.moves) + 1)

    def is_hidden(self, wall: Cell, arrow: str) -> bool:
        """Is the wall outside the robot's column, where a scan would have found room?"""
        if arrow in "<>" or (wall - self.robot) % self.width == 0:
            return False
        column = "".join(self.grid[self.robot :: steps(self.width)[arrow]])
        return not column.lstrip(ROBOT + BOXES).startswith(WALL)

    def after(self, frame: int) -> Warehouse:
        grid = self.start.grid.copy()
        for move in self.moves[:frame]:
            for cell, tile in move.changes.items():
                grid[cell] = tile
        return Warehouse(grid, self.width, "")

    def inside(self, frame: int) -> Film:
        if not (arrow := self.moves[frame - 1].arrow):
            return message("An edit", "That was your edit, not a move. No rule ran.")
        before, title = self.after(frame - 1)._replace(moves=arrow), f"Move {frame:,}"
        return inside_push(before, title, self.search, self.refusals.get(frame, ""))

    def puzzle(self, frame: int) -> str:
        """The map as the last edit left it, and the moves since."""
        moves = list(enumerate(self.moves[:frame], 1))
        edited = max((n for n, move in moves if move.changes and not move.arrow), default=0)
        start = self.after(edited)
        if any(effects.is_stray(start.grid, cell) for cell in range(len(start.grid))):
            raise PuzzleError(
                "At your last edit the map had a stray half of a box, which no puzzle can hold."
                " Remove that half, or choose the right search."
            )
        if self.search and not start.wide:
            raise PuzzleError("With no box on it, the map would be widened again. Place a box.")
        arrows = "".join(move.arrow for _, move in moves[edited:])
        return parsing.write(start._replace(moves=arrows))
