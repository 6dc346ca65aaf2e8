"""Exercises that check the reader's function, and never stop a notebook.

    TOTAL = Exercise("total", sum, [([],), ([1, 2],)], ["Start at 0."])
    TOTAL.check(total)

It tries the cases in order, and gives a verdict on the first that `total` gets wrong.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from aoc_helpers.attempt import Attempt, Ending, is_written, plain_function, try_out
from aoc_helpers.exercise.values import Foreign, as_python, compare, plain
from aoc_helpers.exercise.verdict import Status, Verdict
from aoc_helpers.player.film import Film
from aoc_helpers.player.still import Still
from aoc_helpers.tracing import Function, source_of, statements, traced

__all__ = ["Case", "Exercise", "Status", "Verdict", "exercises_in", "new_answer"]

LONGEST_CALL = 600  # Characters. A longer case is given by its number.
ONLY_LOOK = "It must only look, and leave its arguments as they are."
BORROWS = "The results are right, but your function calls our {}. Do that part yourself."


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    scene: Any = None  # The puzzle that they come from, for judging and drawing.
    note: str = ""  # What is special about it, to be said if it is failed.
    seconds: float = 0  # If it may take longer than the exercise's other cases.


Cases = Iterable[Case | tuple[Any, ...]]


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str  # Of the function that the reader writes.
    solution: Function
    cases: Cases | Callable[[], Cases]  # Simplest first, and of real size last.
    hints: Sequence[str] = ()
    _: KW_ONLY
    show_solution: bool = True
    may_change_arguments: bool = False
    seconds: float = 2  # For each case.
    # The rest is the book's own. `judge` and `draw` get the reader's result, ours, and the scene.
    judge: Callable[[Any, Any, Any], str] = compare
    draw: Callable[[Any, Any, Any], Still] | None = None
    watch: Callable[[Function, Any], list[Film]] = lambda function, failing_scene: []
    remark: Callable[[Function], str] = lambda function: ""  # To follow a tick.
    starter: Function | None = None  # Faulty code that the reader is given to mend.
    off_limits: Sequence[Function] = ()  # Ours, which would do the reader's work for them.

    @cached_property
    def _cases(self) -> list[Case]:
        given = self.cases() if callable(self.cases) else self.cases
        cases = [case if isinstance(case, Case) else Case(case) for case in given]
        if not cases or not all(isinstance(case.arguments, tuple) for case in cases):
            raise ValueError("Give a list of cases, each a tuple of arguments: [(1, 2), (3,)].")
        return cases

    @cached_property
    def right_results(self) -> list[Any]:
        return [plain(self.solution(*arguments)) for arguments in self.all_cases()]

    def case(self, number: int) -> tuple[Any, ...]:
        """A fresh copy of one case's arguments. They count from 1."""
        return deepcopy(self._cases[number - 1].arguments)

    def all_cases(self) -> list[tuple[Any, ...]]:
        return [deepcopy(case.arguments) for case in self._cases]

    @property
    def solution_source(self) -> str:
        return source_of(self.solution).replace(self.solution.__name__, self.name, 1)

    def check(self, function: Function, *, quick: bool = False) -> Verdict:
        """The verdict on the reader's function. A quick one has no picture, player or remark."""
        if not callable(function):
            text = f"Give check the name {self.name} alone, with no brackets or quotes."
            return self._verdict(function, Status.COULD_NOT_RUN, text)
        if not is_written(function):
            text = f"{function.__name__} is not written yet."
            return self._verdict(function, Status.NOT_WRITTEN, text)
        for number in range(1, len(self._cases) + 1):
            if failure := self._failure(function, number, quick):
                return failure
        if borrowed := self._borrowed(function):
            return self._verdict(function, Status.WRONG, BORROWS.format(borrowed))
        remark, films = ("", []) if quick else (self.remark(function), self.watch(function, None))
        verdict = self._verdict(function, Status.RIGHT, f"Right on every case. {remark}".strip())
        return verdict._replace(films=films)

    def _failure(self, function: Function, number: int, quick: bool) -> Verdict | None:
        case, given = self._cases[number - 1], self.case(number)
        right = self.right_results[number - 1]
        attempt = try_out(function, lambda: plain(function(*given)), case.seconds or self.seconds)
        if attempt.ending is Ending.NOT_WRITTEN:  # An earlier exercise, or a part of this one.
            return self._verdict(function, Status.COULD_NOT_RUN, attempt.trouble)
        status = Status.WRONG
        if attempt.ending is not Ending.FINISHED:
            status, fault = Status.COULD_NOT_RUN, attempt.trouble
        elif not self.may_change_arguments and plain(given) != plain(case.arguments):
            fault = f"Your function changed what it was given. {ONLY_LOOK}"
        elif attempt.value is None and right is not None:
            fault = f"{compare(None, right)} A function that reaches no return gives None."
        elif not (fault := self.judge(attempt.value, right, case.scene)):
            return None
        if self.starter and statements(function) == statements(self.starter):
            status, fault = Status.NOT_WRITTEN, f"Not mended yet. {fault}"
        lines = [fault, case.note, *self._evidence(function, number, attempt)]
        verdict = self._verdict(function, status, "\n".join(filter(None, lines)))
        if self.draw and not quick:
            verdict = verdict._replace(still=self.draw(attempt.value, right, case.scene))
        may_never_end = attempt.ending is Ending.STOPPED or isinstance(attempt.value, Foreign)
        if not quick and not may_never_end:
            verdict = verdict._replace(films=self.watch(function, case.scene))
        return verdict

    def _borrowed(self, function: Function) -> str:
        """The name of an off-limits function that it calls, if any."""
        ours = list(self.off_limits)
        if function is not self.solution:  # Its author may try it as it is.
            ours.append(self.solution)
        called: set[int] = set()  # By id, since a reader's copy of our code is equal to it.
        for arguments in self.all_cases():
            call = partial(function, *arguments)
            watched = partial(traced, call, lambda frame, *_: called.add(id(frame.f_code)))
            try_out(function, watched, self.seconds)
        return next((f.__name__ for f in ours if id(getattr(f, "__code__", None)) in called), "")

    def _evidence(self, function: Function, number: int, attempt: Attempt) -> Iterator[str]:
        typed = ", ".join(map(as_python, self._cases[number - 1].arguments))
        if len(typed) > LONGEST_CALL:
            typed = f"*{name_of(self, beside=function) or 'EXERCISE'}.case({number})"
        if typed:
            name = name_of(function, beside=function) or self.name
            yield f"To run the failing case yourself: print({name}({typed}))"
        if attempt.printed:
            yield "It printed, last of all:"
            yield from (f"    {line}" for line in attempt.printed[-2000:].splitlines()[-12:])

    def _verdict(self, function: Function, status: Status, text: str) -> Verdict:
        def solution() -> str:
            name = name_of(self, beside=function)  # It is pasted over the cell, check and all.
            return self.solution_source + (f"\n\n{name}.check({self.name})\n" if name else "")

        return Verdict(
            self.name, status, text, self.hints, solution if self.show_solution else None
        )


def name_of(value: object, *, beside: Function) -> str:
    """What a value is called in the notebook that a function comes from, if anything."""
    names = getattr(plain_function(beside), "__globals__", {})
    props = getattr(names.get("chapter"), "__dict__", {})
    names = {f"chapter.{name}": prop for name, prop in props.items()} | names
    return next((name for name in names if names[name] is value and name[0] != "_"), "")


Names = dict[str, Any]


def exercises_in(names: Names) -> dict[str, Exercise]:
    """By the name of the function that each asks for."""
    return {value.name: value for value in list(names.values()) if isinstance(value, Exercise)}


def new_answer(exercise: Exercise, before: Names, after: Names) -> Function | None:
    """The reader's function for an exercise, if it was defined in between."""
    function: Function | None = after.get(exercise.name)
    if not callable(function) or function is before.get(exercise.name):
        return None
    module = getattr(function, "__module__", None) or ""
    if function is exercise.solution or module.startswith(("aoc_helpers.", "aoc_tutor.")):
        return None  # It came with the exercise, or with the book.
    return function
