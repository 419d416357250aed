"""A scalar claim of a claim file, as trees that a peer's translator can walk."""

import ast
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

Claim = dict[str, Any]

TIMEOUT_SECONDS = 2

Tree = Fraction | str | tuple["Tree", ...]
"""A number, a name, or an operator's name followed by its arguments."""

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"} | {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


class Unstatable(Exception):
    """The claim has something that the peer's logic lacks, as a matrix or a logarithm."""


@dataclass(frozen=True)
class Decision:
    verdict: str | None
    milliseconds: float


@dataclass(frozen=True)
class Inequality:
    variables: list[str]
    hypotheses: list[Tree]
    conclusion: Tree


def parse(text: str, definitions: dict[str, Tree]) -> Tree:
    source = text.strip().replace("^", "**")

    def walk(node: ast.expr) -> Tree:
        match node:
            case ast.Constant():
                return Fraction(source[node.col_offset : node.end_col_offset])
            case ast.Name(name):
                return definitions.get(name, name)
            case ast.UnaryOp(ast.USub(), operand):
                return ("-", Fraction(0), walk(operand))
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return (OPERATORS[type(operator)], walk(left), walk(right))
            case ast.Call(ast.Name(name), [argument]):
                return (name, walk(argument))
        raise Unstatable

    try:
        return walk(ast.parse(source, mode="eval").body)
    except SyntaxError as error:
        raise Unstatable from error


def constant(tree: Tree) -> Fraction:
    """The value of an exponent."""
    match tree:
        case Fraction():
            return tree
        case ("-", left, right):
            return constant(left) - constant(right)
        case ("/", left, right):
            return constant(left) / constant(right)
    raise Unstatable


def read(claim: Claim) -> Inequality:
    definitions: dict[str, Tree] = {}
    for definition in claim.get("let", []):
        name, body = definition.split("=")
        definitions[name.strip()] = parse(body, definitions)
    variables, bounds = [], []
    for domain in claim.get("for", []):
        interval = re.fullmatch(r"(\w+) in ([\[(])(.+), (.+)([\])])", domain)
        if not interval:
            raise Unstatable
        name, opening, low, high, closing = interval.groups()
        variables.append(name)
        if low != "-inf":
            bounds.append(f"{low} {'<=' if opening == '[' else '<'} {name}")
        if high != "inf":
            bounds.append(f"{name} {'<=' if closing == ']' else '<'} {high}")
    hypotheses = [parse(text, definitions) for text in bounds + claim.get("assume", [])]
    return Inequality(variables, hypotheses, parse(claim["holds"], definitions))
