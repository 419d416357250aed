"""The published inequalities and their false twins, given to `audit`, Z3 and Coq-Interval."""

import json
import sys
import tomllib
from pathlib import Path

from measure import print_header, print_row, rounded, run
from peers import coq_interval, z3_solver
from peers.inequality import Claim, Decision

CLAIMS = Path(__file__).parent.parent / "proptests/language/cases/published.toml"
ROUNDS = 3


def claim_file(claims: list[Claim], folder: Path) -> Path:
    file = folder / "claims.toml"
    tables = (
        "[[claim]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in claim.items())
        for claim in claims
    )
    file.write_text("\n".join(tables))
    return file


def audit(program: Path, claims: list[Claim], folder: Path) -> float:
    """Milliseconds for the whole command, which fails unless each verdict is the expected one."""
    file = claim_file(claims, folder)
    return min(run(program, "audit", file, "--threads", "1").milliseconds for _ in range(ROUNDS))


def show(program: Path, folder: Path) -> None:
    claims: list[Claim] = tomllib.loads(CLAIMS.read_text())["claim"]

    def row(name: str, stated: int, decided: list[Claim], theirs: str) -> None:
        refuted = sum(claim["expect"] == "refuted" for claim in decided)
        ours = rounded(audit(program, decided, folder))
        print_row(name, str(stated), str(len(decided) - refuted), str(refuted), theirs, ours)

    print_header(
        "Prover", "Can state", "Proved", "Refuted", "Its time on those, ms", "Ours on those, ms"
    )
    row("`lemmata audit`", len(claims), claims, "")
    for name, peer in ("Z3", z3_solver), ("Coq-Interval", coq_interval):
        decisions: dict[str, Decision] = peer.decide(claims, folder)
        decided = [c for c in claims if c["id"] in decisions and decisions[c["id"]].verdict]
        for claim in decided:
            if decisions[claim["id"]].verdict != claim["expect"]:
                sys.exit(f"{name} says that {claim['id']} is {decisions[claim['id']].verdict}")
        milliseconds = sum(decisions[claim["id"]].milliseconds for claim in decided)
        row(name, len(decisions), decided, rounded(milliseconds))
