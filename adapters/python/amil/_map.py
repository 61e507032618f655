"""The map of `amil plot`, for a notebook or a file."""

import os
from typing import Any

from . import _native
from ._answers import frame_by_id
from ._errors import OptionError
from ._options import Path
from ._subject import Subject


class Map:
    """Shows itself as the last value of a notebook's cell."""

    HEIGHT = 620

    def __init__(self, subject: Subject, drawn: _native.Map) -> None:
        self._subject, self._drawn = subject, drawn

    def save(self, path: Path) -> None:
        """Writes an .html page that works offline, or an .svg picture."""
        name = os.fspath(path)
        if not name.lower().endswith((".html", ".svg")):
            raise OptionError(f"{name}: a map's name must end in .html or .svg.")
        is_page = name.lower().endswith(".html")
        _native.write_file(name, self._drawn.page() if is_page else self._drawn.svg())

    def to_frame(self) -> Any:
        """The columns `x` and `y` of the drawn vertices, by id."""
        rows, points = self._drawn.points()
        order = rows.argsort()
        return frame_by_id(self._subject, rows[order], points[order], columns=["x", "y"])

    def _repr_html_(self) -> str:
        # In a frame of its own, the page and the notebook cannot touch each other.
        page = self._drawn.page().replace("&", "&amp;").replace("'", "&#39;")
        style = f"style='width: 100%; height: {self.HEIGHT}px; border: 0'"
        return f"<iframe title='amil' sandbox='allow-scripts' {style} srcdoc='{page}'></iframe>"

    def __repr__(self) -> str:
        return "<amil.Map: show it in a notebook, or .save('map.html')>"
