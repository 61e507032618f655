"""Writes the members of a made-up network, as untidy as an export from a database.

vertices.csv has long ids, accents, gaps, dates, tags and quoted text of any length. known.csv gives
a tenth of the classes. follows.csv is a two-sided graph between sources.csv and targets.csv, which
share the same members out.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from .make_graph import planted_edges
from .make_people import made_up_words, zipf_choices

CLASSES, DEGREE, HOMOPHILY = 12, 10, 0.7


def member_table(labels: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    n = len(labels)

    def texts(values: int, most: int, separator: str) -> list[str]:
        words = made_up_words(values, random)
        words[49::50] += "é"
        rows = words[zipf_choices(labels, values, most, random)]
        lengths = random.integers(1, most + 1, n)
        return [separator.join(row[:length]) for row, length in zip(rows, lengths, strict=True)]

    names = zip(texts(3000, 2, "."), random.permutation(n), strict=True)
    age = np.rint(random.normal(30 + labels, 8))
    days = random.integers(3000, size=n) + 100 * labels
    sentences = zip(texts(8000, 12, " "), texts(8000, 12, " "), strict=True)
    return pd.DataFrame(
        {
            "id": [f"{name}{number}@members.example" for name, number in names],
            "city": texts(300, 1, ""),
            "age": np.where(random.random(n) < 0.1, np.nan, age),
            "joined": (np.datetime64("2012-01-01") + days).astype(str),
            "interests": texts(80, 4, "|"),
            "about": [f"{first.capitalize()}, {second}." for first, second in sentences],
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--vertices", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    edges, labels = planted_edges(args.vertices, 2 * DEGREE, CLASSES, HOMOPHILY, random)
    table = member_table(labels, random)
    ids, cut = table["id"].to_numpy(), args.vertices // 2
    across = edges[(edges[:, 0] < cut) & (edges[:, 1] >= cut)]
    known = np.where(random.random(len(ids)) < 0.1, made_up_words(CLASSES, random)[labels], "")
    files = {
        "vertices": table,
        "edges": pd.DataFrame(ids[edges[::2]], columns=["source", "target"]),
        "known": pd.DataFrame({"id": ids, "label": known}),
        "sources": table[:cut],
        "targets": table[cut:],
        "follows": pd.DataFrame(ids[across], columns=["source", "target"]),
    }
    args.out.mkdir(parents=True, exist_ok=True)
    for name, frame in files.items():
        frame.to_csv(args.out / f"{name}.csv", index=False)
    np.savetxt(args.out / "labels.txt", labels, fmt="%d")
