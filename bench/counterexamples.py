"""False matrix claims, given to `audit`, and with ten times its time to two other searches."""

import tomllib
from pathlib import Path

from threadpoolctl import threadpool_limits

from inequalities import audit
from measure import print_header, print_row, rounded
from peers import false_matrices
from peers.inequality import Claim

CLAIMS = Path(__file__).parent.parent / "proptests/language/cases/false-matrices.toml"
TIME_FACTOR = 10


def show(program: Path, folder: Path) -> None:
    claims: list[Claim] = tomllib.loads(CLAIMS.read_text())["claim"][::3]
    ours = {claim["id"]: audit(program, [claim], folder) for claim in claims}
    total = sum(ours.values())
    print_header("Search", f"Refuted, of {len(claims)}", "Time allowed, ms")
    print_row("`lemmata audit`", str(len(claims)), rounded(total))
    for name, search in (
        ("Hypothesis, with `target()`", false_matrices.by_hypothesis),
        ("SciPy, differential evolution", false_matrices.by_evolution),
    ):
        with threadpool_limits(1):
            refuted = sum(
                false_matrices.refutes(search, claim, TIME_FACTOR * milliseconds / 1e3)
                for claim, milliseconds in ours.items()
            )
        print_row(name, str(refuted), rounded(TIME_FACTOR * total))
