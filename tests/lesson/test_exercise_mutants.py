"""A tick means right: every small change to a solution is refused, or is listed as harmless."""

import ast
from copy import deepcopy
from dataclasses import replace
from operator import length_hint

import pytest

from aoc_helpers.exercise import Status
from tests.lesson.book import EXERCISES, pasted

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}

# For each exercise, why each change that passes changes no result.
SAME_NONE = "A function that ends returns None."
ROWS_ALIKE = "The last row is as long as the first."
ROBOT_UNSEEN = "The robot is never ahead of anything, so it need not be seen."
ONE_HALF_SEEN = "Only one cell is behind the near half, and it has had its turn."
HARMLESS = {
    "winning_turn": [SAME_NONE, ROWS_ALIKE],
    "my_bingo": ["Every board wins."],
    "rescan_visits": [ROWS_ALIKE],
    "diagonal_turn": [SAME_NONE],
    "fewest_moves": [SAME_NONE],
    "push_tall": [ROBOT_UNSEEN],
    "my_search": [ROBOT_UNSEEN, ONE_HALF_SEEN],
    "second_try": [ROBOT_UNSEEN, ONE_HALF_SEEN],
}


def variants(node):
    """What might stand in this node's place."""
    for new in SWAPS.get(type(node), []):
        yield new()
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.BoolOp(values=values):
            yield from values
        case ast.List(elts=items) | ast.Set(elts=items):
            for n in range(len(items)):
                yield type(node)(elts=items[:n] + items[n + 1 :], ctx=ast.Load())
        case ast.If(body=body):
            yield from (ast.Pass(), ast.If(ast.Constant(True), body, []))
        case ast.Assign() | ast.AugAssign() | ast.Return() | ast.Expr(value=ast.Call()):
            yield ast.Pass()


class Swap(ast.NodeTransformer):
    """Puts a new node in the place of the nth one that it visits, or just lists them."""

    def __init__(self, place=None, new=None):
        self.place, self.new, self.nodes = place, new, []

    def visit(self, node):
        self.nodes.append(node)
        return self.new if len(self.nodes) - 1 == self.place else self.generic_visit(node)


def mutants(source):
    """Each changed source, with the first line that differs."""
    tree = ast.parse(source)
    original, lister = ast.unparse(tree).splitlines(), Swap()
    lister.visit(tree)
    for place, node in enumerate(lister.nodes):
        for new in variants(node):
            changed = ast.unparse(Swap(place, new).visit(deepcopy(tree)))
            pairs = zip(original, changed.splitlines(), strict=False)
            was, now = next((a.strip(), b.strip()) for a, b in pairs if a != b)
            yield f"drop {was}" if now == "pass" else now, changed


class Budget(ast.NodeTransformer):
    """Counts each turn of a loop, so that an endless one is refused by a count and not a clock."""

    def visit_While(self, node):
        node.body.insert(0, ast.parse("next(turns_left)").body[0])
        return self.generic_visit(node)

    visit_For = visit_While


def with_budget(exercise, source, turns):
    """The function, and how many turns each of its calls has taken."""
    function = pasted(exercise, ast.unparse(Budget().visit(ast.parse(source))))
    taken = []

    def limited(*arguments):
        left = function.__globals__["turns_left"] = iter(range(turns))
        result = function(*arguments)
        taken.append(turns - length_hint(left))
        return result

    return limited, taken


@pytest.mark.parametrize("name", EXERCISES)
def test_each_small_change_to_a_solution_is_refused(name):
    patient = replace(EXERCISES[name], seconds=120)
    solution, taken = with_budget(patient, patient.solution_source, 10**9)
    assert patient.check(solution, quick=True).status is Status.RIGHT
    survivors = []
    for change, source in mutants(patient.solution_source):
        function, _ = with_budget(patient, source, 10 * max(taken))
        verdict = patient.check(function, quick=True)
        assert "still running" not in verdict.text, change
        if verdict.status is Status.RIGHT:
            survivors.append(change)
    advice = f"Add a case that refuses each of these, or its reason to HARMLESS: {survivors}"
    assert len(set(survivors)) == len(HARMLESS.get(name, [])), advice


@pytest.mark.parametrize("name", EXERCISES)
def test_the_cases_end_on_one_of_real_size(name):
    """Real is a 5 × 5 board, a map that is 50 wide, or a pile as tall as such a map."""

    def size(value):
        if isinstance(value, list | tuple):
            return sum(map(size, value))
        return len(value) if isinstance(value, str) else value

    last = EXERCISES[name].case(0)
    assert not last or size(last) >= 46, "End the cases with one from a full-size puzzle."
