"""Bug: the row mask slides one bit at a time, so five marks running over a row's end win."""

import sys

ROWS = [0b11111 << shift for shift in range(21)]
COLUMNS = [0b00001_00001_00001_00001_00001 << shift for shift in range(5)]

with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    header, *words = source.read().split()
boards = [[int(word) for word in words[i : i + 25]] for i in range(0, len(words), 25)]
marks = dict.fromkeys(range(len(boards)), 0)

scores = []
for number in map(int, header.split(",")):
    for b in list(marks):
        if number not in boards[b]:
            continue
        marks[b] |= 1 << boards[b].index(number)
        if any(marks[b] & mask == mask for mask in ROWS + COLUMNS):
            bits = marks.pop(b)
            scores.append(number * sum(n for i, n in enumerate(boards[b]) if not bits >> i & 1))

print(f"p1={scores[0]} p2={scores[-1]}")
