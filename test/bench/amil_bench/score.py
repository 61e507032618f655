"""Scores embeddings with scikit-learn, independently of the product.

  nodes DATA_DIR Z.npy...         classification and clustering, mean over the files
  split DATA_DIR OUT_DIR          hold out edges: train_edges.txt and test_pairs.txt
  links OUT_DIR Z.npy...          AUC and AP of inner products on the held-out pairs

Row i of an embedding is vertex i. Results are percentages, printed as one JSON object.
"""

import argparse
import json
import warnings
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC, LinearSVC

from . import datasets

KMEANS_SEEDS = 3
MAX_CLASSIFIED = 5000  # Kernel SVMs are quadratic, so larger graphs use a fixed sample.
MAX_CLUSTERED = 40000


def classify(z: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    rows = np.random.RandomState(0).permutation(len(labels))[:MAX_CLASSIFIED]
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    models = {"libsvm": SVC(), "liblinear": LinearSVC(dual=False)}
    return {
        name: cross_val_score(model, z[rows], labels[rows], cv=folds).mean()
        for name, model in models.items()
    }


def cluster(z: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    z, labels = z[:MAX_CLUSTERED], labels[:MAX_CLUSTERED]
    accuracy, nmi = [], []
    for seed in range(KMEANS_SEEDS):
        found = KMeans(labels.max() + 1, n_init=10, random_state=seed).fit_predict(z)
        counts = metrics.confusion_matrix(labels, found)
        accuracy.append(counts[linear_sum_assignment(counts, maximize=True)].sum() / len(labels))
        nmi.append(metrics.normalized_mutual_info_score(labels, found))
    return {"ac": np.mean(accuracy), "nmi": np.mean(nmi)}


def rank_links(z: np.ndarray, pairs: np.ndarray) -> dict[str, float]:
    scores = (z[pairs[:, 0]] * z[pairs[:, 1]]).sum(1)
    return {
        "auc": metrics.roc_auc_score(pairs[:, 2], scores),
        "ap": metrics.average_precision_score(pairs[:, 2], scores),
    }


def split(data: Path, out: Path) -> None:
    """The usual 85/5/10 edge split; the 5% for validation is dropped."""
    edges = datasets.read_edges(data / "edges.txt")
    vertices = len(datasets.read_labels(data))
    random = np.random.RandomState(0)
    shuffled = edges[random.permutation(len(edges))]
    linked = shuffled[: len(edges) // 10]
    candidates = random.randint(vertices, size=(4 * len(linked), 2))
    is_edge = np.asarray(datasets.adjacency(edges, vertices)[tuple(candidates.T)]).ravel() > 0
    unlinked = candidates[~is_edge & (candidates[:, 0] != candidates[:, 1])][: len(linked)]
    truth = np.r_[np.ones(len(linked)), np.zeros(len(unlinked))]
    out.mkdir(parents=True, exist_ok=True)
    np.savetxt(out / "train_edges.txt", shuffled[len(edges) * 15 // 100 :], fmt="%d")
    np.savetxt(out / "test_pairs.txt", np.c_[np.r_[linked, unlinked], truth], fmt="%d")


def mean_percent(runs: list[dict[str, float]]) -> dict[str, float]:
    return {key: round(100 * float(np.mean([run[key] for run in runs])), 1) for key in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("task", choices=["nodes", "split", "links"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("paths", type=Path, nargs="+")
    args = parser.parse_args()
    warnings.filterwarnings("ignore", "The least populated class")  # Texas has a class of one.
    if args.task == "split":
        split(args.folder, args.paths[0])
        return
    embeddings = [np.load(path) for path in args.paths]
    if args.task == "nodes":
        labels = datasets.read_labels(args.folder)
        known = labels >= 0
        runs = [
            classify(z[known], labels[known]) | cluster(z[known], labels[known]) for z in embeddings
        ]
    else:
        pairs = np.loadtxt(args.folder / "test_pairs.txt", dtype=np.int64)
        runs = [rank_links(z, pairs) for z in embeddings]
    print(json.dumps(mean_percent(runs)))
