"""Public suites of inequalities, given to `audit` and to Z3.

LEMMATA_SUITES names a claim file or a folder of them. With LEMMATA_SUITES_EVERY=k, only every k-th
claim of each is taken.
"""

import json
import os
import sys
import tomllib
from pathlib import Path

from inequalities import audit, claim_file
from measure import print_header, print_row, rounded, run
from peers import z3_solver
from peers.inequality import Claim

OUR_TIMEOUT_SECONDS = 10
SETTLED = ("proved", "refuted", "vacuous")
TRIVIAL: Claim = {"id": "start-up", "holds": "0 < 1"}
DEEPEST_EXPRESSION = 20_000


def our_verdicts(program: Path, claims: list[Claim], folder: Path) -> dict[str, str]:
    """Of the claims that are settled, by id."""
    unexpecting = [{k: v for k, v in claim.items() if k != "expect"} for claim in claims]
    options = "--threads", "1", "--timeout", str(OUR_TIMEOUT_SECONDS), "--json"
    cost = run(program, "audit", claim_file(unexpecting, folder), *options, statuses=(0, 1, 3))
    results = json.loads(cost.output)["claims"]
    return {result["id"]: result["verdict"] for result in results if result["verdict"] in SETTLED}


def compare(program: Path, name: str, claims: list[Claim], folder: Path) -> None:
    ours = our_verdicts(program, claims, folder)
    stated = z3_solver.decide(claims, folder)
    theirs = {key: decision.verdict for key, decision in stated.items() if decision.verdict}
    published = {claim["id"]: claim["expect"] for claim in claims if claim.get("expect") in SETTLED}
    for source, verdicts in ("Z3", theirs), ("the suite", published):
        for key in sorted(ours.keys() & verdicts.keys()):
            # Z3 calls a claim proved if it cannot tell whether it is vacuous.
            if (ours[key] == "refuted") != (verdicts[key] == "refuted"):
                sys.exit(f"{key} is {ours[key]}, but {source} says that it is {verdicts[key]}")

    both = [c | {"expect": ours[c["id"]]} for c in claims if c["id"] in ours and c["id"] in theirs]
    times = ["", "", ""]
    if both:
        our_time = audit(program, both, folder) - audit(program, [TRIVIAL], folder)
        their_time = sum(stated[claim["id"]].milliseconds for claim in both)
        times = [rounded(figure) for figure in (our_time, their_time, our_time / their_time)]
    counts = (str(len(group)) for group in (claims, ours, theirs, both))
    print_row(f"`{name}`", *counts, *times)


def show(program: Path, folder: Path) -> None:
    if not os.environ.get("LEMMATA_SUITES"):
        print("\nThe public suites are skipped, since LEMMATA_SUITES does not say where they are.")
        return
    place = Path(os.environ["LEMMATA_SUITES"])
    files = [place] if place.is_file() else sorted(place.glob("*.toml"))
    if not files:
        sys.exit(f"LEMMATA_SUITES is {place}, which is neither a claim file nor a folder of them")
    every = os.environ.get("LEMMATA_SUITES_EVERY", "1")
    if not every.isdecimal() or int(every) < 1:
        sys.exit(f"LEMMATA_SUITES_EVERY is {every}, which is not a positive integer")
    sys.setrecursionlimit(DEEPEST_EXPRESSION)
    print_header(
        "Suite", "Claims", "We settle", "Z3 settles", "Both", "Ours, ms", "Z3's, ms", "Ratio"
    )
    for file in files:
        claims = tomllib.loads(file.read_text())["claim"][:: int(every)]
        compare(program, file.stem, claims, folder)
