#!/usr/bin/env python3
"""Times `amil plot` beside scikit-learn's t-SNE, and gives the trustworthiness of both maps.

amil's time is that of its whole process; scikit-learn's leaves out imports and reading.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.manifold import TSNE, trustworthiness  # type: ignore[import-untyped]

Points = NDArray[np.floating]


def amil_map(amil: Path, embedding: Points) -> tuple[Points, float]:
    with tempfile.TemporaryDirectory() as folder:
        rows, page = Path(folder, "rows.npy"), Path(folder, "map.html")
        np.save(rows, embedding)
        flags = ["--embedding", str(rows), "--output", str(page), "--sample", str(len(embedding))]
        start = time.perf_counter()
        subprocess.run([str(amil), "plot", "--quiet", *flags], check=True)
        seconds = time.perf_counter() - start
        script = page.read_text().split('type="application/json">')[1]
    data = json.loads(script.split("</script>")[0])
    order = np.argsort([int(vertex) for vertex in data["id"]])
    return np.column_stack([data["x"], data["y"]])[order], seconds


def scikit_learn_map(embedding: Points) -> tuple[Points, float]:
    start = time.perf_counter()
    points = TSNE(random_state=0, n_jobs=-1).fit_transform(embedding)
    return points, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("embedding", type=Path, help="a .npy file")
    parser.add_argument("--amil", type=Path, default=Path("build/amil"))
    args = parser.parse_args()
    embedding = np.load(args.embedding)
    maps = {"amil": amil_map(args.amil, embedding), "scikit-learn": scikit_learn_map(embedding)}
    for name, (points, seconds) in maps.items():
        trust = trustworthiness(embedding, points, n_neighbors=10)
        print(f"{name:<14}{seconds:6.2f} s   trustworthiness {trust:.4f}")


if __name__ == "__main__":
    main()
