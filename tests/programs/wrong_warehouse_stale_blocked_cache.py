"""Bug: a failed push is cached by position and direction, even after the boxes have moved."""

import sys

STEP = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
WIDE = str.maketrans({"#": "##", "O": "[]", ".": "..", "@": "@."})


def gather(grid, robot, dr, dc):
    cells = [robot]
    for r, c in cells:
        r, c = r + dr, c + dc
        if grid[r, c] == "#":
            return None
        if grid[r, c] != "." and (r, c) not in cells:
            cells.append((r, c))
            if grid[r, c] in "[]":
                cells.append((r, c + 1 if grid[r, c] == "[" else c - 1))
    return cells


def solve(plan, moves):
    grid = {(r, c): ch for r, row in enumerate(plan.split()) for c, ch in enumerate(row)}
    robot = next(pos for pos, ch in grid.items() if ch == "@")
    blocked = set()
    for move in "".join(moves.split()):
        if (robot, move) in blocked:
            continue
        dr, dc = STEP[move]
        cells = gather(grid, robot, dr, dc)
        if cells is None:
            blocked.add((robot, move))
            continue
        moved = {(r + dr, c + dc): grid[r, c] for r, c in cells}
        grid.update(dict.fromkeys(cells, "."))
        grid.update(moved)
        robot = (robot[0] + dr, robot[1] + dc)
    return sum(100 * r + c for (r, c), ch in grid.items() if ch in "O[")


with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    plan, moves = source.read().split("\n\n")
print(solve(plan, moves))
print(solve(plan.translate(WIDE), moves))
