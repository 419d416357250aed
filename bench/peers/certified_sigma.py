"""The least singular value of a square matrix, certified."""

from pathlib import Path

import numpy as np
from flint import arb

from peers.gershgorin import TARGETS, TOLERANCE, balls, least_eigenvalue, read_matrix, route
from peers.job import Job


def job(inputs: Path, benchmark: str) -> Job:
    matrix = read_matrix(inputs, benchmark)
    exact = balls(matrix)

    def enclose() -> arb:
        vectors = balls(np.linalg.eigh(matrix.T @ matrix).eigenvectors)
        image = exact * vectors
        return least_eigenvalue(image.transpose() * image, vectors).sqrt()

    return Job(route(enclose), TOLERANCE, TARGETS)
