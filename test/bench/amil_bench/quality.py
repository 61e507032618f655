"""Prints the tables of docs/quality.md. Every score is the final model's, by scikit-learn."""

import warnings
from pathlib import Path

import numpy as np
import scipy.io
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from . import datasets, score
from .harness import Bench, dotted, heading, public_graph, row, run, run_sections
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


def against_baselines(bench: Bench, graphs: dict[str, Path]) -> None:
    heading("Graph", "amil", "`attributes`", "`smoothed`", "Lead in accuracy", "Lead in NMI")
    leads = []
    for name, graph in graphs.items():
        ours = scores(embed(bench, graph), graph)
        theirs = [scores(baseline(rival, graph), graph) for rival in ("attributes", "smoothed")]
        leads.append((ours - np.max(theirs, 0))[[0, 2]])
        row(name, dotted(ours), *map(dotted, theirs), *(f"{lead:+.1f}" for lead in leads[-1]))
    row("Mean", "", "", "", *(f"{lead:+.1f}" for lead in np.mean(leads, 0)))


def synthetic(bench: Bench) -> None:
    settings = [(0.6, 0.15), (0.45, 0.24), (0.3, 0.32), (0.15, 0.41), (0, 0.5), (0.2, 0.15)]
    graphs = {
        f"homophily {h}, signal {s}": bench.generated(vertices=20000, homophily=h, signal=s)
        for h, s in settings
    }
    against_baselines(bench, graphs)


def published(bench: Bench) -> None:
    heading("Graph", "LIBSVM", "LIBLINEAR", "AC", "NMI")
    for graph in (public_graph(bench.data, name) for name in WEBKB + CITATIONS):
        runs = [embed(bench, graph, "--seed", seed) for seed in seeds_of(graph)]
        labels = datasets.read_labels(graph)
        found = [score.classify(z, labels) | score.cluster(z, labels) for z in runs]
        row(graph.name, *score.mean_percent(found).values())


def links(bench: Bench) -> None:
    heading("Graph", "amil", "`smoothed`")
    for graph in (public_graph(bench.data, name) for name in CITATIONS):
        score.split(graph, bench.scratch)
        kept = bench.scratch / "train_edges.txt"
        pairs = np.loadtxt(bench.scratch / "test_pairs.txt", dtype=np.int64)
        runs = [embed(bench, graph, "--edges", kept, "--seed", seed) for seed in range(3)]
        runs.append(baseline("smoothed", graph, kept))
        auc = [100 * score.rank_links(z, pairs)["auc"] for z in runs]
        row(graph.name, f"{np.mean(auc[:-1]):.1f}", f"{auc[-1]:.1f}")


def ablation(bench: Bench) -> None:
    def mean_nmi(seed: int, *flags: object) -> float:
        graphs = [public_graph(bench.data, name) for name in GRAPHS]
        return np.mean([clustering(embed(bench, g, "--seed", seed, *flags), g)[1] for g in graphs])

    heading("Model", "Flags", "Seeds", "Mean NMI", "Against the full model")
    full = np.array([mean_nmi(seed) for seed in range(3)])
    row("Full", "", len(full), f"{full.mean():.1f}", "")
    for name, flag, value, seeds in [
        ("No adversary", "--adversarial-weight", 0, 3),
        ("No attribute discriminator", "--attribute-discriminator", "false", 3),
        ("The paper's Gaussian latent vectors", "--latent", "gaussian", 3),
        ("Untrained start", "--epochs", 0, 3),
        ("Ten times the epochs", "--epochs", 200, 2),
    ]:
        nmi = np.array([mean_nmi(seed, flag, value) for seed in range(seeds)])
        change = nmi - full[:seeds]
        spread = f"{change.mean():+.1f} ± {change.std(ddof=1) / np.sqrt(seeds):.1f}"
        row(name, f"`{flag} {value}`", seeds, f"{nmi.mean():.1f}", spread)


def paper_preset(bench: Bench) -> None:
    heading("Graph", "`--preset paper`")
    for graph in (public_graph(bench.data, name) for name in CITATIONS[:2]):
        runs = [embed(bench, graph, "--preset", "paper", "--seed", seed) for seed in range(3)]
        row(graph.name, dotted(np.mean([scores(z, graph) for z in runs], 0)))


def newcomer_scores(bench: Bench, graph: Path, seed: int, *flags: object) -> list[float]:
    """The old vectors' mean cosine, and the accuracy on old and on new vertices."""
    labels = datasets.read_labels(graph)
    is_old = np.random.default_rng(seed).permutation(len(labels)) < 0.99 * len(labels)
    order = np.argsort(~is_old, kind="stable")  # The graph grows at its end.
    edges = np.argsort(order)[datasets.read_edges(graph / "edges.txt")]
    x, labels, old = datasets.read_features(graph)[order], labels[order], is_old.sum()
    model, runs = bench.scratch / "old.model", []
    for count, verb, how in [(old, "embed", "--save-model"), (len(labels), "apply", "--model")]:
        np.savetxt(bench.scratch / "edges.txt", edges[(edges < count).all(1)], "%d")
        scipy.io.mmwrite(bench.scratch / "features.mtx", x[:count])
        z = embed(bench, bench.scratch, how, model, "--index-base", 0, *flags, verb=verb)
        runs.append(np.pad(z, ((0, count - len(z)), (0, 0))))
    before, after = runs
    placed = before.any(1)
    cosine = (normalize(before) * normalize(after[:old])).sum(1)[placed].mean()
    taught, asked = np.split(np.random.default_rng(seed).permutation(old), [old // 2])
    classifier = LinearSVC(dual=False).fit(after[taught], labels[taught])
    groups = (asked, np.arange(old, len(labels)))
    return [100 * cosine, *(100 * classifier.score(after[rows], labels[rows]) for rows in groups)]


def newcomers(bench: Bench) -> None:
    """A model is applied to its graph with 1% more vertices."""
    heading("Graph", "Attributes", "Cosine of old vectors", "Accuracy, old", "Accuracy, new")
    for name, draws in [("pubmed", 5), ("amazon_photo", 10)]:
        for given, flags in [("yes", []), ("no", ["--features", None])]:
            runs = [
                newcomer_scores(bench, public_graph(bench.data, name), s, *flags)
                for s in range(draws)
            ]
            cosine, old, new = np.mean(runs, 0)
            row(name, given, f"{cosine / 100:.4f}", f"{old:.1f}", f"{new:.1f}")


def main() -> None:
    warnings.filterwarnings("ignore", "The least populated class")  # Texas has a class of one.
    run_sections(__doc__, [synthetic, published, links, ablation, paper_preset, newcomers])
