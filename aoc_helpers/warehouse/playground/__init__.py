"""Drive the robot, rebuild the map, and swap the rule that pushes."""

from collections.abc import Sequence

from aoc_helpers.attempt import Ending, explain, is_written, try_out
from aoc_helpers.player.film import Film
from aoc_helpers.player.playground import Controls, Playground
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.warehouse.first_tries import depth_first, no_seen
from aoc_helpers.warehouse.history import Move, WatchedGrid, describe, make_move, push_with
from aoc_helpers.warehouse.mistakes import pushes_one_column
from aoc_helpers.warehouse.parsing import ROBOT, WALL, WAYS, Warehouse, write
from aoc_helpers.warehouse.playground.editing import TOOLS, edit
from aoc_helpers.warehouse.replay import Filming, parse_for_replay
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_narrow
from aoc_helpers.warehouse.stepper import inside_push, message

SECONDS = 5
PUSH_TWO, JAM, DIAMOND, VANISH, HIDDEN_WALL = CHALLENGES = [
    "Push two boxes at once.",
    "Get a push blocked.",
    "Build a diamond, where two boxes push the same one, and push it.",
    "Change the rule, and make a box vanish.",
    "Get a push blocked by a wall that the robot's column never meets.",
]
MOVES = [
    {
        "key": f"Arrow{WAYS[arrow].title()}",
        "symbol": symbol,
        "name": WAYS[arrow].title(),
        "action": arrow,
    }
    for arrow, symbol in zip("<^v>", "←↑↓→", strict=True)
]


RULES: dict[str, Search] = {
    "the right search": cells_to_push,
    "one column only": pushes_one_column,
    "no seen set": no_seen,
    "depth-first": depth_first,
}


def playground(text: str, part: int = 2, search: Search | None = None) -> Playground:
    start = parse_for_replay(text, part)
    rules = {"your function": search, **RULES} if search and is_written(search) else RULES
    cells = [str(cell) for cell in range(len(start.grid))]
    controls = Controls(CHALLENGES[2:], [cells], MOVES, TOOLS, list(rules))
    if part == 1:
        controls = controls._replace(challenges=CHALLENGES[:2], rules=[])
    return Playground(lambda rule: Drive(start, rules.get(rule)), controls, list(start.moves))


class Drive:
    """An action is a move, or a tool and a cell. With no search, the boxes are narrow."""

    def __init__(self, start: Warehouse, search: Search | None) -> None:
        self.start, self.search = start, search
        self.push = push_with(search) if search else push_narrow
        self.grid, self.robot = WatchedGrid(start.grid), start.grid.index(ROBOT)
        self.filming = Filming(start, "Playground", "Press an arrow to drive the robot.")
        self.film, self.met = self.filming.film, set[str]()
        self.film.inside = self.inside
        self.moves: list[Move] = []  # An edit is a move with no arrow.

    def act(self, actions: Sequence[str]) -> None:
        def each() -> None:
            for action in actions:
                move, caption = self.move(action) if action in WAYS else self.edit(action)
                self.moves.append(move)
                self.robot = move.robot
                self.filming.move(move, caption)

        attempt = try_out(self.search or push_narrow, each, SECONDS + len(actions) / 2000)
        if attempt.ending is Ending.STOPPED:
            raise PuzzleError(f"The rule was stopped: {attempt.error}")
        if attempt.error:
            raise attempt.error

    def edit(self, action: str) -> tuple[Move, str]:
        tool, cell = action.split()
        box, width = "[]" if self.search else "O", self.start.width
        changes, caption = edit(self.grid, width, tool, int(cell), box)
        for at, tile in changes.items():
            self.grid[at] = tile
        return Move("", self.grid.index(ROBOT), changes, [], None, False), caption

    def move(self, arrow: str) -> tuple[Move, str]:
        grid, robot = self.grid, self.robot
        try:
            move = make_move(grid, self.start.width, robot, arrow, self.push)
            trouble = self.damage(move)
        except (Exception, SystemExit) as error:
            if self.search is None or self.search is cells_to_push:
                raise
            trouble = explain(error, self.search)
        if trouble:
            for cell, tile in list(grid.overwritten.items()):
                grid[cell] = tile
            return Move(arrow, robot, {}, [], None, False), f"Nothing moves. {trouble}"
        lost = sum(grid.overwritten[c] in "[]" for c in move.changes)
        lost -= sum(tile in "[]" for tile in move.changes.values())
        reached = {
            PUSH_TWO: len(move.boxes) > 1 and move.wall is None,
            JAM: move.boxes and move.wall is not None,
            DIAMOND: move.diamond,
            VANISH: lost >= 2,
            HIDDEN_WALL: move.wall is not None and self.column_is_open(arrow),
        }
        self.met.update(filter(reached.get, reached))
        ending = " A box vanishes!" if lost >= 2 else " Half a box is lost!" if lost > 0 else ""
        return move, describe(move) + ending

    def damage(self, move: Move) -> str:
        """A wrong rule may do what it likes to the boxes, but play needs the walls and a robot."""
        old = [self.grid.overwritten[cell] for cell in move.changes]
        new = list(move.changes.values())
        if move.robot == self.robot and move.wall is None:
            return "The rule says that the move is blocked, though it met no wall."
        if WALL in old + new or min(move.changes, default=0) < 0:
            return "The rule would move or overwrite a wall."
        if old.count(ROBOT) != new.count(ROBOT) or self.grid.index(ROBOT) != move.robot:
            return "The rule would leave the robot in the wrong place."
        return ""

    def column_is_open(self, arrow: str) -> bool:
        step = {"^": -self.start.width, "v": self.start.width}.get(arrow)
        return bool(step) and "".join(self.grid[self.robot :: step]).lstrip("@[]")[0] != WALL

    def after(self, frame: int) -> Warehouse:
        grid = self.start.grid.copy()
        for move in self.moves[:frame]:
            for cell, tile in move.changes.items():
                grid[cell] = tile
        return Warehouse(grid, self.start.width, "")

    def inside(self, frame: int) -> Film:
        if not (arrow := self.moves[frame - 1].arrow):
            return message("An edit", "That was your edit, not a move. No rule ran.")
        before = self.after(frame - 1)._replace(moves=arrow)
        return inside_push(before, f"Move {frame:,}", self.search or cells_to_push)

    def puzzle(self, frame: int) -> str:
        """The map as the last edit left it, and the moves since."""
        moves = list(enumerate(self.moves[:frame], 1))
        edited = max((n for n, move in moves if move.changes and not move.arrow), default=0)
        return write(self.after(edited)._replace(moves="".join(m.arrow for _, m in moves[edited:])))
