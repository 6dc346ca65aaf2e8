"""Work out which board and draw a wrong number is the score of, and what that says."""

from itertools import chain

from aoc_helpers.bingo.parsing import Board, Game, parse
from aoc_helpers.bingo.rescan import lines
from aoc_helpers.bingo.rules import Win, score, wins
from aoc_tutor.checker.reading import STUCK_VALUES
from aoc_tutor.checker.suite import SCORING, Evidence, Finding

FEW_BOARDS = 10  # With more, some board at some draw has almost any score.
LONGEST_SIDE_SHOWN = 20


def examine(evidence: Evidence) -> Finding:
    text, part, answer, situation, _ = evidence
    game, got = parse(text), answer(text)
    order = list(wins(game))
    right = order[0 if part == 1 else -1]
    theirs = win_behind(got, game, order, right)
    number = game.draws[right.turn - 1]
    sentence = f"board {right.board} should win {'first' if part == 1 else 'last'}"
    sentence += f", at draw {right.turn} (number {number}), and score {right.score}."
    missed = None if theirs else missed_mark(got, game, right)
    if theirs:
        sentence += f" Your {got} is board {theirs.board}'s score at draw {theirs.turn}."
    elif missed:
        sentence += f" Your {got} is its score at draw {missed[0]} if {missed[1]} is not marked."
    if situation is None and theirs:
        situation = situation_of(game, order, right, theirs)
    elif situation is None:
        situation = "marking" if missed else SCORING
    elif situation == SCORING and part == 1 and got in STUCK_VALUES:
        situation = None  # It may never have seen a winner, or never have scored one.
    elif situation == SCORING:
        situation = behind_the_score(game, order, right, theirs, got)
    picture = pictured(game.boards[right.board], set(game.draws[: right.turn]), number)
    return Finding(situation, right.turn, sentence, picture)


def win_behind(got: int | None, game: Game, order: list[Win], right: Win) -> Win | None:
    """The win that they seem to have scored. Likeliest are a true win, and the right board."""
    matches = []
    for turn, number in enumerate(game.draws, 1):
        if got is not None and number and got % number == 0:
            marked = set(game.draws[:turn])
            scores = [score(board, marked, number) for board in game.boards]
            matches += [Win(turn, b, got) for b, found in enumerate(scores) if found == got]
    likely = [win for win in matches if win in order]
    likely += [win for win in matches if win.board == right.board]
    if len(game.boards) <= FEW_BOARDS or len(matches) == 1:
        likely += matches
    return likely[0] if likely else None


def missed_mark(got: int | None, game: Game, right: Win) -> tuple[int, int] | None:
    """The draw, and the drawn number left unmarked, that would give the right board that score."""
    board = game.boards[right.board]
    for turn in range(right.turn, len(game.draws) + 1):
        marked, number = set(game.draws[:turn]), game.draws[turn - 1]
        for missed in sorted(marked & set(chain(*board))):
            if score(board, marked - {missed}, number) == got:
                return turn, missed
    return None


def behind_the_score(
    game: Game, order: list[Win], right: Win, theirs: Win | None, got: int | None
) -> str:
    """Every game has a last board and goes on after a win, so the scoring rung has those too."""
    if right is order[0]:
        return "playing_on" if theirs in order else SCORING
    if got is None or (theirs and theirs.board == right.board and theirs.turn < right.turn):
        return "last_winner"
    if theirs:
        return situation_of(game, order, right, theirs)
    sums = [win.score // game.draws[win.turn - 1] for win in order]
    times_the_final_draw = got in [unmarked * game.draws[-1] for unmarked in sums]
    return "playing_on" if times_the_final_draw else SCORING


def situation_of(game: Game, order: list[Win], right: Win, theirs: Win) -> str:
    turns = {win.board: win.turn for win in order}
    due = turns.get(theirs.board, len(game.draws) + 1)
    if theirs.turn < due:
        if right is order[-1] and theirs.turn in turns.values():
            return "last_winner"
        return false_line(game.boards[theirs.board], set(game.draws[: theirs.turn]))
    if right is order[0] and theirs.board != right.board:
        return "passed_over"
    if right is order[0]:
        marked = set(game.draws[: right.turn])
        by_row = any(set(row) <= marked for row in game.boards[right.board])
        return "row" if by_row else "column"
    if theirs.turn == due:
        return "last_winner"
    tied = list(turns.values()).count(due) > 1 and theirs.turn < len(game.draws)
    return "tie" if tied else "playing_on"


def false_line(board: Board, marked: set[int]) -> str:
    """What might be taken for a full line, on a board that has none."""
    for rows in board, board[::-1]:
        if all(n in marked for i, row in enumerate(rows) for n in row[i : i + 1]):
            return "diagonal"
    if any(set(line) - marked == {0} for line in lines(board)):
        return "zero"
    return "unfinished_line"


def pictured(board: Board, marked: set[int], number: int) -> str:
    rows = ["".join(f"[{n:2}]" if n in marked else f" {n:2} " for n in row) for row in board]
    if max(len(board), len(board[0])) > LONGEST_SIDE_SHOWN:
        rows = []
    unmarked = score(board, marked, 1)
    rows.append(
        f"The unmarked numbers sum to {unmarked}, and {unmarked} × {number} = {unmarked * number}."
    )
    return "\n".join(f"    {row}".rstrip() for row in rows)
