"""Bug: the wall flag is overwritten box by box, so only the last box of a layer can block."""

import sys

STEP = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


def solve(plan, moves, width):
    cells = {(r, c * width): ch for r, row in enumerate(plan.split()) for c, ch in enumerate(row)}
    walls = {(r, c + i) for (r, c), ch in cells.items() if ch == "#" for i in range(width)}
    boxes = {pos for pos, ch in cells.items() if ch == "O"}
    robot = next(pos for pos, ch in cells.items() if ch == "@")
    for move in "".join(moves.split()):
        dr, dc = STEP[move]
        target = (robot[0] + dr, robot[1] + dc)
        blocked = target in walls
        front, pushed = [target], set()
        while front and not blocked:
            layer = ({(r, c - i) for r, c in front for i in range(width)} & boxes) - pushed
            pushed |= layer
            front = []
            for r, c in sorted(layer):
                ahead = [(r + dr, c + dc + i) for i in range(width)]
                blocked = any(cell in walls for cell in ahead)
                front += ahead
        if not blocked:
            boxes -= pushed
            boxes |= {(r + dr, c + dc) for r, c in pushed}
            robot = target
    return sum(100 * r + c for r, c in boxes)


with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    plan, moves = source.read().split("\n\n")
print({"part1": solve(plan, moves, 1), "part2": solve(plan, moves, 2)})
