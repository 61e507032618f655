"""An embedded graph, and the way between its rows and the user's ids."""

import sys
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._columns import Array, Column, column_of
from ._errors import InputError, InputWarning, UnknownIdError
from ._frames import unnamed_integers
from ._inputs import Arrays, Files
from ._options import in_keywords

NO_VERTEX = 2**32 - 1


def objects(items: Iterable[Any]) -> Array:
    return np.fromiter(items, object)


def warn(sentence: str) -> None:
    """Points at the user's line, however deep in the package this is called."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(in_keywords(sentence), InputWarning, stacklevel=level)


def _as_list(values: Any) -> list[Any]:
    """Of Python's own objects, where the container can give them."""
    methods = (getattr(values, name, None) for name in ("to_pylist", "to_list", "tolist"))
    return list(next((method() for method in methods if method), values))


def _as_integers(texts: list[str]) -> list[Any]:
    """Only if nothing is lost: "007" stays text."""
    try:
        numbers = list(map(int, texts))
    except ValueError:
        return texts
    if list(map(str, numbers)) != texts:
        return texts
    return numbers


class Subject:
    """A pickle holds the input and not the library's graph, which is made again when needed."""

    def __init__(self, given: Arrays | Files, graph: _native.Graph, embedding: Array) -> None:
        self.given = given
        self.graph: _native.Graph | None = graph
        self.embedding = embedding
        self.counts = graph.counts()
        self.type_names, self.type_numbers = graph.types()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"ids": self.ids, "graph": None}

    def adopt(self, graph: _native.Graph) -> None:
        if graph.counts() != self.counts:
            raise InputError("the graph's files have changed since it was embedded.")
        self.graph = graph

    @property
    def _graph(self) -> _native.Graph:
        assert self.graph is not None
        return self.graph

    def _gave_text(self, number: int) -> bool:
        """Whether the ids of one type were text. Of files, whose ids have no type, no one knows."""
        if isinstance(self.given, Files):
            return False
        first = self.given.edges[0]
        ends = {
            name: end
            for edges in self.given.edges
            for name, end in zip(edges.types, (edges.sources, edges.targets), strict=True)
        }
        usual = first.targets if number == 1 else first.sources
        end = ends.get(self.type_names[number], usual) if self.type_names else usual
        return (end.dictionary or end).offsets is not None

    @cached_property
    def ids(self) -> Array:
        first = self._graph.first_id()
        if first is not None and not self._gave_text(0):
            return np.arange(first, first + len(self.embedding))
        ids = objects(self._graph.ids())
        if isinstance(self.given, Arrays) and self.given.originals:
            return objects(self.given.originals.get(text, text) for text in ids)
        for number in range(len(self.type_names) or 1):
            rows = self.type_numbers == number if self.type_names else slice(None)
            if not self._gave_text(number):
                ids[rows] = objects(_as_integers(ids[rows].tolist()))
        fit = all(isinstance(each, int) and abs(each) < 2**63 for each in ids)
        return ids.astype(np.int64) if fit else ids

    @cached_property
    def types(self) -> Array | None:
        return objects(self.type_names)[self.type_numbers] if self.type_names else None

    def keys(self, rows: Array) -> list[Hashable]:
        """Ids or, since each type has ids of its own, pairs of a type and an id."""
        ids: list[Hashable] = self.ids[rows].tolist()
        return ids if self.types is None else list(zip(self.types[rows], ids, strict=True))

    def id_columns(self, rows: Array, id_name: str, type_name: str) -> dict[str, Array]:
        types = {} if self.types is None else {type_name: self.types[rows]}
        return types | {id_name: self.ids[rows]}

    def _spelled(self, key: Any) -> str:
        is_pair = self.type_names and isinstance(key, tuple) and len(key) == 2
        return f"{key[0]}:{key[1]}" if is_pair else str(key)

    def find(self, keys: Sequence[Any]) -> Array:
        """The row of each key, or NO_VERTEX."""
        return self._graph.find_all(column_of(map(self._spelled, keys), as_names=True))

    def rows_of(self, keys: Sequence[Any]) -> Array:
        rows = self.find(keys)
        for position in np.flatnonzero(rows == NO_VERTEX):
            try:
                rows[position] = self._graph.find(self._spelled(keys[position]))
            except InputError as error:  # It offers close matches.
                raise UnknownIdError(*error.args) from None
        return rows

    def aligned(self, values: Any, what: str) -> tuple[Column, Array]:
        """Values by id or by row as a column with a cell for each vertex, and as objects."""
        cells = objects(_as_list(values.values() if isinstance(values, Mapping) else values))
        positions = np.arange(len(self.embedding))
        if self._is_a_tables_column(values, what):
            positions[len(cells) :] = -1
        elif hasattr(values, "keys"):
            positions = self._positions(list(values.keys()), what)
        elif len(cells) != len(positions):
            raise InputError(
                f"{len(cells)} {what} for {len(positions)} vertices. Pass a dict by id."
            )
        return column_of(cells, as_names=True).take(positions), np.append(cells, objects([None]))[
            positions
        ]

    def _is_a_tables_column(self, values: Any, what: str) -> bool:
        """Where a table's index is not its ids, neither is that of a Series taken from it."""
        index = unnamed_integers(getattr(values, "index", None))
        if index is None or isinstance(self.given, Files):
            return False
        for own in (each.unnamed_index for each in self.given.vertices):
            if own is None or np.array_equal(own, self.ids[: len(own)]):
                continue
            if (
                np.array_equal(own, index)
                and len(self.given.vertices) == 1
                and not self.given.vertices[0].type
            ):
                return True
            raise InputError(
                f"the index of the {what} could be ids, or rows of the table. "
                "Index them by the column of ids, or pass a dict."
            )
        return False

    def _positions(self, keys: list[Any], what: str) -> Array:
        rows = self.find(keys)
        known = rows != NO_VERTEX
        if not known.all():
            strangers = [keys[position] for position in np.flatnonzero(~known)]
            if 2 * len(strangers) > len(keys):
                self.rows_of(strangers)
            warn(f"{len(strangers)} of the {what} are for no vertex, such as {strangers[0]!r}.")
        if len(np.unique(rows[known])) < known.sum():
            raise InputError(f"the {what} name a vertex twice.")
        positions = np.full(len(self.embedding), -1)
        positions[rows[known]] = np.flatnonzero(known)
        return positions
