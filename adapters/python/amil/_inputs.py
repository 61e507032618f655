"""A graph and its attributes as what the library takes: columns, or the names of files."""

import os
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ._columns import Array, Column, column_of, is_a
from ._edges import Edges, topology_in_file, topology_of
from ._errors import InputError
from ._frames import ColumnName, Frame, Matrix, attributes_of, frame_of, is_dict, unnamed_integers
from ._options import Path, Reading, listed


@dataclass(frozen=True, eq=False)
class Vertices:
    """An amil_vertices, with the table or matrix that its rows have."""

    rows: int
    type: str | None = None
    ids: Column | None = None
    types: Column | None = None
    matrix: Matrix | None = None
    columns: list[Column] | None = None
    id_columns: list[int] = field(default_factory=list)  # The columns that hold `ids` and `types`.
    # Without `ids`, the library looks for them among these: an index, if any, and the columns.
    candidates: list[Column] | None = None
    unnamed_index: Array | None = None  # Of integers, which may or may not be the ids.
    counts_rows: bool = False  # The index is just 0, 1, 2...

    @property
    def name(self) -> str:
        if self.matrix is None and self.columns is None:
            return "the graph's vertices"
        return f"the attributes of {self.type}" if self.type else "the attributes"


@dataclass(frozen=True, eq=False)
class Arrays:
    edges: list[Edges]
    vertices: list[Vertices]
    reading: Reading
    originals: dict[str, Hashable]
    notes: list[str]


@dataclass(frozen=True)
class Files:
    graph: str
    tables: dict[str, str]  # By type, which is empty for all vertices.
    reading: Reading


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _existing(path: Path) -> str:
    os.stat(path)  # noqa: PTH116 (pathlib is slow to import)
    return os.path.abspath(path)  # noqa: PTH100


def input_of(graph: Any, attributes: Any, reading: Reading, kept: dict[str, Any]) -> Arrays | Files:
    """`kept` has the keywords that a model's own input was read with."""
    if reading.index_base not in (None, 0, 1):
        raise InputError(f"index_base is 0 or 1, not {reading.index_base!r}.")
    tables = _tables_by_type(attributes, typed_edges=False)
    if _is_path(graph) and all(map(_is_path, tables.values())):
        paths = {kind or "": _existing(path) for kind, path in tables.items()}
        return Files(_existing(graph), paths, reading)
    if any(map(_is_path, tables.values())):
        raise TypeError("attributes can be a path only if the graph is one. Read them with pandas.")
    unset = {
        name
        for name in ("weight_column", "type_column", "bipartite")
        if getattr(reading, name) is None
    }
    reading = replace(reading, **{name: kept[name] for name in unset & kept.keys()})
    topology = (
        topology_in_file(_existing(graph), reading)
        if _is_path(graph)
        else topology_of(graph, reading)
    )
    own = attributes is None
    typed_edges = any(topology.edges[0].types)
    tables = _tables_by_type(topology.attributes if own else attributes, typed_edges)
    implied = {k: v for k, v in topology.implied.items() if getattr(reading, k) is None}
    reading = replace(reading, **implied)

    id_columns: list[ColumnName | None] = [*listed(reading.id_column)] or [None]
    id_columns = id_columns * len(tables) if len(id_columns) == 1 else id_columns
    if len(id_columns) != len(tables):
        raise InputError(f"id_column names {len(id_columns)} columns, for {len(tables)} tables.")
    lists = []
    for (kind, table), chosen in zip(_in_one_form(tables).items(), id_columns, strict=True):
        if chosen is None and isinstance(table, Frame) and kept.get("id_column") in table.names:
            chosen = kept["id_column"]
        lists.append(_vertices_of(table, kind, chosen, reading, topology.ids, own))
    if topology.ids is not None and not any(each.ids is topology.ids for each in lists):
        lists.append(Vertices(len(topology.ids), ids=topology.ids))
    return Arrays(topology.edges, lists, reading, topology.originals, topology.notes)


def _tables_by_type(attributes: Any, typed_edges: bool) -> dict[str | None, Any]:
    if isinstance(attributes, tuple) and len(attributes) == 2:
        tables: Any = dict(zip(("source", "target"), attributes, strict=True))
    elif is_dict(attributes) and (typed_edges or any(map(_is_table, attributes.values()))):
        tables = attributes
    else:
        tables = {None: attributes}
    return {kind: table for kind, table in tables.items() if table is not None}


def _in_one_form(tables: dict[str | None, Any]) -> dict[str | None, Frame | Matrix]:
    """Sparse matrices of several types stay matrices. Others become a table's one column."""
    forms = {kind: attributes_of(table) for kind, table in tables.items()}
    matrices = [each for each in forms.values() if isinstance(each, Matrix)]
    if None in forms or (
        len(matrices) == len(forms) and any(m.offsets is not None for m in matrices)
    ):
        return forms
    return {
        kind: each
        if isinstance(each, Frame)
        else Frame(["attributes"], [each.dense()], each.shape[0])
        for kind, each in forms.items()
    }


def _is_table(value: Any) -> bool:
    return _is_path(value) or (hasattr(value, "columns") and frame_of(value) is not None)


def _vertices_of(
    table: Frame | Matrix,
    kind: str | None,
    id_column: ColumnName | None,
    reading: Reading,
    graphs_ids: Column | None,
    is_graphs_own: bool,
) -> Vertices:
    if isinstance(table, Matrix):
        ids = graphs_ids if id_column == "none" else _ids_of_rows(graphs_ids, reading.index_base)
        return _in_graphs_order(Vertices(table.shape[0], kind, matrix=table), ids)
    columns = [table.column(position) for position in range(len(table.labels))]
    rows = Vertices(table.rows, kind, columns=columns, unnamed_index=unnamed_integers(table.index))
    if reading.type_column is not None:
        position = table.position(reading.type_column, "type_column")
        rows = replace(rows, types=table.column(position, as_names=True), id_columns=[position])
    if is_graphs_own or id_column == "none":
        return _in_graphs_order(rows, graphs_ids)
    index = table.index
    if id_column is not None and (
        index is None or id_column in table.names or id_column not in ("index", index.name)
    ):
        position = table.position(id_column, "id_column")
        return replace(
            rows, ids=table.column(position, as_names=True), id_columns=[*rows.id_columns, position]
        )
    if index is None:
        return replace(rows, candidates=columns)
    ids = replace(column_of(index, as_names=True), name=str(index.name or "index"))
    # Numbers without a name may be left over from reading or filtering, beside a column of ids.
    if id_column is not None or rows.unnamed_index is None:
        return replace(rows, ids=ids)
    counts_rows = is_a(index, "pandas.RangeIndex") and (index.start, index.step) == (0, 1)
    if counts_rows and reading.index_base is not None:
        return _in_graphs_order(rows, _ids_of_rows(graphs_ids, reading.index_base))
    return replace(rows, candidates=[ids, *columns], counts_rows=counts_rows)


def _ids_of_rows(graphs_ids: Column | None, index_base: int | None) -> Column | None:
    """A graph that was built from its edges lists numbered vertices as they first appeared."""
    if graphs_ids is None or graphs_ids.offsets is not None or len(graphs_ids) == 0:
        return graphs_ids
    numbers = np.sort(graphs_ids.values)
    are_row_numbers = numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    if not are_row_numbers or (numbers == graphs_ids.values).all():
        return graphs_ids
    if index_base != numbers[0]:
        raise InputError(
            f"the graph's vertices are numbered from {numbers[0]}, but listed in another order. "
            f"If the attributes' rows follow the numbers, pass index_base={numbers[0]}. If they "
            "follow the graph's order, pass id_column='none'."
        )
    return replace(graphs_ids, values=numbers)


def _in_graphs_order(rows: Vertices, ids: Column | None) -> Vertices:
    if ids is not None and len(ids) != rows.rows:
        raise InputError(f"the graph has {len(ids)} vertices, but its attributes {rows.rows} rows.")
    return replace(rows, ids=ids)
