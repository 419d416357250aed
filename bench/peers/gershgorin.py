"""A certified least eigenvalue in python-flint: LAPACK's eigenvectors, then Gershgorin's discs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from flint import arb, arb_mat
from numpy.typing import NDArray

from peers.job import Answer

Array = NDArray[np.float64]

TOLERANCE = 1e-9
TARGETS = {"python-flint": 20.0}


def read_matrix(inputs: Path, benchmark: str) -> Array:
    name, size = benchmark.split("/")
    return np.fromfile(inputs / f"{name}-{size}").reshape(int(size), -1).T


def balls(matrix: Array) -> arb_mat:
    return arb_mat(matrix.tolist())


def radii(matrix: arb_mat) -> Array:
    """The size of each entry, summed along the rows without the diagonal."""
    size = matrix.nrows()
    sizes = np.array([float(entry.abs_upper()) for entry in matrix.entries()]).reshape(size, size)
    np.fill_diagonal(sizes, 0)
    result: Array = sizes.sum(axis=1) * (1 + 1e-12)
    return result


def least_eigenvalue(rotated: arb_mat, vectors: arb_mat) -> arb:
    """Of A, given VᵀAV for a nearly orthogonal V whose first column is the least eigenvector."""
    gram = vectors.transpose() * vectors
    size = gram.nrows()
    defect = max(float((gram[i, i] - 1).abs_upper()) for i in range(size)) + radii(gram).max()
    lowest = min(
        (rotated[i, i] - radius).lower() for i, radius in enumerate(radii(rotated).tolist())
    )
    return lowest.union(rotated[0, 0]) / arb(1, 2 * float(defect))


def route(enclose: Callable[[], arb]) -> dict[str, Callable[[], Answer]]:
    def answer() -> Answer:
        value = enclose()
        return {"low": float(value.lower()), "high": float(value.upper())}

    return {"python-flint, Gershgorin": answer}
