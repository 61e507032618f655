"""Vertex embeddings for attributed graphs, on CPUs.

>>> z = amil.embed(graph, attributes)
>>> model = amil.AMIL(seed=1).fit(graph, attributes)
>>> model.predict(known_labels), model.cluster(), model.similar("vim"), model.recommend()
"""

from ._answers import Clusters, Community, Labels, Neighbours
from ._errors import (
    DivergedError,
    Error,
    InputError,
    InputWarning,
    ModelError,
    NotFittedError,
    OptionError,
    OutOfMemoryError,
    UnknownIdError,
)
from ._estimator import ColumnUse
from ._map import Map
from ._model import AMIL, embed, load
from ._native import __version__

__all__ = [
    "AMIL",
    "Clusters",
    "ColumnUse",
    "Community",
    "DivergedError",
    "Error",
    "InputError",
    "InputWarning",
    "Labels",
    "Map",
    "ModelError",
    "Neighbours",
    "NotFittedError",
    "OptionError",
    "OutOfMemoryError",
    "UnknownIdError",
    "__version__",
    "embed",
    "load",
]
