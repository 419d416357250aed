"""CoopTS in NumPy, with every run and agent in one batch."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from peers.job import Answer, Job

Array = NDArray[np.float64]

GAPS = 7
HORIZON = 3
DIMENSION = 4
SAMPLES = 4
SIGMA = 1.0
BETA = 0.5

ACTIONS = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]])
FEATURES = np.array([[1, s, *(x / np.sqrt(2))] for s in (0, 1) for x in ACTIONS]) / np.sqrt(3)


def draw_phe(gram: Array, moment: Array, _: Array, noise: Array) -> Array:
    lower = np.linalg.cholesky(gram)
    # Substitution by hand, over the whole batch, beats a batched solve of 4 × 4 systems.
    x = moment.copy()
    for i in range(DIMENSION):
        x[..., i] /= lower[..., i, i]
        x[..., i + 1 :] -= lower[..., i + 1 :, i] * x[..., i, None]
    weights: Array = x[..., None] + SIGMA * noise
    for i in reversed(range(DIMENSION)):
        weights[..., i, :] /= lower[..., i, i, None]
        weights[..., :i, :] -= lower[..., i, :i, None] * weights[..., i, None, :]
    return weights


def draw_lmc(log_factor: float, gram: Array, moment: Array, previous: Array, noise: Array) -> Array:
    values, vectors = np.linalg.eigh(gram)
    largest = values[..., -1:]
    steps = np.ceil(2 * largest / values[..., :1] * log_factor)
    a = 1 - values / (2 * largest)
    decay = (a**steps)[..., None]
    spread = np.sqrt((1 - decay**2) / (BETA * values * (1 + a))[..., None])
    transposed = vectors.swapaxes(-1, -2)
    centre = transposed @ moment[..., None] / values[..., None]
    weights: Array = vectors @ (centre + decay * (transposed @ previous - centre) + spread * noise)
    return weights


def sweep(method: str, runs: int, agents: int, episodes: int) -> Answer:
    rng = np.random.Generator(np.random.SFC64(1))
    log_factor = float(np.log(4 * HORIZON * episodes * agents * DIMENSION))
    draw = draw_phe if method == "phe" else partial(draw_lmc, log_factor)
    batch = (runs, agents)
    gaps = 0.4 * 0.5 ** (np.arange(runs) % GAPS)
    hidden = ACTIONS[rng.integers(4, size=(HORIZON, runs))]
    up = 0.5 + gaps[:, None] * (hidden @ ACTIONS.T) / 2  # P(s' = 1) by step, run and action
    optimal = (HORIZON - 1) * (0.5 + gaps)
    run = np.arange(runs)[:, None]

    # Columns: the Gram matrix, the rewards' moment, and the moments of the two next states.
    server = np.zeros((HORIZON, runs, 1, DIMENSION, DIMENSION + 3))
    server[..., :DIMENSION] = np.eye(DIMENSION)
    seen = np.repeat(server, agents, axis=2)
    rows = np.array(
        [
            [np.outer(phi, [*phi, pair // 4, 1 - s, s]) for s in (0, 1)]
            for pair, phi in enumerate(FEATURES)
        ]
    )
    weights = np.zeros((HORIZON, *batch, DIMENSION, SAMPLES))
    policy = np.zeros((HORIZON, *batch, 2), dtype=np.intp)
    server_det = np.ones((HORIZON, runs, 1))
    last = np.zeros(runs)
    regret = np.zeros(runs)
    synchronizations = 0

    for episode in range(1, episodes + 1):
        value = np.zeros((*batch, 2))
        for h in reversed(range(HORIZON)):
            data = seen[h]
            moment = data[..., 4] + data[..., 5] * value[..., :1] + data[..., 6] * value[..., 1:]
            noise = rng.standard_normal(weights[h].shape)
            weights[h] = draw(data[..., :4], moment, weights[h], noise)
            q = np.tensordot(weights[h].transpose(3, 0, 1, 2), FEATURES.T, 1).max(axis=0)
            q = q.clip(0, HORIZON - h).reshape(*batch, 2, 4)
            policy[h] = (q + 1e-12 * rng.random(q.shape)).argmax(axis=-1)
            value = np.take_along_axis(q, policy[h][..., None], axis=-1)[..., 0]

        state = np.zeros(batch, dtype=np.intp)
        in_one = np.zeros(batch)
        regret += agents * optimal
        for h in range(HORIZON):
            regret -= in_one.sum(axis=1)
            chances = up[h][run[..., None], policy[h]]
            in_one = (1 - in_one) * chances[..., 0] + in_one * chances[..., 1]
            action = np.where(state, policy[h, ..., 1], policy[h, ..., 0])
            following = (rng.random(batch) < up[h][run, action]).astype(np.intp)
            seen[h] += rows[4 * state + action, following]
            state = following

        gain = np.log((np.linalg.det(seen[..., :4]) / server_det).max(axis=(0, 2)))
        fired = gain * (episode - last) >= episodes / (DIMENSION * agents)
        if fired.any():
            server[:, fired] += (seen[:, fired] - server[:, fired]).sum(axis=2, keepdims=True)
            seen[:, fired] = server[:, fired]
            server_det[:, fired] = np.linalg.det(server[:, fired][..., :4])
            last[fired] = episode
            synchronizations += int(fired.sum())
    return {"mean_regret": float(regret.mean()), "mean_synchronizations": synchronizations / runs}


def job(_: Path, benchmark: str) -> Job:
    method, *sizes = benchmark.split("/")[1:]
    runs, agents, episodes = map(int, sizes)
    route = partial(sweep, method, runs, agents, episodes)
    # The sides draw different random numbers, and a run's regret varies by about 30%.
    return Job({"NumPy, one batch": route}, tolerance=1.3 / runs**0.5, targets={"NumPy": 10})
