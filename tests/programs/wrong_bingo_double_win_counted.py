"""Bug: a row and a column completed by one draw count as two winners, ending the game early."""

import sys


def play(draws, boards):
    called, finished, scores = set(), set(), []
    for number in draws:
        called.add(number)
        for b, board in enumerate(boards):
            if b in finished or number not in board:
                continue
            row, col = divmod(board.index(number), 5)
            for line in (board[5 * row : 5 * row + 5], board[col::5]):
                if called.issuperset(line):
                    finished.add(b)
                    scores.append(number * sum(set(board) - called))
        if len(scores) >= len(boards):
            break
    return scores[0], scores[-1]


with open(sys.argv[1] if len(sys.argv) > 1 else 0) as source:
    header, *words = source.read().split()
first, last = play(
    [int(n) for n in header.split(",")],
    [[int(word) for word in words[i : i + 25]] for i in range(0, len(words), 25)],
)
print(f"First winner: {first}")
print(f"Last winner: {last}")
