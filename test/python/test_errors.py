"""Bad input gets the fitting exception, with its cause and what to do."""

from pathlib import Path
from typing import Any

import amil
import numpy as np
import pytest
from conftest import QUICK, Sample

RING = np.c_[np.arange(30), np.arange(1, 31) % 30]
X = np.arange(60.0).reshape(30, 2) % 7


@pytest.mark.parametrize(
    ("graph", "attributes", "keywords", "kind", "words"),
    [
        (RING, X, {"dimension": 4}, TypeError, "Did you mean 'dimensions'"),
        (RING, X, {"dimensions": 0}, amil.OptionError, "1 to 1024"),
        (RING, X, {"learning_rate": 1e30, "epochs": 9}, amil.DivergedError, "rate"),
        (RING, X[:20], {}, amil.InputError, "20"),
        (RING, np.where(X == 3, np.inf, X), {}, amil.InputError, "finite"),
        (RING, X.astype(complex), {}, TypeError, "real numbers"),
        (RING, X, {"ignore_columns": "a"}, amil.InputError, "no table"),
        (RING, {"a": X[:, 0], "b": X[:5, 1]}, {}, amil.InputError, "differ in length"),
        (RING, {"a": X[:, 0]}, {"id_column": "key"}, amil.InputError, "no column 'key'"),
        (RING, {0: {"a": 1}}, {}, TypeError, "dict of columns"),
        (np.c_[RING, -np.ones(30)], X, {}, amil.InputError, "weight"),
        (np.zeros((5, 4)), None, {}, amil.InputError, "m x 2"),
        ([("a", "b"), ("b", None)], None, {}, amil.InputError, "row"),
        ({"a": [1], "b": [2]}, None, {"weight_column": "w"}, amil.InputError, "weight_column"),
        (None, None, {}, TypeError, "NoneType"),
        ("absent.csv", None, {}, FileNotFoundError, "absent.csv"),
    ],
)
def test_bad_input(
    graph: Any, attributes: Any, keywords: dict[str, Any], kind: type, words: str
) -> None:
    with pytest.raises(kind, match=words):
        amil.embed(graph, attributes, **QUICK | keywords)


def test_users_and_items_are_not_merged_in_silence() -> None:
    ratings = np.random.default_rng(0).integers(1, [200, 80], (3000, 2))
    with pytest.raises(amil.InputError, match="bipartite=True"):
        amil.embed({"user": ratings[:, 0], "film": ratings[:, 1]}, **QUICK)


def test_edges_from_1_do_not_meet_the_wrong_rows_of_a_default_index(sample: Sample) -> None:
    table = pytest.importorskip("pandas").DataFrame(sample.x)
    with pytest.raises(amil.InputError, match="index_base"):
        amil.embed(sample.edges + 1, table, **QUICK)
    from_one = amil.embed(sample.edges + 1, table.set_axis(table.index + 1), **QUICK)
    np.testing.assert_allclose(
        amil.embed(sample.edges + 1, table, index_base=1, **QUICK), from_one, atol=1e-5
    )


def test_what_is_left_out_is_named_at_the_callers_line(sample: Sample) -> None:
    table = {
        "id": sample.ids[:-1],
        "size": sample.x[:-1, 0],
        "serial": [f"x{i}y" for i in range(239)],
    }
    with pytest.warns(amil.InputWarning) as caught:
        amil.embed(sample.named_edges, table, **QUICK)
    said = " ".join(str(each.message) for each in caught)
    assert sample.ids[-1] in said and "'serial'" in said
    assert {each.filename for each in caught} == {__file__}


def test_an_unknown_id_is_a_key_error_with_close_matches(sample: Sample) -> None:
    model = amil.AMIL(**QUICK).fit(sample.named_edges)
    with pytest.raises(KeyError, match=sample.ids[3]):
        model.similar(sample.ids[3] + "x")


def test_models_that_cannot_answer(sample: Sample, tmp_path: Path) -> None:
    with pytest.raises(amil.NotFittedError, match="fit"):
        amil.AMIL().cluster()
    model = amil.AMIL(**QUICK).fit(sample.named_edges, {"id": sample.ids} | sample.table)
    with pytest.raises(FileNotFoundError):
        model.save(tmp_path / "absent" / "model")
    model.save(tmp_path / "model")
    with pytest.raises(amil.NotFittedError, match="apply"):
        amil.load(tmp_path / "model").cluster()
    with pytest.raises(amil.InputError):
        model.transform(sample.edges, sample.x)
    (tmp_path / "model").write_bytes((tmp_path / "model").read_bytes()[:-9])
    with pytest.raises(amil.ModelError):
        amil.load(tmp_path / "model")
