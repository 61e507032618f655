"""Times predict, cluster and similar. The section `similar` also needs Faiss."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .harness import Bench, heading, row, run, run_sections, seconds_of

TOP = 10
SAMPLE = 2000  # Queries whose true nearest measure both recalls.
TIMED_QUERIES = 20_000  # Faiss answers each query by itself, so its time for all is a multiple.


def recall(found: NDArray[np.int64], truth: NDArray[np.int64]) -> float:
    return float((found[:, :, None] == truth[:, None, :]).any(1).mean())


def others(found: NDArray[np.int64], queries: NDArray[np.int64]) -> NDArray[np.int64]:
    order = np.argsort(found == queries[:, None], axis=1, kind="stable")
    return np.take_along_axis(found, order, 1)[:, :TOP]


def listed(table: Path, queries: NDArray[np.int64]) -> NDArray[np.int64]:
    neighbours = np.loadtxt(table, dtype=np.int64, delimiter=",", skiprows=1, usecols=2)
    return neighbours.reshape(-1, TOP)[queries]


def similar(bench: Bench) -> None:
    """The whole command, with its files, against Faiss's index and search in memory."""
    import faiss

    embedding, table = bench.scratch / "z.npy", bench.scratch / "nearest.csv"
    run(bench.command("embed", bench.generated(), embedding))
    search = [bench.amil, "similar", "--quiet", "--approximate", "--embedding", embedding]
    [ours] = bench.timed([*search, "--output", table])

    rows = np.load(embedding)
    faiss.normalize_L2(rows)
    count, dimensions = rows.shape
    timed = np.random.default_rng(0).permutation(count)[:TIMED_QUERIES]
    asked = timed[:SAMPLE]
    truth = others(faiss.knn(rows[asked], rows, TOP + 1, faiss.METRIC_INNER_PRODUCT)[1], asked)
    wanted = recall(listed(table, asked), truth)
    heading(f"Top {TOP} for all of {count:,}", "Recall", "Seconds")
    row("amil similar --approximate", f"{100 * wanted:.1f}", ours)

    for cells in (round(factor * count**0.5) for factor in (1, 4)):
        index = faiss.index_factory(dimensions, f"IVF{cells},Flat", faiss.METRIC_INNER_PRODUCT)
        index.cp.max_points_per_centroid = 40  # As in amil. Its default of 256 is slower.
        seconds = seconds_of(lambda index=index: (index.train(rows), index.add(rows)))
        index.nprobe = 1
        # It gets the benefit of the sample's error.
        while (got := recall(others(index.search(rows[asked], TOP + 1)[1], asked), truth)) < (
            wanted - 0.005
        ):
            index.nprobe += max(1, index.nprobe // (2 if got < wanted - 0.15 else 8))
        searching = seconds_of(lambda index=index: index.search(rows[timed], TOP + 1))
        seconds += searching * count / len(timed)
        row(f"Faiss IVF{cells}, {index.nprobe} probes", f"{100 * got:.1f}", f"{seconds:.3g}")


def scale(bench: Bench) -> None:
    """Each from the graph's files, so the times include embedding it."""
    graph, known = bench.generated(), bench.scratch / "known.csv"
    labels = (graph / "labels.txt").read_text().split()
    known.write_text(
        "id,label\n" + "".join(f"{v},{labels[v]}\n" for v in range(0, len(labels), 10))
    )
    timings = bench.timed(
        bench.command("embed", graph, bench.scratch / "z.npy"),
        bench.command("predict", graph, bench.scratch / "labels.csv", "--labels", known),
        bench.command("cluster", graph, bench.scratch / "clusters.csv"),
    )
    heading(f"{len(labels):,} vertices", "Seconds", "Times embed")
    for name, timing in zip(("embed", "predict", "cluster"), timings, strict=True):
        row(name, timing, f"{timing.seconds / timings[0].seconds:.1f}")


def main() -> None:
    run_sections(__doc__, [similar, scale])
