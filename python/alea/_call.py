"""Turns the arguments of a function into a call of the engine."""

import os
from collections.abc import Iterator
from typing import Any

from . import _engine
from ._error import Error
from ._strategies import Scripts, State, is_lua, is_own, name_of

Config = str | os.PathLike[str] | dict[str, Any]
Change = tuple[list[str], Any]

# A keyword changes only the entries that it names in these tables, down to this depth.
MERGED = {"rules": 1, "strategies": 2, "metrics": 1, "sweep": 1, "tune": 1}
# These are keys of a config too. As keys, they can take Python's numbers and lists.
KEYS_WITH_FLAGS = {"games", "seed", "given", "show", "precision", "budget", "round_robin",
                   "until_decided"}


def flag_text(value: Any) -> str:
    """A value as it would be typed after a flag."""
    if isinstance(value, dict):
        return " ".join(f"{key}={item_text(item)}" for key, item in value.items())
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    return item_text(value)


def item_text(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple)):
        return f"[{','.join(map(item_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def changes_in(key: list[str], value: Any, depth: int) -> Iterator[Change]:
    if depth > 0 and isinstance(value, dict):
        for name, item in value.items():
            yield from changes_in([*key, str(name)], item, depth - 1)
    elif value is not None:
        yield key, list(value) if isinstance(value, range) else value


def with_lua_game(keys: dict[str, Any]) -> dict[str, Any]:
    game = keys.get("game")
    return {**keys, "game": {"name": "game.lua", "text": game}} if is_lua(game) else keys


def take_own_strategies(keys: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Moves strategies in Lua or Python to `own`, and leaves their names."""
    def named(strategy: Any) -> Any:
        if not is_own(strategy):
            return strategy
        for name, known in own.items():
            if known is strategy or (isinstance(known, str) and known == strategy):
                return name
        name = name_of(strategy)
        if name in own or name in tables:
            name = f"{name}_{len(own) + 1}"
        own[name] = strategy
        return name

    keys = dict(keys)
    tables = keys["strategies"] if isinstance(keys.get("strategies"), dict) else {}
    if tables:
        own.update({name: table for name, table in tables.items() if is_own(table)})
        keys["strategies"] = {name: table for name, table in tables.items() if not is_own(table)}
    for key in keys.keys() & {"players", "compare"}:
        seats = keys[key].tolist() if hasattr(keys[key], "tolist") else keys[key]
        keys[key] = [*map(named, seats)] if isinstance(seats, (list, tuple)) else named(seats)
    return keys


def split_inputs(inputs: tuple[Config, ...], own: dict[str, Any]) -> tuple[list[str], Any]:
    """The words for the command line, and any config that is not in a file."""
    config = inputs[0] if len(inputs) == 1 else None
    if is_lua(config):
        config = {"game": config}
    if isinstance(config, dict):
        return ["config"], take_own_strategies(with_lua_game(config), own)
    if isinstance(config, str) and "\n" in config.strip():
        return ["config"], config
    for each in inputs:
        if not isinstance(each, (str, os.PathLike)):
            raise Error(f"a {type(each).__name__} is no config here; give one dict, or a game's "
                        "name, a path, dice notation or a game in Lua")
    return [flag_text(each) for each in inputs], None


def prepare(command: str, inputs: tuple[Config, ...], keywords: dict[str, Any]) -> _engine.Call:
    try:
        return call_for(command, inputs, keywords)
    except (RecursionError, UnicodeError) as error:
        raise Error(f"an argument of {command}() cannot be written as text: {error}") from None


def call_for(command: str, inputs: tuple[Config, ...], keywords: dict[str, Any]) -> _engine.Call:
    own: dict[str, Any] = {}
    words, config = split_inputs(inputs, own)
    flags = set(_engine.flags_of(command)) - {"--format", "--out", "--all"}
    options = []
    changes: list[Change] = []
    for key, value in take_own_strategies(with_lua_game(keywords), own).items():
        flag = "--" + key.replace("_", "-")
        if key == "set" and isinstance(value, dict):
            options += [f"--set={name}={item_text(item)}" for name, item in value.items()]
        elif flag in flags and key not in KEYS_WITH_FLAGS and value is not None:
            values = value if key == "set" and isinstance(value, (list, tuple)) else [value]
            options += [f"{flag}={flag_text(each)}" for each in values]
        else:
            changes += changes_in([key], value, MERGED.get(key, 0))
    if "--games" in flags and keywords.get("observed") and keywords.get("games"):
        options.append(f"--games={keywords['games']}")

    call = _engine.Call([command, *options], words, config, changes)
    if own:
        scripts = Scripts(call.script_functions)
        tables = [(["strategies", str(name)], scripts.table_for(name, each))
                  for name, each in own.items()]
        call.set_changes(tables + changes)
        call.set_strategies(scripts.functions, State)
    return call
