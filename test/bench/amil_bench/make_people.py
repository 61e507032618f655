"""Writes make_graph's graph as people have it: edges.csv and vertices.csv, with text ids.

The table has three categories, five numbers and twenty words of text. Each tells a little about
the planted class, which is in labels.txt.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from .make_graph import planted_edges

CLASSES = 40
CATEGORIES = {"plan": 4, "job": 60, "town": 500}
NUMBERS = ["age", "income", "visits", "rating", "tenure"]
WORDS, VOCABULARY = 20, 20_000
TELLING = 0.3  # The share of categories and words that are drawn from the class's own favourites.


def zipf_choices(
    labels: np.ndarray, values: int, each: int, random: np.random.Generator
) -> np.ndarray:
    shares = 1 / np.arange(1, values + 1)
    ranks = random.choice(values, (len(labels), each), p=shares / shares.sum())
    favourites = np.array([random.permutation(values) for _ in range(CLASSES)])
    return np.where(random.random(ranks.shape) < TELLING, favourites[labels[:, None], ranks], ranks)


def made_up_words(count: int, random: np.random.Generator) -> np.ndarray:
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    picks = random.choice(len(syllables) ** 3, count, replace=False)
    parts = np.array(syllables)[np.transpose(np.unravel_index(picks, [len(syllables)] * 3))]
    return np.array(["".join(word) for word in parts], object)


def vertex_table(labels: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    n = len(labels)
    columns = {"id": [f"user_{number:x}" for number in random.choice(2**40, n, replace=False)]}
    for name, values in CATEGORIES.items():
        columns[name] = made_up_words(values, random)[zipf_choices(labels, values, 1, random)[:, 0]]
    for name in NUMBERS:
        level = 0.5 * random.standard_normal(CLASSES)[labels] + random.standard_normal(n)
        columns[name] = np.round(50 + 10 * level, 2)
    words = made_up_words(VOCABULARY, random)[zipf_choices(labels, VOCABULARY, WORDS, random)]
    return pd.DataFrame(columns | {"about": list(map(" ".join, words))})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--vertices", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    edges, labels = planted_edges(args.vertices, 20, CLASSES, 0.6, random)
    table = vertex_table(labels, random)
    args.out.mkdir(parents=True, exist_ok=True)
    table.to_csv(args.out / "vertices.csv", index=False)
    ends = table["id"].to_numpy()[edges]
    pd.DataFrame(ends, columns=["source", "target"]).to_csv(args.out / "edges.csv", index=False)
    np.savetxt(args.out / "labels.txt", labels, fmt="%d")
