"""The excitation bound as a property test in Hypothesis, on chains of the catalogue's sizes."""

from functools import partial
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.typing import NDArray

from peers.job import Answer, Job

Array = NDArray[np.float64]
Case = tuple[float, Array, Array]
"""γ; weights for each row of the transition matrix and then for the start; the features."""

CASES = 1000
ROUNDING = 1e-9


class Violation(Exception):
    pass


def check(case: Case, from_occupancy: bool) -> None:
    gamma, weights, phi = case
    laws = weights / weights.sum(axis=1, keepdims=True)
    transition, law = laws[:-1], laws[-1]
    if from_occupancy:
        law = np.linalg.solve(np.eye(len(law)) - gamma * transition.T, (1 - gamma) * law)
    weighted = phi * law
    h, c = weighted @ phi.T, weighted @ (transition @ phi.T)
    values, vectors = np.linalg.eigh(h)
    excesses = [
        (1 - gamma**0.5) * values[0] - np.linalg.svdvals(h - gamma * c)[-1],
        values[0] - (phi * phi).sum(axis=0).max() / len(phi),
    ]
    if values[0] > 1e-4:
        whiten = vectors / np.sqrt(values)
        excesses.append(np.linalg.svdvals(whiten.T @ c @ whiten)[0] - gamma**-0.5)
    if max(excesses) > ROUNDING:
        raise Violation


@st.composite
def by_entries(draw: st.DrawFn) -> Case:
    states = draw(st.integers(2, 8))
    size = draw(st.integers(1, min(states, 4)))
    return (
        draw(st.floats(0.001, 0.999)),
        draw(arrays(np.float64, (states + 1, states), elements=st.floats(1e-9, 1))),
        draw(arrays(np.float64, (size, states), elements=st.floats(-1, 1))),
    )


def from_seed(number: int) -> Case:
    """Hypothesis draws one integer and NumPy the rest: the quickest way, but it cannot shrink."""
    rng = np.random.default_rng(number)
    states = int(rng.integers(2, 9))
    size = int(rng.integers(1, min(states, 4) + 1))
    weights = rng.random((states + 1, states)) ** 8
    return rng.uniform(0.001, 0.999), weights, rng.uniform(-1, 1, (size, states))


def search(strategy: st.SearchStrategy[Case], from_occupancy: bool) -> Answer:
    tried = 0

    @seed(1)
    @settings(
        max_examples=CASES,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def test(case: Case) -> None:
        nonlocal tried
        tried += 1
        check(case, from_occupancy)

    try:
        test()
    except Violation:
        return {"cases": tried, "holds": 0}
    return {"cases": tried, "holds": 1}


def job(_: Path, __: str) -> Job:
    seeded = st.integers(0, 2**63).map(from_seed)
    control = {"control_fails": 1 - search(seeded, from_occupancy=False)["holds"]}

    def route(strategy: st.SearchStrategy[Case]) -> Answer:
        return search(strategy, from_occupancy=True) | control

    routes = {
        "Hypothesis, array strategies": partial(route, by_entries()),
        "Hypothesis, one seed for NumPy": partial(route, seeded),
    }
    return Job(dict(routes), tolerance=0, targets={"Hypothesis": 50})
