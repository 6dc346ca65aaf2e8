"""Warehouse robot on sets of coordinates; assumes that the map is square."""

import sys

STEP = {"^": -1j, "v": 1j, "<": -1, ">": 1}


def solve(lines, width):
    size = len(lines[0])
    things = {"#": set(), "O": set(), "@": set(), ".": set()}
    for y in range(size):
        for x in range(size):
            things[lines[y][x]].add(complex(x * width, y))
    walls = {wall + i for wall in things["#"] for i in range(width)}
    boxes = things["O"]
    (robot,) = things["@"]
    for move in "".join(lines[size:]):
        step = STEP[move]
        pushed, entered = set(), {robot + step}
        while entered and entered.isdisjoint(walls):
            hit = ({cell - i for cell in entered for i in range(width)} & boxes) - pushed
            pushed |= hit
            entered = {box + i + step for box in hit for i in range(width)}
        if not entered:
            boxes -= pushed
            boxes |= {box + step for box in pushed}
            robot += step
    return int(sum(100 * box.imag + box.real for box in boxes))


with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    puzzle = source.read().split()
print(f"p1={solve(puzzle, 1)} p2={solve(puzzle, 2)}")
