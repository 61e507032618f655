"""The package shares its process: with signals, threads, forks and other numerical libraries."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import amil
import pytest
from conftest import QUICK, Sample
from numpy.testing import assert_array_equal

ENDLESS = QUICK | {"epochs": 10**9}
EMBED = """
import numpy as np
random = np.random.default_rng(0)
edges, x = random.integers(3000, size=(9000, 2)), random.random((3000, 40))
def digest(_=None):
    return hash(tuple(amil.embed(edges, x, epochs=2, bipartite=False).ravel().tolist()))
"""


def output_of(script: str) -> str:
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=300).strip()


def test_the_import_loads_no_optional_library() -> None:
    optional = "{'pandas', 'scipy', 'networkx', 'torch', 'pyarrow', 'polars', 'sklearn'}"
    assert output_of(f"import amil, sys; print({optional} & set(sys.modules))") == "set()"


def test_ctrl_c_ends_the_call_and_its_work(sample: Sample) -> None:
    # That progress is heard at all shows that the work does not hold the GIL.
    def interrupt(stage: str, share: float) -> None:
        if stage == "Training":
            signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        amil.embed(sample.edges, sample.x, progress=interrupt, **ENDLESS)
    signal.signal(signal.SIGINT, previous)
    for thread in (each for each in threading.enumerate() if each.name == "amil"):
        thread.join(120)
        assert not thread.is_alive()


def test_long_work_shows_its_progress_and_exits_on_ctrl_c() -> None:
    script = f"import amil, signal{EMBED}signal.signal(2, signal.default_int_handler)\n"
    script += "amil.embed(edges, x, epochs=10**9, bipartite=False, progress=True)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        shown = b""
        while b"Training [" not in shown and process.poll() is None:
            shown += process.stderr.read1()
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=120)[1]


def test_threads_share_a_model(sample: Sample) -> None:
    model = amil.AMIL(**QUICK).fit(sample.edges, sample.x)
    with ThreadPoolExecutor(4) as pool:
        for z in pool.map(lambda _: model.transform(sample.edges, sample.x), range(8)):
            assert_array_equal(z, model.embedding_)


def test_forked_workers_after_a_call() -> None:
    script = f"""import amil, multiprocessing{EMBED}
def with_map(_):
    amil.AMIL(epochs=1, bipartite=False).fit(edges % 300).plot(sample=50)
    return digest()
before = with_map(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(set(pool.map(with_map, range(3))) == {{before}})"""
    assert output_of(script) == "True"


NEIGHBOURS = {
    "torch": "import torch; torch.nn.Conv1d(8, 8, 3)(torch.ones(64, 8, 999)).sum().backward()",
    "sklearn": "import numpy, sklearn.cluster as c; c.KMeans(3, n_init=1).fit(numpy.eye(300))",
}


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_either_import_order(name: str) -> None:
    if find_spec(name) is None:
        pytest.skip(f"no {name}")
    use, ours = NEIGHBOURS[name], f"import amil{EMBED}print(digest())"
    outputs = [output_of(f"{use}\n{ours}\n{use}"), output_of(f"{ours}\n{use}\nprint(digest())")]
    assert len(set(" ".join(outputs).split())) == 1
