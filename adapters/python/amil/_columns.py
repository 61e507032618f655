"""Arrays and series of any library as the C interface's columns, without a copy where possible."""

import sys
from dataclasses import dataclass
from datetime import date, timedelta
from importlib import import_module
from numbers import Integral, Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Column:
    """An amil_column. Two-dimensional values are a vector in each row."""

    values: Array
    offsets: Array | None = None
    validity: Array | None = None
    dictionary: "Column | None" = None
    seconds_per_tick: float = 0
    holds_tags: bool = False
    name: str = ""

    def __len__(self) -> int:
        return len(self.values) if self.offsets is None else len(self.offsets) - 1

    def text(self, row: int) -> str:
        """One cell, to be shown. A missing one is empty."""
        byte, bit = divmod(row, 8)
        if self.validity is not None and not self.validity[byte] >> bit & 1:
            return ""
        if self.offsets is not None:
            return self.values[self.offsets[row] : self.offsets[row + 1]].tobytes().decode()
        value = self.values[row]
        if self.dictionary is not None:
            return self.dictionary.text(int(value)) if value >= 0 else ""
        if self.seconds_per_tick:
            return str(np.datetime64(round(value * self.seconds_per_tick), "s"))
        return "" if np.all(value != value) else str(value)

    def take(self, rows: Array) -> "Column":
        """The given rows, of which a negative one is missing."""
        if self.dictionary is None:
            return Column(rows, dictionary=self)
        codes = self.values.astype(np.int64)
        if self.validity is not None:
            present = np.unpackbits(self.validity, bitorder="little")
            codes[present[: len(codes)] == 0] = -1
        return Column(np.append(codes, -1)[rows], dictionary=self.dictionary)


def is_a(value: object, *classes: str) -> bool:
    """`isinstance` by name, which imports nothing: a library that made `value` is loaded."""
    named = (name.rpartition(".") for name in classes)
    return isinstance(value, tuple(getattr(sys.modules.get(m), c, ()) for m, _, c in named))


def array_of(values: Any) -> Array:
    if is_a(values, "torch.Tensor"):
        tensor = values.detach().cpu()
        values = tensor.float() if str(tensor.dtype) == "torch.bfloat16" else tensor
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(values.mask, np.nan, values.data)
    return np.asarray(values)


def column_of(values: Any, *, as_names: bool = False) -> Column:
    """With `as_names`, for ids and labels, objects such as tuples and dates count as text."""
    if is_a(values, "pandas.Series", "pandas.Index"):
        return _from_pandas(values, as_names)
    if is_a(values, "polars.Series"):
        return _from_polars(values, as_names)
    if is_a(values, "pyarrow.Array", "pyarrow.ChunkedArray"):
        return _from_arrow(values, as_names)
    if hasattr(values, "__array__"):
        return _from_numpy(array_of(values), as_names)
    return _from_objects(np.fromiter(values, object), as_names)


def _bits(present: Array) -> Array | None:
    return None if present.all() else np.packbits(present, bitorder="little")


def _numbers(values: Array, present: Array | None = None) -> Column:
    kind, width = values.dtype.kind, values.dtype.itemsize
    dtype = "u1" if kind == "b" else f"{kind}{min(max(width, 4), 8) if kind == 'f' else width}"
    needs = ["ALIGNED", *(["C_CONTIGUOUS"] if values.ndim > 1 or 0 in values.strides else [])]
    validity = None if present is None else _bits(present)
    return Column(np.require(values, dtype, needs), validity=validity)  # type: ignore[arg-type]


def _from_numpy(values: Array, as_names: bool) -> Column:
    kind = values.dtype.kind
    if kind in "biuf" and values.ndim in (1, 2):
        return _numbers(values)
    if values.ndim != 1 or kind in "cV":
        raise InputError(f"cannot use an array of {values.dtype} with shape {values.shape}.")
    if kind == "M" and not as_names:
        ticks = values.astype("datetime64[ms]")
        return Column(ticks.view(np.int64), validity=_bits(~np.isnat(ticks)), seconds_per_tick=1e-3)
    if kind == "m":
        return Column(values / np.timedelta64(1, "s"))
    texts = np.char.decode(values) if kind == "S" else values.astype(str) if kind == "M" else values
    return _from_objects(texts.astype(object, copy=False), as_names)


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float | np.floating) and value != value
    return value is None or bool(is_nan) or type(value).__name__ in ("NAType", "NaTType")


def _from_objects(values: Array, as_names: bool) -> Column:
    if packed := _native.pack_texts(values):
        return Column(packed[0], packed[1], _bits(packed[2].view(bool)))
    present = ~np.fromiter(map(_is_missing, values), bool)
    given = values[present].tolist()
    types = set(map(type, given))

    def all_are(kinds: Any) -> bool:
        return bool(types) and all(issubclass(each, kinds) for each in types)

    def spread(cells: Array, gap: object) -> Array:
        whole = np.full((len(values), *cells.shape[1:]), gap, cells.dtype)
        whole[present] = cells
        return whole

    if all_are(Integral | np.bool_):
        for dtype, least in ("int64", -(2**63)), ("uint64", 0):
            if least <= int(min(given)) and int(max(given)) < least + 2**64:
                return _numbers(spread(np.array(given, dtype), 0), present)
    elif all_are(Number):
        return _numbers(spread(np.array(given, float), np.nan))
    elif all_are(timedelta):
        return _numbers(spread(np.array([each.total_seconds() for each in given]), np.nan))
    elif all_are(date) and not as_names:
        given = [each.isoformat() for each in given]
    elif not as_names and all(_is_sequence(each) for each in given) and given:
        if any(isinstance(item, str) for cell in given for item in cell) or _lengths_differ(given):
            tags = np.array(["|".join(sorted(map(str, cell))) for cell in given], object)
            text = _from_objects(spread(tags, None), as_names)
            return Column(text.values, text.offsets, text.validity, holds_tags=True)
        return _numbers(spread(np.array([array_of(cell) for cell in given], float), 0), present)
    return _from_objects(spread(np.array(list(map(str, given)), object), None), as_names)


def _is_sequence(cell: Any) -> bool:
    return isinstance(cell, list | tuple | set | frozenset) or getattr(cell, "ndim", 0) == 1


def _lengths_differ(cells: list[Any]) -> bool:
    return len(set(map(len, cells))) > 1 or isinstance(cells[0], set | frozenset)


def _from_pandas(series: Any, as_names: bool) -> Column:
    if getattr(series, "nlevels", 1) > 1:
        return column_of(list(series), as_names=as_names)
    array = series.array
    if is_a(array, "pandas.Categorical"):
        return Column(array.codes, dictionary=column_of(array.categories, as_names=True))
    if is_a(array, "pandas.arrays.ArrowExtensionArray"):
        return _from_arrow(array.__arrow_array__(), as_names)
    if is_a(array, *(f"pandas.arrays.{kind}Array" for kind in ("Integer", "Floating", "Boolean"))):
        return _numbers(array.to_numpy(array.dtype.numpy_dtype, na_value=0), ~array.isna())
    if getattr(array, "tz", None) is not None:
        array = array.tz_convert(None)
    return _from_numpy(np.asarray(array), as_names)


def _from_polars(series: Any, as_names: bool) -> Column:
    """Polars does not need PyArrow, so neither does this."""
    polars, present = import_module("polars"), series.is_not_null().to_numpy()
    if series.dtype.is_integer():
        return _numbers(series.fill_null(0).to_numpy(), present)
    if series.dtype not in (polars.String, polars.Categorical, polars.Enum):
        return _from_numpy(series.to_numpy(), as_names)
    texts = series.cast(polars.String)
    offsets = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(texts.str.len_bytes().fill_null(0).to_numpy(), dtype=np.int64, out=offsets[1:])
    joined = texts.str.join("").cast(polars.Binary).item()
    return Column(np.frombuffer(joined, np.uint8), offsets, _bits(present))


def _from_arrow(array: Any, as_names: bool) -> Column:
    arrow = import_module("pyarrow")
    is_type, kind = arrow.types, array.type
    chunks = getattr(array, "chunks", [array])
    # One string array holds 2 GiB at most.
    if str(kind) == "string_view" or (is_type.is_string(kind) and len(chunks) > 1):
        return _from_arrow(array.cast(arrow.large_string()), as_names)
    array = chunks[0] if len(chunks) == 1 else array.combine_chunks()
    if len(array) == 0:
        return column_of([])
    present = array.is_valid().to_numpy(zero_copy_only=False)
    if is_type.is_dictionary(kind):
        codes = _from_arrow(array.indices, as_names).values
        return Column(codes, None, _bits(present), dictionary=_from_arrow(array.dictionary, True))
    if is_type.is_string(kind) or is_type.is_large_string(kind):
        _, ends, text = array.buffers()
        dtype = np.int32 if is_type.is_string(kind) else np.int64
        offsets = np.frombuffer(ends, dtype, array.offset + len(array) + 1)[array.offset :]
        return Column(np.frombuffer(text or b"", np.uint8), offsets, _bits(present))
    if is_type.is_integer(kind):
        return _numbers((array.fill_null(0) if array.null_count else array).to_numpy(), present)
    if is_type.is_fixed_size_list(kind) and is_type.is_floating(kind.value_type) and present.all():
        return _numbers(array.flatten().to_numpy(zero_copy_only=False).reshape(len(array), -1))
    return _from_numpy(array.to_numpy(zero_copy_only=False), as_names)
