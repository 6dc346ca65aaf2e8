"""Find out how a solution takes its puzzle and where it gives its answers, or say why we cannot."""

from collections.abc import Sequence

from aoc_helpers.attempt import Ending
from aoc_tutor.checker.numbers import Output
from aoc_tutor.checker.reading import STUCK_VALUES
from aoc_tutor.checker.solution import Solution, large_values
from aoc_tutor.checker.wording import fill, paragraphs, shown
from aoc_tutor.running.run import CouldNotRun, Run, quote


def connect(solutions: Sequence[Solution], parts: Sequence[int], part_option: str) -> Solution:
    """The first that responds. They are one program, fed in different ways."""
    solution = next((s for s in solutions if s.follows_the_puzzle()), None)
    solution = solution or broken_reader(solutions)
    solution.find_answers(parts)
    if missing := [part for part in parts if not solution.gives(part)]:
        refuse_if_excused(solution, missing[0], part_option)
    return solution


def broken_reader(solutions: Sequence[Solution]) -> Solution:
    """One that reads the puzzle, and then crashes or has no answer: it can be called wrong."""
    small = solutions[0].suite.ladder[0].puzzle
    if all(solution.run(small).ending is not Ending.LACKING for solution in solutions):
        for solution in solutions:
            if is_broken(solution.run(small)) and solution.reads_the_puzzle():
                return solution
    raise why_not(solutions, small)


def why_not(solutions: Sequence[Solution], small: str) -> CouldNotRun:
    # The likeliest feeds come first, and trouble says more than silence.
    troubled = [s for s in solutions[:2] if s.run(small).ending is not Ending.FINISHED]
    solution = min(troubled, key=lambda s: not s.run(small).took_puzzle, default=solutions[0])
    run = solution.run(small)
    trouble = run.trouble
    if not trouble:
        printed = "the same whatever the puzzle" if run.values else "no number"
        if solution.prints_vary(small):
            printed = "numbers that vary from run to run, on the same puzzle"
        trouble = f"{verb(run)} {printed}.{quote(run.lines[-3:])}"
    if run.ending is Ending.STOPPED:
        return CouldNotRun(paragraphs(trouble, fill(run.advice), shown(small)))
    return CouldNotRun(paragraphs(trouble, fill(run.advice or solution.feed.advice)))


def is_broken(run: Output) -> bool:
    """Not if it ends on a large number, which may be right for a puzzle in its own code."""
    if run.ending is not Ending.FINISHED:
        return run.ending is Ending.CRASHED
    numbers = [number for group in run.numbers.values() for number in group]
    return not large_values(run) or max(numbers, key=lambda n: n.order).value in STUCK_VALUES


def refuse_if_excused(solution: Solution, missing: int, part_option: str) -> None:
    """It never gives one part. That is wrong, unless it is not meant to, or was kept from it."""
    text, other = solution.suite.full_size(0), 3 - missing
    run = solution.run(text)
    if run.ending is Ending.CRASHED:
        return
    if other in solution.parts_ever_right():
        hint = f"If it solves only part {other}, say so with {part_option.format(other)}."
    elif solution.gives(other):
        options = " or ".join(map(part_option.format, (1, 2)))
        raise CouldNotRun(
            f"printed one answer, not two.{quote(run.lines[-3:])}\n\nSay which, with {options}."
        )
    elif run.ending is Ending.FINISHED and not solution.prints_vary(text):
        return
    else:
        hint = "" if run.trouble else "Its numbers vary from run to run, on the same puzzle."
    if run.trouble and not run.lines:
        raise CouldNotRun(paragraphs(run.trouble, fill(run.advice)))
    trouble = f"printed no number for part {missing} that follows the puzzle."
    then = run.trouble and f"Then it {run.trouble}"
    raise CouldNotRun(paragraphs(trouble + quote(run.lines[-3:]), then, fill(run.advice), hint))


def verb(run: Run) -> str:
    return "printed" if run.returned is None else "returned"
