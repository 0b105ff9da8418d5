"""Strategies that are given as Python functions or as Lua in a string."""

import inspect
import itertools
import pickle
import random
import sys
import zlib
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NoReturn

from . import _engine
from ._error import Error

CALLS_WATCHED = 100  # for random numbers; after these, only each power of two
MOST_ARGUMENTS = 5  # choose(s, options, seat, rolled, chosen)


class State(dict[Any, Any]):
    """A table of the game, as a strategy sees it: `s.dice` and `s["dice"]` are the same.

    Lists count from 0, as always in Python. A field that would be nil in Lua is absent, so read it
    with `s.get("target")`.
    """

    __module__ = "alea"

    # A field called `values` or `items` comes before the method.
    def __getattribute__(self, name: str) -> Any:
        return self[name] if name in self else super().__getattribute__(name)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"the state has no {name!r} here; it has {list(self)}. "
                             f"For a field that is sometimes absent, use s.get({name!r})")


def is_lua(value: object) -> bool:
    return isinstance(value, str) and "function" in value and any(map(str.isspace, value.strip()))


def is_own(strategy: object) -> bool:
    """Whether it is Lua or Python, and not a name or a table of settings."""
    plain = (str, dict, list, tuple, int, float, type(None))
    return is_lua(strategy) or not isinstance(strategy, plain)


def name_of(strategy: object) -> str:
    name = getattr(strategy, "__name__", type(strategy).__name__)
    return name if name.isidentifier() and not isinstance(strategy, str) else "mine"


def names_in(code: CodeType, function: Any, seen: set[CodeType]) -> Iterator[str]:
    """The names and texts in the code, and in the functions of its module that it names."""
    if code in seen:
        return
    seen.add(code)
    for item in (*code.co_names, *code.co_consts):
        if isinstance(item, str):
            yield item
            item = getattr(function.__globals__.get(item), "__code__", None)
        if isinstance(item, CodeType):
            yield from names_in(item, function, seen)


def inner_function(function: Callable[..., Any]) -> Any:
    own = inspect.unwrap(getattr(function, "func", function))  # through a partial or a decorator
    return own if hasattr(own, "__code__") else type(own).__call__


def number_of(name: str, function: Callable[..., Any]) -> int:
    """It follows from the code, so that a checkpoint is not resumed with another function."""
    code = getattr(inner_function(function), "__code__", None)
    plain = code and [each for each in code.co_consts if isinstance(each, (str, int, float))]
    return zlib.crc32(ascii((name, code and (code.co_code, code.co_names), plain)).encode()) >> 1


def fields_named_in(function: Callable[..., Any]) -> set[str]:
    own = inner_function(function)
    names = names_in(own.__code__, own, set()) if hasattr(own, "__code__") else ()
    return {name for name in names if name.isascii() and name.isidentifier()}


def arguments_of(function: Callable[..., Any]) -> int:
    """How many it must be given. Parameters with defaults are left to those."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return 2
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        return MOST_ARGUMENTS
    return sum(each.default is each.empty and each.kind is not each.VAR_KEYWORD
               for each in parameters)


def random_states() -> object:
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and pickle.dumps(numpy.get_state())


def refusing_chance(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Its answers are kept, so one that it draws at random would pass for its whole strategy."""
    calls = itertools.count(1)

    def checked(*arguments: Any) -> Any:
        call = next(calls)
        if call > CALLS_WATCHED and call & (call - 1):
            return function(*arguments)
        before = random_states()
        answer = function(*arguments)
        if random_states() != before:
            raise Error(f"the strategy {name!r} draws random numbers, but a Python strategy is "
                        "asked only once for each state; to mix moves, write it in Lua")
        return answer

    return checked


class Scripts:
    """Turns strategies into tables of a config, and numbers their Python functions."""

    def __init__(self, known_functions: Callable[[], list[str]]) -> None:
        self.known_functions = known_functions
        self.functions: dict[int, Callable[..., Any]] = {}

    def table_for(self, its_name: str, strategy: Any) -> dict[str, str]:
        if isinstance(strategy, str):
            return {"kind": "script", "source": strategy}
        defined = self.functions_of(strategy)
        numbered = []
        for name, function in defined.items():
            number = number_of(f"{its_name}.{name}", function)
            while number in self.functions:
                number = (number + 1) % 2**31
            self.functions[number] = refusing_chance(its_name, function)
            numbered.append((name, number, arguments_of(function)))
        fields = set().union(*map(fields_named_in, defined.values()))
        return {"kind": "script", "source": _engine.script_for(numbered, sorted(fields))}

    def functions_of(self, strategy: Any) -> dict[str, Callable[..., Any]]:
        known = self.known_functions()
        if methods := {name: getattr(strategy, name) for name in known if hasattr(strategy, name)}:
            return methods
        name = known[0] if len(known) == 1 else getattr(strategy, "__name__", None)
        if callable(strategy) and name in known:
            return {name: strategy}
        raise Error(f"the strategy {name_of(strategy)!r} must be a function called "
                    f"{' or '.join(known)}, or an object that has such methods")
