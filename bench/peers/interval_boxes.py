"""Interval boxes in Arb, called from C. The library is the FLINT that python-flint brings."""

import ctypes
import subprocess
import sys
from pathlib import Path

import numpy as np

from peers.job import Answer, Job

RADIUS = 2.0**-20


def load(folder: Path) -> ctypes.CDLL:
    library = folder / "interval_boxes.so"
    if not library.exists():
        source = Path(__file__).with_suffix(".c")
        flint = [f"-I{sys.prefix}/include", f"-L{sys.prefix}/lib", f"-Wl,-rpath,{sys.prefix}/lib"]
        command = ["cc", "-O2", "-shared", "-fPIC", "-o", str(library), str(source)]
        subprocess.check_call([*command, *flint, "-lflint"])
    return ctypes.CDLL(str(library))


def job(inputs: Path, benchmark: str) -> Job:
    arb = load(inputs)
    formula = arb[benchmark.split("/")[1]]
    centres = np.fromfile(inputs / "interval_boxes")
    arb.make_balls.restype = ctypes.c_void_p
    balls = ctypes.c_void_p(
        arb.make_balls(centres.ctypes, ctypes.c_long(len(centres)), ctypes.c_double(RADIUS))
    )
    means = np.empty(2)

    def enclose() -> Answer:
        arb.enclose(formula, balls, ctypes.c_long(len(centres) // 3), means.ctypes)
        return {"mean_low": means[0], "mean_high": means[1]}

    # Arb bounds the slope of a sine by 1, so its balls are a little wider.
    return Job({"Arb, in C": enclose}, tolerance=4 * RADIUS, targets={"Arb": 8})
