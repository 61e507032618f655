"""Times amil.embed on each kind of input, beside the C table on the same graph.

The package must be installed, or build/python on PYTHONPATH. Times are medians in seconds, and the
cases take turns. Those whose library is missing are left out.
"""

import argparse
import ctypes
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from statistics import median

import numpy as np
import pandas as pd
import scipy.sparse as sp

from .harness import Timing, heading, row, seconds_of
from .make_graph import planted_edges
from .make_people import CLASSES, vertex_table

Case = tuple[str, Callable[[], object]]


def c_table(sources: np.ndarray, targets: np.ndarray, x: np.ndarray) -> np.ndarray:
    """graph_create and embed. The first fields of each struct are all eight bytes wide."""
    word, address = ctypes.c_uint64, ctypes.addressof
    entry = ctypes.CDLL(import_module("amil._native").__file__).amil_plugin_api
    entry.restype = ctypes.POINTER(word)
    positions = {"graph_create": 7, "graph_destroy": 8, "embed": 11}

    def call(name: str, *arguments: int) -> int:
        function = ctypes.CFUNCTYPE(ctypes.c_int, *[word] * len(arguments))
        return function(entry(1)[positions[name]])(*arguments)

    def struct(length: int, *fields: int) -> ctypes.Array:
        return (word * length)(8 * length, *fields)

    z, graph = np.empty((len(x), 64), np.float32), word()
    arcs = struct(8, len(x), len(sources), 0, sources.ctypes.data, targets.ctypes.data)
    attributes = struct(10, *x.shape, x.ctypes.data)
    assert call("graph_create", address(arcs), 0, address(graph), 0) == 0
    task = struct(12, graph.value, address(attributes), 0, 0, 0, z.ctypes.data, z.size)
    assert call("embed", address(task), 0, 0) == 0
    call("graph_destroy", graph.value)
    return z


def matrix_cases(edges: np.ndarray, labels: np.ndarray, embed: Callable) -> Iterator[Case]:
    n, random = len(labels), np.random.default_rng(0)
    x = random.standard_normal((n, 128), np.float32)
    x += 0.15 * random.standard_normal((CLASSES, 128), np.float32)[labels]
    adjacency = sp.csr_matrix((np.ones(len(edges)), edges.T), (n, n))
    yield "The C table", partial(c_table, *np.ascontiguousarray(edges.T, np.uint32), x)
    yield "NumPy, m × 2 int64", partial(embed, edges, x)
    yield "SciPy CSR", partial(embed, adjacency, x)
    symmetric = adjacency + adjacency.T
    yield "The C table, both directions", partial(c_table, *np.uint32(symmetric.nonzero()), x)
    yield "SciPy CSR, both directions", partial(embed, symmetric, x)
    yield "NumPy, float64 attributes", partial(embed, edges, x.astype(float))
    yield "pandas, integer ends", partial(embed, pd.DataFrame(edges), x)
    if find_spec("torch_geometric"):
        tensor, data = import_module("torch").from_numpy, import_module("torch_geometric.data").Data
        yield "PyG", partial(embed, data(tensor(x), tensor(np.r_[edges, edges[:, ::-1]].T.copy())))
    if find_spec("igraph"):
        yield "igraph", partial(embed, import_module("igraph").Graph(n, edges), x)
    if find_spec("networkx"):
        graph = import_module("networkx").empty_graph(n)
        graph.add_edges_from(edges.tolist())
        yield "NetworkX", partial(embed, graph, x)


def table_cases(edges: np.ndarray, labels: np.ndarray, embed: Callable) -> Iterator[Case]:
    table = vertex_table(labels, np.random.default_rng(0))
    ends = pd.DataFrame(table["id"].to_numpy()[edges], columns=["source", "target"])
    if find_spec("pyarrow"):
        arrow = [import_module("pyarrow").table(frame) for frame in (ends, table)]
        yield "Arrow", partial(embed, *arrow)
        if find_spec("polars"):
            yield "Polars", partial(embed, *map(import_module("polars").from_arrow, arrow))
    yield "pandas", partial(embed, ends, table.set_index("id"))
    yield (
        "pandas, Python's strings",
        partial(embed, ends.astype(object), table.astype({"id": object, "about": object})),
    )
    yield "pandas, categorical ends", partial(embed, ends.astype("category"), table.set_index("id"))


def import_seconds() -> float:
    script = "import numpy, time; start = time.time(); import amil; print(time.time() - start)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sections = {"matrices": matrix_cases, "tables": table_cases}
    parser.add_argument("section", choices=sections)
    parser.add_argument("--vertices", type=int, default=1_000_000)
    parser.add_argument("--cases", type=int, help="run only so many of the first cases")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    embed = partial(import_module("amil").embed, bipartite=False, progress=False)
    edges, labels = planted_edges(args.vertices, 20, CLASSES, 0.6, np.random.default_rng(0))
    cases = dict(islice(sections[args.section](edges, labels, embed), args.cases))
    rounds = [[seconds_of(case) for case in cases.values()] for _ in range(args.runs)]
    timings = [Timing(list(runs), 0) for runs in zip(*rounds, strict=True)]
    heading("Input", "Seconds", "Times the first")
    for name, timing in zip(cases, timings, strict=True):
        row(name, timing, f"{timing.seconds / timings[0].seconds:.2f}")
    print(f"\n`import amil` after NumPy: {median(import_seconds() for _ in range(5)):.3f} s")
