"""Graphs of any library as lists of edges, with the vertices and attributes that they carry."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np

from . import _native
from ._columns import Array, Column, array_of, column_of, is_a
from ._errors import InputError
from ._frames import Frame, csr_parts, frame_of, is_dict, is_sparse
from ._options import Reading

# Enough rows to tell a row counter from ids, and weights from times.
SAMPLED_EDGES = 200


@dataclass(frozen=True, eq=False)
class Edges:
    """An amil_edges."""

    sources: Column
    targets: Column
    weights: Column | None = None
    form: _native.EdgeForm = _native.EdgeForm.LIST
    shape: tuple[int, int] = (0, 0)
    types: tuple[str | None, str | None] = (None, None)


@dataclass
class Topology:
    """All that a graph says by itself."""

    edges: list[Edges]
    ids: Column | None = None  # Its own list of vertices.
    attributes: Any = None
    originals: dict[str, Hashable] = field(default_factory=dict)  # Ids that only pass as text.
    implied: dict[str, Any] = field(default_factory=dict)  # Keywords that its class settles.
    notes: list[str] = field(default_factory=list)


def topology_of(graph: Any, reading: Reading) -> Topology:
    if is_a(graph, "networkx.Graph"):
        return _from_networkx(graph, reading)
    if is_a(graph, "igraph.Graph"):
        return _from_igraph(graph, reading)
    if is_a(graph, "torch_geometric.data.Data"):
        return _from_pyg(graph, reading)
    if is_a(graph, "torch_geometric.data.HeteroData"):
        return _from_typed_pyg(graph, reading)
    if is_a(graph, "networkx.classes.reportviews.OutEdgeView"):
        graph = graph.data()  # With the weights, and without a multigraph's keys.
    if isinstance(graph, Iterator) or is_a(graph, "networkx.classes.reportviews.OutEdgeDataView"):
        graph = list(graph)
    notes: list[str] = []
    if not (is_dict(graph) and graph and all(isinstance(k, tuple) for k in graph)):
        return Topology([_edges_of(graph, reading, notes)], notes=notes)
    lists = [replace(_edges_of(v, reading, notes), types=(k[0], k[-1])) for k, v in graph.items()]
    return Topology(lists, notes=notes)


def topology_in_file(path: str, reading: Reading) -> Topology:
    """The edges alone, for attributes that are in memory."""
    ends, names, texts, weights, shape, types, sides, notes = _native.read_edges(path, reading)
    words = Column(*texts) if texts else None
    sources, targets = (
        Column(end, dictionary=words, name=name) for end, name in zip(ends, names, strict=True)
    )
    form = _native.EdgeForm.MATRIX if any(shape) else _native.EdgeForm.LIST
    edges = Edges(sources, targets, Column(weights) if len(weights) else None, form, shape, types)
    return Topology([edges], implied={"bipartite": sides}, notes=notes)


def _edges_of(graph: Any, reading: Reading, notes: list[str]) -> Edges:
    if is_a(graph, "pandas.DataFrame") and None not in (graph.index.name, graph.columns.name):
        raise InputError(
            f"this table is a matrix of {graph.index.name} by {graph.columns.name}. Pass its "
            "edges: .stack().rename('weight').reset_index()."
        )
    frame = frame_of(graph)
    if frame is None and isinstance(graph, list | set) and all(isinstance(e, tuple) for e in graph):
        ends = list(zip(*graph, strict=True)) or [(), ()]
        if len(ends) > 2 and isinstance(ends[-1][0], Mapping):  # As NetworkX lists its edges.
            edges = _from_ends(ends[0], ends[1], _networkx_weights(ends[-1], reading))
            return replace(edges, form=_native.EdgeForm.LIST)
        frame = Frame(list(range(len(ends))), ends, len(graph))
    if frame is not None:
        return _from_frame(frame, reading, notes)
    edges = _from_sparse(graph) if is_sparse(graph) else _from_array(array_of(graph), type(graph))
    return replace(edges, weights=None) if reading.weight_column == "none" else edges


def _from_frame(frame: Frame, reading: Reading, notes: list[str]) -> Edges:
    if len(frame.labels) < 2:
        raise InputError(f"edges need two columns, but these have only {frame.names}.")
    if frame.rows == len(frame.labels) > 3 and list(map(str, frame.labels)) == _texts(frame.index):
        raise InputError("this table is an adjacency matrix. Pass its .to_numpy(), or its edges.")
    sample = frame.first_rows(SAMPLED_EDGES)
    source, target, weight, said = _native.choose_edge_columns(
        frame.names, frame.has_header, sample, reading
    )
    notes += said
    ends = (frame.column(each, as_names=True) for each in (source, target))
    return Edges(next(ends), next(ends), None if weight is None else frame.column(weight))


def _texts(index: Any) -> list[str]:
    return [] if index is None else list(map(str, index))


def _from_sparse(matrix: Any) -> Edges:
    if getattr(matrix, "format", "") == "coo":  # SciPy would add up its repeats, and sort it.
        rows, columns, values = matrix.row, matrix.col, matrix.data
    else:
        offsets, columns, values = csr_parts(matrix)
        rows = np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(offsets))
    edges = _matrix_entries(rows, columns, values, matrix.shape)
    # Weights that are all 1 only cost time, unless repeated entries add up.
    if getattr(matrix, "has_canonical_format", False) and (values == 1).all():
        return replace(edges, weights=None)
    return edges


def _matrix_entries(rows: Array, columns: Array, values: Array, shape: Sequence[int]) -> Edges:
    ends = column_of(rows), column_of(columns)
    return Edges(*ends, column_of(values), _native.EdgeForm.MATRIX, (shape[0], shape[1]))


def _from_array(array: Array, given: type) -> Edges:
    if array.ndim != 2:
        raise TypeError(f"a graph cannot be a {given.__name__} of shape {array.shape}.")
    rows, width = array.shape
    if rows == width > 2 and array.dtype.kind in "biuf" and (rows > 3 or _has_pattern(array)):
        entries = np.nonzero(array)
        return _matrix_entries(entries[0], entries[1], array[entries], array.shape)
    if rows != 2 and width not in (2, 3):
        raise InputError(
            f"edges need the shape 2 x m, m x 2, m x 3 or n x n, not {rows} x {width}."
        )
    return _from_ends(*(array if rows == 2 and width != 2 else array.T))


def _has_pattern(square: Array) -> bool:
    """Three edges with their weights make a square too, but not a binary or symmetric one."""
    is_symmetric = (square == square.T).all() and len(set(square.diagonal())) == 1
    return bool(is_symmetric or np.isin(square, (0, 1)).all())


def _from_ends(sources: Any, targets: Any, weights: Any = None) -> Edges:
    ends = column_of(sources, as_names=True), column_of(targets, as_names=True)
    form = _native.EdgeForm.ARRAY if ends[0].offsets is None else _native.EdgeForm.LIST
    return Edges(*ends, None if weights is None else column_of(weights), form)


def _weight_name(reading: Reading, usual: str, names: Any) -> str | None:
    if reading.weight_column is None:
        return usual if usual in names else None
    if reading.weight_column == "none":
        return None
    if reading.weight_column not in names:
        raise InputError(f"weight_column: the edges have no attribute {reading.weight_column!r}.")
    return str(reading.weight_column)


def _named_graph(names: list[Any], pairs: Array, weights: Any, columns: dict[Any, Any]) -> Topology:
    """`pairs` holds positions in `names`."""
    types = set(map(type, names))
    plain = all(issubclass(t, Integral) for t in types) or all(issubclass(t, str) for t in types)
    texts = names if plain else list(map(str, names))
    ids = column_of(texts, as_names=True)
    edges = Edges(ids.take(pairs[0]), ids.take(pairs[1]), column_of(weights) if weights else None)
    originals = {} if plain else dict(zip(texts, names, strict=True))
    return Topology([edges], ids, columns or None, originals, {"bipartite": False})


def _networkx_edges(graph: Any, nodes: list[Any]) -> tuple[Array, list[dict[str, Any]]]:
    """Pairs of positions, and their data if any has some."""
    pairs, data = _native.adjacency_edges(nodes, graph.adjacency(), graph.is_directed())
    if not graph.is_multigraph():
        return pairs.T, data
    parallel = [each for by_key in data for each in by_key.values()]
    return pairs.T.repeat(list(map(len, data)), axis=1), parallel


def _networkx_weights(data: Sequence[Mapping[str, Any]], reading: Reading) -> list[Any] | None:
    weight = _weight_name(reading, "weight", set(chain.from_iterable(filter(None, data))))
    return [each.get(weight) for each in data] if weight else None


def _from_networkx(graph: Any, reading: Reading) -> Topology:
    nodes = list(graph)
    pairs, data = _networkx_edges(graph, nodes)
    rows = list(graph.nodes.values())
    names = dict.fromkeys(chain.from_iterable(rows))
    columns = {str(name): [row.get(name) for row in rows] for name in names}
    return _named_graph(nodes, pairs, _networkx_weights(data, reading), columns)


def _from_igraph(graph: Any, reading: Reading) -> Topology:
    columns = {name: graph.vs[name] for name in graph.vs.attributes()}
    names = columns.pop("name", None) or list(range(graph.vcount()))
    pairs = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32).reshape(-1, 2).T
    weight = _weight_name(reading, "weight", graph.es.attributes())
    return _named_graph(names, pairs, weight and graph.es[weight], columns)


def _pyg_edges(store: Any, reading: Reading, shape: tuple[int, int]) -> Edges:
    if "edge_index" not in store:
        raise InputError("this Data has no edge_index.")
    weight = _weight_name(reading, "edge_weight", store)
    edges = _from_ends(
        *array_of(store.edge_index), array_of(store[weight]).ravel() if weight else None
    )  # type: ignore[call-arg]
    return replace(edges, form=_native.EdgeForm.MATRIX, shape=shape)


def _from_pyg(data: Any, reading: Reading) -> Topology:
    edges = _pyg_edges(data, reading, (data.num_nodes, data.num_nodes))
    return Topology([edges], attributes=data.x, implied={"bipartite": False, "index_base": 0})


def _from_typed_pyg(data: Any, reading: Reading) -> Topology:
    lists = [
        replace(_pyg_edges(store, reading, (data[a].num_nodes, data[b].num_nodes)), types=(a, b))
        for (a, _, b), store in data.edge_items()
    ]
    tables = {name: store.x for name, store in data.node_items() if "x" in store}
    return Topology(lists, attributes=tables or None, implied={"index_base": 0})
