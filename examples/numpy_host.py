"""Embeds a graph held in NumPy arrays, through ctypes: numpy_host.py path/to/libamil.so"""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The structs of amil.h.


def pointers(*names: str) -> list[tuple[str, type[c_void_p]]]:
    return [(name, c_void_p) for name in names]


class Arcs(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("vertices", c_uint64),
        ("count", c_uint64),
        *pointers("offsets", "sources", "targets", "weights", "communicator"),
    )


class Attributes(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("rows", c_uint64),
        ("columns", c_uint64),
        *pointers("values", "offsets", "indices"),
        ("entries", c_uint64),
        *pointers("read_rows", "context", "missing"),
    )


class Task(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        *pointers("graph", "attributes", "options", "model"),
        ("resume", c_int),
        ("embedding", c_void_p),
        ("embedding_floats", c_uint64),
        *pointers("report", "context", "on_epoch", "cancelled"),
    )


class Api(ctypes.Structure):
    """The start of the function table, as far as this example uses it."""

    _fields_ = (
        ("size", c_size_t),
        ("release", c_char_p),
        ("option_info", c_void_p),
        ("options_create", ctypes.CFUNCTYPE(c_int, *[c_void_p] * 2)),
        ("options_destroy", ctypes.CFUNCTYPE(None, c_void_p)),
        ("options_set", ctypes.CFUNCTYPE(c_int, *[c_void_p] * 4)),
        ("options_get", ctypes.CFUNCTYPE(c_char_p, c_void_p, c_char_p)),
        ("graph_create", ctypes.CFUNCTYPE(c_int, *[c_void_p] * 4)),
        ("graph_destroy", ctypes.CFUNCTYPE(None, c_void_p)),
        *pointers("graph_summary", "estimate"),
        ("embed", ctypes.CFUNCTYPE(c_int, *[c_void_p] * 3)),
    )


class Amil:
    def __init__(self, path: str) -> None:
        entry_point = ctypes.CDLL(path).amil_plugin_api
        entry_point.restype = ctypes.POINTER(Api)
        self.api = entry_point(c_uint32(1)).contents

    def call(self, function: str, *arguments: object) -> None:
        message = ctypes.create_string_buffer(512)
        if getattr(self.api, function)(*arguments, message) != 0:
            raise ValueError(message.value.decode(errors="replace"))

    def embed(
        self, edges: ArrayLike, features: ArrayLike, **settings: object
    ) -> NDArray[np.float32]:
        """Takes pairs of vertex numbers, and a row of features for each vertex."""
        values = np.ascontiguousarray(features, np.float32)
        rows, columns = values.shape
        # Clipped, so that a wrong number cannot wrap around into a valid one.
        pairs = np.clip(np.asarray(edges, np.int64), -1, rows)
        sources, targets = np.ascontiguousarray(pairs.T, np.uint32)
        arcs = Arcs(ctypes.sizeof(Arcs), rows, len(pairs))
        arcs.sources, arcs.targets = sources.ctypes.data, targets.ctypes.data
        attributes = Attributes(ctypes.sizeof(Attributes), rows, columns, values.ctypes.data)

        options, graph = c_void_p(), c_void_p()
        with ExitStack() as handles:
            self.call("options_create", ctypes.byref(options))
            handles.callback(self.api.options_destroy, options)
            for name, value in settings.items():
                self.call("options_set", options, name.encode(), str(value).lower().encode())
            self.call("graph_create", ctypes.byref(arcs), options, ctypes.byref(graph))
            handles.callback(self.api.graph_destroy, graph)

            dimensions = int(self.api.options_get(options, b"dimensions"))
            embedding = np.empty((rows, dimensions), np.float32)
            task = Task(ctypes.sizeof(Task), graph, ctypes.addressof(attributes), options)
            task.embedding, task.embedding_floats = embedding.ctypes.data, embedding.size
            self.call("embed", ctypes.byref(task), None)
        return embedding


def main() -> None:
    # Four groups of 250 vertices. Edges stay within a group; the features are mostly noise.
    random = np.random.default_rng(0)
    group = np.arange(1000) % 4
    sources = random.integers(0, 1000, 5000)
    edges = np.stack([sources, random.integers(0, 250, 5000) * 4 + group[sources]], axis=1)
    features = random.normal(size=(1000, 20)) + 1.5 * np.eye(4, 20)[group]

    embedding = Amil(sys.argv[1]).embed(edges, features, dimensions=16)

    for name, vectors in [("features", features), ("embedding", embedding)]:
        similarity = vectors @ vectors.T
        np.fill_diagonal(similarity, -np.inf)
        agreement = np.mean(group[similarity.argmax(axis=1)] == group)
        print(f"{name}: {agreement:.0%} of nearest neighbours are in the same group")


if __name__ == "__main__":
    main()
