"""alea: a Monte Carlo engine for dice games that checks itself against exact solvers.

    >>> import alea
    >>> alea.solve("3d6")["total"].exact
    10.5
    >>> result = alea.run("duel", games=1e6, seed=1, rules={"rounds": 3})

Each function is a command of the program, and gives the same digits.

A config is a game's name, the path of a TOML or Lua file, dice notation, a dict, or a string that
holds a game in Lua or a config in TOML.

A keyword is a key of the config (`games`, `seed`, `players`, `rules`, `sweep`...) or a flag of the
command (`threads`, `checkpoint`, `at`...). `rules`, `strategies`, `metrics`, `sweep` and `tune`
change only the entries that they name. `out` saves the result to a file, and `progress` turns the
progress bar on or off.

A strategy, in `players`, `compare` or `strategies`, may also be a Python function or a string of
Lua. It takes what the game's scripts take, with tables as State, and its answer must depend on
those arguments alone.

Bad input raises Error. Ctrl-C stops the work, and raises KeyboardInterrupt.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _engine
from ._call import Config, prepare
from ._error import Error
from ._result import Distribution, Figure, Result, Row
from ._strategies import State
from ._waiting import is_watched, wait_for

if TYPE_CHECKING:
    import pandas as pd

__version__ = _engine.VERSION
__all__ = ["Distribution", "Error", "Figure", "Result", "Row", "State", "bench", "compare",
           "describe", "each", "explain", "load", "merge", "run", "solve", "trace", "train", "tune",
           "validate"]


def _command(name: str, inputs: tuple[Config, ...], keywords: dict[str, Any]) -> Result:
    shows_progress = bool(keywords.pop("progress", is_watched()))
    out = keywords.pop("out", None) or []
    call = prepare(name, inputs, keywords)
    result = Result(call, wait_for(call, lambda: call.run(shows_progress)))
    for path in out if isinstance(out, (list, tuple)) else [out]:
        result.save(path)
    return result


def run(config: Config, /, **keywords: Any) -> Result:
    """Plays the games, and gives estimates with 95% intervals, and any cheap exact values."""
    return _command("run", (config,), keywords)


def solve(config: Config, /, **keywords: Any) -> Result:
    """Gives the exact value of each metric."""
    return _command("solve", (config,), keywords)


def validate(*configs: Config, **keywords: Any) -> Result:
    """Tests whether the simulation and the exact values agree. See `Result.verdict`."""
    return _command("validate", configs, keywords)


def compare(*configs: Config, **keywords: Any) -> Result:
    """Ranks the strategies of `compare=[...]` on the same dice, or else several rolls."""
    return _command("compare", configs, keywords)


def tune(config: Config, /, **keywords: Any) -> Result:
    """Searches the keys of `tune={...}` within `budget` games. See `Result.tuned`."""
    return _command("tune", (config,), keywords)


def train(config: Config, /, **keywords: Any) -> Result:
    """Trains a player for a game in Lua, and gives its learning curve. `save=path` keeps it."""
    return _command("train", (config,), keywords)


def explain(config: Config, /, **keywords: Any) -> Result:
    """Shows how the strategies play and what their mistakes cost, or their options `at={...}`."""
    return _command("explain", (config,), keywords)


def trace(config: Config, /, **keywords: Any) -> Result:
    """Tells one game move by move: the game at `index`, or the one with these `dice`."""
    return _command("trace", (config,), keywords)


def bench(config: Config, /, **keywords: Any) -> Result:
    """Measures how fast a scenario runs on this machine."""
    return _command("bench", (config,), keywords)


def merge(*paths: str | os.PathLike[str], **keywords: Any) -> Result:
    """Makes one result from the JSON results of a run's shards."""
    return _command("merge", paths, keywords)


def load(path: str | os.PathLike[str], /) -> Result:
    """Reads a result that was saved as JSON, from Python or by the command."""
    return _command("report", (path,), {})


def describe(game: str | os.PathLike[str] | None = None, /) -> Result:
    """Lists the games, or one game's rules, strategies and metrics, as `alea list` does."""
    return _command("list", () if game is None else (game,), {})


def each(config: Config, /, **keywords: Any) -> pd.DataFrame:
    """Plays the games of run(), and gives a row for each. The seed is in the frame's `attrs`."""
    from ._frames import frame_of_games

    shows_progress = bool(keywords.pop("progress", is_watched()))
    if unfit := keywords.keys() & {"checkpoint", "each", "out", "shard"}:
        raise Error(f"each() takes no {min(unfit)!r}; use run() for that")
    call = prepare("run", (config,), keywords)
    table = wait_for(call, lambda: call.each(shows_progress))
    if table is None:
        raise KeyboardInterrupt
    return frame_of_games(*table)
