"""One small graph, as files for the command and as Python's objects.

AMIL_COMMAND names the command. `ctest` sets it, and puts the package on the path.
"""

import csv
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pytest

VERTICES, GROUPS = 240, 3
TOPICS = [["editor", "syntax", "buffer"], ["audio", "codec", "player"], ["game", "puzzle", "board"]]
FILLERS = ["small", "fast", "library", "tool", "for", "the", "café", "simple"]
QUICK = {"epochs": 2, "dimensions": 8, "seed": 3}


class Sample:
    """Three groups, which the edges and each kind of column tell apart."""

    def __init__(self) -> None:
        random, n = np.random.default_rng(0), VERTICES
        self.groups = groups = np.arange(n) % GROUPS
        ends = random.integers(n, size=(6 * n, 2))
        ends[n // 2 :, 1] += groups[ends[n // 2 :, 0]] - groups[ends[n // 2 :, 1]]
        ends = np.unique(np.sort(ends[ends[:, 0] != ends[:, 1]]), axis=0)
        self.edges = random.permutation(ends)
        self.weights = random.integers(1, 9, len(ends)) / 4
        self.x = (random.normal(size=(n, 12)) + 2 * np.eye(12)[groups]).astype(np.float32)
        self.ids = [f"pkg-{name:x}" for name in random.choice(10**6, n, replace=False)]
        self.named_edges = [(self.ids[a], self.ids[b]) for a, b in self.edges]

        def words(group: int) -> str:
            return " ".join([*random.choice(TOPICS[group], 2), *random.choice(FILLERS, 5)])

        self.table: dict[str, list[Any]] = {
            "size": [None if i % 17 == 0 else float(i % 7 + 3.5 * g) for i, g in enumerate(groups)],
            "users": random.integers(20, size=n).tolist(),
            "free": (random.random(n) < 0.2 + 0.3 * groups).tolist(),
            "city": [
                None if i % 29 == 0 else ["Oslo", "Lyon", "Łódź"][g] for i, g in enumerate(groups)
            ],
            "about": list(map(words, groups)),
            "added": [
                date(2020, 1, 1) + timedelta(int(random.integers(300)) + 200 * int(g))
                for g in groups
            ],
            "tags": [sorted({f"t{g}", f"u{random.integers(5)}"}) for g in groups],
            "place": (np.round(4 * self.x[:, :3].astype(float)) / 4).tolist(),
        }


class Command:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, name: str, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> Path:
        def cell(value: Any) -> Any:
            is_tags = isinstance(value, list) and isinstance(value[0], str)
            return "|".join(value) if is_tags else value

        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *(map(cell, row) for row in rows)])
        return self.folder / name

    def write_table(self, name: str, columns: Mapping[str, Sequence[Any]]) -> Path:
        return self.write(name, list(columns), zip(*columns.values(), strict=True))

    def run(self, verb: str, **flags: object) -> Path:
        words = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        subprocess.run(
            [os.environ["AMIL_COMMAND"], verb, "--quiet", *words], cwd=self.folder, check=True
        )
        return self.folder / str(flags["output"])

    def embed(self, **flags: object) -> np.ndarray:
        return np.load(self.run("embed", output="z.npy", **QUICK | flags))

    def apply(self, **flags: object) -> np.ndarray:
        return np.load(self.run("apply", output="z.npy", **flags))

    def answer(self, verb: str, **flags: object) -> list[dict[str, str]]:
        with self.run(verb, output="answer.csv", **QUICK | flags).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))


@pytest.fixture(scope="session")
def sample() -> Sample:
    return Sample()


@pytest.fixture(scope="session")
def command(sample: Sample, tmp_path_factory: pytest.TempPathFactory) -> Command:
    made = Command(tmp_path_factory.mktemp("files"))
    ends = ["source", "target"]
    made.write("rows.csv", ends, sample.edges)
    made.write("weighted.csv", [*ends, "weight"], zip(*sample.edges.T, sample.weights, strict=True))
    made.write("named.csv", ends, sample.named_edges)
    made.write_table("table.csv", {"id": sample.ids} | sample.table)
    np.save(made.folder / "x.npy", sample.x)
    return made
