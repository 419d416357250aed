"""What compare.py needs from a peer."""

from collections.abc import Callable
from dataclasses import dataclass, field

Answer = dict[str, float]
"""Figures that the benchmark of the same name reports as counters.

`cases` is not compared. Where the sides report it, their times are given for a thousand cases.
"""


@dataclass(frozen=True)
class Job:
    """One benchmark, and the ways in which the peers can do it."""

    routes: dict[str, Callable[[], Answer]]
    """By name, as "PEER, METHOD". The fastest route of each peer is reported."""
    tolerance: float
    """How far, relatively, a route's answer may be from ours."""
    targets: dict[str, float] = field(default_factory=dict)
    """The ratio that we aim for, by peer."""
