"""Prints the tables of docs/performance.md that set the command beside its peers.

amil's time is the whole process, file to file. A peer's leaves out imports and files.
"""

import json
import subprocess
import time
import warnings
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
from harness import Bench, heading, row, run_sections

CITATIONS = ["cora", "citeseer", "pubmed"]


@dataclass
class Timing:
    median: float
    best: float
    report: dict  # Of the best run.

    def __str__(self) -> str:
        return f"{self.median:.3g} ({self.best:.3g})"

    @property
    def megabytes(self) -> int:
        return round(self.report["peak_memory_bytes"] / 1e6)


def timed(bench: Bench, graph: Path, *flags: object, verb: str = "embed", runs: int = 5) -> Timing:
    output, report = bench.scratch / "ours.npy", bench.scratch / "report.json"
    seconds, reports = [], []
    for _ in range(runs):
        output.unlink(missing_ok=True)
        start = time.perf_counter()
        subprocess.run(bench.command(verb, graph, output, "--report", report, *flags), check=True)
        seconds.append(time.perf_counter() - start)
        reports.append(json.loads(report.read_text()))
    return Timing(median(seconds), min(seconds), reports[seconds.index(min(seconds))])


def neural(bench: Bench) -> None:
    peers = ["gae", "argva", "dgi"]
    heading("Graph", "amil", *(f"`{peer}`" for peer in peers), "Times faster than the fastest")
    ratios = []
    for graph in (bench.data / name for name in CITATIONS):
        theirs = [bench.peer(peer, graph, bench.scratch / "peer.npy")["seconds"] for peer in peers]
        ours = timed(bench, graph)
        ratios.append(min(theirs) / ours.median)
        row(graph.name, ours, *(f"{seconds:.1f}" for seconds in theirs), f"{ratios[-1]:.0f}")
    row("Geometric mean", "", "", "", "", f"{geometric_mean(ratios):.0f}")
    row("cornell, 195 vertices", timed(bench, bench.data / "cornell"), "", "", "", "")


def paper_epoch(bench: Bench) -> None:
    heading("Graph", "amil", "`amil-torch`", "Times faster", "amil, MB", "`amil-torch`, MB")
    ratios = []
    for name, epochs in zip(CITATIONS, [10, 10, 3], strict=True):
        graph = bench.data / name
        peer = bench.peer("amil-torch", graph, bench.scratch / "peer.npy", "--epochs", epochs)
        ours = timed(bench, graph, "--preset", "paper", "--epochs", epochs, runs=1)
        ratios.append(peer["seconds"] / ours.median)
        each = (f"{seconds / epochs:.2f}" for seconds in (ours.median, peer["seconds"]))
        row(name, *each, f"{ratios[-1]:.1f}", ours.megabytes, peer["peak_mb"])
    row("Geometric mean", "", "", f"{geometric_mean(ratios):.1f}", "", "")


def sampled_nmi(path: Path, graph: Path) -> str:
    labels = np.loadtxt(graph / "labels.txt", int, max_rows=30000)
    found = import_module("score").cluster(np.load(path, mmap_mode="r")[: len(labels)], labels)
    return f"{100 * found['nmi']:.1f}"


def million(bench: Bench) -> None:
    graph, model = bench.generated(), bench.scratch / "million.model"
    heading("Run", "Seconds", "Peak MB", "NMI")
    peer = [bench.peer("smoothed", graph, bench.scratch / "peer.npy") for _ in range(3)]
    seconds = [run["seconds"] for run in peer]
    nmi = sampled_nmi(bench.scratch / "peer.npy", graph)
    row("`smoothed`", Timing(median(seconds), min(seconds), {}), peer[0]["peak_mb"], nmi)
    ours = timed(bench, graph, "--save-model", model)
    row("`amil embed`", ours, ours.megabytes, sampled_nmi(bench.scratch / "ours.npy", graph))
    alone = timed(bench, graph, "--threads", 1)
    row("`amil embed --threads 1`", alone, alone.megabytes, "")
    applied = timed(bench, graph, "--model", model, verb="apply")
    row("`amil apply`", applied, applied.megabytes, "")

    heading("Phase", "1 thread", "All threads")
    for phase in ("read", "graph", "prepare", "train", "encode", "write"):
        row(phase, *(f"{run.report['timings'][phase]:.2f}" for run in (alone, ours)))


def ten_million(bench: Bench) -> None:
    heading("Vertices", "Seconds", "Peak MB", "Estimated MB")
    for vertices in (1_000_000, 10_000_000):
        ours = timed(bench, bench.generated(vertices=vertices, attributes=64), runs=3)
        estimate = round(ours.report["estimated_memory_bytes"] / 1e6)
        row(f"{vertices:,}", ours, ours.megabytes, estimate)


def commands(bench: Bench) -> None:
    """Each output format: written by `embed`, and read back by `cluster` and `similar`."""

    def once(*command: object) -> str:
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        return f"{time.perf_counter() - start:.2f}"

    heading("Vertices", "Output", "`embed`", "`cluster`", "`similar --vertex`")
    for vertices in (20_000, 200_000):
        graph = bench.generated(vertices=vertices, attributes=48, degree=8)
        for extension in ("npy", "csv", "vec", "graphml"):
            output = bench.scratch / f"embedding.{extension}"
            reading = ["--quiet", "--embedding", output]
            clusters = ["--clusters", 40, "--output", bench.scratch / "clusters.csv"]
            row(
                f"{vertices:,}",
                f"`.{extension}`",
                once(*bench.command("embed", graph, output)),
                once(bench.amil, "cluster", *reading, *clusters),
                once(bench.amil, "similar", *reading, "--vertex", 0),
            )


def torch_aggregation(bench: Bench) -> None:
    """To set beside bench_kernels."""
    datasets, peers, torch = map(import_module, ("datasets", "peers", "torch"))
    warnings.filterwarnings("ignore", "Sparse")
    a = datasets.adjacency(datasets.read_edges(bench.generated() / "edges.txt"), 1_000_000)
    s, x = peers.torch_csr(peers.propagation(a)), torch.randn(1_000_000, 128)
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        _ = s @ x
        seconds.append(time.perf_counter() - start)
    print(f"\nPyTorch's CSR product: {1e3 * min(seconds):.0f} ms")


if __name__ == "__main__":
    run_sections(__doc__, [neural, paper_epoch, million, ten_million, commands, torch_aggregation])
