"""The estimator with its answers, and the package's functions."""

import os
from collections.abc import Callable, Hashable, Iterable
from inspect import Parameter, Signature, cleandoc
from typing import Any, overload

import numpy as np

from . import _native
from ._answers import Clusters, Community, Labels, Neighbours, Ranking
from ._columns import Array
from ._errors import InputError, OptionError
from ._estimator import Estimator
from ._map import Map
from ._options import Path, keyword_help, keyword_parameters
from ._subject import NO_VERTEX, Subject, warn
from ._work import Result

OneVertex = str | int | np.integer[Any] | tuple[Any, ...]


def _is_one(vertices: Any) -> bool:
    return isinstance(vertices, str | tuple) or not isinstance(vertices, Iterable)


def _several(vertices: Any) -> list[Any]:
    return [] if vertices is None else [vertices] if _is_one(vertices) else list(vertices)


def _count(name: str, value: int) -> int:
    if not isinstance(value, int | np.integer) or value < 1:
        raise OptionError(f"{name}: ask for a whole number, 1 or more, not {value!r}.")
    return int(value)


class AMIL(Estimator):
    """Embeds the vertices of an attributed graph, and answers questions about them.

    >>> model = amil.AMIL(seed=1).fit(edges, table)
    >>> model.similar("vim")
    """

    def predict(self, labels: Any, *, unknown: Any = None) -> Labels:
        """Labels for the vertices that have none.

        `labels` is a dict or Series by id, or has one for each row. None, NaN, "?" and "n/a" are
        unknown, and so is `unknown`, a value or a list. Without that, so are "unknown",
        "unlabelled", and -1 beside classes from 0.
        """
        subject = self._ready()
        name = getattr(labels, "name", None)
        if any(each.name == name and each.width > 0 for each in self.columns_):
            raise InputError(
                f"{name!r} is an attribute too, which gives the known labels away. "
                f"Fit with label_column={name!r}."
            )
        column, given = subject.aligned(labels, "labels")
        placeholders = list(map(str, _several(unknown)))
        examples, confidences, known, guessed, *figures = self._ask(
            lambda about: about.predict(column, placeholders)
        )
        if guessed and not placeholders:
            warn(
                f"{guessed:,} labels such as 'unknown' or -1 were taken for none. If that is a "
                "class, pass unknown='NA'."
            )
        rows = np.flatnonzero((known == 0) & (examples != NO_VERTEX))
        return Labels(subject, rows, given[examples[rows]], confidences[rows], *figures)

    def cluster(self, clusters: int | None = None) -> Clusters:
        """Communities: so many, or as many as the embedding shows."""
        subject, wanted = self._ready(), 0 if clusters is None else _count("clusters", clusters)
        numbers, described = self._ask(lambda about: about.cluster(wanted))
        communities = [
            Community(size, traits, subject.keys(rows)) for size, traits, rows in described
        ]
        return Clusters(subject, numbers, communities)

    @overload
    def similar(  # type: ignore[misc]
        self,
        vertices: OneVertex,
        top: int = ...,
        *,
        among: str | None = ...,
        approximate: bool = ...,
    ) -> Ranking: ...
    @overload
    def similar(
        self,
        vertices: Iterable[Hashable] | None = ...,
        top: int = ...,
        *,
        among: str | None = ...,
        approximate: bool = ...,
    ) -> Neighbours: ...
    def similar(
        self,
        vertices: Any = None,
        top: int = 10,
        *,
        among: str | None = None,
        approximate: bool = False,
    ) -> Ranking | Neighbours:
        """The nearest by cosine: a list for one vertex, or lists by id for several or all.

        `among` is a type or "all", in place of the vertex's own type. `approximate` takes
        near-linear time for all vertices, and measures its recall.
        """
        queries, top = self._queries(vertices), _count("top", top)
        *lists, recall = self._ask(
            lambda about: about.similar(queries, top, among or "", approximate)
        )
        return self._ranked(vertices, queries, lists, "similarity", recall if approximate else None)

    @overload
    def recommend(  # type: ignore[misc]
        self, vertices: OneVertex, top: int = ..., *, among: str | None = ...
    ) -> Ranking: ...
    @overload
    def recommend(
        self, vertices: Iterable[Hashable] | None = ..., top: int = ..., *, among: str | None = ...
    ) -> Neighbours: ...
    def recommend(
        self, vertices: Any = None, top: int = 10, *, among: str | None = None
    ) -> Ranking | Neighbours:
        """The likeliest missing links: a list for one vertex, or lists by id for several or all.

        The first call trains a ranker on hidden edges, which the model keeps and saves.
        """
        queries, top = self._queries(vertices), _count("top", top)
        *lists, recalls, self._model = self._ask(
            lambda about: about.recommend(queries, top, among or "")
        )
        return self._ranked(vertices, queries, lists, "score", *(recalls or [None]))

    def plot(
        self,
        labels: Any = None,
        *,
        vertices: Any = None,
        show: Any = None,
        title: str = "amil",
        sample: int = 10_000,
    ) -> Map:
        """A t-SNE map, coloured by `labels` or else by community.

        `vertices` are marked, and kept in a sample. `show` is text to go with each id, such as a
        column of titles. It and `labels` are given by id or by row.
        """
        subject, sample = self._ready(), _count("sample", sample)
        if labels is None:
            groups = self.cluster().clusters
            legend, names = "Community", [f"Community {k}" for k in range(groups.max() + 1)]
        else:
            column, given = subject.aligned(labels, "labels")
            examples, groups = np.unique(_native.label_examples(column), return_inverse=True)
            legend, names = "Class", [str(given[row]) for row in examples if row != NO_VERTEX]
            groups[groups == len(names)] = -1
        texts = None if show is None else subject.aligned(show, "texts")[0].text
        kept = subject.rows_of(_several(vertices))
        drawn = self._ask(
            lambda about: about.map(
                groups.astype(np.int32), names, legend, kept, texts, title, sample
            )
        )
        return Map(subject, drawn)

    def _ready(self) -> Subject:
        subject, model, settings = self._embedded(), self._trained(), self._settings()
        if subject.graph is None:
            subject.adopt(
                self._run(lambda watch: _native.Graph(subject.given, model, settings, watch))
            )
        return subject

    def _ask(self, question: Callable[[_native.Subject], Result]) -> Result:
        subject, model, settings = self._ready(), self._trained(), self._settings()
        assert subject.graph is not None
        graph, rows = subject.graph, subject.embedding
        return self._run(
            lambda watch: question(_native.Subject(graph, rows, model, settings, watch))
        )

    def _queries(self, vertices: Any) -> Array | None:
        if vertices is None:
            return None
        rows = self._ready().rows_of(_several(vertices))
        return np.array(list(dict.fromkeys(rows.tolist())), np.uint32)

    def _ranked(
        self, vertices: Any, queries: Array | None, lists: list[Any], *details: Any
    ) -> Ranking | Neighbours:
        neighbours, scores = lists
        if queries is None:
            # Of a two-sided graph, only the first type gets offers.
            queries = np.flatnonzero(neighbours[:, 0] != NO_VERTEX)
            if len(queries) < len(neighbours):
                neighbours, scores = neighbours[queries], scores[queries]
        found = Neighbours(self._embedded(), queries, neighbours, scores, *details)
        return next(iter(found.values())) if vertices is not None and _is_one(vertices) else found


def embed(graph: Any, attributes: Any = None, **keywords: Any) -> Array:
    """A row of float32 for each vertex.

    The rows follow those of `attributes`, or else the graph's own order. For edges between ids
    and no attributes, use `AMIL().fit(graph)`, whose `ids_` say which row is which.
    """
    model = AMIL(**keywords)
    model._forgets_vertices = True
    return model.fit_transform(graph, attributes)


def load(path: Path, **keywords: Any) -> AMIL:
    """A model that any interface saved, ready to `apply` or `transform`."""
    model = AMIL(**keywords)
    model._model = _native.Model.load(os.fspath(path))
    return model


def _document(function: Any, *leading: Parameter) -> None:
    """Puts the library's options where help() and a notebook's completion look."""
    function.__doc__ = cleandoc(function.__doc__ or "") + keyword_help()
    function.__signature__ = Signature([*leading, *keyword_parameters()])


_document(AMIL)
_document(
    embed,
    Parameter("graph", Parameter.POSITIONAL_OR_KEYWORD),
    Parameter("attributes", Parameter.POSITIONAL_OR_KEYWORD, default=None),
)
