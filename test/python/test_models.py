"""Models between Python and the command, in pickles, and by scikit-learn's conventions."""

import inspect
import pickle
from pathlib import Path

import amil
import numpy as np
import pytest
from conftest import QUICK, Command, Sample
from numpy.testing import assert_array_equal


@pytest.mark.parametrize("seed", range(3))
def test_models_pass_both_ways_with_columns_in_any_order(
    sample: Sample, command: Command, seed: int
) -> None:
    table = {"id": sample.ids} | sample.table
    shuffled = {name: table[name] for name in np.random.default_rng(seed).permutation(list(table))}
    command.write_table("shuffled.csv", shuffled)

    expected = command.embed(edges="named.csv", features="table.csv", save_model="theirs.model")
    theirs = amil.load(command.folder / "theirs.model")
    assert_array_equal(theirs.transform(sample.named_edges, shuffled), expected)

    ours = amil.AMIL(**QUICK).fit(sample.named_edges, table)
    ours.save(command.folder / "ours.model")
    applied = command.apply(model="ours.model", edges="named.csv", features="shuffled.csv")
    assert_array_equal(applied, expected)


def test_a_model_remembers_which_column_held_the_weights(sample: Sample, command: Command) -> None:
    edges = {"source": sample.edges[:, 0], "target": sample.edges[:, 1], "calls": sample.weights}
    model = amil.AMIL(weight_column="calls", **QUICK).fit(edges, sample.x)
    model.save(command.folder / "calls.model")
    command.write_table("calls.csv", edges)
    assert_array_equal(
        command.apply(model="calls.model", edges="calls.csv", features="x.npy"), model.embedding_
    )
    assert_array_equal(
        amil.load(command.folder / "calls.model").transform(edges, sample.x), model.embedding_
    )


def test_new_vertices_land_in_their_group_and_leave_the_model_alone(sample: Sample) -> None:
    old = sample.edges[(sample.edges < 200).all(1)]
    model = amil.AMIL(**QUICK).fit(old, sample.x[:200])
    grown = model.apply(sample.edges, sample.x)
    nearest = np.array([grown.similar(vertex, 1)[0][0] for vertex in range(200, 240)])
    assert np.mean(sample.groups[nearest] == sample.groups[200:]) > 0.9
    assert len(model.ids_) == 200


def test_a_pickle_gives_the_same_answers(sample: Sample, command: Command) -> None:
    known = dict(zip(sample.ids[:40], sample.groups, strict=False))
    in_memory = sample.named_edges, {"id": sample.ids} | sample.table
    for given in in_memory, (command.folder / "named.csv", command.folder / "table.csv"):
        model = amil.AMIL(**QUICK).fit(*given)
        copy = pickle.loads(pickle.dumps(model))
        assert copy.get_params() == model.get_params()
        assert copy.ids_.tolist() == sample.ids
        assert_array_equal(copy.predict(known).confidences, model.predict(known).confidences)
        assert_array_equal(copy.transform(*given), model.embedding_)


def test_a_pickle_notices_that_its_files_changed(sample: Sample, tmp_path: Path) -> None:
    np.save(tmp_path / "edges.npy", sample.edges)
    saved = pickle.dumps(amil.AMIL(**QUICK).fit(tmp_path / "edges.npy"))
    np.save(tmp_path / "edges.npy", sample.edges[1:])
    with pytest.raises(amil.InputError, match="changed"):
        pickle.loads(saved).similar(0)


def test_scikit_learn_clones_it(sample: Sample) -> None:
    base, checks = (
        pytest.importorskip("sklearn.base"),
        pytest.importorskip("sklearn.utils.validation"),
    )
    model = amil.AMIL(**QUICK).fit(sample.edges, sample.x)
    checks.check_is_fitted(model)
    clone = base.clone(model).set_params(dimensions=4)
    assert not hasattr(clone, "embedding_")
    assert repr(clone) == "AMIL(dimensions=4, epochs=2, seed=3)"
    assert clone.fit_transform(sample.edges, sample.x).shape == (240, 4)


def test_help_lists_the_librarys_options() -> None:
    assert "dimensions: Length of each vertex's embedding [64;" in amil.embed.__doc__
    assert {"learning_rate", "id_column"} <= inspect.signature(amil.AMIL).parameters.keys()
