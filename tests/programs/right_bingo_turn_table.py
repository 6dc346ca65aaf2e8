"""Bingo by a table of turns; assumes padded 5x5 boards whose numbers are all drawn."""

import sys
import time

started = time.perf_counter()
with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    lines = source.read().splitlines()

draws = [int(n) for n in lines[0].split(",")]
turn = {n: i for i, n in enumerate(draws)}

results = []
for top in range(2, len(lines) - 4, 6):
    cells = [int(lines[top + r][3 * c : 3 * c + 2]) for r in range(5) for c in range(5)]
    turns = [turn[n] for n in cells]
    won = min(min(max(turns[5 * i : 5 * i + 5]), max(turns[i::5])) for i in range(5))
    results.append((won, top, draws[won] * sum(n for n in cells if turn[n] > won)))

print("Part one:", min(results)[2])
print("Part two:", max(results)[2])
print(f"Elapsed: {(time.perf_counter() - started) * 1000:.2f} ms")
