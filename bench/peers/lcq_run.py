"""One seed of CDCPG on LCQ in NumPy, vectorised over the samples and the agents.

lcq_run.cpp has the same constants. The random numbers differ, so the final returns agree only to
the spread between seeds.
"""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from peers.job import Answer, Job

Array = NDArray[np.float64]

RHO, BETA, COUPLING = 0.7, 0.5, 0.2
NEIGHBOR_COST, ACTION_COST = 0.5, 0.5
NOISE_STD, INITIAL_STD, POLICY_STD = 0.1, 0.5, 0.3
STATE_LIMIT, ACTION_LIMIT = 3.0, 5.0
GAMMA, LAMBDA, STEP, WEIGHT_RADIUS = 0.95, 1e-4, 0.05, 1000.0
ITERATIONS, CRITIC_SAMPLES, GRADIENT_SAMPLES = 200, 2000, 1024
SAMPLES = CRITIC_SAMPLES + GRADIENT_SAMPLES
PAIRS = [(j, k) for j in range(3) for k in range(j + 1)]


class Run:
    """Agents lie on a path. Both batches of an iteration are rolled out together."""

    def __init__(self, agents: int, single_precision_noise: bool) -> None:
        adjacency = np.eye(agents, k=1) + np.eye(agents, k=-1)
        self.dynamics = COUPLING * adjacency + np.diag(RHO - COUPLING * adjacency.sum(axis=1))
        self.costs = np.eye(agents) + NEIGHBOR_COST * adjacency
        self.gathered = np.eye(agents) + adjacency
        self.theta = np.zeros(agents)
        self.gains = np.zeros((SAMPLES, agents))  # θ in every row: broadcasting is slower.
        self.rng = np.random.Generator(np.random.SFC64(1))
        self.noise = np.empty((SAMPLES, agents), np.float32 if single_precision_noise else float)
        self.actions = np.empty((SAMPLES, agents))
        self.later = np.empty((SAMPLES, agents))
        self.push = np.empty((SAMPLES, agents))

    def add_noise(self, values: Array, deviation: float) -> None:
        noise = self.noise[: len(values)]
        self.rng.standard_normal(dtype=noise.dtype, out=noise)
        noise *= deviation
        values += noise

    def move(self, states: Array) -> None:
        count = len(states)
        actions, later, push = self.actions[:count], self.later[:count], self.push[:count]
        np.multiply(states, self.gains[:count], out=actions)
        self.add_noise(actions, POLICY_STD)
        actions.clip(-ACTION_LIMIT, ACTION_LIMIT, out=push)
        push *= BETA
        np.matmul(states, self.dynamics, out=later)
        later += push
        self.add_noise(later, NOISE_STD)
        later.clip(-STATE_LIMIT, STATE_LIMIT, out=states)

    def sample(self) -> tuple[Array, Array, Array]:
        """States, actions and next states, with an agent in each row."""
        times = self.rng.geometric(1 - GAMMA, SAMPLES) - 1
        self.gains[:] = self.theta
        states = np.zeros_like(self.gains)
        self.add_noise(states, INITIAL_STD)
        states.clip(-STATE_LIMIT, STATE_LIMIT, out=states)
        for running in SAMPLES - np.cumsum(np.bincount(times))[:-1]:
            self.move(states[:running])
        order = self.rng.permutation(SAMPLES)
        now = states[order].T.copy()
        self.move(states)
        return now, self.actions[order].T.copy(), states[order].T.copy()

    @staticmethod
    def features(states: Array) -> Array:
        """By agent, feature and sample. A missing neighbour's features are 0."""
        agents = len(states)
        padded = np.pad(states, ((1, 1), (0, 0)))
        phi = np.empty((agents, 1 + len(PAIRS), SAMPLES))
        phi[:, 0] = 1
        for row, (j, k) in enumerate(PAIRS, 1):
            np.multiply(padded[j : j + agents], padded[k : k + agents], out=phi[:, row])
        return phi

    def gradient(self) -> Array:
        states, actions, later = self.sample()
        rewards = -self.costs @ states**2
        rewards -= ACTION_COST * actions.clip(-ACTION_LIMIT, ACTION_LIMIT) ** 2
        phi, difference = self.features(states), self.features(later)
        difference *= -GAMMA
        difference += phi
        fit, use = slice(CRITIC_SAMPLES), slice(CRITIC_SAMPLES, None)
        matrices = phi[..., fit] @ difference[..., fit].transpose(0, 2, 1) / CRITIC_SAMPLES
        matrices += LAMBDA * np.eye(phi.shape[1])
        weights = np.linalg.solve(matrices, phi[..., fit] @ rewards[:, fit, None] / CRITIC_SAMPLES)
        weights[np.linalg.svd(matrices, compute_uv=False)[:, -1] <= 1e-12] = 0
        weights /= np.maximum(1, np.linalg.norm(weights, axis=1, keepdims=True) / WEIGHT_RADIUS)
        errors = rewards[:, use] - (weights.transpose(0, 2, 1) @ difference[..., use])[:, 0]
        scores = (actions[:, use] - self.theta[:, None] * states[:, use]) * states[:, use]
        result: Array = (self.gathered @ errors * scores).mean(axis=1)
        return result / (POLICY_STD**2 * (1 - GAMMA))

    def exact_return(self) -> float:
        closed = self.dynamics + BETA * np.diag(self.theta)
        cost = np.diag(self.costs.sum(axis=0) + ACTION_COST * self.theta**2)
        p = linalg.solve_discrete_lyapunov(np.sqrt(GAMMA) * closed.T, cost)
        variance = INITIAL_STD**2 + GAMMA * (NOISE_STD**2 + (BETA * POLICY_STD) ** 2) / (1 - GAMMA)
        return float(-variance * np.diag(p).mean() - ACTION_COST * POLICY_STD**2 / (1 - GAMMA))


def learn(agents: int, single_precision_noise: bool) -> Answer:
    run = Run(agents, single_precision_noise)
    for k in range(ITERATIONS):
        step = STEP * (1 + np.cos(np.pi * k / ITERATIONS)) / 2
        run.theta = (run.theta + step * run.gradient()).clip(-1.5, 0.5)
    return {"final_return": run.exact_return()}


def job(_: Path, benchmark: str) -> Job:
    agents = int(benchmark.split("/")[1])
    return Job(
        {
            "NumPy, double noise": partial(learn, agents, False),
            "NumPy, single noise": partial(learn, agents, True),
        },
        tolerance=3e-4,
        targets={"NumPy": 10},
    )
