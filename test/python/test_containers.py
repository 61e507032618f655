"""Every container gives the bits that the command gives for the same data."""

import tracemalloc
from collections.abc import Callable
from typing import Any

import amil
import numpy as np
import pytest
from conftest import QUICK, VERTICES, Command, Sample
from numpy.testing import assert_array_equal
from pytest import importorskip as need

Maker = Callable[[Sample], Any]
SQUARE = (VERTICES, VERTICES)


def each(**makers: Callable[..., Any]) -> Any:
    return pytest.mark.parametrize("make", makers.values(), ids=makers)


def columns(edges: Any) -> dict[str, list[Any]]:
    return {"source": [a for a, _ in edges], "target": [b for _, b in edges]}


def adjacency(s: Sample, values: Any = None) -> Any:
    values = np.ones(len(s.edges)) if values is None else values
    return need("scipy.sparse").coo_matrix((values, tuple(s.edges.T)), SQUARE)


def networkx_graph(nodes: Any, edges: Any) -> Any:
    graph = need("networkx").Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def weighted_networkx(s: Sample) -> Any:
    edges = [(*e, {"weight": w}) for e, w in zip(s.edges, s.weights, strict=True)]
    return networkx_graph(range(VERTICES), edges)


def pyg_data(s: Sample, **more: Any) -> Any:
    data, tensor = need("torch_geometric.data").Data, need("torch").tensor
    both_ways = np.r_[s.edges, s.edges[:, ::-1]].T
    return data(
        tensor(s.x, requires_grad=True),
        tensor(both_ways),
        **{k: tensor(v) for k, v in more.items()},
    )


@pytest.fixture(scope="module")
def from_matrix(command: Command) -> np.ndarray:
    return command.embed(edges="rows.csv", features="x.npy")


@pytest.fixture(scope="module")
def from_table(command: Command) -> np.ndarray:
    return command.embed(edges="named.csv", features="table.csv")


@each(
    pairs=lambda s: s.edges,
    lying=lambda s: s.edges.T.astype(np.int32, order="C"),
    backwards=lambda s: s.edges.astype(np.uint16)[::-1],
    big_endian=lambda s: s.edges.astype(">i8"),
    floats=lambda s: s.edges.astype(float),
    lists=lambda s: s.edges.tolist(),
    tuples=lambda s: list(map(tuple, s.edges.tolist())),
    dense=lambda s: adjacency(s).toarray(),
    coo=adjacency,
    csr=lambda s: (adjacency(s) + adjacency(s).T).tocsr(),
    dok=lambda s: adjacency(s).todok(),
    csc=lambda s: adjacency(s).astype(bool).tocsc(),
    pandas=lambda s: need("pandas").DataFrame(s.edges),
    polars=lambda s: need("polars").DataFrame(columns(s.edges)),
    arrow=lambda s: need("pyarrow").table(columns(s.edges)),
    networkx=lambda s: networkx_graph(range(VERTICES), s.edges.tolist()),
    edge_view=lambda s: networkx_graph((), s.edges.tolist()).edges,
    zipped=lambda s: zip(*s.edges.T, strict=True),
    igraph=lambda s: need("igraph").Graph(VERTICES, s.edges.tolist()),
    torch=lambda s: need("torch").tensor(s.edges.T),
)
def test_edges_between_rows(make: Maker, sample: Sample, from_matrix: np.ndarray) -> None:
    assert_array_equal(amil.embed(make(sample), sample.x, **QUICK), from_matrix)


@each(
    doubles=lambda s: s.x.astype(float),
    column_major=lambda s: np.asfortranarray(s.x),
    lists=lambda s: s.x.tolist(),
    torch=lambda s: need("torch").tensor(s.x),
)
def test_dense_attributes(make: Maker, sample: Sample, from_matrix: np.ndarray) -> None:
    assert_array_equal(amil.embed(sample.edges, make(sample), **QUICK), from_matrix)


@each(
    csr=lambda x: x,
    csc=lambda x: x.tocsc().astype(int),
    torch=lambda x: need("torch").tensor(x.toarray()).to_sparse(),
)
def test_sparse_attributes(make: Maker, sample: Sample, command: Command) -> None:
    sparse = need("scipy.sparse")
    counts = sparse.csr_matrix(np.floor(sample.x.clip(0)))
    sparse.save_npz(command.folder / "x.npz", counts)
    expected = command.embed(edges="rows.csv", features="x.npz")
    assert_array_equal(amil.embed(sample.edges, make(counts), **QUICK), expected)


def test_pyg_data_brings_its_attributes(sample: Sample, from_matrix: np.ndarray) -> None:
    assert_array_equal(amil.embed(pyg_data(sample, y=sample.groups), **QUICK), from_matrix)


@each(
    triples=lambda s: np.c_[s.edges, s.weights],
    scipy=lambda s: adjacency(s, s.weights).tocsr(),
    pandas=lambda s: need("pandas").DataFrame(
        {"Weight": s.weights, "to": s.edges[:, 1], "from": s.edges[:, 0]}
    ),
    networkx=weighted_networkx,
    edge_view=lambda s: need("networkx").MultiGraph(weighted_networkx(s)).edges,
    edge_data=lambda s: weighted_networkx(s).edges(data=True),
    edge_weights=lambda s: weighted_networkx(s).edges(data="weight"),
    igraph=lambda s: need("igraph").Graph(
        VERTICES, s.edges.tolist(), edge_attrs={"weight": s.weights}
    ),
    pyg=lambda s: pyg_data(s, edge_weight=np.tile(s.weights, 2)),
)
def test_weights(make: Maker, sample: Sample, command: Command, from_matrix: np.ndarray) -> None:
    expected = command.embed(edges="weighted.csv", features="x.npy")
    assert_array_equal(amil.embed(make(sample), sample.x, **QUICK), expected)
    assert_array_equal(
        amil.embed(make(sample), sample.x, weight_column="none", **QUICK), from_matrix
    )


@pytest.mark.parametrize("kind", ["Graph", "DiGraph"])
def test_a_networkx_view_with_few_weights_and_equal_hashes(kind: str) -> None:
    nodes = [*range(-4, 5)]  # -1 and -2 share their hash.
    edges = [(a, b, 1) for a, b in zip(nodes, nodes[1:] + nodes[:1], strict=True)] + [(2, -1, 5)]
    graph = need("networkx").empty_graph([*nodes, 99], getattr(need("networkx"), kind))
    graph.add_edges_from([(a, b) for a, b, _ in edges] + [(99, 0)])
    graph.edges[2, -1]["weight"] = 5
    expected = amil.embed(np.array(edges) + np.array([4, 4, 0]), **QUICK)
    assert_array_equal(amil.embed(graph.subgraph(nodes), **QUICK), expected)


def test_parallel_edges_add_up(sample: Sample) -> None:
    twice = np.r_[sample.edges, sample.edges[:99]].tolist()
    graph = need("networkx").empty_graph(VERTICES, need("networkx").MultiGraph)
    graph.add_edges_from(twice, weight=1)
    expected = amil.embed(np.c_[sample.edges, 1 + (np.arange(len(sample.edges)) < 99)], **QUICK)
    assert_array_equal(amil.embed(graph, **QUICK), expected)
    repeats = need("scipy.sparse").coo_matrix((np.ones(len(twice)), np.transpose(twice)), SQUARE)
    assert_array_equal(amil.embed(repeats, **QUICK), expected)


def pandas_table(s: Sample) -> Any:
    return need("pandas").DataFrame(s.table, s.ids)


def arrow_table(s: Sample) -> Any:
    return need("pyarrow").table({"id": s.ids} | s.table)


def arrow_in_pieces(s: Sample) -> Any:
    arrow, whole = need("pyarrow"), arrow_table(s)
    whole = whole.set_column(4, "city", whole["city"].dictionary_encode())
    return arrow.concat_tables([whole[:13], whole[13:]])


@each(
    dict=lambda s: {"id": s.ids} | s.table,
    pandas_index=pandas_table,
    pandas_column=lambda s: pandas_table(s).rename_axis("package").reset_index(),
    pandas_filtered=lambda s: (
        pandas_table(s).rename_axis("package").reset_index().rename(lambda i: 2 * i)
    ),
    pandas_nullable=lambda s: (
        pandas_table(s).convert_dtypes().astype({"city": "category", "added": "datetime64[ns]"})
    ),
    pandas_on_arrow=lambda s: arrow_table(s).to_pandas(types_mapper=need("pandas").ArrowDtype),
    polars=lambda s: need("polars").DataFrame({"id": s.ids} | s.table),
    arrow=arrow_table,
    arrow_in_pieces=arrow_in_pieces,
    arrow_slice=lambda s: (
        need("pyarrow").concat_tables([arrow_table(s)] * 2).combine_chunks()[VERTICES:]
    ),
)
def test_tables_with_every_kind_of_column(
    make: Maker, sample: Sample, from_table: np.ndarray
) -> None:
    model = amil.AMIL(**QUICK).fit(sample.named_edges, make(sample))
    kinds = [each.became for each in model.columns_ if each.became != "id"]
    assert kinds == ["number", "number", "number", "category", "text", "date", "tags", "vector"]
    assert_array_equal(model.embedding_, from_table)
    assert model.ids_.tolist() == sample.ids


@each(
    strings=lambda s: np.array(s.named_edges),
    pandas=lambda s: need("pandas").DataFrame(columns(s.named_edges)),
    categories=lambda s: need("pandas").DataFrame(columns(s.named_edges), dtype="category"),
    polars=lambda s: need("polars").DataFrame(columns(s.named_edges)),
    arrow=lambda s: need("pyarrow").table(columns(s.named_edges)),
)
def test_edges_between_ids(make: Maker, sample: Sample, command: Command) -> None:
    model = amil.AMIL(**QUICK).fit(make(sample))
    assert_array_equal(model.embedding_, command.embed(edges="named.csv"))
    assert model.ids_.tolist() == (command.folder / "z.ids.txt").read_text().split()


def rows_of(s: Sample) -> list[dict[str, Any]]:
    return [{k: v[i] for k, v in s.table.items() if v[i] is not None} for i in range(VERTICES)]


@each(
    networkx=lambda s: networkx_graph(
        zip(s.ids, (dict.fromkeys(s.table) | row for row in rows_of(s)), strict=True), s.named_edges
    ),
    igraph=lambda s: need("igraph").Graph(
        VERTICES, s.edges.tolist(), vertex_attrs={"name": s.ids} | s.table
    ),
)
def test_graphs_bring_their_own_table(make: Maker, sample: Sample, from_table: np.ndarray) -> None:
    assert_array_equal(amil.embed(make(sample), **QUICK), from_table)


def test_a_table_is_matched_to_a_graph_by_id(sample: Sample, from_table: np.ndarray) -> None:
    graph = networkx_graph(sorted(sample.ids), sample.named_edges)
    assert_array_equal(amil.embed(graph, pandas_table(sample), **QUICK), from_table)


def test_paths(sample: Sample, command: Command, from_table: np.ndarray) -> None:
    edges, table = command.folder / "named.csv", command.folder / "table.csv"
    assert_array_equal(amil.embed(edges, str(table), **QUICK), from_table)
    assert_array_equal(amil.embed(edges, {"id": sample.ids} | sample.table, **QUICK), from_table)


def test_two_sides_with_a_table_each(sample: Sample, command: Command) -> None:
    ratings = {"user": sample.edges[:, 0] % 90, "film": sample.edges[:, 1] % 60}
    users = {"id": range(90), "city": sample.table["city"][:90]}
    films = {"id": range(60), "about": sample.table["about"][:60]}
    files = [
        command.write_table(f"{i}.csv", each) for i, each in enumerate([ratings, users, films])
    ]
    expected = command.embed(edges=files[0], source_features=files[1], target_features=files[2])
    model = amil.AMIL(**QUICK).fit(ratings, (users, films))
    assert_array_equal(model.embedding_, expected)
    assert model.ids_.tolist() == [*range(90), *range(60)]
    assert model.types_.tolist() == ["user"] * 90 + ["film"] * 60
    assert_array_equal(amil.embed(files[0], (files[1], files[2]), **QUICK), expected)
    typed = {("user", "rates", "film"): ratings}
    assert_array_equal(amil.embed(typed, {"user": users, "film": films}, **QUICK), expected)


@pytest.mark.parametrize("extension", ["npy", "npz"])
def test_two_sides_with_a_matrix_each(sample: Sample, command: Command, extension: str) -> None:
    sparse = need("scipy.sparse")
    ratings = sparse.coo_matrix((sample.weights, (sample.edges % [90, 60]).T)).tocsr()
    sparse.save_npz(command.folder / "ratings.npz", ratings)
    matrices = np.floor(sample.x[:90].clip(0)), np.floor(sample.x[90:150, :5].clip(0))
    if extension == "npz":
        matrices = tuple(map(sparse.csr_matrix, matrices))
    files = {
        f"{side}_features": command.folder / f"{side}.{extension}" for side in ("source", "target")
    }
    for path, matrix in zip(files.values(), matrices, strict=True):
        (np.save if extension == "npy" else sparse.save_npz)(path, matrix)
    assert_array_equal(
        amil.embed(ratings, matrices, **QUICK), command.embed(edges="ratings.npz", **files)
    )


def test_one_table_with_a_column_of_types(sample: Sample, command: Command) -> None:
    table = {
        "id": sample.ids,
        "kind": ["app", "lib"] * (VERTICES // 2),
        "about": sample.table["about"],
    }
    expected = command.embed(
        edges="named.csv", features=command.write_table("kinds.csv", table), type_column="kind"
    )
    model = amil.AMIL(type_column="kind", **QUICK).fit(sample.named_edges, table)
    assert_array_equal(model.embedding_, expected)
    assert model.types_.tolist() == table["kind"]


def test_typed_pyg_data_keeps_vertices_without_edges(sample: Sample) -> None:
    data, tensor = need("torch_geometric.data").HeteroData(), need("torch").tensor
    data["paper"].x, data["author"].num_nodes = tensor(sample.x), 70
    data["author", "writes", "paper"].edge_index = tensor((sample.edges % [60, VERTICES]).T)
    model = amil.AMIL(**QUICK).fit(data)
    assert model.types_.tolist() == ["author"] * 70 + ["paper"] * VERTICES


@pytest.mark.parametrize(
    "ids",
    [
        [(i, "a") for i in range(9)],
        [str(i) for i in range(9)],
        [2**63 + i for i in range(9)],
        [*range(-4, 5)],
    ],
)
def test_ids_come_back_as_they_were_given(ids: list[Any]) -> None:
    edges = list(zip(ids, ids[1:] + ids[:1], strict=True))
    model = amil.AMIL(**QUICK).fit(networkx_graph(ids, edges))
    assert model.ids_.tolist() == ids
    assert {other for other, _ in model.similar(ids[0])} == set(ids[1:])


def test_float32_attributes_are_not_copied(sample: Sample) -> None:
    x = np.tile(sample.x, 100)
    tracemalloc.start()
    amil.embed(sample.edges, x, **QUICK)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 4


def test_numbered_vertices_in_another_order_need_a_choice() -> None:
    edges = np.array([(3, 1), (1, 0), (0, 2), (2, 4), (4, 3), (1, 2)])
    graph = networkx_graph([], edges.tolist())
    x = np.random.default_rng(0).normal(size=(5, 3))
    with pytest.raises(amil.InputError, match="index_base=0"):
        amil.embed(graph, x, **QUICK)
    assert_array_equal(amil.embed(graph, x, index_base=0, **QUICK), amil.embed(edges, x, **QUICK))
    assert amil.AMIL(id_column="none", **QUICK).fit(graph, x).ids_.tolist() == list(graph)


def test_small_matrices_and_cross_tables_are_no_lists_of_edges() -> None:
    assert len(amil.embed(1 - np.eye(3), **QUICK)) == 3
    assert len(amil.embed(np.array([(0, 1, 2), (1, 2, 2), (2, 3, 1)]), **QUICK)) == 4
    table = need("pandas").crosstab([1, 1, 2, 3], [5, 6, 7, 5])
    with pytest.raises(amil.InputError, match="is a matrix"):
        amil.embed(table, **QUICK)
