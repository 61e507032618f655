"""Writes a graph's folder: heavy-tailed degrees, planted classes, noisy dense attributes."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd


def planted_edges(
    n: int, degree: int, classes: int, homophily: float, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The edges, and each vertex's class."""
    m = n * degree // 2
    labels = np.sort(random.integers(classes, size=n))
    mass = np.r_[0, np.cumsum(random.pareto(1.8, n) + 1)]
    bounds = mass[np.searchsorted(labels, np.arange(classes + 1))]

    def draw(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        return np.searchsorted(mass, random.uniform(low, high), side="right").clip(1, n) - 1

    sources = draw(np.zeros(m), np.full(m, mass[-1]))
    within = random.random(m) < homophily
    own = labels[sources]
    targets = draw(np.where(within, bounds[own], 0), np.where(within, bounds[own + 1], mass[-1]))

    name = random.permutation(n)  # Vertex numbers say nothing about the class.
    ends = np.sort(name[np.c_[sources, targets]], axis=1)
    keys = np.unique((ends[:, 0] * n + ends[:, 1])[ends[:, 0] != ends[:, 1]])
    random.shuffle(keys)  # Real edge lists are rarely sorted.
    return np.c_[keys // n, keys % n], labels[np.argsort(name)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("out", type=Path)
    parser.add_argument("--vertices", type=int, default=1_000_000, help="number of vertices")
    parser.add_argument("--degree", type=int, default=20, help="mean degree")
    parser.add_argument("--attributes", type=int, default=128, help="attributes per vertex")
    parser.add_argument("--classes", type=int, default=40, help="planted classes")
    parser.add_argument(
        "--homophily", type=float, default=0.6, help="share of edges drawn within a class"
    )
    parser.add_argument(
        "--signal", type=float, default=0.15, help="class signal per unit of attribute noise"
    )
    parser.add_argument("--seed", type=int, default=0, help="random seed")
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    n = args.vertices
    edges, labels = planted_edges(n, args.degree, args.classes, args.homophily, random)
    centres = args.signal * random.standard_normal(
        (args.classes, args.attributes), dtype=np.float32
    )

    args.out.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(edges).to_csv(args.out / "edges.txt", sep=" ", header=False, index=False)
    np.save(
        args.out / "features.npy",
        centres[labels] + random.standard_normal((n, args.attributes), dtype=np.float32),
    )
    np.savetxt(args.out / "labels.txt", labels, fmt="%d")
