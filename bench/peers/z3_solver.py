"""Inequalities in Z3's nonlinear real arithmetic, which has roots but no exp, log or atan."""

import operator
import time
from contextlib import suppress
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
}


class Translator:
    def __init__(self, variables: list[str]) -> None:
        self.variables = variables
        self.roots: list[z3.ExprRef] = []  # What defines the names of roots.
        self.defined: list[z3.ExprRef] = []  # What the terms need in order to have a value.

    def power(self, base: z3.ExprRef, exponent: Fraction) -> z3.ExprRef:
        if exponent < 0:
            raise Unstatable
        if exponent.denominator > 1:
            root = z3.FreshReal()
            equation = z3.Product([root] * exponent.denominator) == base
            self.roots.append(z3.Implies(base >= 0, z3.And(root >= 0, equation)))
            self.defined.append(base >= 0)
            base = root
        return z3.Product([base] * exponent.numerator)

    def term(self, tree: Tree) -> z3.ExprRef:
        match tree:
            case Fraction():
                return z3.RealVal(str(tree))
            case str() if tree in self.variables:
                return z3.Real(tree)
            case ("abs", argument):
                return z3.Abs(self.term(argument))
            case ("sqrt", argument):
                return self.power(self.term(argument), Fraction(1, 2))
            case ("^", base, exponent):
                return self.power(self.term(base), constant(exponent))
            case ("/", left, right):
                divisor = self.term(right)
                self.defined.append(divisor != 0)
                return self.term(left) / divisor
            case (str(name), left, right):
                return TOTAL[name](self.term(left), self.term(right))
        raise Unstatable


def satisfiable(formulas: list[z3.ExprRef]) -> z3.CheckSatResult:
    solver = z3.SolverFor("QF_NRA")
    solver.set(timeout=1000 * TIMEOUT_SECONDS)
    solver.add(formulas)
    return solver.check()


def decide_one(inequality: Inequality) -> Decision:
    translator = Translator(inequality.variables)
    hypotheses = [translator.term(tree) for tree in inequality.hypotheses]
    conclusion = z3.And(translator.term(inequality.conclusion), *translator.defined)
    hypotheses += translator.roots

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
