"""One graph in each container that amil.embed takes, of the libraries that are installed."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pandas as pd
import scipy.sparse as sp

Inputs = Iterator[tuple[str, tuple[object, ...]]]


def matrices(edges: np.ndarray, x: np.ndarray) -> Inputs:
    n = len(x)
    adjacency = sp.csr_matrix((np.ones(len(edges)), edges.T), (n, n)).sign()
    yield "NumPy", (edges, x)
    yield "NumPy, float64 attributes", (edges, x.astype(float))
    yield "SciPy CSR", (adjacency, x)
    yield "SciPy CSR, both directions", (adjacency.maximum(adjacency.T), x)
    yield "pandas, integer ends", (pd.DataFrame(edges), x)
    if find_spec("torch_geometric"):
        tensor, data = import_module("torch").from_numpy, import_module("torch_geometric.data").Data
        yield "PyG", (data(tensor(x), tensor(np.r_[edges, edges[:, ::-1]].T.copy())),)
    if find_spec("igraph"):
        yield "igraph", (import_module("igraph").Graph(n, edges), x)
    if find_spec("networkx"):
        graph = import_module("networkx").empty_graph(n)
        graph.add_edges_from(edges.tolist())
        yield "NetworkX", (graph, x)


def tables(ends: pd.DataFrame, table: pd.DataFrame) -> Inputs:
    yield "pandas", (ends, table)
    yield "pandas, categorical ends", (ends.astype("category"), table)
    if find_spec("pyarrow"):
        arrow = tuple(import_module("pyarrow").table(frame) for frame in (ends, table))
        yield "Arrow", arrow
        if find_spec("polars"):
            yield "Polars", tuple(map(import_module("polars").from_arrow, arrow))
    if find_spec("networkx"):
        graph = import_module("networkx").Graph()
        graph.add_nodes_from(table.set_index("id").to_dict("index").items())
        graph.add_edges_from(ends.to_numpy().tolist())
        yield "NetworkX", (graph,)
