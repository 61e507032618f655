"""Scores the amil command beside the best peer of each graph, in percent.

  vertices     linear accuracy and k-means NMI of the embedding
  edges        the same, with the attributes withheld
  predict      accuracy of `amil predict` when a tenth of the labels are known
  recommend    recall at 20 of `amil recommend` on a held-out tenth of the edges
  communities  NMI of `amil cluster` when it is not told how many there are

The best peer is picked for each graph and each score by looking at the answers, which no user can
do. Peers' scores are measured once and kept in the cache, unless the graph has a peers.json.
The last line printed is JSON: the lead on each graph.
"""

import json
import subprocess
import tempfile
import warnings
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score as nmi
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import LinearSVC

from . import datasets
from .harness import common_parser, dotted, public_graph
from .peers import peer

TOP = 20
Scores = dict[str, list[float]]  # For each peer.


def judge(z: np.ndarray, labels: np.ndarray, seed: int = 0) -> list[float]:
    """Accuracy and NMI, on a fixed sample of the labelled vertices."""
    rows = np.random.RandomState(0).permutation(np.flatnonzero(labels >= 0))[:10000]
    z, labels = z[rows].astype(np.float64), labels[rows]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    accuracy = cross_val_score(LinearSVC(dual=False), z[:5000], labels[:5000], cv=folds).mean()
    found = KMeans(len(set(labels)), n_init=10, random_state=seed).fit_predict(z)
    return [100 * accuracy, 100 * nmi(labels, found)]


class Graph:
    def __init__(self, folder: Path, amil: Path, cache: Path, scratch: Path) -> None:
        self.folder, self.amil, self.cache, self.scratch = folder, amil, cache, scratch
        self.labels = datasets.read_labels(folder)
        self.n = len(self.labels)
        self.edges = datasets.read_edges(folder / "edges.txt")
        self.labelled = np.flatnonzero(self.labels >= 0)
        self.seeds = range(10 if self.n < 1000 else 3)
        # Where there is a table, amil gets the table, and the peers get it encoded.
        self.features = next(
            (path for name in ("vertices.csv", "features.*") for path in folder.glob(name)), None
        )

    @cached_property
    def a(self) -> sp.csr_matrix:
        return datasets.adjacency(self.edges, self.n)

    @cached_property
    def x(self) -> sp.csr_matrix | np.ndarray | None:
        return datasets.read_features(self.folder) if self.features else None

    def run(
        self, verb: str, output: str, *flags: object, edges: Path | None = None, bare: bool = False
    ) -> Path:
        features = ["--features", self.features] if self.features and not bare else []
        numbered = [] if features or "--bipartite" in flags else ["--index-base", 0]
        command = [
            self.amil,
            verb,
            "--edges",
            edges or self.folder / "edges.txt",
            *features,
            *numbered,
            *flags,
        ]
        subprocess.run(
            [*map(str, command), "--quiet", "--output", self.scratch / output], check=True
        )
        return self.scratch / output

    def judge_amil(self, bare: bool) -> np.ndarray:
        runs = (
            np.load(self.run("embed", "z.npy", "--seed", seed, bare=bare)) for seed in self.seeds
        )
        padded = (
            np.pad(z, ((0, self.n - len(z)), (0, 0))) for z in runs
        )  # Last vertices may have no edge.
        return np.mean([judge(z, self.labels, seed) for seed, z in enumerate(padded)], 0)

    def remembered(self, section: str, measure: Callable[[], Scores]) -> Scores:
        path = self.cache / f"{self.folder.name}_peers.json"
        kept = {}
        for earlier in filter(Path.exists, (self.folder / "peers.json", path)):
            kept |= json.loads(earlier.read_text())
        if section not in kept:
            kept[section] = {
                name: np.round(scores, 1).tolist() for name, scores in measure().items()
            }
            self.cache.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(kept) + "\n")
        return kept[section]

    def judge_peers(self, names: Iterable[str]) -> Scores:
        runs = {name: peer(name)(self.a, self.x) for name in names}
        return {
            name: np.mean([judge(z, self.labels, seed) for seed in self.seeds], 0)
            for name, z in runs.items()
        }


Outcome = tuple[Scores, Callable[[], Iterable[float]]] | None  # The peers, and how to score amil.


def structural_peers(g: Graph) -> Scores:
    return g.remembered("edges", lambda: g.judge_peers(["prone", "cleora"]))


def edges(g: Graph) -> Outcome:
    if len(g.labelled) < 800:  # On the smallest graphs, every method is at chance.
        return None
    return structural_peers(g), lambda: g.judge_amil(bare=True)


def vertices(g: Graph) -> Outcome:
    if not len(g.labelled) or not g.features:
        return None
    attributed = g.remembered("vertices", lambda: g.judge_peers(["attributes", "smoothed"]))
    return attributed | structural_peers(g), lambda: g.judge_amil(bare=False)


def predict(g: Graph) -> Outcome:
    if len(g.labelled) < 900:
        return None
    known, asked = np.split(
        np.random.RandomState(0).permutation(g.labelled), [len(g.labelled) // 10]
    )

    def accuracy(guesses: np.ndarray) -> list[float]:
        return [100 * np.mean(guesses[asked] == g.labels[asked])]

    def measure() -> Scores:
        from .peers import rivals  # Loads PyTorch, which is slow and seldom needed.

        guesses = {"label spreading": rivals.label_spreading(g.a, g.labels, known)}
        for name in ("gcn", "sage") if g.features else ():
            guesses[name] = rivals.supervised(g.a, g.x, g.labels, known, sage=name == "sage")
        return {name: accuracy(found) for name, found in guesses.items()}

    def ours() -> list[float]:
        pd.DataFrame({"id": known, "label": g.labels[known]}).to_csv(
            g.scratch / "known.csv", index=False
        )
        table = pd.read_csv(
            g.run("predict", "guesses.csv", "--labels", g.scratch / "known.csv"), index_col="id"
        )
        return accuracy(table.label.reindex(range(g.n)).to_numpy())

    return g.remembered("predict", measure), ours


def recommend(g: Graph) -> Outcome:
    if len(g.edges) < 4000:
        return None
    sides = g.folder / "types.txt"
    side = np.loadtxt(sides, dtype=np.int64) if sides.exists() else np.zeros(g.n, np.int64)
    if side.max() > 1:
        return None
    random = np.random.RandomState(0)
    hidden, shown = np.split(random.permutation(g.edges), [len(g.edges) // 10])
    truth, a = datasets.adjacency(hidden, g.n), datasets.adjacency(shown, g.n)
    asked = random.permutation(
        np.flatnonzero((truth.getnnz(1) > 0) & (a.getnnz(1) > 0) & (side == 0))
    )[:2000]

    def recall(lists: Iterable[Iterable[int]]) -> list[float]:
        return [
            100
            * np.mean(
                [
                    np.isin(truth[vertex].indices, top).mean()
                    for vertex, top in zip(asked, lists, strict=True)
                ]
            )
        ]

    def best(scores: np.ndarray) -> np.ndarray:
        scores = scores + 1e-9 * random.rand(g.n)  # Ties fall at random.
        scores[a[asked].nonzero()] = scores[np.arange(len(asked)), asked] = -np.inf
        scores[:, side < side.max()] = -np.inf
        return np.argpartition(-scores, TOP)[:, :TOP]

    def measure() -> Scores:
        from .peers import rivals

        return {
            name: recall(best(score(asked)))
            for name, score in rivals.link_scorers(a, side.any()).items()
        }

    def ours() -> list[float]:
        np.savetxt(
            g.scratch / "shown.txt",
            np.where(side[shown[:, :1]] > 0, shown[:, ::-1], shown),
            fmt="%d",
        )
        flags = ["--top", TOP, *(["--bipartite"] if side.any() else [])]
        table = pd.read_csv(g.run("recommend", "links.csv", *flags, edges=g.scratch / "shown.txt"))
        for column in ("id", "neighbour"):  # An id may be written as TYPE:ID.
            table[column] = table[column].astype(str).str.split(":").str[-1].astype(int)
        lists = table[table["rank"] <= TOP].groupby("id").neighbour.agg(list)
        return recall(lists.get(vertex, [])[:TOP] for vertex in asked)

    return g.remembered("recommend", measure), ours


def communities(g: Graph) -> Outcome:
    if not len(g.labelled):
        return None

    def agreement(found: np.ndarray) -> list[float]:
        return [100 * nmi(g.labels[g.labelled], found[g.labelled])]

    def measure() -> Scores:
        from .peers import rivals

        return {"louvain": agreement(rivals.louvain(g.a))}

    def ours() -> list[float]:
        table = pd.read_csv(g.run("cluster", "clusters.csv"), index_col="id")
        return agreement(table.cluster.reindex(range(g.n), fill_value=-1).to_numpy())

    return g.remembered("communities", measure), ours


def main() -> None:
    sections = {
        section.__name__: section for section in (vertices, edges, predict, recommend, communities)
    }
    parser = common_parser(__doc__)
    parser.add_argument("section", choices=sections)
    parser.add_argument("graphs", nargs="*", help="all by default")
    parser.add_argument(
        "--peers-only", action="store_true", help="print the peers' scores, and run no amil"
    )
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    names = args.graphs or sorted(path.parent.name for path in args.data.glob("*/labels.txt"))
    if not names:
        parser.error(f"{args.data} holds no graph: name their folder with --data")
    leads = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            graph = Graph(public_graph(args.data, name), args.amil, args.cache, Path(scratch))
            if not (outcome := sections[args.section](graph)):
                continue
            scores, score_amil = outcome
            line = ", ".join(f"{rival} {dotted(values)}" for rival, values in scores.items())
            if not args.peers_only:
                ours = np.array(score_amil())
                leads[name] = np.round(ours - np.max(list(scores.values()), 0), 1).tolist()
                line = f"amil {dotted(ours)}, lead {dotted(leads[name], '+')} ({line})"
            print(f"{name:20}{line}", flush=True)
    if leads:
        table = np.array(list(leads.values()))
        summary = {"mean": table.mean(0), "median": np.median(table, 0), "worst": table.min(0)}
        print(
            "Lead: "
            + ", ".join(f"{name} {dotted(values, '+')}" for name, values in summary.items())
        )
        print(json.dumps(leads))
