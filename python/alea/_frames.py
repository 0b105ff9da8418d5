"""Results and games as DataFrames. Nothing else imports pandas."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

FIGURES = ["estimate", "stderr", "low", "high", "exact", "p_value"]


def swept(entry: dict[str, Any]) -> dict[str, Any]:
    # The swept `games` and `players` would repeat the name of another column.
    return {f"sweep.{key}" if key in ("games", "players") else key:
            tuple(value) if isinstance(value, list) else value
            for key, value in entry["sweep"].items()}


def figures(metric: dict[str, Any]) -> dict[str, Any]:
    cautions = {"caution": metric["caution"]} if "caution" in metric else {}
    return {**{key: metric.get(key, np.nan) for key in FIGURES}, **cautions}


def metric_rows(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for entry in data["results"]:
        who = {key: entry[key] for key in ("source", "candidate", "opponent") if key in entry}
        for name, metric in entry["metrics"].items():
            yield {"players": " vs ".join(entry["players"]), **who, **swept(entry), "metric": name,
                   "label": metric.get("label"),
                   "games": metric.get("games", entry.get("games", 0)), **figures(metric)}
    for pair in data.get("comparisons", []):
        yield {"players": f"{pair['a']} - {pair['b']}", **swept(pair), "metric": pair["metric"],
               **figures({**pair, "estimate": pair["difference"]})}


def cell_rows(sections: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for section in sections:
        for number, row in enumerate(section.get("rows", []), 1):
            for column, value in zip(section.get("columns", [None] * len(row)), row, strict=True):
                yield {"section": section["title"], "row": number, "column": column, "value": value}


def frame_of_result(data: dict[str, Any]) -> pd.DataFrame:
    rows = metric_rows(data) if "results" in data else cell_rows(data["sections"])
    return pd.DataFrame(list(rows))


def narrowed(numbers: NDArray[np.float64], labels: list[str]) -> Any:
    """As categories if it has labels, and as integers if all of it is whole."""
    if labels:
        return pd.Categorical.from_codes(np.nan_to_num(numbers, nan=-1).astype(np.int32), labels)
    with np.errstate(invalid="ignore"):
        whole = numbers.astype(np.int64)
    return whole if np.array_equal(whole, numbers) else numbers


def frame_of_games(seed: int,
                   columns: list[tuple[str, NDArray[np.float64], list[str]]]) -> pd.DataFrame:
    counted = ~np.isnan(columns[0][1])
    rows: Any = slice(None) if counted.all() else counted
    frame = pd.DataFrame({name: narrowed(numbers[rows], labels)
                          for name, numbers, labels in columns}, copy=False)
    frame.attrs["seed"] = seed
    return frame
