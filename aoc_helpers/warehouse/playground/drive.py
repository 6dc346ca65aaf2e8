"""A game in the playground: its moves and edits, under one rule."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import index

from aoc_helpers.attempt import CannotPause, Ending, explain, try_out
from aoc_helpers.player.film import Film
from aoc_helpers.puzzle import PuzzleError
from aoc_helpers.warehouse.history import (
    BOXES,
    Move,
    WatchedGrid,
    describe,
    has_diamond,
    make_move,
    push_with,
)
from aoc_helpers.warehouse.parsing import (
    BOX,
    FLOOR,
    ROBOT,
    WALL,
    WAYS,
    Cell,
    Grid,
    Step,
    Warehouse,
    steps,
    write,
)
from aoc_helpers.warehouse.playground.editing import edit
from aoc_helpers.warehouse.playground.outcome import Outcome, is_box, is_stray, outcome
from aoc_helpers.warehouse.playground.speech import spoken
from aoc_helpers.warehouse.replay import Filming
from aoc_helpers.warehouse.rules import Search, cells_to_push, push_narrow, push_wide
from aoc_helpers.warehouse.stepper import inside_push, message

RULE_SECONDS, ACTIONS_A_SECOND = 5, 2000  # A long list of actions is given more time.
PUSH_TWO, JAM = NARROW_CHALLENGES = ["Push two boxes at once.", "Get a push blocked."]
DIAMOND, VANISH, HIDDEN_WALL = WIDE_CHALLENGES = [
    "Build a diamond, where two boxes push the same one, and push it.",
    "Change the rule, and make a box vanish.",
    "Get a push blocked by a wall that the robot's column never meets.",
]


class BadSearch(Exception):
    """A search is only to say which cells move. The message is for the reader."""


def vetted(cells: object) -> list[Cell] | None:
    if cells is None:
        return None
    if not isinstance(cells, Iterable) or not (listed := list(cells)):
        raise BadSearch(
            "The rule must list the cells that move, the robot's too,"
            " or give None if the move is blocked."
        )
    return list(map(index, listed))


class Drive:
    """An action is a move, or a tool and a cell. With no search, the boxes are narrow."""

    def __init__(self, start: Warehouse, search: Search | None) -> None:
        self.start, self.search, self.width = start, search, start.width
        self.push = push_with(self.noting(search)) if search else push_narrow
        self.found: list[Cell] = []  # What the search gave for the latest move.
        self.read: Collection[Cell] = ()  # The cells that it looked at.
        self.grid, self.robot = start.grid.copy(), start.grid.index(ROBOT)
        self.trial = WatchedGrid(start.grid)  # The rule's move is made here first, to be vetted.
        opening = "Press an arrow to drive the robot."
        self.filming = Filming(start, "Playground", opening, self.spoken())
        self.film, self.met = self.filming.film, dict[str, int]()
        self.film.inside = self.inside
        self.moves: list[Move] = []  # An edit is a move with no arrow.
        self.refusals: dict[int, str] = {}  # By frame.

    def noting(self, search: Search) -> Search:
        def look(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
            # Our own search only looks, so it is spared a copy of the map for each move.
            shown = self.trial if search is cells_to_push else WatchedGrid(grid)
            given = search(shown, robot, step)
            if shown is not grid and shown != grid:
                raise BadSearch("The rule changed the map. It must only look.")
            cells = vetted(given)
            self.found, self.read = cells or [], shown.read
            return cells

        return look

    def act(self, actions: Sequence[str]) -> None:
        def each() -> None:
            for action in actions:
                move, caption = self.move(action) if action in WAYS else self.edit(action)
                for cell, tile in move.changes.items():
                    self.grid[cell] = self.trial[cell] = tile
                self.moves.append(move)
                self.robot = move.robot
                self.filming.move(move, caption, self.spoken())

        seconds = RULE_SECONDS + len(actions) // ACTIONS_A_SECOND
        attempt = try_out(self.search or push_narrow, each, seconds)
        if attempt.ending is Ending.STOPPED:
            raise PuzzleError(f"The rule was stopped: {attempt.error}")
        if attempt.error:
            raise attempt.error

    def spoken(self) -> str:
        return spoken(self.grid, self.width, self.robot)

    def edit(self, action: str) -> tuple[Move, str]:
        changes, caption = edit(self.grid, self.width, action, "[]" if self.search else BOX)
        robot = next((cell for cell, tile in changes.items() if tile == ROBOT), self.robot)
        return Move("", robot, changes), caption

    def move(self, arrow: str) -> tuple[Move, str]:
        try:
            move = make_move(self.trial, self.width, self.robot, arrow, self.push)
        except BadSearch as error:
            return self.refused(arrow, str(error))
        except (Exception, SystemExit, CannotPause) as error:
            if self.search is None or self.search is cells_to_push:
                raise
            return self.refused(arrow, explain(error, self.search))
        if trouble := self.trouble(move):
            return self.refused(arrow, trouble)
        if move.robot == self.robot:
            return self.blocked(arrow)
        step = steps(self.width)[arrow]
        result = outcome(self.grid, self.found, step) if self.search else Outcome(list(move.boxes))
        for challenge in self.challenges_met(result, step):
            self.meet(challenge)
        move = move._replace(boxes=result.moved, diamond=has_diamond(result.moved, step))
        if not result.moved and any(self.grid[cell] in BOXES for cell in move.changes):
            return move, f"{WAYS[arrow].capitalize()}: the robot moves.{result.damage()}"
        return move, describe(move) + result.damage()

    def trouble(self, move: Move) -> str:
        """A wrong rule may do what it likes to the boxes, but play needs the walls and a robot."""
        old = [self.grid[cell] for cell in move.changes]
        new = list(move.changes.values())
        if WALL in old + new or min(move.changes, default=0) < 0:
            return "The rule would move or overwrite a wall."
        if old.count(ROBOT) != new.count(ROBOT) or self.trial[move.robot] != ROBOT:
            return "The rule would leave the robot in the wrong place."
        return ""

    def refused(self, arrow: str, reason: str) -> tuple[Move, str]:
        self.trial = WatchedGrid(self.grid)
        self.refusals[len(self.moves) + 1] = f"The playground refused this move. {reason}"
        return Move(arrow, self.robot, {}), f"Nothing moves. {reason}"

    def blocked(self, arrow: str) -> tuple[Move, str]:
        """The right rule finds the wall, since a reader's may have looked at a copy of the map."""
        push = push_wide if self.search else push_narrow
        move = make_move(self.trial, self.width, self.robot, arrow, push)
        if self.search and move.wall not in self.read:
            move = self.stopped_by_a_wall_read(arrow) or move
        if move.wall is None:
            return self.refused(arrow, "The rule says that it is blocked, but no wall stops it.")
        if move.boxes:
            self.meet(JAM)
        if self.is_hidden(move.wall, arrow):
            self.meet(HIDDEN_WALL)
        return move, describe(move)

    def stopped_by_a_wall_read(self, arrow: str) -> Move | None:
        """Where several walls stop a push, the one to show is one that the rule looked at."""
        grid = [
            FLOOR if tile == WALL and cell not in self.read else tile
            for cell, tile in enumerate(self.grid)
        ]
        move = make_move(WatchedGrid(grid), self.width, self.robot, arrow, push_wide)
        return None if move.wall is None else move

    def meet(self, challenge: str) -> None:
        self.met.setdefault(challenge, len(self.moves) + 1)

    def challenges_met(self, result: Outcome, step: Step) -> Iterator[str]:
        if len(result.moved) > 1:
            yield PUSH_TWO
        if result.vanished:
            yield VANISH
        found = set(self.found)  # A diamond that the rule then tears was pushed all the same.
        pushed = [cell for cell in found if is_box(self.grid, cell) and cell + 1 in found]
        if has_diamond(pushed, step):
            yield DIAMOND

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
        search, refusal = self.search or cells_to_push, self.refusals.get(frame, "")
        return inside_push(before, title, search, narrow=not self.search, refusal=refusal)

    def puzzle(self, frame: int) -> str:
        """The map as the last edit left it, and the moves since."""
        moves = list(enumerate(self.moves[:frame], 1))
        edited = max((n for n, move in moves if move.changes and not move.arrow), default=0)
        start = self.after(edited)
        if any(is_stray(start.grid, cell) for cell in range(len(start.grid))):
            raise PuzzleError(
                "At your last edit the map had a stray half of a box, which no puzzle can hold."
                " Remove that half, or choose the right search."
            )
        if self.search and not start.wide:
            raise PuzzleError("With no box on it, the map would be widened again. Place a box.")
        return write(start._replace(moves="".join(move.arrow for _, move in moves[edited:])))
