"""amil recommend beside SciPy: its recall on film ratings, and its time on a large graph.

ratings  recall at 10 of a held-out tenth. It takes MovieLens 100k from DATA/ml-100k if that is
         there, and otherwise make_ratings' files, one set for each of --runs.
million  lists for every vertex, beside `amil embed` and resource allocation
"""

import resource
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.sparse.linalg import svds

from . import datasets
from .harness import Bench, heading, row, run, run_sections, seconds_of
from .make_ratings import write_ratings

TOP = 10
SVD_RANKS = (4, 8, 12, 16, 24, 32, 64)


def rating_peers(shown: sp.csr_matrix) -> dict[str, np.ndarray]:
    axes = svds(shown, max(SVD_RANKS), random_state=0)[2][::-1]
    scores = {"popularity": np.tile(shown.getnnz(0), (shown.shape[0], 1))}
    return scores | {f"SVD {rank}": shown @ axes[:rank].T @ axes[:rank] for rank in SVD_RANKS}


def recalls_on_ratings(bench: Bench, folder: Path) -> dict[str, float]:
    table = pd.read_csv(folder / "u.data", sep="\t", header=None)
    is_hidden = np.random.default_rng(0).random(len(table)) < 0.1
    shape = table[[0, 1]].max() + 1

    def matrix(users: pd.Series, films: pd.Series) -> sp.csr_matrix:
        return sp.csr_matrix((np.ones(len(users)), (users, films)), tuple(shape))

    hidden, shown = (matrix(part[0], part[1]) for part in (table[is_hidden], table[~is_hidden]))

    def recall(lists: sp.csr_matrix) -> float:
        asked = hidden.getnnz(1) > 0
        return 100 * np.mean(hidden.multiply(lists).getnnz(1)[asked] / hidden.getnnz(1)[asked])

    def best(scores: np.ndarray) -> sp.csr_matrix:
        films = np.argpartition(np.where(shown.toarray() > 0, np.inf, -scores), TOP)[:, :TOP]
        return matrix(np.repeat(np.arange(len(films)), TOP), films.ravel())

    edges, output = bench.scratch / "u.data", bench.scratch / "lists.csv"
    table[~is_hidden].to_csv(edges, sep="\t", header=False, index=False)
    tables = ["--source-features", folder / "u.user", "--target-features", folder / "u.item"]
    flags = ["--encoding", "latin1", "--top", TOP, "--output", output, "--quiet"]
    run([bench.amil, "recommend", "--edges", edges, *tables, *flags])
    lists = pd.read_csv(output)
    ends = (lists[end].str.split(":").str[-1].astype(int) for end in ("id", "neighbour"))
    peers = {name: recall(best(scores)) for name, scores in rating_peers(shown).items()}
    return {"amil": recall(matrix(*ends))} | peers


def ratings(bench: Bench) -> None:
    folders = [bench.data / "ml-100k"]
    if not folders[0].exists():
        folders = [bench.scratch / f"made_up_{seed}" for seed in range(bench.runs)]
        for seed, folder in enumerate(folders):
            write_ratings(folder, seed)
    recalls = pd.DataFrame({each.name: recalls_on_ratings(bench, each) for each in folders})
    heading(f"Recall at {TOP}", *recalls.columns)
    for name, values in recalls.iterrows():
        row(name, *(f"{value:.1f}" for value in values))


def resource_allocation(a: sp.csr_matrix, vertices: np.ndarray) -> list[np.ndarray]:
    """In blocks of rows, since the whole product would not fit in memory."""
    shared = sp.diags(1 / np.maximum(a.getnnz(1), 1), dtype=np.float32) @ a
    lists = []
    for block in np.array_split(vertices, len(vertices) // 2000 + 1):
        scores = a[block] @ shared
        for i, vertex in enumerate(block):
            entries = slice(scores.indptr[i], scores.indptr[i + 1])
            present = a.indices[a.indptr[vertex] : a.indptr[vertex + 1]]
            values, ends = scores.data[entries], scores.indices[entries]
            enough = TOP + len(present) + 1
            best = np.argpartition(-values, enough)[:enough] if len(ends) > enough else slice(None)
            ranked = ends[best][np.argsort(-values[best])].tolist()
            taken = {vertex, *present.tolist()}
            lists.append(np.array([end for end in ranked if end not in taken][:TOP]))
    return lists


def million(bench: Bench) -> None:
    graph = bench.generated()
    embed, recommend = bench.timed(
        bench.command("embed", graph, bench.scratch / "z.npy"),
        bench.command("recommend", graph, bench.scratch / "lists.csv"),
    )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    a = datasets.adjacency(datasets.read_edges(graph / "edges.txt"), bench.vertices)
    peer = seconds_of(lambda: resource_allocation(a, np.arange(bench.vertices)))
    heading("Run", "Seconds")
    row("`amil embed`", embed)
    row(f"`amil recommend`, within {peak:.0f} MB", recommend)
    row("Resource allocation in SciPy, without its files", f"{peer:.3g}")


def main() -> None:
    run_sections(__doc__, [ratings, million])
