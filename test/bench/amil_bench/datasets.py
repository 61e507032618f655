"""Reads a graph's folder: edges.txt, features.mtx or features.npy, labels.txt."""

from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse as sp

Features = sp.csr_matrix | np.ndarray


def read_features(folder: Path) -> Features:
    dense = folder / "features.npy"
    if dense.exists():
        return np.load(dense).astype(np.float32, copy=False)
    return sp.csr_matrix(scipy.io.mmread(folder / "features.mtx"), dtype=np.float32)


def read_edges(path: Path) -> np.ndarray:
    """Each undirected edge once, as an (edges, 2) array of 0-based vertices."""
    return np.loadtxt(path, dtype=np.int64, ndmin=2)


def has_features(folder: Path) -> bool:
    return any(folder.glob("features.*"))


def read_labels(folder: Path) -> np.ndarray:
    """Classes from 0, and -1 for a vertex without a label."""
    labels = np.loadtxt(folder / "labels.txt", dtype=np.int64)
    labels[labels >= 0] = np.unique(labels[labels >= 0], return_inverse=True)[1]
    return labels


def adjacency(edges: np.ndarray, vertices: int) -> sp.csr_matrix:
    ones = np.ones(len(edges), np.float32)
    half = sp.csr_matrix((ones, (edges[:, 0], edges[:, 1])), shape=(vertices, vertices))
    return half + half.T
