"""Times the benchmarks beside their peers, checks that the answers agree, and prints the tables of
docs/performance.md.

Usage: compare.py FOLDER_OF_PROGRAMS [REGEX]

The benchmark NAME/ARGUMENT is compared with `job` in peers/NAME.py. Both sides use one thread,
and each figure is the least CPU time of several rounds, taken in turn. The regex may also match
"inequalities", "suites", "counterexamples" and "commands".
"""

import importlib
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from threadpoolctl import threadpool_limits

import commands
import counterexamples
import inequalities
import suites
from measure import print_header, print_row, rounded
from peers.job import Answer, Job

ROUNDS = 5
SECONDS_A_ROUND = 0.2
SECONDS_A_ROUTE = 5
"""A route that has used this much sits out the later rounds."""

PEAK = "fma_peak"
LARGEST_CRITIC = "critic_step/1024"


def per_unit(milliseconds: float, answer: Answer) -> float:
    return milliseconds * 1000 / answer.get("cases", 1000)


def time_ours(program: Path, benchmark: str, inputs: Path) -> tuple[float, Answer]:
    """Milliseconds for one call, and the benchmark's counters."""
    output = subprocess.check_output(
        [
            program,
            f"--benchmark_filter=^{benchmark}$",
            f"--benchmark_min_time={SECONDS_A_ROUND}",
            "--benchmark_format=json",
        ],
        env=os.environ | {"LEMMATA_BENCH_INPUTS": str(inputs)},
    )
    (result,) = json.loads(output)["benchmarks"]
    unit = {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3}[result["time_unit"]]
    return per_unit(result["cpu_time"] * unit, result), result


def time_route(route: Callable[[], Answer]) -> tuple[float, Answer]:
    """Milliseconds for one call, and the first call's answer."""
    start = time.process_time()
    answer = route()
    calls = 1
    while time.process_time() - start < SECONDS_A_ROUND:
        route()
        calls += 1
    return per_unit(1e3 * (time.process_time() - start) / calls, answer), answer


def check_answer(name: str, theirs: Answer, ours: Answer, tolerance: float) -> None:
    for figure, value in theirs.items():
        if figure != "cases" and not math.isclose(value, ours[figure], rel_tol=tolerance):
            sys.exit(f"{name}: {figure} is {value}, and ours is {ours[figure]}")


def compare(program: Path, benchmark: str, inputs: Path) -> None:
    ours, answer = time_ours(program, benchmark, inputs)
    job: Job = importlib.import_module(f"peers.{benchmark.split('/')[0]}").job(inputs, benchmark)
    theirs = dict.fromkeys(job.routes, math.inf)
    spent = dict.fromkeys(job.routes, 0.0)
    with threadpool_limits(1):
        for round_number in range(ROUNDS):
            ours = min(ours, time_ours(program, benchmark, inputs)[0])
            for name in [name for name in job.routes if spent[name] < SECONDS_A_ROUTE]:
                start = time.process_time()
                milliseconds, their_answer = time_route(job.routes[name])
                spent[name] += time.process_time() - start
                theirs[name] = min(theirs[name], milliseconds)
                if round_number == 0:
                    check_answer(f"{benchmark} by {name}", their_answer, answer, job.tolerance)

    fastest: dict[str, str] = {}
    for name in sorted(theirs, key=theirs.__getitem__):
        fastest.setdefault(name.split(",")[0], name)
    for peer, name in fastest.items():
        ratio = theirs[name] / ours
        target = job.targets.get(peer)
        aim = "" if target is None else f"{target:g}" + (", missed" if ratio < target else "")
        print_row(f"`{benchmark}`", rounded(ours), rounded(theirs[name]), rounded(ratio), aim, name)


def show_share_of_peak(program: Path, inputs: Path) -> None:
    rates = {PEAK: 0.0, LARGEST_CRITIC: 0.0}
    for _ in range(ROUNDS):
        for benchmark, best in rates.items():
            milliseconds, counters = time_ours(program, benchmark, inputs)
            rates[benchmark] = max(best, 1e-6 * counters["flops"] / milliseconds)
    peak, critic = rates.values()
    print(
        f"\n`{LARGEST_CRITIC}` does {critic:.0f} Gflop/s, which is {critic / peak:.0%} of the peak"
        f" of {peak:.0f}. The target is 70%."
    )


def main(folder: str, pattern: str = ".") -> None:
    program = Path(folder, "lemmata_bench")
    listing = subprocess.check_output([program, "--benchmark_list_tests"], text=True).split()
    benchmarks = [name for name in listing if name != PEAK and re.search(pattern, name)]
    with tempfile.TemporaryDirectory() as inputs:
        if benchmarks:
            print_header("Job", "Ours, ms", "Peer, ms", "Ratio", "Target", "Peer's fastest route")
        for benchmark in benchmarks:
            compare(program, benchmark, Path(inputs))
        if LARGEST_CRITIC in benchmarks:
            show_share_of_peak(program, Path(inputs))
        for part in inequalities, suites, counterexamples, commands:
            if re.search(pattern, part.__name__):
                part.show(Path(folder, "lemmata"), Path(inputs))


if __name__ == "__main__":
    main(*sys.argv[1:])
