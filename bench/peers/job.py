"""What compare.py needs from a peer."""

from collections.abc import Callable
from dataclasses import dataclass

Answer = dict[str, float]
"""Figures that the benchmark of the same name reports as counters."""


@dataclass(frozen=True)
class Job:
    """One benchmark, and the ways in which the peers can do it."""

    routes: dict[str, Callable[[], Answer]]
    tolerance: float
    """How far, relatively, a route's answer may be from ours."""
