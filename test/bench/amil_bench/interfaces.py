"""Prints the tables of docs/interfaces.md: the same jobs through each way into amil.

features    each feature through the C table, Boost.Graph, Python and the command (the default)
sparse      sparse attributes beside dense ones, through the C table
containers  `embed` on each kind of Boost.Graph graph and of Python's containers

It needs the target `benchmarks`, and the Python that the package beside --amil was built for.
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from . import containers
from .harness import Bench, common_parser, heading, row, run, run_afresh, seconds_of

Cases = dict[str, Callable[[], float]]  # Each does its job, and returns the seconds.
INTERFACES = ["C", "Boost.Graph", "Python", "Command"]


@contextmanager
def native_cases(bench: Bench, *arguments: object) -> Iterator[Cases]:
    command = [bench.amil.with_name("bench_interfaces"), *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as program:

        def seconds(name: str) -> float:
            print(name, file=program.stdin, flush=True)
            return float(program.stdout.readline())

        yield {name: partial(seconds, name) for name in program.stdout.readline().split("\t")[:-1]}


def python_cases(folder: Path) -> Cases:
    edges, table, follows, sources, targets, known = (
        pd.read_csv(folder / f"{name}.csv")
        for name in ("edges", "vertices", "follows", "sources", "targets", "known")
    )
    fit = partial(import_module("amil").AMIL, progress=False)
    model, labels = fit().fit(edges, table), known.set_index("id")["label"].dropna()
    jobs = {
        "embed": lambda: fit().fit(edges, table),
        "embed, two-sided": lambda: fit().fit(follows, (sources, targets)),
        "apply": lambda: model.transform(edges, table),
        "predict": lambda: model.predict(labels).to_frame(),
        "cluster": lambda: model.cluster().to_frame(),
        "similar": lambda: model.similar(approximate=True).to_frame(),
        "recommend": lambda: copy(model).recommend().to_frame(),  # The copy keeps the ranker.
    }
    return {f"{name}, Python": partial(seconds_of, job) for name, job in jobs.items()}


def command_cases(bench: Bench, folder: Path) -> Cases:
    z, model, again, table = (bench.scratch / name for name in ("z.npy", "m", "y.npy", "out.csv"))
    run(bench.command("embed", folder, z, "--save-model", model))
    sides = ["--edges", folder / "follows.csv", "--features", None]
    for side in ("source", "target"):
        sides += [f"--{side}-features", folder / f"{side}s.csv"]
    embedded, search = ["--embedding", z], [bench.amil, "similar", "--quiet", "--approximate"]
    jobs = {
        "embed": bench.command("embed", folder, again),
        "embed, two-sided": bench.command("embed", folder, again, *sides),
        "apply": bench.command("apply", folder, again, "--model", model),
        "predict": bench.command(
            "predict", folder, table, *embedded, "--labels", folder / "known.csv"
        ),
        "cluster": bench.command("cluster", folder, table, *embedded),
        "similar": [*search, *embedded, "--output", table],
        "recommend": bench.command("recommend", folder, table, "--model", model),
    }
    return {
        f"{name}, Command": lambda job=job: run_afresh(job).seconds for name, job in jobs.items()
    }


def embedding_cases(inputs: containers.Inputs) -> Cases:
    embed = partial(import_module("amil").embed, bipartite=False, progress=False)
    return {name: partial(seconds_of, partial(embed, *given)) for name, given in inputs}


def medians(cases: Cases, runs: int) -> dict[str, float]:
    """The cases take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[case() for case in cases.values()] for _ in range(runs)]
    return dict(zip(cases, map(median, zip(*rounds, strict=True)), strict=True))


def cells(seconds: list[float]) -> list[str]:
    return [f"{seconds[0]:.3f}", *(f"{each:.3f} ({each / seconds[0]:.1f})" for each in seconds[1:])]


def features(bench: Bench, only: list[str] | None = None) -> None:
    folder = bench.generated("make_members")
    heading(f"{bench.vertices:,} vertices", *INTERFACES)
    with native_cases(bench, folder) as native:
        cases = native | python_cases(folder) | command_cases(bench, folder)
        for feature in only or dict.fromkeys(name.rpartition(", ")[0] for name in cases):
            own = {each: cases[f"{feature}, {each}"] for each in INTERFACES}
            row(feature, *cells(list(medians(own, bench.runs).values())))


def beside_the_first(title: str, cases: Cases, bench: Bench) -> None:
    heading(f"{title}, {bench.vertices:,} vertices", "Seconds")
    seconds = medians(cases, bench.runs)
    for name, cell in zip(seconds, cells(list(seconds.values())), strict=True):
        row(name, cell)


def sparse(bench: Bench) -> None:
    with native_cases(bench, bench.scratch, bench.vertices) as native:
        cases = {"128 dense": native["C table"], "20 of 10,000": native["C table, sparse"]}
        beside_the_first("Attributes", cases, bench)


def each_container(bench: Bench) -> None:
    with native_cases(bench, bench.scratch, bench.vertices) as native:
        ends = [np.fromfile(bench.scratch / name, np.uint32) for name in ("sources", "targets")]
        x = np.fromfile(bench.scratch / "attributes", np.float32).reshape(bench.vertices, -1)
        inputs = containers.matrices(np.stack(ends, 1).astype(int), x)
        beside_the_first("Matrices", native | embedding_cases(inputs), bench)
    folder = bench.generated("make_members")
    with native_cases(bench, folder) as native:
        frames = (pd.read_csv(folder / f"{name}.csv") for name in ("edges", "vertices"))
        cases = {"C table": native["embed, C"]} | embedding_cases(containers.tables(*frames))
        beside_the_first("Tables", cases, bench)


SECTIONS = {
    "features": (features, [3000, 200_000]),
    "sparse": (sparse, [1_000_000]),
    "containers": (each_container, [100_000]),
}


def parse_arguments() -> argparse.Namespace:
    parser = common_parser(__doc__)
    parser.add_argument("section", nargs="?", choices=SECTIONS, default="features")
    parser.add_argument("--vertices", type=int, nargs="+", help="in place of the section's sizes")
    parser.add_argument("--only", nargs="+", metavar="FEATURE", help="some rows of `features`")
    parser.add_argument("--runs", type=int, default=3, help="of which the median counts")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    amil = args.amil.absolute()
    sys.path.insert(0, str(amil.with_name("python")))
    section, sizes = SECTIONS[args.section]
    if section is features:
        section = partial(features, only=args.only)
    for vertices in args.vertices or sizes:
        with TemporaryDirectory() as scratch:
            section(Bench(amil, None, args.data, args.cache, vertices, args.runs, Path(scratch)))
