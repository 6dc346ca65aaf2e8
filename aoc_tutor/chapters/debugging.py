"""Notebook 5: a faulty search, an invariant that catches it, and its repair."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from aoc_helpers.exercise import Case, Exercise
from aoc_helpers.markup import Outputs, fold
from aoc_helpers.player.still import Still
from aoc_helpers.warehouse.generator import generate
from aoc_helpers.warehouse.history import for_part, push_with
from aoc_helpers.warehouse.parsing import ROBOT, WALL, Cell, Grid, Step, Warehouse, parse, steps
from aoc_helpers.warehouse.rules import OTHER_HALF, Search, push_wide, run, score
from aoc_tutor.chapters import draw, wide_boxes
from aoc_tutor.chapters.cases import scattered
from aoc_tutor.checker.clinic import Clinic


def mystery_search(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    found = [robot]
    newest = [robot]
    while len(newest) > 0:
        pushers = newest
        newest = []
        for cell in pushers:
            ahead = cell + step
            if grid[ahead] in OTHER_HALF and ahead not in found:
                other = ahead + OTHER_HALF[grid[ahead]]
                found.extend([ahead, other])
                newest.extend([ahead, other])
    for cell in pushers:
        if grid[cell + step] == WALL:
            return None
    return found


mystery_push = push_with(mystery_search)


def mystery(text: str, search: Search = mystery_search) -> int:
    """Its answer to part 2, or the answer with another search in its place."""
    end = run(for_part(parse(text), 2), push_with(search))
    return score(end.grid, end.width)


def haystack() -> str:
    """A full-size puzzle that the mystery gets wrong."""
    return generate(1)


def probes() -> Outputs:
    puzzles = "warehouse", "bingo"
    return Outputs(fold(f"The {name} probe", Clinic(name).probe_table()) for name in puzzles)


def repaired_search(grid: Grid, robot: Cell, step: Step) -> list[Cell] | None:
    found = [robot]
    newest = [robot]
    while len(newest) > 0:
        pushers = newest
        newest = []
        for cell in pushers:
            ahead = cell + step
            if grid[ahead] in OTHER_HALF and ahead not in found:
                other = ahead + OTHER_HALF[grid[ahead]]
                found.extend([ahead, other])
                newest.extend([ahead, other])
    for cell in found:  # Any cell may face a wall, and not only the farthest.
        if grid[cell + step] == WALL:
            return None
    return found


def is_sound(before: Grid, after: Grid) -> bool:
    for cell in range(len(after)):
        if before[cell] == WALL and after[cell] != WALL:
            return False
        if after[cell] == "[" and after[cell + 1] != "]":
            return False
        if after[cell] == "]" and after[cell - 1] != "[":
            return False
    return True


def pairs_of_grids() -> Iterator[Case]:
    def case(before: Grid, after: Grid, width: int) -> Case:
        return Case((before, after), (Warehouse(before, width, ""), Warehouse(after, width, "")))

    rows = ["@[]..#.", ".@[].#."]  # Sound.
    rows += ["@[].##.", ".[]..#.", "@[]@.#."]  # Odd, but sound: no wall is lost, no box torn.
    rows += ["@[]....", "@[]...#", "@...[].", "@....[]", ".[]..@."]  # The wall has gone.
    rows += ["@[...#.", "@.]..#.", "@[[]]#."]  # A box is torn.
    rows += ["]@...#.", "@....#]", "@....#[", "@...[#]"]  # Its half is left beside a wall.
    rows += [f".{''.join(row)}#." for row in product(".[]@", repeat=4) if row.count(ROBOT) == 1]
    grids = [list("#" * 9 + f"#{row}#" + "#" * 9) for row in rows]
    yield from (case(grids[0], after, 9) for after in grids)
    yield case(grids[0], [".", *grids[0][1:]], 9)  # Even a corner counts.
    yield case(grids[0], [*grids[0][:-1], "."], 9)
    before, width, _ = scattered(0, 50, 100, ["[]"] * 4 + ["##"], tries=1200)
    for step in steps(width).values():
        after = before.copy()
        push_wide(after, after.index(ROBOT), step)
        yield case(before, after, width)
    for tile in "#[]":  # Lost near the very end, where a loop may stop short.
        after = before.copy()
        after["".join(before).rindex(tile, 0, -width - 1)] = "."
        yield case(before, after, width)


def draw_pair(got: object, right: bool, scenes: tuple[Warehouse, Warehouse]) -> Still:
    before, after = scenes
    changed = [cell for cell, tile in enumerate(after.grid) if tile != before.grid[cell]]
    still = draw.maps({"before": before})
    still.panels.extend(draw.outlined(after, changed, "after: dashed cells differ").panels)
    return still


IS_SOUND = Exercise(
    "is_sound",
    is_sound,
    pairs_of_grids,
    [
        "Loop over the cells. Return False at the first trouble, and True after the loop.",
        "A wall is lost if before[cell] == WALL but after[cell] != WALL.",
        "The cell to the right is cell + 1. Test the [ halves and the ] halves separately.",
    ],
    draw=draw_pair,
)
REPAIR = replace(
    wide_boxes.SEARCH,
    name="repaired_search",
    solution=repaired_search,
    hints=[
        "The search finds the right cells. Which of them does it test for a wall?",
        "When the while loop ends, pushers holds only the farthest boxes.",
    ],
    starter=mystery_search,
)
