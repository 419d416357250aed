"""A scalar claim of a claim file, as trees that a peer's translator can walk."""

import ast
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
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
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.And: "and",
    ast.Or: "or",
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


@dataclass(frozen=True)
class Function:
    """One that a `let` defines."""

    parameters: list[str]
    body: str


def parse(text: str, names: dict[str, Tree], functions: dict[str, Function]) -> Tree:
    """With the definitions written out. Each use of a name is the same object."""
    source = re.sub(r"\bif\(", "if_(", text.strip().replace("^", "**"))

    def walk(node: ast.expr) -> Tree:
        match node:
            case ast.Constant():
                return Fraction(source[node.col_offset : node.end_col_offset])
            case ast.Name(name):
                return names.get(name, name)
            case ast.UnaryOp(ast.USub(), operand):
                return ("-", Fraction(0), walk(operand))
            case ast.BinOp(left, operator, right):
                return (OPERATORS[type(operator)], walk(left), walk(right))
            case ast.BoolOp(connective, parts):
                return joined(OPERATORS[type(connective)], [walk(part) for part in parts])
            case ast.Compare(first, relations, rest):
                links = zip(relations, pairwise(map(walk, [first, *rest])), strict=True)
                return joined("and", [(OPERATORS[type(link)], *sides) for link, sides in links])
            case ast.Call(ast.Name(name), arguments) if name in functions:
                bound = dict(zip(functions[name].parameters, map(walk, arguments), strict=True))
                return parse(functions[name].body, {**names, **bound}, functions)
            case ast.Call(ast.Name(name), arguments):
                return (name.removesuffix("_"), *map(walk, arguments))
        raise Unstatable

    try:
        return walk(ast.parse(source, mode="eval").body)
    except (SyntaxError, KeyError, RecursionError) as error:
        raise Unstatable from error


def joined(connective: str, parts: list[Tree]) -> Tree:
    return reduce(lambda left, right: (connective, left, right), parts)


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
    names: dict[str, Tree] = {}
    functions: dict[str, Function] = {}
    for definition in claim.get("let", []):
        head, body = definition.split("=", 1)
        name, *parameters = re.findall(r"\w+", head)
        if parameters:
            functions[name] = Function(parameters, body)
        else:
            names[name] = parse(body, names, functions)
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
    hypotheses = [parse(text, names, functions) for text in bounds + claim.get("assume", [])]
    return Inequality(variables, hypotheses, parse(claim["holds"], names, functions))
