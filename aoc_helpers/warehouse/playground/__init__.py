"""Drive the robot, rebuild the map, and swap the rule that pushes.

drive.py plays the game, editing.py says what a click changes, and outcome.py what a move did.
"""

from aoc_helpers.attempt import is_written
from aoc_helpers.player.playground import Controls, MoveButton, Origin, Playground
from aoc_helpers.warehouse.first_tries import depth_first, no_seen, pushes_one_column
from aoc_helpers.warehouse.playground.drive import NARROW_CHALLENGES, WIDE_CHALLENGES, Drive
from aoc_helpers.warehouse.playground.editing import REMOVABLE, TOOLS
from aoc_helpers.warehouse.replay import parse_for_replay
from aoc_helpers.warehouse.rules import Search, cells_to_push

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


def playground(text: str, part: int = 2, search: Search | None = None) -> Playground:
    start = parse_for_replay(text, part)
    if part == 1:
        rules = {}
    elif search and is_written(search):
        rules = {"your function": search, **RULES}
    else:
        rules = RULES
    controls = Controls(
        challenges=NARROW_CHALLENGES if part == 1 else WIDE_CHALLENGES,
        targets=[[str(cell) for cell in range(len(start.grid))]],
        moves=MOVES,
        tools=TOOLS,
        removable=REMOVABLE,
        rules=list(rules),
    )
    origin = Origin("warehouse", text, part, takes_a_rule=search is not None)
    return Playground(origin, lambda rule: Drive(start, rules.get(rule)), controls, [*start.moves])
