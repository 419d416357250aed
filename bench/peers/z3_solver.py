"""Inequalities in Z3's nonlinear real arithmetic, which has roots but no exp, log or atan."""

import operator
import time
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import z3

from peers.inequality import (
    TIMEOUT_SECONDS,
    Claim,
    Decision,
    Inequality,
    Tree,
    Unstatable,
    constant,
    read,
)

TOTAL = {"+": operator.add, "-": operator.sub, "*": operator.mul} | {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Value:
    term: z3.ExprRef
    needs: dict[int, z3.ExprRef]
    """The conditions for it to be defined, by Z3's id."""

    def needing(self, condition: z3.ExprRef) -> "Value":
        if z3.is_true(z3.simplify(condition)):
            return self
        return Value(self.term, self.needs | {condition.get_id(): condition})

    def using(self, part: "Value", guard: z3.ExprRef) -> "Value":
        """With `part` evaluated only where the guard holds."""
        return self.needing(z3.Implies(guard, z3.And(*part.needs.values()))) if part.needs else self


class Translator:
    def __init__(self, variables: list[str]) -> None:
        self.variables = variables
        self.roots: dict[tuple[int, int], tuple[z3.ExprRef, z3.ExprRef]] = {}
        """For a base and a degree, the name of the root and what defines it."""
        self.values: dict[int, Value] = {}  # By the identity of the tree.

    def root(self, base: Value, degree: int) -> Value:
        key = base.term.get_id(), degree
        if key not in self.roots:
            name = z3.FreshReal()
            equation = z3.Product([name] * degree) == base.term
            self.roots[key] = name, z3.Implies(base.term >= 0, z3.And(name >= 0, equation))
        return Value(self.roots[key][0], base.needs).needing(base.term >= 0)

    def power(self, base: Value, exponent: Fraction) -> Value:
        if exponent.denominator > 1:
            base = self.root(base, exponent.denominator)
        product = z3.Product([base.term] * abs(exponent.numerator)) if exponent else z3.RealVal(1)
        if exponent < 0:
            return Value(1 / product, base.needs).needing(base.term != 0)
        return Value(product, base.needs)

    def value(self, tree: Tree) -> Value:
        if id(tree) not in self.values:
            self.values[id(tree)] = self.translated(tree)
        return self.values[id(tree)]

    def translated(self, tree: Tree) -> Value:
        match tree:
            case Fraction():
                return Value(z3.RealVal(str(tree)), {})
            case str() if tree in self.variables:
                return Value(z3.Real(tree), {})
            case ("sqrt", argument):
                return self.root(self.value(argument), 2)
            case ("^", base, exponent):
                return self.power(self.value(base), constant(exponent))
            case (str(name), *arguments):
                return applied(name, [self.value(argument) for argument in arguments])
        raise Unstatable


def applied(name: str, arguments: list[Value]) -> Value:
    match name, arguments:
        case "abs", [a]:
            return Value(z3.Abs(a.term), a.needs)
        case "/", [a, b]:
            return Value(a.term / b.term, a.needs | b.needs).needing(b.term != 0)
        case "and", [a, b]:
            return Value(z3.And(a.term, b.term), a.needs).using(b, a.term)
        case "or", [a, b]:
            return Value(z3.Or(a.term, b.term), a.needs).using(b, z3.Not(a.term))
        case "if", [a, b, c]:
            choice = Value(z3.If(a.term, b.term, c.term), a.needs)
            return choice.using(b, a.term).using(c, z3.Not(a.term))
        case _, [a, b] if name in TOTAL:
            return Value(TOTAL[name](a.term, b.term), a.needs | b.needs)
    raise Unstatable


def satisfiable(formulas: list[z3.ExprRef]) -> z3.CheckSatResult:
    solver = z3.SolverFor("QF_NRA")
    solver.set(timeout=1000 * TIMEOUT_SECONDS)
    solver.add(formulas)
    return solver.check()


def decide_one(inequality: Inequality) -> Decision:
    translator = Translator(inequality.variables)
    assumed = [translator.value(tree) for tree in inequality.hypotheses]
    claimed = translator.value(inequality.conclusion)
    needs = (need for value in [*assumed, claimed] for need in value.needs.values())
    conclusion = z3.And(claimed.term, *needs)
    hypotheses = [value.term for value in assumed]
    hypotheses += [definition for _, definition in translator.roots.values()]

    start = time.process_time()
    verdict = None
    counterexample = satisfiable([*hypotheses, z3.Not(conclusion)])
    if counterexample == z3.sat:
        verdict = "refuted"
    elif counterexample == z3.unsat:
        verdict = "vacuous" if satisfiable(hypotheses) == z3.unsat else "proved"
    return Decision(verdict, 1e3 * (time.process_time() - start))


def decide(claims: list[Claim], _: Path) -> dict[str, Decision]:
    """For each claim that can be stated, by id."""
    decisions = {}
    for claim in claims:
        with suppress(Unstatable):
            decisions[claim["id"]] = decide_one(read(claim))
    return decisions
