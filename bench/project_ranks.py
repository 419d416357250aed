"""Projects the time of `lemmata check` on 256 ranks, as docs/performance.md describes.

Usage: project_ranks.py RESULTS.json

The results are those of the whole catalogue under `mpirun -n 2`, with `--threads 1`.
"""

import heapq
import json
import sys
from pathlib import Path

GROUPS = 8  # Of 32 ranks each.
# Assumed of the network, for each exchange within a group.
LATENCY_SECONDS = 1e-4
BYTES_A_SECOND = 1e9


def main() -> None:
    results = json.loads(Path(sys.argv[1]).read_text())
    timing: dict[str, float] = results["timing"]

    def cost(claim: str, name: str) -> float:
        return timing.get(f"{claim} ({name})", 0)

    def serial(claim: str) -> float:
        return timing[claim] - cost(claim, "in loops")

    def in_group(claim: str) -> float:
        messages = LATENCY_SECONDS * cost(claim, "shared loops")
        messages += cost(claim, "bytes received") / BYTES_A_SECOND
        return serial(claim) + cost(claim, "on 32 ranks") + messages

    # The claims that the quick baseline skips are handed out first.
    baseline = json.loads((Path(__file__).parent.parent / "reports/baseline.json").read_text())
    heavy = {claim["id"] for claim in baseline["skipped"]}
    claims = sorted((claim["id"] for claim in results["claims"]), key=lambda c: c not in heavy)
    free_at = [0.0] * GROUPS
    for claim in claims:
        heapq.heapreplace(free_at, free_at[0] + in_group(claim))

    alone = sum(serial(claim) + cost(claim, "calls") for claim in claims)
    print(f"One rank: {alone:.1f} s, of which {sum(map(serial, claims)):.1f} s serial")
    print(f"256 ranks: {max(free_at):.2f} s, a speed-up of {alone / max(free_at):.1f}")
    for claim in sorted(claims, key=in_group, reverse=True)[:3]:
        print(f"{claim}: {in_group(claim):.2f} s, longest calls {cost(claim, 'longest calls'):.2f}")


if __name__ == "__main__":
    main()
