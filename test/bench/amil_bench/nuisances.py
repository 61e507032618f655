"""More data must never hurt: embeds a graph with and without something that real data has in it.

Prints the change in accuracy and NMI for each case. The last line is the same as JSON.
"""

import json
import subprocess
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from . import datasets
from .harness import common_parser, dotted, public_graph
from .suite import judge

Job = tuple[pd.DataFrame, pd.DataFrame | None]  # Edges, and the vertex table.


def cases(folder: Path, random: np.random.Generator) -> Iterator[tuple[str, str, Job]]:
    """Each job with its name, and the name of the earlier job that it must equal."""
    x = datasets.read_features(folder)
    n = x.shape[0]
    edges = pd.DataFrame(datasets.read_edges(folder / "edges.txt"), columns=["source", "target"])
    good = pd.DataFrame(
        TruncatedSVD(9, random_state=0).fit_transform(normalize(x))[:, 1:]
    ).add_prefix("x")

    def pick(prefix: str, values: int) -> list[str]:
        return [f"{prefix}{value}" for value in random.integers(values, size=n)]

    yield "edges", "", (edges, None)
    yield (
        "age and gender",
        "edges",
        (edges, pd.DataFrame({"age": random.integers(18, 80, n), "gender": pick("g", 2)})),
    )
    yield (
        "noise columns",
        "edges",
        (edges, pd.DataFrame(random.normal(size=(n, 20))).add_prefix("noise")),
    )
    yield (
        "categories",
        "edges",
        (edges, pd.DataFrame({"town": pick("t", 40), "job": pick("j", 15)})),
    )
    yield "few rows filled", "edges", (edges, good[random.random(n) < 0.05].reindex(range(n)))
    pairs = pd.DataFrame(n + np.arange(n // 2 * 2).reshape(-1, 2), columns=edges.columns)
    yield "separate pairs", "edges", (pd.concat([edges, pairs]), None)
    yield (
        "one huge weight",
        "edges",
        (edges.assign(weight=np.r_[1e9, np.ones(len(edges) - 1)]), None),
    )
    yield (
        "heavy-tailed weights",
        "edges",
        (edges.assign(weight=random.lognormal(0, 2, len(edges))), None),
    )
    yield "numbers", "edges", (edges, good)
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(900, size=n), "D")
    yield "a date", "numbers", (edges, good.assign(joined=days.strftime("%Y-%m-%d")))
    yield "surnames", "numbers", (edges, good.assign(surname=pick("s", n // 8)))
    yield "sentinels", "numbers", (edges, good.mask(random.random(good.shape) < 0.002, 999999))
    factors = random.normal(size=(n, 2)) @ random.normal(size=(2, 12))
    yield (
        "unrelated factors",
        "numbers",
        (edges, good.join(pd.DataFrame(factors).add_prefix("other"))),
    )
    yield "a large offset", "numbers", (edges, 1.7e9 + 100 * good.astype(np.float64))


def embed(amil: Path, job: Job, n: int, scratch: Path) -> np.ndarray:
    edges, table = job
    edges.to_csv(scratch / "edges.csv", index=False)
    flags = ["--index-base", "0"]
    if table is not None:
        table.to_csv(scratch / "vertices.csv", index_label="id")
        flags = ["--features", str(scratch / "vertices.csv")]
    command = [
        amil,
        "embed",
        "--edges",
        scratch / "edges.csv",
        *flags,
        "--output",
        scratch / "z.npy",
        "--quiet",
    ]
    subprocess.run(command, check=True)
    z = np.load(scratch / "z.npy")[:n]
    return np.pad(z, ((0, n - len(z)), (0, 0)))


def main() -> None:
    parser = common_parser(__doc__)
    parser.add_argument("graphs", nargs="*", default=["cora", "amazon_photo", "blogcatalog"])
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    changes = {}
    with tempfile.TemporaryDirectory() as scratch:
        for folder in (public_graph(args.data, name) for name in args.graphs):
            labels, scores = datasets.read_labels(folder), {}
            for name, plain, job in cases(folder, np.random.default_rng(args.seed)):
                scores[name] = np.array(
                    judge(embed(args.amil, job, len(labels), Path(scratch)), labels)
                )
                line = f"{folder.name:14}{name:22}{dotted(scores[name])}"
                if plain:
                    change = changes[f"{folder.name}, {name}"] = np.round(
                        scores[name] - scores[plain], 1
                    ).tolist()
                    line += f", {dotted(change, '+')} against {plain}"
                print(line, flush=True)
    print(json.dumps(changes))
