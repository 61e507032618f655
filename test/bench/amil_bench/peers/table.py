"""`smoothed` from CSV files to a .npy file, as a user of pandas and scikit-learn would write it."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import OneHotEncoder, StandardScaler, normalize

from ..datasets import adjacency
from ..make_people import CATEGORIES, NUMBERS
from .scipy_only import smoothed_components


def embed_people(folder: Path, output: Path) -> None:
    table = pd.read_csv(folder / "vertices.csv", index_col="id")
    edges = pd.read_csv(folder / "edges.csv")
    ends = np.column_stack([table.index.get_indexer(edges[end]) for end in ("source", "target")])
    # Each kind of column gets a length of about 1, as the text has.
    encoder = make_column_transformer(
        (OneHotEncoder(dtype=np.float32), list(CATEGORIES)),
        (StandardScaler(), NUMBERS),
        (TfidfVectorizer(dtype=np.float32), "about"),
    ).set_params(
        transformer_weights={
            "onehotencoder": len(CATEGORIES) ** -0.5,
            "standardscaler": len(NUMBERS) ** -0.5,
        }
    )
    x = normalize(encoder.fit_transform(table).astype(np.float32))
    components = normalize(TruncatedSVD(256, random_state=0).fit_transform(x))
    np.save(output, smoothed_components(adjacency(ends, len(table)), components))
