"""The time and memory of whole commands, on small and on large inputs."""

import json
import shlex
from contextlib import chdir
from pathlib import Path

import numpy as np

from measure import print_header, print_row, rounded, run

ROUNDS = 5
MILLISECONDS_A_COMMAND = 1500
"""A command that has used this much is not run again."""

FORMS = [
    "log(1 + {a}*x) <= {a}*x",
    "exp(x) <= 1 + x + x^2/{a}",
    "sin({a}*x) <= {a}*x + y^2",
    "x^2 + {a}^2*y^2 >= 2*{a}*x*y",
    "sqrt(x + {a}) + atan(y) <= 3",
]


def scenario(name: str, settings: str = "") -> tuple[str, str]:
    options = "".join(f" --set {setting}" for setting in ["seeds=1", *settings.split()])
    return f"`run {name}`, one seed{settings and f': `{settings}`'}", f"run {name}{options}"


COMMANDS = [
    ("`audit -e`, one line", "audit -e 'log(1+x) <= x' --for 'x in (-1, inf)'"),
    ("`audit`, 5,000 claims", "audit claims.toml --out audit"),
    ("`rate`, 10⁷ rows of CSV", "rate rate.csv --x x --y y --run seed --equals 0.5"),
    ("`critic`, 10⁶ × 256 in `.npy`", "critic --features phi.npy --next phi.npy --gamma 0.9"),
    ("`critic`, 10⁵ × 256 in CSV", "critic --features phi.csv --next phi.csv --gamma 0.9"),
    ("`check --effort quick`", "check --effort quick"),
    scenario("lcq"),
    scenario("lcq", "agents=1000 iterations=2"),
    scenario("lcq", "agents=10000 iterations=2"),
    scenario("bounded-network"),
    scenario("linear-mdp", "episodes=1000000"),
    scenario("linear-mdp", "episodes=1000000 method=ucb lambda=0.5"),
    scenario("linear-mdp", "dimension=128"),
    scenario("chain"),
]


def write_inputs() -> None:
    Path("claims.toml").write_text(
        "".join(
            f'[[claim]]\nid = "c{i}"\nfor = ["x in [0, 1]", "y in [0, 2]"]\n'
            f'holds = "{FORMS[i % len(FORMS)].format(a=f"{1 + i / 1000:.3f}")}"\n'
            for i in range(5000)
        )
    )
    rng = np.random.default_rng(1)
    sizes = np.arange(1, 10**6 + 1)
    values = np.sqrt(sizes) * rng.uniform(1, 1.1, len(sizes))
    rows = "".join(f"@,{x},{y:.6g}\n" for x, y in enumerate(values.tolist(), 1))
    with open("rate.csv", "w") as file:
        file.write("seed,x,y\n")
        file.writelines(rows.replace("@", str(seed)) for seed in range(10))
    features = rng.standard_normal((10**4, 256), dtype=np.float32)
    np.save("phi.npy", np.tile(features, (100, 1)))
    np.savetxt("phi.csv", features, fmt="%.6g", delimiter=",")
    Path("phi.csv").write_text(10 * Path("phi.csv").read_text())


def double_the_results() -> None:
    """Each audited claim once more, under another id."""
    results = json.loads(Path("audit/results.json").read_text())
    results["claims"] += [claim | {"id": f"{claim['id']}-twin"} for claim in results["claims"]]
    Path("both.json").write_text(json.dumps(results))


def show_one(title: str, *command: str | Path) -> None:
    costs: list[float] = []
    while len(costs) < ROUNDS and sum(costs) < MILLISECONDS_A_COMMAND:
        # A child of this process would start with all of its memory. Refuted and inconclusive
        # claims are among the inputs.
        timed = ("time", "--quiet", "--format=%M", "--output=memory", *command)
        costs.append(run(*timed, statuses=(0, 1, 3)).milliseconds)
    print_row(title, rounded(min(costs)), rounded(int(Path("memory").read_text()) / 1024))


def show(program: Path, folder: Path) -> None:
    program = program.absolute()
    print_header("Command", "Time, ms", "Memory, MiB")
    with chdir(folder):
        write_inputs()
        show_one("Start-up: `--version`", program, "--version")
        for title, arguments in COMMANDS:
            show_one(title, program, *shlex.split(arguments), "--threads", "1")
        double_the_results()
        show_one("`report`, 10⁴ claims", program, "report", "both.json", "--out", "both")
