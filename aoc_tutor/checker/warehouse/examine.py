"""Find the move at which a solution goes wrong, by running it on fewer and fewer moves."""

from bisect import bisect_left
from collections import defaultdict

from aoc_helpers.puzzle import count
from aoc_helpers.warehouse.history import (
    cells_met,
    finished,
    for_part,
    has_diamond,
    history,
    rewind,
)
from aoc_helpers.warehouse.parsing import FLOOR, ROBOT, WALL, WAYS, Warehouse, parse, steps, write
from aoc_helpers.warehouse.rules import score
from aoc_tutor.checker.suite import READING, SCORING, Evidence, Finding

# The situations that one move can meet, easiest first: each key in ladder.toml, and its words.
MOVE_WORDS = {
    "walking": "walking",
    "narrow_push": "a narrow push of {boxes}",
    "sideways_push": "a sideways push of {boxes}",
    "one_wide_box": "one wide box",
    "blocked_push": "a blocked push of {boxes}",
    "chain": "{boxes} in a chain",
    "stack": "{boxes} in a stack",
    "fork": "{boxes} in a fork",
    "blocked_branch": "{boxes} in a blocked branch",
    "wall_beside_box": "{boxes} with a wall beside a box",
    "tall_pile": "{boxes} in a tall pile",
    "diamond": "{boxes} in a diamond",
    "cup": "{boxes} in a hollow cup",
}
OPPOSITE = dict(zip("^v<>", "v^><", strict=True))
TALL = 6  # Rows of boxes.
MOST_ROWS, MOST_COLUMNS = 18, 36  # Of a map that is shown whole.
FEW_MOVES = 60  # As many as a person will follow.
MAYBE_EARLIER = (
    " That is only a move at which the score departs. An earlier move may have spoilt the map, or"
    " misplaced the robot: print your map just before this move, and compare."
)


def examine(evidence: Evidence) -> Finding:
    """Halving ends at a move before which the score is right, and after which it is not."""
    text, part, answer, situation, keep_length = evidence
    warehouse = for_part(narrow := parse(text), part)
    moves = warehouse.moves

    def error(number: int) -> int | None:
        length = len(moves) if keep_length else number
        cut = idling(narrow._replace(moves=moves[:number]), part, length or 1)  # None may crash it.
        got = answer(with_moves(text, cut.moves))
        return None if got is None else got - final_score(for_part(cut, part))

    if error(0) != 0 or not moves:
        return at_the_start(evidence, warehouse, answered=error(0) is not None)
    number = bisect_left(range(len(moves)), True, 1, key=lambda n: error(n) != 0)
    before, first = rewind(warehouse, number), moves[:number]
    right, excess = final_score(before), error(number)
    # Cutting the moves short makes a new last move and a new line break. Is either to blame?
    if all(answer(with_moves(text, first + arrow)) == right for arrow in WAYS):
        sentence = "A last move is lost: we added one, and every arrow gave the same score."
        return Finding(0, sentence, READING)
    if excess and answer(with_moves(text, first).rstrip()) == right:
        return Finding(0, "A line break after a move can change your score.", READING)
    gain, (kind, boxes) = right - score(before.grid, before.width), situation_of(before)
    words = MOVE_WORDS[kind].format(boxes=count(boxes, "box", "boxes"))
    yours = "gives no answer" if excess is None else f"adds {gain + excess}"
    sentence = f"Move {number:,} ({WAYS[before.moves]}, {words}) should add {gain} to the score"
    if situation is None or situation in MOVE_WORDS:
        situation = to_blame(evidence, warehouse._replace(moves=first))
    is_the_cause = number == 1 or situation == kind != "walking"  # A bad walk changes no score.
    doubt = "" if is_the_cause else MAYBE_EARLIER
    picture = pictured({"Before": before, "Should become": finished(before)})
    return Finding(number, f"{sentence}, and yours {yours}.{doubt}", situation, picture)


def at_the_start(evidence: Evidence, warehouse: Warehouse, answered: bool) -> Finding:
    """It fails with only idle moves to make. One that it misreads may push a box."""
    text, _, answer, situation, _ = evidence
    unmoved = answer(with_moves(text, ""))
    sentence = "The score is wrong even when the moves should shift no box."
    if not answered:
        sentence = "There is no answer even when the moves should shift no box."
        situation = None if situation == SCORING else situation  # It may not get as far as that.
    elif unmoved == score(warehouse.grid, warehouse.width):
        sentence += " It is right if there are no moves at all."
        situation = "walking" if situation in (None, SCORING) else situation
    elif unmoved is not None:
        sentence, situation = "The score is wrong before any box has moved.", SCORING
    return Finding(0, sentence, situation, pictured({"Start": warehouse}))


def to_blame(evidence: Evidence, played: Warehouse) -> str | None:
    """The score departs at the last of these moves, but any of them may have done the harm."""
    if len(played.moves) > FEW_MOVES:
        return None
    kinds = [situation_of(rewind(played, n + 1))[0] for n in range(len(played.moves))]
    if evidence.situation in kinds:
        return evidence.situation  # Earlier rungs have cleared the others.
    for index, move in enumerate(history(played)):
        without = with_moves(evidence.puzzle, played.moves[:index] + played.moves[index + 1 :])
        if move.wall is not None and evidence.answer(without) == final_score(played):
            return kinds[index]  # It should have changed nothing, but it did.
    setting_up = {"walking"} if kinds[-1] == "walking" else {"walking", "sideways_push"}
    return kinds[-1] if set(kinds) <= {*setting_up, kinds[-1]} else None


def final_score(warehouse: Warehouse) -> int:
    return score(finished(warehouse).grid, warehouse.width)


def with_moves(text: str, moves: str) -> str:
    """The same map with other moves, on lines as long as its own."""
    per_line = len(text.partition("\n\n")[2].partition("\n")[0])
    return write(parse(text)._replace(moves=moves), per_line or 1)


def idle_moves(warehouse: Warehouse, part: int) -> list[str]:
    """The pairs of moves that would change nothing once its own are over."""
    played = for_part(warehouse, part)
    grid, width, _ = finished(played)
    ahead = {move: grid[grid.index(ROBOT) + step] for move, step in steps(width).items()}
    there_and_back = [move + OPPOSITE[move] for move in ahead if ahead[move] == FLOOR]
    return there_and_back + [move * 2 for move in ahead if ahead[move] == WALL]


def idling(warehouse: Warehouse, part: int, length: int) -> Warehouse:
    """With idle moves added, up to that length. If they can, they suit the other part as well."""
    if len(warehouse.moves) == length:
        return warehouse
    other = [] if warehouse.wide else idle_moves(warehouse, 3 - part)
    idle = max(idle_moves(warehouse, part), key=lambda pair: pair in other, default="<")
    return warehouse._replace(moves=(warehouse.moves + idle * length)[:length])


def situation_of(before: Warehouse) -> tuple[str, int]:
    """What its one move meets, and how many boxes would move if there were no walls."""
    grid, robot, step = before.grid, before.robot, before.step
    if grid[robot + step] in (FLOOR, WALL):
        return "walking", 0
    if not before.wide or abs(step) == 1:
        line = "".join(grid[robot + step :: step])
        behind = line.lstrip("O[]")
        free = "sideways_push" if before.wide else "narrow_push"
        tiles = len(line) - len(behind)
        return "blocked_push" if behind[0] == WALL else free, tiles // 2 if before.wide else tiles
    boxes = [cell for cell in cells_met(before) if grid[cell] == "["]
    return shape_of(grid, boxes, step), len(boxes)


def shape_of(grid: list[str], boxes: list[int], step: int) -> str:
    """Of wide boxes that are pushed up or down."""
    fork = any({box + step - 1, box + step + 1} <= set(boxes) for box in boxes)
    facing = [{grid[box + step], grid[box + step + 1]} for box in boxes]
    if any(WALL in tiles and tiles & {"[", "]"} for tiles in facing):
        return "wall_beside_box"
    if any(WALL in tiles for tiles in facing):
        return "blocked_branch" if fork else "blocked_push"
    rows: dict[int, list[int]] = defaultdict(list)
    for box in boxes:
        rows[box // abs(step)] += box, box + 1
    gaps = [c for row in rows.values() for c in range(min(row), max(row)) if c not in row]
    pushed = {cell for row in rows.values() for cell in row}
    if any(grid[gap + step] != FLOOR and gap + step not in pushed for gap in gaps):
        return "cup"
    if has_diamond(boxes, step):
        return "diamond"
    if len(rows) >= TALL:
        return "tall_pile"
    if fork:
        return "fork"
    if any(box + step in boxes for box in boxes):
        return "stack"
    return "chain" if len(boxes) > 1 else "one_wide_box"


def pictured(titled: dict[str, Warehouse]) -> str:
    """Maps side by side. Of a large one, only the robot's surroundings."""
    grid, width, _ = next(iter(titled.values()))
    rows, columns = range(len(grid) // width), range(width)
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        row, column = divmod(grid.index(ROBOT), width)
        rows, columns = rows[max(0, row - 7) : row + 8], columns[max(0, column - 14) : column + 15]
    lines = [list(titled)]
    lines += [
        ["".join(w.grid[r * width + c] for c in columns) for w in titled.values()] for r in rows
    ]
    return "\n".join("".join(f"    {s:{len(columns)}}" for s in line).rstrip() for line in lines)
