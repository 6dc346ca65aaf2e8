"""Bug: turn 0 is falsy, so a line holding the very first number drawn never completes."""

import sys

with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    header, *blocks = source.read().strip().split("\n\n")
draws = [int(n) for n in header.split(",")]
turn = {n: i for i, n in enumerate(draws)}

results = []
for block in blocks:
    rows = [[int(n) for n in line.split()] for line in block.splitlines()]
    lines = rows + list(zip(*rows, strict=True))
    finishes = [max(turn[n] for n in line) for line in lines if all(turn.get(n) for n in line)]
    if finishes:
        won = min(finishes)
        unmarked = {n for row in rows for n in row} - set(draws[: won + 1])
        results.append((won, draws[won] * sum(unmarked)))

results.sort(key=lambda result: result[0])
print(results[0][1], results[-1][1])
