"""The critic step in NumPy and SciPy. critic_step.cpp has the same constants."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from scipy.linalg import blas
from scipy.sparse.linalg import LinearOperator, eigsh

from peers.job import Answer, Job

Array = NDArray[np.float64]
Factors = tuple[Array, NDArray[np.int32]]

DIMENSION = 3
GAMMA = 0.95
LAMBDA = 1e-4
SIGMA = 0.1
ALPHA = 0.01
DRIFT_BOUND = 4.6
SIGMA_TOLERANCE = 1e-6
TARGETS = {50: 8, 256: 4, 1024: 2}


def by_svd(matrix: Array, _: Factors) -> float:
    return float(linalg.svdvals(matrix, check_finite=False)[-1])


def by_lanczos(matrix: Array, factors: Factors) -> float:
    lu = factors[0]

    def inverse_gram(x: Array) -> Array:
        x = blas.dtrsv(lu, x, trans=1)
        x = blas.dtrsv(lu, x, trans=1, lower=1, diag=1, overwrite_x=1)
        x = blas.dtrsv(lu, x, lower=1, diag=1, overwrite_x=1)
        result: Array = blas.dtrsv(lu, x, overwrite_x=1)
        return result

    operator = LinearOperator(matrix.shape, inverse_gram, dtype=np.float64)
    largest = eigsh(operator, k=1, tol=2 * SIGMA_TOLERANCE, return_eigenvectors=False, rng=0)
    return float(largest[0] ** -0.5)


class CriticStep:
    """Reuses its buffers from call to call, as a learning loop would."""

    def __init__(self, inputs: Path, count: int) -> None:
        def read(name: str) -> Array:
            return np.fromfile(inputs / f"critic_step-{count}-{name}")

        self.drifts = np.concatenate([read("drifts"), read("next_drifts")]).reshape(-1, DIMENSION)
        self.rewards = -(self.drifts**2).sum(axis=1)
        # Column 0 is a placeholder for the reward, and the last row holds the phases.
        self.basis = np.zeros((DIMENSION + 1, count + 1))
        self.basis[:-1, 1:] = read("frequencies").reshape(DIMENSION, count) / np.sqrt(1 - ALPHA**2)
        self.basis[-1, 1:] = read("phases")
        self.points = np.ones((len(self.drifts), DIMENSION + 1))
        self.features = np.empty((len(self.drifts), count + 1))

    def run(self, sigma_min: Callable[[Array, Factors], float]) -> Answer:
        samples = len(self.drifts) // 2
        growth = ALPHA**2 / (2 * SIGMA**2 * (1 - ALPHA**2))
        squared_norms = np.einsum("ij,ij->i", self.drifts, self.drifts)
        amplitudes = np.exp(growth * (squared_norms - DIMENSION * DRIFT_BOUND**2))
        amplitudes *= np.sqrt(2 / (self.basis.shape[1] - 1))

        self.points[:, :-1] = self.drifts
        np.matmul(self.points, self.basis, out=self.features)
        np.cos(self.features, out=self.features)
        self.features *= amplitudes[:, None]
        self.features[:, 0] = self.rewards
        now, later = self.features[:samples], self.features[samples:]
        blas.daxpy(now.ravel(), later.ravel(), a=-1 / GAMMA)  # later = -(now - γ·later)/γ
        matrix = blas.dgemm(-GAMMA / samples, now.T, later.T, trans_b=1)
        matrix[np.diag_indices_from(matrix)] += LAMBDA

        factors = linalg.lu_factor(matrix, overwrite_a=sigma_min is by_lanczos, check_finite=False)
        weights = linalg.lu_solve(
            factors, self.rewards[:samples] @ now / samples, check_finite=False
        )
        return {"sigma_min": sigma_min(matrix, factors), "weight_norm": float(linalg.norm(weights))}


def job(inputs: Path, benchmark: str) -> Job:
    count = int(benchmark.split("/")[1])
    step = CriticStep(inputs, count)
    routes: dict[str, Callable[[], Answer]] = {
        "NumPy, SVD": partial(step.run, by_svd),
        "NumPy, LU and ARPACK": partial(step.run, by_lanczos),
    }
    return Job(routes, tolerance=2 * SIGMA_TOLERANCE, targets={"NumPy": TARGETS[count]})
