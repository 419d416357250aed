"""Inequalities in Coq's `interval` tactic.

It proves and does not search, so it is told which claims are false, and refutes one by proving the
opposite on the whole domain. Only the attempt that succeeds is timed, without loading or `Qed`.
"""

import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from measure import run
from peers.inequality import TIMEOUT_SECONDS, Claim, Decision, Tree, Unstatable, constant, read

PREAMBLE = """From Coq Require Import Reals.
From Interval Require Import Tactic.
Open Scope R_scope.
"""
FUNCTIONS = {"abs": "Rabs", "atan": "atan", "exp": "exp", "log": "ln", "sqrt": "sqrt"}
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
INFIX = {"+", "-", "*", "/", *OPPOSITES}


def term(tree: Tree) -> str:
    match tree:
        case Fraction():
            return f"({tree})"
        case str():
            return "PI" if tree == "pi" else tree
        case (str(name), argument) if name in FUNCTIONS:
            return f"({FUNCTIONS[name]} {term(argument)})"
        case ("^", base, exponent):
            n = constant(exponent)
            if n.denominator > 1:
                return f"(Rpower {term(base)} ({n}))"
            return f"({term(base)} ^ {n})" if n >= 0 else f"(/ {term(base)} ^ {-n})"
        case (str(name), left, right) if name in INFIX:
            return f"({term(left)} {name} {term(right)})"
    raise Unstatable


def attempts(variables: list[str]) -> list[str]:
    if not variables:
        return ["interval", "interval with (i_prec 200)"]
    first = variables[0]
    options = [f"i_bisect {first}, i_autodiff {first}, i_depth 40"]
    if len(variables) == 1:
        options.append(f"i_bisect {first}, i_taylor {first}, i_depth 40")
    else:
        split = ", ".join(f"i_bisect {name}" for name in variables)
        options.append(f"{split}, i_depth {40 * len(variables)}")
    return ["interval", *(f"interval with ({option})" for option in options)]


def goal(claim: Claim) -> str:
    inequality = read(claim)
    conclusion = inequality.conclusion
    match conclusion:
        case (str(relation), left, right) if claim["expect"] == "refuted" and relation in OPPOSITES:
            conclusion = (OPPOSITES[relation], left, right)
    binders = "".join(f"forall {name} : R, " for name in inequality.variables)
    statement = " -> ".join(term(tree) for tree in [*inequality.hypotheses, conclusion])
    tactics = (
        f'try time "{claim["id"]}" (timeout {TIMEOUT_SECONDS} (solve [{attempt}]))'
        for attempt in attempts(inequality.variables)
    )
    return f"Goal {binders}{statement}.\nProof. intros; {'; '.join(tactics)}. Abort.\n"


def decide(claims: list[Claim], folder: Path) -> dict[str, Decision]:
    """For each claim that can be stated, by id."""
    goals = {}
    for claim in claims:
        with suppress(Unstatable):
            goals[claim["id"]] = goal(claim)
    file = folder / "Claims.v"
    file.write_text(PREAMBLE + "".join(goals.values()))
    decisions = dict.fromkeys(goals, Decision(None, 0))
    expected = {claim["id"]: claim["expect"] for claim in claims}
    success = r"Tactic call (\S+) ran for \S+ secs \((\S+)u,(\S+)s\) \(success\)"
    for name, user, system in re.findall(success, " ".join(run("coqc", file).output.split())):
        verdict = "refuted" if expected[name] == "refuted" else "proved"
        decisions[name] = Decision(verdict, 1e3 * (float(user) + float(system)))
    return decisions
