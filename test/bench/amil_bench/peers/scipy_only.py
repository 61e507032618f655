"""The peers that need no training: SciPy and scikit-learn alone."""

import numpy as np
import scipy.sparse as sp
from scipy.special import iv
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.utils.extmath import randomized_svd

from ..datasets import Features

DIMENSIONS = 64


def propagation(a: sp.csr_matrix) -> sp.csr_matrix:
    looped = a + sp.eye(a.shape[0], dtype=np.float32)
    root = sp.diags(np.asarray(looped.sum(1)).ravel() ** -0.5)
    return (root @ looped @ root).tocsr()


def reduced(x: np.ndarray, rank: int) -> np.ndarray:
    return normalize(PCA(min(rank, *x.shape), random_state=0).fit_transform(x))


def dense(x: Features) -> np.ndarray:
    return x.toarray() if sp.issparse(x) else x


def weighted(x: Features) -> np.ndarray:
    if sp.issparse(x) and x.nnz < 0.5 * x.shape[0] * x.shape[1]:
        return TfidfTransformer().fit_transform(x).toarray()
    return normalize(StandardScaler().fit_transform(dense(x)))


def attributes(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    return reduced(weighted(x), DIMENSIONS)


def smoothed_components(a: sp.csr_matrix, components: np.ndarray) -> np.ndarray:
    s = propagation(a)
    return reduced(normalize(s @ (s @ components)), DIMENSIONS)


def smoothed(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    return smoothed_components(a, reduced(weighted(x), 256))


def prone(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    walk = normalize(a, "l1")
    noise = np.asarray(walk.sum(0)).ravel() ** 0.75
    walk.data = np.log(walk.data * noise.sum() / noise[walk.indices])
    left, values, _ = randomized_svd(walk, DIMENSIONS, n_iter=5, random_state=0)
    start = normalize(left * np.sqrt(values))

    identity = sp.eye(a.shape[0], dtype=np.float32)
    shifted = 0.8 * identity - normalize(a + identity, "l1")
    older, newer = start, shifted @ (shifted @ start) / 2 - start
    band = iv(0, 0.5) * older - 2 * iv(1, 0.5) * newer
    for order in range(2, 10):
        older, newer = newer, shifted @ (shifted @ newer) - 2 * newer - older
        band += (-1) ** order * 2 * iv(order, 0.5) * newer
    left, values, _ = np.linalg.svd(
        (a + identity) @ (start - band).astype(np.float32), full_matrices=False
    )
    return normalize(left * np.sqrt(values))


def cleora(a: sp.csr_matrix, x: Features, epochs: int) -> np.ndarray:
    walk = normalize(a + sp.eye(a.shape[0], dtype=np.float32), "l1")
    z = np.random.default_rng(0).uniform(-1, 1, (a.shape[0], DIMENSIONS)).astype(np.float32)
    for _ in range(epochs):
        z = normalize(walk @ z)
        z -= z.mean(0)
        variances, axes = np.linalg.eigh(z.T @ z)
        z = z @ (axes / np.sqrt(np.maximum(variances, 1e-7 * variances[-1])))
    return normalize(z)
