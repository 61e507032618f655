"""Runs one peer on a graph's folder, and writes 64-dimensional embeddings.

  attributes   TF-IDF and truncated SVD; ignores the edges
  smoothed     the same, averaged over two hops; no training
  table        the same from make_people's CSV files, with pandas and scikit-learn
  prone        ProNE (Zhang et al. 2019) in SciPy; ignores the attributes
  cleora       Cleora (Rychalska et al. 2021) with whitening, in SciPy; ignores the attributes
  gae          PyTorch Geometric's graph autoencoder
  argva        PyTorch Geometric's adversarially regularised variational autoencoder
  dgi          PyTorch Geometric's Deep Graph Infomax
  amil-torch   the paper preset of docs/method.md, in PyTorch

Prints one JSON object. "seconds" leaves out imports and, but for `table`, files.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from .. import datasets
from ..harness import seconds_of
from .table import embed_people

# Each peer's module and epochs. PyTorch is loaded only by those that need it.
PEERS = {
    "attributes": ("scipy_only", 0),
    "smoothed": ("scipy_only", 0),
    "prone": ("scipy_only", 0),
    "cleora": ("scipy_only", 40),
    "gae": ("neural", 200),
    "argva": ("neural", 150),
    "dgi": ("neural", 300),
    "amil-torch": ("neural", 50),
}


def peer(
    name: str, epochs: int | None = None
) -> Callable[[sp.csr_matrix, datasets.Features | None], np.ndarray]:
    module, usual_epochs = PEERS[name]
    embed = getattr(import_module(f"{__name__}.{module}"), name.replace("-", "_"))
    return partial(embed, epochs=usual_epochs if epochs is None else epochs)


def run_on_matrices(name: str, graph: Path, output: Path, epochs: int | None) -> float:
    x = datasets.read_features(graph) if datasets.has_features(graph) else None
    a = datasets.adjacency(
        datasets.read_edges(graph / "edges.txt"), len(datasets.read_labels(graph))
    )
    embed = peer(name, epochs)
    start = time.perf_counter()
    z = embed(a, x)
    seconds = time.perf_counter() - start
    np.save(output, z.astype(np.float32))
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("peer", choices=[*PEERS, "table"])
    parser.add_argument("graph", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--epochs", type=int)
    args = parser.parse_args()
    if args.peer == "table":
        seconds = seconds_of(lambda: embed_people(args.graph, args.output))
    else:
        seconds = run_on_matrices(args.peer, args.graph, args.output, args.epochs)
    # getrusage would count the memory of the process that started this one.
    kilobytes = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    print(json.dumps({"seconds": seconds, "megabytes": round(kilobytes * 1024 / 1e6)}))
