"""What a command found."""

from __future__ import annotations

import html
import json
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, fields
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _engine
from ._call import prepare
from ._error import Error, UnknownName
from ._waiting import wait_for

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Figure:
    """One metric. What the command did not compute is None.

    `low` and `high` are the estimate's 95% interval, and `caution` says why it may be too narrow.
    `fraction` is `exact` as a fraction, where that is known.
    """

    __module__ = "alea"

    estimate: float | None = None
    stderr: float | None = None
    low: float | None = None
    high: float | None = None
    exact: float | None = None
    fraction: Fraction | None = None
    p_value: float | None = None
    caution: str | None = None

    def __repr__(self) -> str:
        known = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Figure({', '.join(known)})"


def figure_of(metric: dict[str, Any]) -> Figure:
    known = {each.name: metric[each.name] for each in fields(Figure) if each.name in metric}
    if "fraction" in known:
        known["fraction"] = Fraction(known["fraction"])
    return Figure(**known)


class Distribution(NamedTuple):
    """The values of a metric in ascending order, and the chance of each.

    `estimate` is None if no games were played, and `exact` if nothing was solved.
    """

    values: NDArray[np.float64]
    estimate: NDArray[np.float64] | None
    exact: NDArray[np.float64] | None


class Row:
    """One scenario, one point of a sweep, or one candidate of a comparison."""

    __module__ = "alea"

    def __init__(self, entry: dict[str, Any]) -> None:
        self.players: list[str] = entry["players"]
        self.sweep: dict[str, Any] = entry["sweep"]
        self.candidate: str | None = entry.get("candidate")
        self.opponent: str | None = entry.get("opponent")
        self.games: int = entry.get("games", 0)
        self.headline: str = entry["headline"]
        self.notes: list[str] = entry.get("notes", [])
        self._metrics: dict[str, dict[str, Any]] = entry["metrics"]

    def __repr__(self) -> str:
        return f"Row(players={self.players}, sweep={self.sweep})"

    @property
    def metrics(self) -> dict[str, Figure]:
        """Every metric, by its name."""
        return {name: figure_of(metric) for name, metric in self._metrics.items()}

    def __getitem__(self, name: str) -> Figure:
        if name in self._metrics:
            return figure_of(self._metrics[name])
        for known, metric in self._metrics.items():
            labelled = f"{known.partition('[')[0]}[{metric.get('label')}]"
            if _engine.same_name(known, str(name)) or _engine.same_name(labelled, str(name)):
                return figure_of(metric)
        raise UnknownName(_engine.unknown_name("metric", str(name), list(self._metrics)))

    def distribution(self, metric: str | None = None) -> Distribution:
        """The distribution of a metric, by default the headline. It needs NumPy.

        Ask for it with `show=metric`, unless the game always gives it.
        """
        import numpy as np

        name = metric or self.headline
        cell = re.compile(re.escape(name) + r"\[(=|<=|>=)?(-?[\d.]+(?:e[-+]?\d+)?)\]")
        matches = [(cell.fullmatch(known), each) for known, each in self._metrics.items()]
        cells = sorted((float(match[2]), place) for place, (match, _) in enumerate(matches)
                       if match and match[1] == "=")
        if not cells:
            raise Error(f"this result has no distribution of {name!r}; add show={name!r}")

        def chances(key: str) -> NDArray[np.float64] | None:
            found = np.array([matches[place][1].get(key, np.nan) for _, place in cells])
            return None if np.isnan(found).all() else found

        found = Distribution(np.array([value for value, _ in cells]), chances("estimate"),
                             chances("exact"))
        for own in found.estimate, found.exact:
            if own is not None and np.nansum(own) < 1 - 1e-6:
                raise Error(f"{name!r} has too many values to list each; use alea.each() for the "
                            "games themselves, or to_pandas() for the ranges")
        return found


class Result:
    """What a command found. It prints as the command's table, and has charts in Jupyter.

    `result["win[1]"]` is a Figure. With a sweep or a comparison, take one of `result.rows` first.
    """

    __module__ = "alea"

    def __init__(self, call: _engine.Call, found: _engine.Found) -> None:
        self._source: tuple[_engine.Call, _engine.Found] | None = (call, found)
        self._json = found.json()
        self._tables: dict[bool, str] = {}  # by whether they have all the rows
        self._page: str | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {"_source": None, "_json": self._json, "_tables": {False: self.table()},
                "_page": None}

    def _engine_result(self) -> tuple[_engine.Call, _engine.Found]:
        if self._source is None:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "result.json")
                _engine.write_file(str(path), self._json)
                call = prepare("report", (path,), {"partial": True})
                self._source = (call, wait_for(call, lambda: call.run(False)))
        return self._source

    def to_dict(self) -> dict[str, Any]:
        """All of it, as the command's JSON has it."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    def _field(self, name: str) -> Any:
        if "_data" not in vars(self):
            self._data = self.to_dict()
        return self._data.get(name)

    @property
    def rows(self) -> list[Row]:
        """One for each scenario, point of a sweep or candidate."""
        return [Row(entry) for entry in self._field("results") or []]

    @property
    def comparisons(self) -> list[dict[str, Any]]:
        """From compare(): for each pair, `a` minus `b`, and which is `better` if that is known."""
        return list(self._field("comparisons") or [])

    @property
    def verdict(self) -> str | None:
        """From validate(): "agree", "disagree" or "too few games"."""
        verdict: str | None = self._field("verdict")
        return verdict

    @property
    def tuned(self) -> dict[str, Any] | None:
        """From tune(): the best value of each key."""
        tuned: dict[str, Any] | None = self._field("tuned")
        return tuned

    def _only_row(self) -> Row:
        rows = self.rows
        if len(rows) == 1:
            return rows[0]
        raise Error(f"this result has {len(rows)} rows; take one, as in result.rows[0], or use "
                    "to_pandas()" if rows else "this result has no metrics; print it, or use "
                    "to_pandas()")

    def __getitem__(self, name: str) -> Figure:
        return self._only_row()[name]

    def distribution(self, metric: str | None = None) -> Distribution:
        """See Row.distribution()."""
        return self._only_row().distribution(metric)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each metric of each scenario, with a column for each swept key.

        A comparison also has a row for each pair's difference. For explain() and trace(), there is
        a row for each cell of their tables.
        """
        from ._frames import frame_of_result

        return frame_of_result(self.to_dict())

    def table(self, all_rows: bool = False) -> str:
        """The text that the command prints. `all_rows` shows long distributions in full."""
        if all_rows not in self._tables:
            self._tables[all_rows] = self._engine_result()[1].table(all_rows)
        return self._tables[all_rows]

    def html(self) -> str:
        """A page with charts, in one file that works offline."""
        if self._page is None:
            call, found = self._engine_result()
            self._page = wait_for(call, lambda: call.page(found))
        return self._page

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it in the format of the extension: .json, .csv, .html or .txt."""
        formats: dict[str, Callable[[], str]] = {
            ".json": lambda: self._json, ".csv": lambda: self._engine_result()[1].csv(),
            ".html": self.html, ".htm": self.html, ".txt": self.table}
        if (text := formats.get(Path(path).suffix.lower())) is None:
            raise Error(f"the format of '{path}' is unclear; end it in .json, .csv, .html or .txt")
        _engine.write_file(os.fspath(path), text())

    def __repr__(self) -> str:
        return self.table().rstrip("\n")

    # A frame keeps the page's style and scripts apart from the notebook's.
    def _repr_html_(self) -> str:
        fit = "this.style.height = this.contentDocument.documentElement.scrollHeight + 20 + 'px'"
        return (f'<iframe srcdoc="{html.escape(self.html())}" onload="{fit}" title="alea result" '
                'style="width: 100%; height: 600px; border: 0"></iframe>')
