"""Bug: a box resting on two pushed boxes is listed twice, and so moves two steps."""

import sys

STEP = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}


def solve(plan, moves, width):
    cells = {(x * width, y): ch for y, row in enumerate(plan.split()) for x, ch in enumerate(row)}
    walls = {(x + i, y) for (x, y), ch in cells.items() if ch == "#" for i in range(width)}
    boxes = [pos for pos, ch in cells.items() if ch == "O"]
    robot = next(pos for pos, ch in cells.items() if ch == "@")
    owner = {(x + i, y): b for b, (x, y) in enumerate(boxes) for i in range(width)}

    def footprint(b, dx=0, dy=0):
        return [(boxes[b][0] + i + dx, boxes[b][1] + dy) for i in range(width)]

    for move in "".join(moves.split()):
        dx, dy = STEP[move]
        target = (robot[0] + dx, robot[1] + dy)
        chain = [owner[target]] if target in owner else []
        blocked = target in walls
        for b in chain:
            ahead = footprint(b, dx, dy)
            blocked |= not walls.isdisjoint(ahead)
            chain.extend({owner[cell] for cell in ahead if cell in owner} - {b})
        if blocked:
            continue
        for b in chain:
            for cell in footprint(b):
                owner.pop(cell, None)
        for b in chain:
            boxes[b] = (boxes[b][0] + dx, boxes[b][1] + dy)
        owner.update({cell: b for b in chain for cell in footprint(b)})
        robot = target
    return sum(100 * y + x for x, y in boxes)


with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    plan, moves = source.read().split("\n\n")
print(f"GPS sum is {solve(plan, moves, 1)}, or {solve(plan, moves, 2)} with wide boxes")
