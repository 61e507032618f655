"""Writes made-up film ratings in the shape and the format of MovieLens 100k.

u.data has user, film, rating and time between tabs, with both ids from 1. u.user and u.item have no
header, bars between their cells and Latin-1 text. Popularity and activity have heavy tails, and
users choose films by latent tastes, which also set the genres and, a little, age and occupation.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from .make_people import made_up_words

USERS, FILMS, RATINGS = 943, 1682, 100_000
FEWEST_RATINGS, MOST_RATINGS = 20, 737
TASTES, GENRES, OCCUPATIONS = 16, 19, 21
TASTE_STRENGTH = 1.9  # The deviation of a user's log odds for a film. SVD then recalls about 26%.
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def rating_counts(random: np.random.Generator) -> np.ndarray:
    shares = random.lognormal(0, 1.1, USERS).clip(max=12)
    spare = random.multinomial(RATINGS - USERS * FEWEST_RATINGS, shares / shares.sum())
    return np.minimum(FEWEST_RATINGS + spare, MOST_RATINGS)


def ratings(liking: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    popularity = 2.3 * random.standard_normal(FILMS).clip(max=2.3)
    # Sorting by Gumbel noise draws without replacement.
    order = np.argsort(-(liking + popularity + random.gumbel(size=liking.shape)), axis=1)
    user, place = np.nonzero(np.arange(FILMS) < rating_counts(random)[:, None])
    film = order[user, place]
    stars = np.rint(3 + 0.4 * liking[user, film] + random.standard_normal(len(user))).clip(1, 5)
    time = random.integers(874_724_710, 893_286_638, len(user))
    table = pd.DataFrame({"user": user + 1, "film": film + 1, "stars": stars, "time": time})
    return table.astype(int).iloc[random.permutation(len(table))]


def user_table(tastes: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    leaning = tastes @ random.standard_normal((TASTES, OCCUPATIONS))
    job = np.argmax(leaning + random.gumbel(size=leaning.shape), axis=1)
    age = 34 + 5 * tastes[:, 0] / tastes[:, 0].std() + 10 * random.standard_normal(USERS)
    return pd.DataFrame(
        {
            "id": np.arange(1, USERS + 1),
            "age": age.clip(7, 73).astype(int),
            "gender": np.where(tastes[:, 1] + random.standard_normal(USERS) > 0.6, "F", "M"),
            "occupation": made_up_words(OCCUPATIONS, random)[job],
            "zip": [f"{code:05}" for code in random.integers(100_000, size=USERS)],
        }
    )


def film_table(traits: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    words = made_up_words(2000, random)
    words[::50] += "é"
    years = (1998 - random.exponential(8, FILMS)).clip(1922).astype(int)
    titles = [
        f"{' '.join(random.choice(words, random.integers(1, 5))).title()}{article} ({year})"
        for year, article in zip(years, random.choice(["", ", The"], FILMS), strict=True)
    ]
    leaning = traits @ random.standard_normal((TASTES, GENRES)) / np.sqrt(TASTES)
    genres = (leaning + random.standard_normal(leaning.shape) > 1.9).astype(int)
    months = np.where(years < 1996, "Jan", random.choice(MONTHS, FILMS))
    columns = {
        "id": np.arange(1, FILMS + 1),
        "title": titles,
        "released": [f"01-{month}-{year}" for month, year in zip(months, years, strict=True)],
        "on video": "",
        "page": [f"http://films.example/title?{title.replace(' ', '%20')}" for title in titles],
    }
    return pd.concat([pd.DataFrame(columns), pd.DataFrame(genres)], axis=1)


def write_ratings(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    importance = 1 / np.sqrt(np.arange(1, TASTES + 1))
    tastes = random.standard_normal((USERS, TASTES)) * importance / np.linalg.norm(importance)
    traits = random.standard_normal((FILMS, TASTES))
    folder.mkdir(parents=True, exist_ok=True)
    for name, separator, table in (
        ("u.data", "\t", ratings(TASTE_STRENGTH * tastes @ traits.T, random)),
        ("u.user", "|", user_table(tastes, random)),
        ("u.item", "|", film_table(traits, random)),
    ):
        table.to_csv(folder / name, sep=separator, header=False, index=False, encoding="latin1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    write_ratings(args.out, args.seed)
