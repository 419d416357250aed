"""Every third claim of false-matrices.toml, as a margin to minimise over a box.

Each has its largest size, and coordinates that keep it in its domain. Hypotheses are a penalty, and
count as met within TOLERANCE. That favours the peers: their witnesses are never made exact.
"""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from hypothesis import HealthCheck, Phase, given, seed, settings, strategies, target
from hypothesis.extra.numpy import arrays
from numpy.linalg import det, eigvalsh, norm, solve
from numpy.typing import NDArray
from scipy.linalg import expm
from scipy.optimize import differential_evolution
from scipy.special import softmax

type Array = NDArray[np.float64]
type Number = float | np.floating | Array

TOLERANCE = 1e-6
PENALTY = 10


@dataclass(frozen=True)
class Sides:
    low: Number
    high: Number
    breach: Number = 0.0
    """How far the hypotheses are from being met."""


def gram(b: Array) -> Array:
    return b @ b.T


def symmetric(a: Array) -> Array:
    return np.triu(a) + np.triu(a, 1).T


def rows(w: Array) -> Array:
    weights: Array = np.abs(w) + 1e-300
    result: Array = weights / weights.sum(axis=-1, keepdims=True)
    return result


def wide(z: Array, limit: float = 3) -> Array:
    """For a range without ends."""
    result: Array = np.sinh(limit * z)
    return result


def golden_thompson(*parts: Array) -> Sides:
    a, b, c = (2 * symmetric(part) for part in parts)
    return Sides(np.trace(expm(a + b + c)), abs(np.trace(expm(a) @ expm(b) @ expm(c))))


def loewner(x: Array, y: Array) -> Sides:
    a, b = gram(x), gram(y)
    return Sides(0, eigvalsh(b @ b - a @ a)[0], max(0, -eigvalsh(b - a)[0]))


def reversibility(p: Array, law: Array) -> Sides:
    return Sides(abs(law[0] * p[0, 1] - law[1] * p[1, 0]), 0, norm(p.T @ law - law))


def doubly_stochastic(p: Array) -> Sides:
    return Sides(0, max(np.trace(p) - 1, p.max() - 0.6), norm(p.sum(axis=0) - 1))


def bellman(p: Array, r: Array, g: Array, v: Array) -> Sides:
    values = wide(v)
    return Sides(np.ptp(values), 1, norm(values - abs(r) - 0.99 * abs(g) * (rows(p) @ values)))


def lyapunov(a: Array, p: Array) -> Sides:
    return Sides(norm(a, 2), 1, norm(p - a.T @ p @ a - np.eye(3)))


def kantorovich(a: Array, x: Array) -> Sides:
    least, greatest = eigvalsh(a)[[0, -1]]
    factor = 0.95 * (greatest + least) ** 2 / (4 * greatest * least)
    return Sides((x @ a @ x) * (x @ solve(a, x)), factor * (x @ x) ** 2)


def reverse_pinsker(p: Array, q: Array) -> Sides:
    return Sides(p @ np.log(p / q), 30 * norm(p - q, 1))


def poincare(x: Array) -> Sides:
    return Sides(x @ x, 30 * (x[0] ** 2 + x[-1] ** 2 + norm(np.diff(x)) ** 2))


def orthonormal_pair(u: Array, v: Array) -> Sides:
    return Sides(abs(u[0] * v[0]), 0.45, abs(norm(u) - 1) + abs(norm(v) - 1) + abs(u @ v))


type Claim = tuple[list[tuple[int, ...]], Callable[..., Sides]]

CLAIMS: dict[str, Claim] = {
    "l1-l2-const": ([(30,)], lambda v: Sides(norm(v, 1), 5 * norm(v))),
    "l2-linf": ([(50,)], lambda v: Sides(norm(v), 0.99 * 50**0.5 * norm(v, np.inf))),
    "fro-op-tight": ([(10, 10)], lambda a: Sides(norm(a), 9.5**0.5 * norm(a, 2))),
    "hadamard6": ([(6, 6)], lambda a: Sides(abs(det(a)), 150)),
    "golden-thompson3": ([(2, 2)] * 3, golden_thompson),
    "loewner-hyp6": ([(6, 6)] * 2, loewner),
    "orth-inf": ([(2, 2)], lambda q: Sides(norm(q, np.inf), 1, norm(q.T @ q - np.eye(2)))),
    "proj-norm2": ([(3, 3)], lambda z: Sides(norm(p := wide(z), 2), 2, norm(p @ p - p))),
    "commute-diag": (
        [(3, 3)] * 2,
        lambda a, b: Sides(norm(a @ b.T - b.T @ a), 0, norm(a @ b - b @ a)),
    ),
    "stationary-rev": ([(4, 4), (4,)], lambda p, law: reversibility(rows(p), rows(law))),
    "doubly-diag": ([(4, 4)], lambda p: doubly_stochastic(rows(p))),
    "unit-orth": ([(4,)] * 2, orthonormal_pair),
    "det1": ([(4, 4)], lambda b: Sides(4.1, np.trace(a := 4 * gram(b)), abs(det(a) - 1))),
    "lyapunov": ([(3, 3)] * 2, lambda a, b: lyapunov(wide(a), gram(wide(b)))),
    "bellman2": ([(3, 3), (3,), (1,), (3,)], bellman),
    "abs-psd": ([(5, 5)], lambda b: Sides(0, eigvalsh(abs(gram(b)))[0])),
    "poincare": ([(20,)], poincare),
    "scale2": ([(3,)], lambda z: Sides(np.log1p(norm(wide(z, 100))), 20)),
    "kl-reverse": ([(4,)] * 2, lambda p, q: reverse_pinsker(softmax(100 * p), softmax(100 * q))),
    "softmax-lip": (
        [(6,)] * 2,
        lambda x, y: Sides(norm(softmax(5 * x) - softmax(5 * y)), 0.49 * norm(5 * x - 5 * y)),
    ),
    "kantorovich": ([(6, 6), (6,)], lambda b, x: kantorovich(gram(b) + 1e-9 * np.eye(6), x)),
    "dim-free": ([(50,)], lambda w: Sides(np.sqrt(rows(w)).sum(), 6)),
}


class Stop(BaseException):
    """Ends a peer's search. Hypothesis would take an Exception for a failing test."""


class Objective:
    def __init__(self, claim: Claim, seconds: float) -> None:
        self.shapes, self.sides = claim
        self.ends = np.cumsum([np.prod(shape) for shape in self.shapes])
        self.size = int(self.ends[-1])
        self.deadline = time.process_time() + seconds
        self.refuted = False

    def __call__(self, z: Array) -> float:
        parts = zip(np.split(z, self.ends[:-1]), self.shapes, strict=True)
        sides = self.sides(*(part.reshape(shape) for part, shape in parts))
        low, high, breach = float(sides.low), float(sides.high), float(sides.breach)
        gap = high - low
        self.refuted = breach <= TOLERANCE and gap < -10 * TOLERANCE
        if self.refuted or time.process_time() > self.deadline:
            raise Stop
        scale = abs(high) + abs(low) if high and low else 1
        return gap / scale + PENALTY * breach


def by_hypothesis(objective: Objective) -> None:
    @seed(1)
    @settings(
        max_examples=10_000,
        deadline=None,
        database=None,
        phases=[Phase.generate, Phase.target],
        suppress_health_check=list(HealthCheck),
    )
    @given(arrays(np.float64, objective.size, elements=strategies.floats(-1, 1)))
    def test(z: Array) -> None:
        target(-objective(z))

    test()


def by_evolution(objective: Objective) -> None:
    differential_evolution(objective, [(-1, 1)] * objective.size, maxiter=10**6, tol=0, rng=1)


def refutes(search: Callable[[Objective], None], name: str, seconds: float) -> bool:
    objective = Objective(CLAIMS[name], seconds)
    with contextlib.suppress(Stop):
        search(objective)
    return objective.refuted
