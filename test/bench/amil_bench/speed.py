"""Prints the tables of docs/performance.md that set the command beside its peers.

Times are medians in seconds, with the range of the runs. amil's is the whole process, file to
file. A peer's leaves out imports and, but for `table`, files.
"""

import json
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from . import datasets, score
from .harness import Bench, Timing, heading, public_graph, row, run_sections, seconds_of
from .peers import scipy_only

CITATIONS = ["cora", "citeseer", "pubmed"]


def embeddings(
    bench: Bench, graph: Path, *flags: object, runs: int | None = None
) -> dict[str, Timing]:
    """This build and the baseline, if there is one. Each writes scratch/NAME.npy."""
    programs = {"amil": bench.amil} | ({"baseline": bench.baseline} if bench.baseline else {})
    flags = (*flags, "--report", bench.scratch / "report.json")
    commands = [
        [program, *bench.command("embed", graph, bench.scratch / f"{name}.npy", *flags)[1:]]
        for name, program in programs.items()
    ]
    return dict(zip(programs, bench.timed(*commands, runs=runs), strict=True))


def neural(bench: Bench) -> None:
    peers = ["gae", "argva", "dgi"]
    heading(
        "Graph",
        "amil",
        "Baseline",
        *(f"`{peer}`" for peer in peers),
        "Times faster than the fastest",
    )
    ratios = []
    for graph in (public_graph(bench.data, name) for name in CITATIONS):
        theirs = [bench.peer(peer, graph, runs=1) for peer in peers]
        ours = embeddings(bench, graph)
        ratios.append(min(peer.seconds for peer in theirs) / ours["amil"].seconds)
        row(graph.name, ours["amil"], ours.get("baseline", ""), *theirs, f"{ratios[-1]:.0f}")
    row("Geometric mean", *[""] * 5, f"{geometric_mean(ratios):.0f}")


def paper_epoch(bench: Bench) -> None:
    heading("Graph", "amil", "`amil-torch`", "Times faster", "amil, MB", "`amil-torch`, MB")
    ratios = []
    for name, epochs in zip(CITATIONS, [10, 10, 3], strict=True):
        graph = public_graph(bench.data, name)
        peer = bench.peer("amil-torch", graph, "--epochs", epochs, runs=1)
        ours = embeddings(bench, graph, "--preset", "paper", "--epochs", epochs, runs=3)["amil"]
        ratios.append(peer.seconds / ours.seconds)
        each = (f"{timing.seconds / epochs:.2f}" for timing in (ours, peer))
        row(name, *each, f"{ratios[-1]:.1f}", ours.megabytes, peer.megabytes)
    row("Geometric mean", "", "", f"{geometric_mean(ratios):.1f}", "", "")


def sampled_nmi(path: Path, graph: Path) -> str:
    labels = np.loadtxt(graph / "labels.txt", int, max_rows=30000)
    return f"{100 * score.cluster(np.load(path, mmap_mode='r')[: len(labels)], labels)['nmi']:.1f}"


def beside_peers(
    bench: Bench, graph: Path, peers: list[str], *flags: object, peer_runs: int = 1
) -> None:
    heading("Run", "Seconds", "Times amil's", "Peak MB", "NMI")
    ours = embeddings(bench, graph, *flags)

    def show(name: str, timing: Timing, output: str) -> None:
        nmi = sampled_nmi(bench.scratch / f"{output}.npy", graph)
        row(name, timing, f"{timing.seconds / ours['amil'].seconds:.2f}", timing.megabytes, nmi)

    for name, timing in ours.items():
        show(name, timing, name)
    for peer in peers:
        show(f"`{peer}`", bench.peer(peer, graph, runs=peer_runs), "peer")


def million(bench: Bench) -> None:
    beside_peers(bench, bench.generated(), ["smoothed"], peer_runs=3)


def structure(bench: Bench) -> None:
    """The same graph without its attributes."""
    beside_peers(
        bench, bench.generated(), ["prone", "cleora"], "--features", None, "--index-base", 0
    )


def people(bench: Bench) -> None:
    """CSV files with text ids, categories, numbers and text."""
    beside_peers(bench, bench.generated("make_people"), ["table"])


def threads(bench: Bench) -> None:
    graph, output, model = bench.generated(), bench.scratch / "amil.npy", bench.scratch / "model"
    reports = [bench.scratch / "one.json", bench.scratch / "all.json"]
    bench.timed(bench.command("embed", graph, output, "--save-model", model), runs=1)
    one, every, applied = bench.timed(
        bench.command("embed", graph, output, "--report", reports[0], "--threads", 1),
        bench.command("embed", graph, output, "--report", reports[1]),
        bench.command("apply", graph, output, "--model", model),
    )
    heading("Run", "1 thread", "All threads", "Times faster")
    row("`amil embed`", one, every, f"{one.seconds / every.seconds:.2f}")
    phases = [json.loads(report.read_text())["timings"] for report in reports]
    for phase in (name for name, value in phases[0].items() if isinstance(value, float)):
        row(f"{phase}, in the last run", *(f"{seconds[phase]:.2f}" for seconds in phases), "")
    row("`amil apply`", "", applied, "")


def ranks(bench: Bench) -> None:
    """One thread in each. Starting MPI takes the same time on any graph, and is shown apart."""
    graph, report = bench.generated(), bench.scratch / "report.json"
    job = bench.command("embed", graph, bench.scratch / "amil.npy", "--threads", 1)[1:]
    launchers = [["mpiexec", "-n", count, f"{bench.amil}-mpi"] for count in (1, 2)]
    heading("Run", "1 rank", "2 ranks", "Times faster")
    one, two = bench.timed(*([*each, *job, "--report", report] for each in launchers))
    row("`amil-mpi embed`", one, two, f"{one.seconds / two.seconds:.2f}")
    row("`amil-mpi --version`", *bench.timed(*([*each, "--version"] for each in launchers)), "")


def ten_million(bench: Bench) -> None:
    heading("Vertices", "Seconds", "Peak MB", "Estimated MB")
    report = bench.scratch / "report.json"
    for vertices in (bench.vertices, 10 * bench.vertices):
        graph = bench.generated(vertices=vertices, attributes=64)
        command = bench.command("embed", graph, bench.scratch / "amil.npy", "--report", report)
        [ours] = bench.timed(command, runs=min(5, bench.runs))
        estimate = json.loads(report.read_text())["estimated_memory_bytes"]
        row(f"{vertices:,}", ours, ours.megabytes, round(estimate / 1e6))


def commands(bench: Bench) -> None:
    """Each output format: written by `embed`, and read back by `cluster` and `similar`."""
    heading("Vertices", "Output", "`embed`", "`cluster`", "`similar --vertex`")
    for vertices in (bench.vertices // 50, bench.vertices // 5):
        graph = bench.generated(vertices=vertices, attributes=48, degree=8)
        for extension in ("npy", "csv", "vec", "graphml"):
            output = bench.scratch / f"embedding.{extension}"
            reading = ["--quiet", "--embedding", output]
            timings = bench.timed(
                bench.command("embed", graph, output),
                [bench.amil, "cluster", *reading, "--clusters", 40],
                [bench.amil, "similar", *reading, "--vertex", 0],
                runs=min(3, bench.runs),
            )
            row(f"{vertices:,}", f"`.{extension}`", *(f"{each.seconds:.2f}" for each in timings))


def torch_aggregation(bench: Bench) -> None:
    """To set beside bench_kernels."""
    from .peers.neural import torch, torch_csr  # Slow to load, and seldom needed.

    a = datasets.adjacency(datasets.read_edges(bench.generated() / "edges.txt"), bench.vertices)
    s, x = torch_csr(scipy_only.propagation(a)), torch.randn(bench.vertices, 128)
    seconds = np.median([seconds_of(lambda: s @ x) for _ in range(bench.runs)])
    print(f"\nPyTorch's CSR product: {1e3 * seconds:.0f} ms")


def main() -> None:
    large = [million, structure, people, threads, ranks, ten_million]
    run_sections(__doc__, [neural, paper_epoch, *large, commands, torch_aggregation])
