"""Bug: the front of a vertical push is kept as one span, so gaps between boxes push too."""

import sys

STEP = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
WIDE = str.maketrans({"#": "##", "O": "[]", ".": "..", "@": "@."})


def pushed_cells(grid, r, c, dr, dc):
    cells, lo, hi = [(r, c)], c, c
    while True:
        r, lo, hi = r + dr, lo + dc, hi + dc
        if "#" in grid[r][lo : hi + 1]:
            return []
        hit = [x for x in range(lo, hi + 1) if grid[r][x] != "."]
        if not hit:
            return cells
        lo, hi = hit[0], hit[-1]
        if dr and grid[r][lo] == "]":
            lo -= 1
        if dr and grid[r][hi] == "[":
            hi += 1
        cells += [(r, x) for x in range(lo, hi + 1) if grid[r][x] != "."]


def solve(plan, moves):
    grid = [list(row) for row in plan.split()]
    r, c = divmod("".join(plan.split()).index("@"), len(grid[0]))
    for move in "".join(moves.split()):
        dr, dc = STEP[move]
        cells = pushed_cells(grid, r, c, dr, dc)
        for y, x in reversed(cells):
            grid[y + dr][x + dc], grid[y][x] = grid[y][x], "."
        if cells:
            r, c = r + dr, c + dc
    return sum(100 * y + x for y, row in enumerate(grid) for x, ch in enumerate(row) if ch in "O[")


with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    plan, moves = source.read().split("\n\n")
print("Part 1:", solve(plan, moves))
print("Part 2:", solve(plan.translate(WIDE), moves))
