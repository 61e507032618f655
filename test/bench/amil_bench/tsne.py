"""Times `amil plot` beside scikit-learn's t-SNE, and gives the trustworthiness of both maps.

amil's time is that of its whole process; scikit-learn's leaves out imports and reading.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.manifold import TSNE, trustworthiness

from .harness import BUILD, run

Points = NDArray[np.floating]


def amil_map(amil: Path, embedding: Points) -> tuple[Points, float]:
    with tempfile.TemporaryDirectory() as folder:
        rows, output = Path(folder, "rows.npy"), Path(folder, "map.csv")
        np.save(rows, embedding)
        flags = ["--embedding", rows, "--output", output, "--sample", len(embedding)]
        seconds = run([amil, "plot", "--quiet", *flags])
        return pd.read_csv(output)[["x", "y"]].to_numpy(), seconds


def scikit_learn_map(embedding: Points) -> tuple[Points, float]:
    start = time.perf_counter()
    points = TSNE(random_state=0, n_jobs=-1).fit_transform(embedding)
    return points, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("embedding", type=Path, help="a .npy file")
    parser.add_argument("--amil", type=Path, default=BUILD / "amil")
    args = parser.parse_args()
    embedding = np.load(args.embedding)
    maps = {"amil": amil_map(args.amil, embedding), "scikit-learn": scikit_learn_map(embedding)}
    for name, (points, seconds) in maps.items():
        trust = trustworthiness(embedding, points, n_neighbors=10)
        print(f"{name:<14}{seconds:6.2f} s   trustworthiness {trust:.4f}")
