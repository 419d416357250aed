"""The least eigenvalue of a symmetric matrix, certified."""

from pathlib import Path

import numpy as np
from flint import arb

from peers.gershgorin import TARGETS, TOLERANCE, balls, least_eigenvalue, read_matrix, route
from peers.job import Job


def job(inputs: Path, benchmark: str) -> Job:
    matrix = read_matrix(inputs, benchmark)
    exact = balls(matrix)

    def enclose() -> arb:
        vectors = balls(np.linalg.eigh(matrix).eigenvectors)
        return least_eigenvalue(vectors.transpose() * exact * vectors, vectors)

    return Job(route(enclose), TOLERANCE, TARGETS)
