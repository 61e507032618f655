"""Answers as read-only dicts by id, which also give their arrays and a DataFrame."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ._columns import Array
from ._subject import NO_VERTEX, Subject

Value = TypeVar("Value")
Ranking = list[tuple[Hashable, float]]


def frame_by_id(subject: Subject, rows: Array, values: Any, **details: Any) -> Any:
    pandas, keys = import_module("pandas"), subject.id_columns(rows, "id", "type")
    if len(keys) == 1:
        index = pandas.Index(keys["id"], name="id", tupleize_cols=False)
    else:
        index = pandas.MultiIndex.from_arrays(list(keys.values()), names=list(keys))
    return pandas.DataFrame(values, index, **details)


class _ById(Mapping[Hashable, Value]):
    SHOWN = 5

    def __init__(self, subject: Subject, rows: Array) -> None:
        self._subject, self._rows = subject, rows
        self.ids: Array = subject.ids[rows]

    def _value(self, position: int) -> Value:
        raise NotImplementedError

    def _remark(self) -> str:
        return ""

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        return {key: position for position, key in enumerate(self._subject.keys(self._rows))}

    def __getitem__(self, key: Hashable) -> Value:
        return self._value(self._positions[key])

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        keys = self._subject.keys(self._rows[: self.SHOWN])
        first = [f"\n  {key!r}: {self._value(position)!r}" for position, key in enumerate(keys)]
        more = "\n  ..." if len(self) > self.SHOWN else ""
        return (
            f"{type(self).__name__} of {len(self):,} vertices{self._remark()}{''.join(first)}{more}"
        )


class Labels(_ById[Any]):
    """The predicted label of each vertex that had none."""

    def __init__(
        self,
        subject: Subject,
        rows: Array,
        labels: Array,
        confidences: Array,
        expected_accuracy: float,
        largest_share: float,
    ) -> None:
        super().__init__(subject, rows)
        self.labels = labels
        self.confidences = confidences
        self.expected_accuracy = expected_accuracy  # By cross-validation on the known labels.
        self.largest_share = largest_share  # The accuracy of always guessing one class.

    def _value(self, position: int) -> Any:
        return self.labels[position]

    def _remark(self) -> str:
        largest = f"the largest class has {self.largest_share:.0%}"
        return f", about {self.expected_accuracy:.0%} right ({largest})"

    def to_frame(self) -> Any:
        """The columns `label` and `confidence`, by id."""
        columns = {"label": self.labels, "confidence": self.confidences}
        return frame_by_id(self._subject, self._rows, columns).infer_objects()


class Community(NamedTuple):
    size: int
    traits: list[str]  # Its most telling words and values. Only tables give them.
    typical: list[Hashable]  # The members nearest to its centre.


class Clusters(_ById[int]):
    """Each vertex's cluster. The largest is number 0."""

    def __init__(self, subject: Subject, clusters: Array, communities: list[Community]) -> None:
        super().__init__(subject, np.arange(len(clusters)))
        self.clusters = clusters
        self.communities = communities

    def _value(self, position: int) -> int:
        return int(self.clusters[position])

    def _remark(self) -> str:
        return f", in {len(self.communities):,} communities"

    def to_frame(self) -> Any:
        """The column `cluster`, by id."""
        return frame_by_id(self._subject, self._rows, {"cluster": self.clusters})


class Neighbours(_ById[Ranking]):
    """For each vertex a list of ids with their scores, the best first."""

    def __init__(
        self,
        subject: Subject,
        rows: Array,
        neighbours: Array,
        scores: Array,
        score_name: str,
        recall: float | None,
        popularity_recall: float | None = None,
    ) -> None:
        super().__init__(subject, rows)
        self._neighbours, self._scores, self._score_name = neighbours, scores, score_name
        self.recall = recall  # Of the true nearest, or of hidden edges. None if not measured.
        self.popularity_recall = popularity_recall  # That of offering the most linked vertices.

    def _value(self, position: int) -> Ranking:
        filled = self._neighbours[position] != NO_VERTEX
        keys = self._subject.keys(self._neighbours[position][filled])
        return list(zip(keys, self._scores[position][filled].tolist(), strict=True))

    def _remark(self) -> str:
        return "" if self.recall is None else f", with a recall of {self.recall:.0%}"

    def to_frame(self) -> Any:
        """A row for each pair: `id`, `rank`, `neighbour` and its score, and their types if any."""
        lists, places = filled = np.nonzero(self._neighbours != NO_VERTEX)
        return (
            import_module("pandas")
            .DataFrame(
                self._subject.id_columns(self._rows[lists], "id", "type")
                | {"rank": places + 1}
                | self._subject.id_columns(self._neighbours[filled], "neighbour", "neighbour_type")
                | {self._score_name: self._scores[filled]}
            )
            .infer_objects()
        )
