"""Times each reader and writer beside pandas, SciPy or NetworkX, at two sizes.

amil's time ends with numbered vertices and encoded attributes. A peer's ends with the parsed file.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import networkx as nx
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

from .harness import seconds_of

RANDOM = np.random.default_rng(0)


@dataclass
class Case:
    arguments: list[Path | str]
    peer: Callable[[], object]


def random_pairs(count: int) -> pd.DataFrame:
    return pd.DataFrame(RANDOM.integers(count // 10, size=(count, 2)), columns=["source", "target"])


def edge_list(path: Path, frame: pd.DataFrame) -> Case:
    frame.to_csv(path, index=False)
    return Case([path, ""], partial(pd.read_csv, path))


def integer_edges(folder: Path, scale: int) -> Case:
    return edge_list(folder / "edges.csv", random_pairs(300_000 * scale))


def scattered_integer_edges(folder: Path, scale: int) -> Case:
    return edge_list(folder / "edges.csv", random_pairs(300_000 * scale) * 3001)


def long_integer_edges(folder: Path, scale: int) -> Case:
    return edge_list(folder / "edges.csv", random_pairs(300_000 * scale) * 10**9 + 7)


def weighted_edges(folder: Path, scale: int) -> Case:
    frame = random_pairs(200_000 * scale)
    return edge_list(folder / "edges.csv", frame.assign(weight=RANDOM.random(len(frame)).round(5)))


def text_edges(folder: Path, scale: int) -> Case:
    return edge_list(folder / "edges.csv", "user" + random_pairs(300_000 * scale).astype(str))


def gzipped_edges(folder: Path, scale: int) -> Case:
    return edge_list(folder / "edges.csv.gz", random_pairs(100_000 * scale))


def vertex_table(folder: Path, frame: pd.DataFrame) -> Case:
    path = folder / "vertices.csv"
    frame.rename("v{}".format).to_csv(path, index_label="id")
    return Case(["/dev/null", path], partial(pd.read_csv, path))


def numeric_table(folder: Path, scale: int) -> Case:
    values = RANDOM.standard_normal((10_000 * scale, 64)).round(5)
    return vertex_table(folder, pd.DataFrame(values))


def mixed_table(folder: Path, scale: int) -> Case:
    rows = 50_000 * scale
    columns = {f"number{i}": RANDOM.integers(1000, size=rows) for i in range(4)}
    columns |= {f"category{i}": RANDOM.choice(["red", "dark, blue", "tan"], rows) for i in range(4)}
    return vertex_table(folder, pd.DataFrame(columns))


def matrix_market(folder: Path, scale: int) -> Case:
    path = folder / "features.mtx"
    values = RANDOM.random((4_000 * scale, 500), dtype=np.float32)
    scipy.io.mmwrite(path, scipy.sparse.coo_array(values * (values < 0.1)))
    return Case(["/dev/null", path], partial(scipy.io.mmread, path))


def graphml(folder: Path, scale: int) -> Case:
    path = folder / "graph.graphml"
    graph = nx.gnm_random_graph(3_000 * scale, 15_000 * scale, seed=0)
    for vertex, data in graph.nodes(data=True):
        data.update(size=RANDOM.random(), age=vertex % 90, team=f"team {vertex % 7}")
    nx.set_edge_attributes(graph, 0.5, "weight")
    nx.write_graphml(graph, path)
    return Case([path, ""], partial(nx.read_graphml, path))


def writing_csv(folder: Path, scale: int) -> Case:
    rows = 5_000 * scale
    edges = edge_list(folder / "edges.csv", pd.DataFrame({"source": range(rows), "target": 0}))
    frame = pd.DataFrame(RANDOM.uniform(-1, 1, (rows, 64)).astype(np.float32))
    return Case([*edges.arguments, folder / "ours.csv"], partial(frame.to_csv, folder / "peer.csv"))


CASES = [
    integer_edges,
    scattered_integer_edges,
    long_integer_edges,
    weighted_edges,
    text_edges,
    gzipped_edges,
    numeric_table,
    mixed_table,
    matrix_market,
    graphml,
    writing_csv,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="build/bench_readers")
    parser.add_argument("cases", nargs="*", help="names to run; all by default")
    parser.add_argument("--runs", type=int, default=3, help="of which the median counts")
    args = parser.parse_args()
    print(f"{'case':24} {'size':>4} {'amil s':>8} {'peer s':>8} {'ratio':>6}")
    for make in CASES:
        if args.cases and make.__name__ not in args.cases:
            continue
        for scale in (1, 10):
            with tempfile.TemporaryDirectory() as folder:
                case = make(Path(folder), scale)
                command = [args.program.resolve(), *case.arguments]
                ours = median(float(subprocess.check_output(command)) for _ in range(args.runs))
                peer = median(seconds_of(case.peer) for _ in range(args.runs))
            print(f"{make.__name__:24} {scale:3}x {ours:8.3f} {peer:8.3f} {peer / ours:6.1f}")
