"""Solvers written differently from the package's, on purpose. They share no code with it."""

WAYS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


def bingo_wins(draws, boards):
    """(turn, board, score) for each board that wins, playing each on its own."""
    found = []
    for b, board in enumerate(boards):
        for turn in range(1, len(draws) + 1):
            called = draws[:turn]
            if any(all(n in called for n in line) for line in [*board, *zip(*board, strict=True)]):
                found.append(
                    (turn, b, called[-1] * sum(n for n in sum(board, []) if n not in called))
                )
                break
    return sorted(found)


def warehouse_after(text, part, moves=None):
    """The map as a string, after that many moves. Boxes are objects; a push grows to a fixpoint."""
    top, _, bottom = text.partition("\n\n")
    rows = top.split()
    scale = 1 if "[" in top else part
    tiles = {(r, c * scale): t for r, row in enumerate(rows) for c, t in enumerate(row)}
    walls = {(r, c + i) for (r, c), t in tiles.items() if t == "#" for i in range(scale)}
    boxes = {frozenset((r, c + i) for i in range(part)) for (r, c), t in tiles.items() if t in "O["}
    (robot,) = [at for at, t in tiles.items() if t == "@"]
    owner = {at: box for box in boxes for at in box}
    for move in "".join(bottom.split())[:moves]:
        down, right = WAYS[move]

        def on(cells, down=down, right=right):
            return frozenset((r + down, c + right) for r, c in cells)

        moving = set()
        while (
            touched := {owner[at] for at in on({robot}.union(*moving)) if at in owner}
        ) != moving:
            moving = touched
        if not on({robot}.union(*moving)) & walls:
            for at in set().union(*moving):
                del owner[at]
            owner |= {at: on(box) for box in moving for at in on(box)}
            (robot,) = on([robot])
    drawn = dict.fromkeys(walls, "#") | {robot: "@"}
    for box in owner.values():
        drawn |= dict(zip(sorted(box), "O" if part == 1 else "[]", strict=True))
    return "".join(
        drawn.get((r, c), ".") for r in range(len(rows)) for c in range(len(rows[0]) * scale)
    )


def warehouse_score(text, part):
    after = warehouse_after(text, part)
    width = len(after) // len(text.partition("\n\n")[0].split())
    return sum(100 * (n // width) + n % width for n, tile in enumerate(after) if tile in "O[")
