"""Fitting, applying and saving a model, by scikit-learn's conventions."""

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

import numpy as np

from . import _native
from ._answers import frame_by_id
from ._columns import Array
from ._errors import InputError, NotFittedError
from ._inputs import Arrays, input_of
from ._options import KEYWORDS, READING, Path, Reading, check_keywords, in_keywords, settings_of
from ._subject import Subject, warn
from ._work import Progress, Result, run

Self = TypeVar("Self", bound="Estimator")


class ColumnUse(NamedTuple):
    """What became of one column of a table."""

    name: str
    type: str  # Of its table's vertices, or empty.
    became: str  # "number", "category", "text", ..., "id", "label" or "ignored"
    width: int  # The attributes that it made.
    missing: int
    reason: str  # Why it is ignored.


class Estimator:
    progress: Progress
    _model: _native.Model | None = None
    _subject: Subject | None = None
    _forgets_vertices = False  # Spares a model that is not kept its rows of structure.

    def __init__(self, **keywords: Any) -> None:
        self.set_params(**dict.fromkeys(KEYWORDS) | keywords)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in KEYWORDS}

    def set_params(self: Self, **keywords: Any) -> Self:
        check_keywords(keywords)
        vars(self).update(keywords)
        return self

    def __repr__(self) -> str:
        given = (f"{k}={v!r}" for k, v in self.get_params().items() if v is not None)
        return f"{type(self).__name__}({', '.join(given)})"

    def __sklearn_is_fitted__(self) -> bool:
        return self._model is not None

    def __sklearn_tags__(self) -> Any:
        tags = import_module("sklearn.utils")
        return tags.Tags(None, tags.TargetTags(required=False), tags.TransformerTags())

    def fit(self: Self, graph: Any, attributes: Any = None) -> Self:
        """Trains a model, and embeds the graph's vertices."""
        self._model, self._subject, self.losses_ = self._embed(graph, attributes, None)
        unasked = all(getattr(self, name) is None for name in ("columns", "ignore_columns"))
        for column in self.columns_:
            if unasked and column.became == "ignored":
                warn(f"The column {column.name!r} is left out: {column.reason}.")
        return self

    def fit_transform(self, graph: Any, attributes: Any = None) -> Array:
        return self.fit(graph, attributes).embedding_

    def apply(self: Self, graph: Any, attributes: Any = None) -> Self:
        """A copy of this model that has embedded another graph, and answers about that one."""
        other = type(self)(**self.get_params())
        other._model, other._subject, _ = self._embed(graph, attributes, self._trained())
        return other

    def transform(self, graph: Any, attributes: Any = None) -> Array:
        """Embeds another graph without training. `apply` also gives the ids of the rows."""
        return self.apply(graph, attributes).embedding_

    def save(self, path: Path) -> None:
        """Writes the model alone, as `amil embed --save-model` does."""
        self._trained().save(os.fspath(path))

    @property
    def embedding_(self) -> Array:
        """A row of float32 for each vertex."""
        return self._embedded().embedding

    @property
    def ids_(self) -> Array:
        """The id of each row."""
        return self._embedded().ids

    @property
    def types_(self) -> Array | None:
        """The type of each row, in a graph with types."""
        return self._embedded().types

    @property
    def columns_(self) -> list[ColumnUse]:
        """What became of each column in training."""
        return [ColumnUse(*each) for each in self._trained().columns()]

    def to_frame(self) -> Any:
        """The embedding as a pandas DataFrame, by id."""
        rows, width = self.embedding_.shape
        names = [f"d{column}" for column in range(width)]
        return frame_by_id(self._embedded(), np.arange(rows), self.embedding_, columns=names)

    def _trained(self) -> _native.Model:
        if self._model is None:
            raise NotFittedError("this model is not trained yet: call fit(graph, attributes).")
        return self._model

    def _embedded(self) -> Subject:
        if self._subject is None:
            self._trained()
            raise NotFittedError("a saved model holds no graph: use apply(graph, attributes).")
        return self._subject

    def _settings(self) -> dict[str, str]:
        return settings_of(self.get_params())

    def _run(self, work: Callable[[_native.Monitor], Result]) -> Result:
        try:
            return run(work, self.progress)
        except InputError as error:
            error.args = (in_keywords(str(error)),)
            raise

    def _embed(
        self, graph: Any, attributes: Any, trained: _native.Model | None
    ) -> tuple[_native.Model, Subject, list[dict[str, float]]]:
        settings = self._settings()
        _native.check_options(settings)
        reading = Reading(**{name: getattr(self, name) for name in READING})
        try:
            given = input_of(graph, attributes, reading, trained.reading() if trained else {})
        except InputError as error:
            raise InputError(in_keywords(str(error))) from None
        made = self._run(lambda monitor: _native.Graph(given, trained, settings, monitor))
        for sentence in (given.notes if isinstance(given, Arrays) else []) + made.notes():
            warn(sentence)
        model, embedding, losses = self._run(
            lambda monitor: made.embed(trained, settings, monitor, self._forgets_vertices)
        )
        return model, Subject(given, made, embedding), losses
