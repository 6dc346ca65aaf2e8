"""A reader's solution, seen from outside: give it a puzzle, and read its answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from aoc_helpers.attempt import Ending
from aoc_tutor.checker import reading
from aoc_tutor.checker.reading import Number, Output, Place, Samples
from aoc_tutor.checker.suite import Suite
from aoc_tutor.running.run import CouldNotRun, Feed, is_full_size, quote

LABEL_THEM = "print “Part 1:” and “Part 2:” before its answers."
REPEATS, FULL_SIZE_REPEATS = 5, 1  # Of a failing puzzle, to see whether its answer varies.


@dataclass
class Solution:
    suite: Suite
    feed: Feed
    parts: Sequence[int]
    own: str | None = None  # The reader's own input.
    progress: Callable[[], object] = lambda: None  # Told of each run.

    def __post_init__(self) -> None:
        self._first_run, self.right = cache(self._new_run), cache(self.suite.solve)
        self.separators = ""
        self.always_crashes = False  # After its answers, perhaps, on an assert of its own.
        self.samples: Samples = []
        self.places: dict[int, Place] = {}

    def as_given(self, text: str) -> str:
        return text if text == self.own else self.feed.endings.given_to(text)

    def _new_run(self, text: str) -> Output:
        self.progress()
        return Output(**vars(self.feed.run(self.as_given(text))))

    def run(self, text: str, again: bool = False) -> Output:
        run = self._new_run(text) if again else self._first_run(text)
        return run.grouped_by(self.separators)

    def follows_the_puzzle(self) -> bool:
        """Do its numbers change when the puzzle does, and only then?"""
        small, full = self.suite.ladder[0].puzzle, self.suite.full_size(0)
        first = self.run(small)
        for other in [full] if first.ending is Ending.STOPPED else [full, full.rstrip()]:
            changed = first.large_values ^ self.run(other).large_values
            if changed & {*self.right(small), *self.right(other)}:
                return True
            if changed and not self.prints_vary(small):
                return True
        return False

    def prints_vary(self, text: str) -> bool:
        first = self.run(text)
        if first.ending is Ending.STOPPED:
            return False
        return self.run(text, again=True).large_values != first.large_values

    def is_broken(self) -> bool:
        """Does it read the puzzle, and then crash or have no answer? Then it is wrong."""
        run, run_without = self.run(self.suite.ladder[0].puzzle), self.feed.run_without
        if run.ending not in (Ending.FINISHED, Ending.CRASHED):
            return False
        if run.ending is Ending.FINISHED and run.large_values:  # Perhaps for a puzzle in its code.
            last = max(chain(*run.numbers.values()), key=lambda number: number.order)
            if last.value not in reading.STUCK_VALUES:
                return False
        return run.took_puzzle or (run_without is not None and run_without().gist != run.gist)

    def find_answers(self) -> None:
        """Settle where it prints them."""
        self.samples = self._take_samples()
        if any(run.returned is not None for run, _ in self.samples):
            return
        self.places = reading.settle(self.samples, self.parts)
        stuck = [c.place for c in reading.candidates(self.samples) if c.stuck]
        ever_right = self.is_ever_right(1) or self.is_ever_right(2)
        if stuck and set(self.places.values()) <= set(stuck) and not ever_right:
            self.places = dict.fromkeys(self.parts, stuck[-1]) | self.places  # It has no better.

    def _take_samples(self) -> Samples:
        """A few runs, which are ones that end well if there are any."""
        suite, run = self.suite, self.run
        full = [suite.full_size(0)]
        if run(full[0]).ending is not Ending.STOPPED:
            full.append(suite.full_size(1))
        texts = [suite.ladder[0].puzzle, suite.probe, *full]
        # 150,234 may be two answers to the first puzzle, so the larger ones decide.
        self.separators = reading.separators_in([(run(t), self.right(t)) for t in texts[1:]])
        if all(run(text).ending is not Ending.FINISHED for text in texts):
            texts += [text.rstrip() for text in texts if run(text).ending is not Ending.STOPPED]
        clean = [text for text in texts if run(text).ending is Ending.FINISHED]
        if not clean or clean in ([text] for text in full):  # That one may be its author's input.
            self.always_crashes = run(suite.probe).ending not in (Ending.FINISHED, Ending.STOPPED)
        else:
            texts = clean
        samples = [(run(text), self.right(text)) for text in texts]
        if run(texts[-1]).ending is not Ending.STOPPED:  # A second run tells timings from answers.
            samples.append((run(texts[-1], again=True), self.right(texts[-1])))
        return samples

    def gives(self, part: int) -> bool:
        """Does it return that part, or have a place for it in what it prints?"""
        return part in self.places or any(run.returned is not None for run, _ in self.samples)

    def is_ever_right(self, part: int) -> bool:
        """On a sample but the first, where a wrong part 2 often gives part 1's answer."""
        return any(right[part - 1] in run.values for run, right in self.samples[1:])

    def number(self, text: str, part: int, again: bool = False) -> Number | None:
        """Its answer and the line that holds it, if it got as far as to give one."""
        run, right = self.run(text, again), self.right(text)[part - 1]
        if run.returned is not None:
            return Number(run.returned[part], run.lines[0], 0)
        if part not in self.places:
            return None
        number = run.at(self.places[part])
        if number is None or (run.ending is not Ending.FINISHED and not self.always_crashes):
            # Its lines are not where they usually are, so only a right answer can be trusted.
            finals = [group[-1] for group in run.numbers.values()]
            return next((n for n in [number, *finals] if n and n.value == right), None)
        return number

    def answer(self, text: str, part: int, again: bool = False) -> int | None:
        number = self.number(text, part, again)
        return number.value if number else None

    def answers_on_repeating(self, text: str, part: int) -> list[int | None]:
        """The different answers that it gives to this one puzzle. There should be just one."""
        repeats = FULL_SIZE_REPEATS if is_full_size(text) else REPEATS
        later = [self.answer(text, part, again=True) for _ in range(repeats)]
        return list(dict.fromkeys([self.answer(text, part), *later]))

    def fails(self, text: str, part: int) -> bool:
        right = self.right(text)[part - 1]
        return right is not None and self.answer(text, part) != right

    def is_always_right(self, text: str, part: int) -> bool:
        """One right answer may be luck."""
        return not self.fails(text, part) and len(self.answers_on_repeating(text, part)) == 1

    def crashes(self, text: str, part: int) -> bool:
        """Before it gives that answer."""
        crashed = self.run(text).ending in (Ending.CRASHED, Ending.ASSERTED)
        return crashed and self.answer(text, part) is None

    def is_cut_short(self, text: str, part: int) -> bool:
        """Before it gives that answer, and through no fault that we can be sure of."""
        cut_short = self.run(text).ending in (Ending.LACKING, Ending.STOPPED)
        return cut_short and self.answer(text, part) is None

    def swaps_the_parts(self) -> bool:
        """Only returned answers have an order. On a full-size puzzle, a match is no accident."""
        part1, part2 = self.right(text := self.suite.full_size(0))
        return self.run(text).returned == {1: part2, 2: part1}

    def may_be_misread(self, text: str, part: int) -> bool:
        """Is the right answer always among a few numbers, with nothing to say which is meant?"""
        if part not in self.places:
            return False
        label = self.places[part].context.part
        for run, right in *self.samples, (self.run(text), self.right(text)):
            rivals = {n.value for c, group in run.numbers.items() if c.part == label for n in group}
            if right[part - 1] not in rivals or len(run.large_values) > reading.LONGEST_FIXED_LIST:
                return False
        return True


def connect(solutions: Sequence[Solution], part_option: str) -> Solution:
    """The first that responds. They are one program, fed in different ways."""
    small = solutions[0].suite.ladder[0].puzzle
    solution = next(filter(Solution.follows_the_puzzle, solutions), None)
    if not solution and all(each.run(small).ending is not Ending.LACKING for each in solutions):
        solution = next(filter(Solution.is_broken, solutions), None)
    if not solution:
        raise why_not(solutions[:2], small)
    solution.find_answers()
    if missing := [part for part in solution.parts if not solution.gives(part)]:
        refuse_if_excused(solution, missing[0], part_option)
    return solution


def why_not(likeliest: Sequence[Solution], small: str) -> CouldNotRun:
    """Trouble says more than silence, and most if it came after the puzzle was read."""
    solution = max(likeliest, key=lambda s: (s.run(small).trouble != "", s.run(small).took_puzzle))
    run = solution.run(small)
    trouble = run.trouble
    if not trouble:
        printed = "the same whatever the puzzle" if run.values else "no number"
        if solution.prints_vary(small):
            printed = "numbers that vary from run to run, on the same puzzle"
        trouble = f"{run.verb} {printed}.{quote(run.lines[-3:])}"
    puzzle = f"The puzzle:\n\n{small.rstrip()}" if run.ending is Ending.STOPPED else ""
    return CouldNotRun(paragraphs(trouble, run.advice or solution.feed.advice, puzzle))


def refuse_if_excused(solution: Solution, missing: int, part_option: str) -> None:
    """It never gives one part. That is wrong, unless it is not meant to, or was kept from it."""
    text, other = solution.suite.full_size(0), 3 - missing
    run, hint = solution.run(text), ""
    if run.ending is Ending.CRASHED:
        return
    if solution.is_ever_right(other) or solution.gives(other):
        solved = [other] if solution.is_ever_right(other) else [1, 2]
        options = " or ".join(map(part_option.format, solved))
        hint = f"If it solves only one part, say so with {options}. If not, {LABEL_THEM}"
    elif run.ending is Ending.FINISHED:
        if not solution.prints_vary(text):
            return
        hint = "Its numbers vary from run to run, on the same puzzle."
    trouble = f"gave nothing that we could take for part {missing} of a test puzzle."
    trouble += quote(run.lines[-3:])
    raise CouldNotRun(paragraphs(trouble, run.trouble and f"It {run.trouble}", run.advice, hint))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
