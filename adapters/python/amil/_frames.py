"""Tables and matrices of any library, in one shape each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

import numpy as np

from ._columns import Array, Column, array_of, column_of, is_a
from ._errors import InputError

# A name, or a position from 0.
ColumnName = str | int


@dataclass(frozen=True, eq=False)
class Matrix:
    """An amil_attributes: dense rows, or CSR."""

    shape: tuple[int, int]
    values: Array
    offsets: Array | None = None
    indices: Array | None = None

    def dense(self) -> Array:
        if self.offsets is None or self.indices is None:
            return self.values
        rows = np.repeat(np.arange(self.shape[0]), np.diff(self.offsets).astype(np.int64))
        whole = np.zeros(self.shape, np.float32)
        np.add.at(whole, (rows, self.indices), self.values)
        return whole


@dataclass
class Frame:
    """Named columns that are still their library's own, so that unused ones cost nothing."""

    labels: list[Any]
    series: list[Any]
    rows: int
    index: Any = None

    @property
    def has_header(self) -> bool:
        return self.labels != list(range(len(self.labels)))

    @property
    def names(self) -> list[str]:
        """Without a header, as the command calls the columns of such a file."""
        if self.has_header:
            return list(map(str, self.labels))
        return [f"column {label + 1}" for label in self.labels]

    def position(self, column: ColumnName, keyword: str) -> int:
        if isinstance(column, str) and column in self.names:
            return self.names.index(column)
        if not isinstance(column, str) and 0 <= column < len(self.labels):
            return column
        raise InputError(f"{keyword}: there is no column {column!r} among {self.names}.")

    def column(self, position: int, *, as_names: bool = False) -> Column:
        name = self.names[position]
        try:
            return replace(column_of(self.series[position], as_names=as_names), name=name)
        except InputError as error:
            raise InputError(f"column {name!r}: {error}") from None

    def first_rows(self, count: int) -> list[list[str]]:
        heads = [column_of(getattr(each, "iloc", each)[:count]) for each in self.series]
        return [[head.text(row) for head in heads] for row in range(min(count, self.rows))]


def frame_of(table: Any) -> Frame | None:
    """None for what is not a table."""
    if is_a(table, "pandas.Series", "polars.Series"):
        table = table.to_frame()
    if is_a(table, "polars.LazyFrame"):
        table = table.collect()
    if is_a(table, "pandas.DataFrame"):
        return Frame(list(table), [series for _, series in table.items()], len(table), table.index)
    if is_a(table, "polars.DataFrame"):
        return Frame(table.columns, table.get_columns(), len(table))
    if hasattr(table, "__arrow_c_stream__") or is_a(table, "pyarrow.Table"):
        table = import_module("pyarrow").table(table)
        return Frame(table.column_names, table.columns, len(table))
    if isinstance(table, np.ndarray) and table.dtype.names:
        table = {name: table[name] for name in table.dtype.names}
    if not is_dict(table):
        return None
    if any(
        isinstance(each, Mapping | str) or not hasattr(each, "__len__") for each in table.values()
    ):
        raise TypeError("a dict of columns must map each name to a list or an array of cells.")
    lengths = {name: len(each) for name, each in table.items()}
    if len(set(lengths.values())) > 1:
        raise InputError(f"the columns differ in length: {lengths}.")
    return Frame(list(table), list(table.values()), max(lengths.values(), default=0))


def unnamed_integers(index: Any) -> Array | None:
    is_such = is_a(index, "pandas.Index") and index.name is None and index.dtype.kind in "iu"
    return np.asarray(index) if is_such else None


def is_sparse(matrix: Any) -> bool:
    return hasattr(matrix, "tocsr") or "sparse" in str(getattr(matrix, "layout", ""))


def is_dict(value: Any) -> bool:
    return isinstance(value, Mapping) and not is_sparse(value)  # SciPy's DOK is a dict too.


def csr_parts(matrix: Any) -> tuple[Array, Array, Array]:
    """The offsets, indices and values of a sparse matrix of SciPy or PyTorch."""
    if len(matrix.shape) != 2:
        raise InputError(f"a sparse matrix needs two dimensions, not the shape {matrix.shape}.")
    if hasattr(matrix, "tocsr"):
        csr = matrix.tocsr()
        return csr.indptr, csr.indices[: csr.nnz], csr.data[: csr.nnz]
    csr = matrix.to_sparse_csr()
    return array_of(csr.crow_indices()), array_of(csr.col_indices()), array_of(csr.values())


def _floats(values: Array) -> Array:
    if values.dtype.kind not in "biuf":
        raise TypeError(f"a matrix of attributes must hold real numbers, not {values.dtype}.")
    return np.require(values, np.float32, ["C_CONTIGUOUS", "ALIGNED"])


def attributes_of(attributes: Any) -> Frame | Matrix:
    if frame := frame_of(attributes):
        return frame
    if is_sparse(attributes):
        offsets, indices, values = csr_parts(attributes)
        indices = np.ascontiguousarray(indices, np.int32).view(np.uint32)
        return Matrix(
            (len(offsets) - 1, attributes.shape[1]),
            _floats(values),
            offsets.astype(np.uint64),
            indices,
        )
    array = array_of(attributes)
    if array.ndim not in (1, 2):
        kind = type(attributes).__name__
        raise TypeError(f"attributes are a matrix or a table, not a {kind} of shape {array.shape}.")
    array = array[:, None] if array.ndim == 1 else array
    if array.dtype.kind in "OUST":
        return Frame(list(range(array.shape[1])), list(array.T), len(array))
    return Matrix((array.shape[0], array.shape[1]), _floats(array))
