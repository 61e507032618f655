"""Prints the tables of docs/quality.md. Every score is the final model's, by scikit-learn."""

import warnings
from pathlib import Path

import numpy as np
import scipy.io
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import LinearSVC

from . import datasets, score
from .harness import Bench, dotted, heading, row, run, run_sections
from .peers import peer

WEBKB = ["cornell", "texas", "washington", "wisconsin"]
CITATIONS = ["cora", "citeseer", "pubmed"]
OTHERS = ["acm", "wiki", "amazon_photo", "blogcatalog", "actor", "facebook_pages", "tolokers"]
GRAPHS = WEBKB + CITATIONS + OTHERS


def embed(bench: Bench, graph: Path, *flags: object, verb: str = "embed") -> np.ndarray:
    output = bench.scratch / "embedding.npy"
    run(bench.command(verb, graph, output, *flags))
    return np.load(output)


def baseline(name: str, graph: Path, edges: Path | None = None) -> np.ndarray:
    x = datasets.read_features(graph)
    a = datasets.adjacency(datasets.read_edges(edges or graph / "edges.txt"), x.shape[0])
    return peer(name)(a, x).astype(np.float32)


def clustering(z: np.ndarray, graph: Path) -> np.ndarray:
    """AC and NMI."""
    return 100 * np.array(list(score.cluster(z, datasets.read_labels(graph)).values()))


def linear(z: np.ndarray, graph: Path) -> float:
    """The scorer's LIBLINEAR accuracy, without its far slower kernel SVM."""
    labels = datasets.read_labels(graph)
    rows = np.random.RandomState(0).permutation(len(labels))[:5000]
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    return 100 * cross_val_score(LinearSVC(dual=False), z[rows], labels[rows], cv=folds).mean()


def scores(z: np.ndarray, graph: Path) -> np.ndarray:
    return np.r_[linear(z, graph), clustering(z, graph)]


def seeds_of(graph: Path) -> range:
    return range(10 if graph.name in WEBKB else 3)


def against_baselines(bench: Bench, graphs: dict[str, Path], most_seeds: int) -> None:
    heading("Graph", "amil", "`attributes`", "`smoothed`", "Lead in accuracy", "Lead in NMI")
    leads = []
    for name, graph in graphs.items():
        runs = [embed(bench, graph, "--seed", seed) for seed in seeds_of(graph)[:most_seeds]]
        ours = np.mean([scores(z, graph) for z in runs], 0)
        theirs = [scores(baseline(rival, graph), graph) for rival in ("attributes", "smoothed")]
        leads.append((ours - np.max(theirs, 0))[[0, 2]])
        row(name, dotted(ours), *map(dotted, theirs), *(f"{lead:+.1f}" for lead in leads[-1]))
    row("Mean", "", "", "", *(f"{lead:+.1f}" for lead in np.mean(leads, 0)))


def real(bench: Bench) -> None:
    against_baselines(bench, {name: bench.data / name for name in GRAPHS}, 10)


def synthetic(bench: Bench) -> None:
    settings = [(0.6, 0.15), (0.45, 0.24), (0.3, 0.32), (0.15, 0.41), (0, 0.5), (0.2, 0.15)]
    graphs = {
        f"homophily {h}, signal {s}": bench.generated(vertices=20000, homophily=h, signal=s)
        for h, s in settings
    }
    against_baselines(bench, graphs, 1)


def published(bench: Bench) -> None:
    heading("Graph", "LIBSVM", "LIBLINEAR", "AC", "NMI")
    for graph in (bench.data / name for name in WEBKB + CITATIONS):
        runs = [embed(bench, graph, "--seed", seed) for seed in seeds_of(graph)]
        labels = datasets.read_labels(graph)
        found = [score.classify(z, labels) | score.cluster(z, labels) for z in runs]
        row(graph.name, *score.mean_percent(found).values())


def links(bench: Bench) -> None:
    heading("Graph", "amil", "`smoothed`")
    for graph in (bench.data / name for name in CITATIONS):
        score.split(graph, bench.scratch)
        kept = bench.scratch / "train_edges.txt"
        pairs = np.loadtxt(bench.scratch / "test_pairs.txt", dtype=np.int64)
        runs = [embed(bench, graph, "--edges", kept, "--seed", seed) for seed in range(3)]
        runs.append(baseline("smoothed", graph, kept))
        auc = [100 * score.rank_links(z, pairs)["auc"] for z in runs]
        row(graph.name, f"{np.mean(auc[:-1]):.1f}", f"{auc[-1]:.1f}")


def ablation(bench: Bench) -> None:
    def mean_nmi(seed: int, *flags: object) -> float:
        graphs = [bench.data / name for name in GRAPHS]
        return np.mean([clustering(embed(bench, g, "--seed", seed, *flags), g)[1] for g in graphs])

    heading("Model", "Flags", "Seeds", "Mean NMI", "Against the full model")
    full = np.array([mean_nmi(seed) for seed in range(10)])
    row("Full", "", len(full), f"{full.mean():.1f}", "")
    for name, flag, value, seeds in [
        ("No adversary", "--adversarial-weight", 0, 10),
        ("No attribute discriminator", "--attribute-discriminator", "false", 3),
        ("The paper's Gaussian latent vectors", "--latent", "gaussian", 3),
        ("Untrained start", "--epochs", 0, 3),
        ("Ten times the epochs", "--epochs", 400, 2),
    ]:
        nmi = np.array([mean_nmi(seed, flag, value) for seed in range(seeds)])
        change = nmi - full[:seeds]
        spread = f"{change.mean():+.1f} ± {change.std(ddof=1) / np.sqrt(seeds):.1f}"
        row(name, f"`{flag} {value}`", seeds, f"{nmi.mean():.1f}", spread)


def paper_preset(bench: Bench) -> None:
    heading("Graph", "`--preset paper`")
    for graph in (bench.data / name for name in CITATIONS[:2]):
        runs = [embed(bench, graph, "--preset", "paper", "--seed", seed) for seed in range(3)]
        row(graph.name, dotted(np.mean([scores(z, graph) for z in runs], 0)))


def accuracy_on_newcomers(bench: Bench, graph: Path, seed: int) -> list[float]:
    """With a fifth of the vertices unseen in training, and with all of them seen."""
    labels = datasets.read_labels(graph)
    is_old = np.random.default_rng(seed).permutation(len(labels)) < 0.8 * len(labels)
    edges = datasets.read_edges(graph / "edges.txt")
    np.savetxt(
        bench.scratch / "edges.txt", (is_old.cumsum() - 1)[edges[is_old[edges].all(1)]], "%d"
    )
    scipy.io.mmwrite(bench.scratch / "features.mtx", datasets.read_features(graph)[is_old])
    model = bench.scratch / "old.model"
    embed(bench, bench.scratch, "--seed", seed, "--save-model", model)
    runs = [
        embed(bench, graph, "--model", model, verb="apply"),
        embed(bench, graph, "--seed", seed),
    ]
    fitted = [LinearSVC(dual=False).fit(z[is_old], labels[is_old]) for z in runs]
    return [100 * f.score(z[~is_old], labels[~is_old]) for f, z in zip(fitted, runs, strict=True)]


def partial_data(bench: Bench) -> None:
    cora = bench.data / "cora"
    heading("Cora", "Accuracy")
    runs = [embed(bench, cora, "--features", None, "--seed", seed) for seed in range(3)]
    row("Edges alone", f"{np.mean([linear(z, cora) for z in runs]):.1f}")
    unseen, seen = np.mean([accuracy_on_newcomers(bench, cora, seed) for seed in range(3)], 0)
    row("A fifth of the vertices, unseen in training and embedded by `amil apply`", f"{unseen:.1f}")
    row("The same vertices, seen in training", f"{seen:.1f}")


def main() -> None:
    warnings.filterwarnings("ignore", "The least populated class")  # Texas has a class of one.
    run_sections(__doc__, [real, synthetic, published, links, ablation, paper_preset, partial_data])
