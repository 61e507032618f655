"""Answers are the command's, keyed by the user's ids."""

import html
from pathlib import Path
from typing import Any

import amil
import numpy as np
import pytest
from conftest import QUICK, Command, Sample

FILES = {"edges": "named.csv", "features": "table.csv"}
NAMES = ["editors", "sound", "games"]


@pytest.fixture
def model(sample: Sample) -> amil.AMIL:
    return amil.AMIL(**QUICK).fit(sample.named_edges, {"id": sample.ids} | sample.table)


def pairs(rows: list[dict[str, str]]) -> list[tuple[str, str]]:
    return [(row["id"], row["neighbour"]) for row in rows]


def flattened(found: amil.Neighbours) -> list[tuple[Any, Any]]:
    return [(vertex, other) for vertex, ranking in found.items() for other, _ in ranking]


def test_predict(model: amil.AMIL, sample: Sample, command: Command) -> None:
    known = {sample.ids[row]: NAMES[row % 3] for row in range(50, 20, -1)}
    command.write("known.csv", ["id", "label"], known.items())
    theirs = command.answer("predict", labels="known.csv", **FILES)
    ours = model.predict(known)
    assert dict(ours) == {row["id"]: row["label"] for row in theirs}
    assert ours.confidences == pytest.approx([float(row["confidence"]) for row in theirs], abs=1e-3)
    assert ours[sample.ids[100]] == "sound"


def test_labels_by_row_by_series_and_with_placeholders(model: amil.AMIL, sample: Sample) -> None:
    by_row = np.where(np.arange(240) < 30, sample.groups, -1)
    expected = dict(zip(sample.ids[30:], sample.groups[30:], strict=True))
    with pytest.warns(amil.InputWarning, match="210 labels"):
        assert model.predict(by_row) == expected
    gaps = ["Unknown", "?", "n/a"] * 70
    with pytest.warns(amil.InputWarning, match="70 labels"):
        assert list(model.predict([*map(str, by_row[:30]), *gaps])) == list(expected)
    assert model.predict(np.where(by_row < 0, 9, by_row), unknown=9) == expected
    series = pytest.importorskip("pandas").Series(by_row, sample.ids)
    frame = model.predict(series.where(series >= 0)[::-1]).to_frame()
    assert frame["label"].to_dict() == expected


def test_a_column_of_a_table_follows_its_rows_and_not_its_default_index(sample: Sample) -> None:
    known = np.where(np.arange(240) < 30, sample.groups, np.nan)
    table = pytest.importorskip("pandas").DataFrame(
        {"id": range(1, 241), "x": sample.x[:, 0], "label": known}
    )
    model = amil.AMIL(label_column="label", **QUICK).fit(sample.edges + 1, table)
    assert model.predict(table["label"]) == model.predict(table.set_index("id")["label"].dropna())
    with pytest.raises(amil.InputError, match="could be ids"):
        model.predict(table["label"].dropna())


def test_a_label_that_is_also_an_attribute_is_refused(model: amil.AMIL, sample: Sample) -> None:
    city = pytest.importorskip("pandas").Series(sample.table["city"], sample.ids, name="city")
    with pytest.raises(amil.InputError, match="label_column='city'"):
        model.predict(city)


def test_cluster(model: amil.AMIL, sample: Sample, command: Command) -> None:
    theirs = command.answer("cluster", **FILES)
    assert dict(model.cluster()) == {row["id"]: int(row["cluster"]) for row in theirs}
    communities = model.cluster(3).communities
    assert {sample.ids.index(each.typical[0]) % 3 for each in communities} == {0, 1, 2}
    assert sum("city=oslo" in each.traits for each in communities) == 1


def test_similar(model: amil.AMIL, sample: Sample, command: Command) -> None:
    assert flattened(model.similar(top=3)) == pairs(command.answer("similar", top=3, **FILES))
    z = model.embedding_ / np.linalg.norm(model.embedding_, axis=1, keepdims=True)
    other, cosine = model.similar(sample.ids[5])[0]
    assert cosine == pytest.approx(z[5] @ z[sample.ids.index(other)], abs=1e-5)
    assert list(model.similar(sample.ids[7:9])) == sample.ids[7:9]
    assert model.similar([]) == {}


def test_recommend(model: amil.AMIL, command: Command) -> None:
    assert flattened(model.recommend(top=3)) == pairs(command.answer("recommend", top=3, **FILES))


def test_two_sides_keep_their_ids_apart(sample: Sample) -> None:
    ratings = {
        "user": sample.edges[:, 0] % 90,
        "film": [str(film % 60) for film in sample.edges[:, 1]],
    }
    model = amil.AMIL(bipartite=True, **QUICK).fit(ratings)
    offers = model.recommend(top=2)
    assert set(offers) == {("user", user) for user in ratings["user"]}
    assert offers["user", 5] == model.recommend("user:5", top=2)
    (kind, film), _ = model.similar(("film", "5"))[0]
    assert kind == "film" and isinstance(film, str)
    pytest.importorskip("pandas")
    assert list(offers.to_frame()) == ["type", "id", "rank", "neighbour_type", "neighbour", "score"]
    assert model.to_frame().index.names == ["type", "id"]


def test_the_map_shows_in_a_notebook(model: amil.AMIL, sample: Sample, tmp_path: Path) -> None:
    chosen = sample.ids[77]
    drawn = model.plot({chosen: "it's <b>"}, vertices=chosen, show={chosen: "R&D"}, sample=40)
    drawn.save(tmp_path / "map.html")
    page = (tmp_path / "map.html").read_text()
    assert html.unescape(drawn._repr_html_().split("srcdoc=")[1].split("'")[1]) == page
    assert f'"{chosen}"' in page and '"R&D"' in page and "<b>" not in page
    pytest.importorskip("pandas")
    assert model.plot(sample=40, vertices=[chosen]).to_frame().loc[chosen].shape == (2,)
