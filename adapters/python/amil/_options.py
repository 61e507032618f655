"""Keywords: the library's table of options, and those that say how to read the input."""

import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from inspect import Parameter
from typing import Any

import numpy as np

from . import _native
from ._frames import ColumnName

Columns = ColumnName | Sequence[ColumnName]
Path = str | os.PathLike[str]


def _keyword(help: str) -> Any:
    return field(default=None, metadata={"help": help})


@dataclass(frozen=True)
class Reading:
    """The command's input flags. Whatever is None is found from the data."""

    id_column: Columns | None = _keyword(
        'The table\'s ids, "index" or "none"; a pair for two tables.'
    )
    type_column: ColumnName | None = _keyword("The table's types of vertex.")
    label_column: Columns | None = _keyword("Known classes, which never become attributes.")
    columns: Columns | None = _keyword("Use only these as attributes.")
    ignore_columns: Columns | None = _keyword("Leave these out.")
    text_columns: Columns | None = _keyword("Free text, to be turned into words.")
    category_columns: Columns | None = _keyword("Categories, even if they are numbers.")
    date_order: str | None = _keyword('"dmy" or "mdy", where text such as 1/2/2021 does not tell.')
    source_column: ColumnName | None = _keyword("The edges' first end.")
    target_column: ColumnName | None = _keyword("The edges' second end.")
    weight_column: ColumnName | None = _keyword('The edges\' weights, or "none".')
    bipartite: bool | None = _keyword("Whether sources and targets are different types.")
    index_base: int | None = _keyword("The edges hold row numbers, counted from this: 0 or 1.")
    edge_header: bool | None = _keyword("Whether a file's first row of edges is a header.")
    encoding: str | None = _keyword('That of text files, such as "latin1".')

    def spelled(self) -> dict[str, list[str]]:
        """The columns of each keyword, as the library takes them: positions count from 1."""
        return {
            name: [each if isinstance(each, str) else str(each + 1) for each in listed(value)]
            for name, value in vars(self).items()
            if "column" in name
        }


def listed(columns: Columns | None) -> list[ColumnName]:
    if isinstance(columns, str | int):
        return [columns]
    return [] if columns is None else list(columns)


READING = {each.name: each.metadata["help"] for each in fields(Reading)}
OPTIONS = {name: f"{help} [{default}; {span}]" for name, default, span, help in _native.options()}
KEYWORDS = OPTIONS | READING | {"progress": "True, False, or a function of a stage and its share."}


def settings_of(given: Mapping[str, Any]) -> dict[str, str]:
    """The library's options among `given`, as text."""
    return {
        name: str(value).lower() if isinstance(value, bool | np.bool_) else str(value)
        for name, value in given.items()
        if name in OPTIONS and value is not None
    }


def check_keywords(given: Mapping[str, Any]) -> None:
    for name in given.keys() - KEYWORDS.keys():
        from difflib import get_close_matches

        close = "".join(f" Did you mean {each!r}?" for each in get_close_matches(name, KEYWORDS, 1))
        raise TypeError(f"amil has no keyword {name!r}.{close}")


def keyword_parameters() -> list[Parameter]:
    return [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in KEYWORDS]


def keyword_help() -> str:
    entries = (
        textwrap.fill(f"{name}: {text}", 96, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for name, text in KEYWORDS.items()
    )
    return "\n\nKeywords, of which None means the default:\n" + "\n".join(entries)


def in_keywords(message: str) -> str:
    """The readers advise in the command's flags."""
    values = {"yes": "True", "no": "False", "none": '"none"'}

    def keyword(flag: re.Match[str]) -> str:
        name, value = flag[1].replace("-", "_"), flag[2] or ""
        if name == "features":
            return "attributes"
        known = next((each for each in (name, f"{name}s") if each in READING), None)
        return f"{known}={values.get(value, value)}" if known else flag[0]

    return re.sub(r"--([a-z][a-z-]+)(?: (yes|no|none|\d)\b)?", keyword, message)
