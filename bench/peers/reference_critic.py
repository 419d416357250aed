"""The critic step at 256 bits, in mpmath (on GMP) and in python-flint."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import flint
import numpy as np
from mpmath import mp

from peers.critic_step import ALPHA, DIMENSION, DRIFT_BOUND, GAMMA, LAMBDA, SIGMA, Array
from peers.job import Answer, Job

BITS = 256

Number = Any
Rows = list[list[Number]]


@dataclass(frozen=True)
class Arithmetic:
    number: Callable[[float], Number]
    cos: Callable[[Number], Number]
    exp: Callable[[Number], Number]
    floor: Callable[[Number], Number]
    products: Callable[[Rows, Rows], Rows]
    """The inner product of each row of the first with each row of the second."""
    solve: Callable[[Rows, list[Number]], list[Number]]


MPMATH = Arithmetic(
    mp.mpf,
    mp.cos,
    mp.exp,
    mp.floor,
    lambda a, b: [[mp.fdot(x, y) for y in b] for x in a],
    lambda a, b: list(mp.lu_solve(a, b)),
)


def flint_products(a: Rows, b: Rows) -> Rows:
    return list((flint.arb_mat(a) * flint.arb_mat(b).transpose()).tolist())


def flint_solve(a: Rows, b: list[Number]) -> list[Number]:
    return list(
        flint.arb_mat(a).solve(flint.arb_mat([[x] for x in b]), algorithm="approx").entries()
    )


FLINT = Arithmetic(
    flint.arb, flint.arb.cos, flint.arb.exp, flint.arb.floor, flint_products, flint_solve
)


def shifted(matrix: Rows, shift: Number) -> Rows:
    return [[x + shift if i == j else x for j, x in enumerate(row)] for i, row in enumerate(matrix)]


def length(vector: list[Number]) -> Number:
    return sum(x * x for x in vector) ** 0.5


def sigma_min(kit: Arithmetic, matrix: Rows) -> Number:
    """LAPACK's singular vector in doubles, refined by one step of Rayleigh's iteration."""

    def stretch(vector: list[Number]) -> Number:
        return length(kit.products([vector], matrix)[0]) / length(vector)

    guess = [kit.number(x) for x in np.linalg.svd(np.array(matrix, dtype=float)).Vh[-1].tolist()]
    columns = [list(column) for column in zip(*matrix, strict=True)]
    gram = kit.products(columns, columns)
    return stretch(kit.solve(shifted(gram, -(stretch(guess) ** 2)), guess))


def step(kit: Arithmetic, data: dict[str, list[list[float]]]) -> Answer:
    sigma, alpha, gamma = kit.number(SIGMA), kit.number(ALPHA), kit.number(GAMMA)
    growth = alpha**2 / (2 * sigma**2 * (1 - alpha**2))
    stretch = (1 - alpha**2) ** -0.5
    waves = [
        [*(stretch * x for x in frequency), kit.number(phase)]
        for frequency, (phase,) in zip(data["frequencies"], data["phases"], strict=True)
    ]
    scale = (kit.number(2) / len(waves)) ** 0.5
    scale *= kit.exp(-growth * DIMENSION * kit.number(DRIFT_BOUND) ** 2)

    def features(name: str) -> Rows:
        """A feature in each row."""
        points = [[kit.number(x) for x in [*drift, 1]] for drift in data[name]]
        rewards = [-sum(x * x for x in point[:-1]) for point in points]
        amplitudes = [scale * kit.exp(-growth * reward) for reward in rewards]
        return [rewards] + [
            [size * kit.cos(angle) for size, angle in zip(amplitudes, angles, strict=True)]
            for angles in kit.products(waves, points)
        ]

    now = features("drifts")
    differences = [
        [x - gamma * y for x, y in zip(row, later, strict=True)]
        for row, later in zip(now, features("next_drifts"), strict=True)
    ]
    means = [[x / len(now[0]) for x in row] for row in kit.products(now, [*differences, now[0]])]
    matrix = shifted([row[:-1] for row in means], kit.number(LAMBDA))
    weights = kit.solve(matrix, [row[-1] for row in means])

    answer = {}
    for name, value in ("sigma_min", sigma_min(kit, matrix)), ("weight_norm", length(weights)):
        answer[name] = float(value)
        answer[f"{name}_bits"] = float(
            kit.floor(value * 2**160) - kit.floor(value * 2**128) * 2**32
        )
    return answer


def job(inputs: Path, benchmark: str) -> Job:
    count = int(benchmark.split("/")[1])
    mp.prec = BITS

    def read(name: str) -> Array:
        return np.fromfile(inputs / f"critic_step-{count}-{name}")

    data = {
        "drifts": read("drifts").reshape(-1, DIMENSION).tolist(),
        "next_drifts": read("next_drifts").reshape(-1, DIMENSION).tolist(),
        "frequencies": read("frequencies").reshape(DIMENSION, -1).T.tolist(),
        "phases": read("phases").reshape(-1, 1).tolist(),
    }

    def in_flint() -> Answer:
        with flint.ctx.workprec(BITS):
            return step(FLINT, data)

    routes: dict[str, Callable[[], Answer]] = {
        "mpmath, fdot on lists": partial(step, MPMATH, data),
        "python-flint": in_flint,
    }
    return Job(routes, tolerance=1e-14, targets={"mpmath": 15})
