"""Times each benchmark beside its peers, checks that the answers agree, and prints the ratios.

Usage: compare.py BENCHMARK_PROGRAM [REGEX]

The benchmark NAME/ARGUMENT is compared with `job` in peers/NAME.py. Both sides use one thread,
and each figure is the least CPU time of several rounds, taken in turn.
"""

import importlib
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from threadpoolctl import threadpool_limits

from peers.job import Answer, Job

ROUNDS = 5
SECONDS_A_ROUND = 0.3


def time_ours(program: str, benchmark: str, inputs: Path) -> tuple[float, Answer]:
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
    return result["cpu_time"] * {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3}[
        result["time_unit"]
    ], result


def time_route(route: Callable[[], Answer]) -> float:
    """Milliseconds for one call."""
    start = time.process_time()
    calls = 0
    while time.process_time() - start < SECONDS_A_ROUND:
        route()
        calls += 1
    return 1e3 * (time.process_time() - start) / calls


def check_answers(benchmark: str, job: Job, ours: Answer) -> None:
    for name, route in job.routes.items():
        for figure, value in route().items():
            if not math.isclose(value, ours[figure], rel_tol=job.tolerance):
                sys.exit(f"{benchmark}: {figure} is {ours[figure]} here and {value} by {name}")


def compare(program: str, benchmark: str, inputs: Path) -> str:
    ours, answer = time_ours(program, benchmark, inputs)
    job: Job = importlib.import_module(f"peers.{benchmark.split('/')[0]}").job(inputs, benchmark)
    theirs = dict.fromkeys(job.routes, math.inf)
    with threadpool_limits(1):
        check_answers(benchmark, job, answer)
        for _ in range(ROUNDS):
            ours = min(ours, time_ours(program, benchmark, inputs)[0])
            for name, route in job.routes.items():
                theirs[name] = min(theirs[name], time_route(route))
    best = min(theirs, key=theirs.__getitem__)
    return f"{benchmark:28}{ours:12.3f}{theirs[best]:12.3f}{theirs[best] / ours:8.1f}×  {best}"


def main(program: str, pattern: str = ".") -> None:
    listing = [program, "--benchmark_list_tests", f"--benchmark_filter={pattern}"]
    print(f"{'job':28}{'ours, ms':>12}{'peer, ms':>12}{'ratio':>9}  fastest peer route")
    with tempfile.TemporaryDirectory() as inputs:
        for benchmark in subprocess.check_output(listing, text=True).split():
            print(compare(program, benchmark, Path(inputs)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
