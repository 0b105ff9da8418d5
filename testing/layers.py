"""Checks the includes against the layers of docs/architecture.md, and prints each breach."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# A layer may include those before it.
LAYERS = [
    "core", "notation", "script", "sim", "exact", "validate", "games", "engine", "io", "report",
    "cli", "include", "python",
]
GAME_LIST = {"games/games.hpp", "games/games.cpp"}
# The library builds a custom game from the user's C++.
MAY_SEE_CUSTOM_GAMES = "include/alea/src/game.cpp"

Includes = dict[str, list[str]]


def read_includes(root: Path) -> Includes:
    """What each file includes with quotes. Tests may see every layer, and are left out."""
    return {
        path.relative_to(root).as_posix():
            re.findall(r'^#\s*include\s+"([^"]+)"', path.read_text(encoding="utf-8"), re.MULTILINE)
        for layer in LAYERS for path in sorted((root / layer).rglob("*"))
        if path.suffix in (".cpp", ".hpp", ".h") and not path.stem.endswith("_test")
    }


def layer_of(path: str) -> str:
    return path.split("/")[0]


def side_of(path: str) -> str | None:
    """Whether a file belongs to the simulators or the solvers, a game's or the general ones."""
    parts = PurePosixPath(path).with_suffix("").parts
    depth = {"games": 2, "notation": 1}.get(parts[0], 0)
    part = parts[depth] if len(parts) > depth else ""
    return part if part in ("sim", "exact") else None


def reached_from(path: str, includes: Includes) -> set[str]:
    reached: set[str] = set()
    waiting = [path]
    while waiting:
        fresh = set(includes.get(waiting.pop(), [])) - reached
        reached |= fresh
        waiting += fresh
    return reached


def wrong_includes(includes: Includes) -> Iterator[str]:
    for path, headers in includes.items():
        for header in headers:
            if "/" not in header:
                continue  # the build writes it
            if header not in includes:
                yield f"{path} includes {header}, which is no path from the root"
            elif LAYERS.index(layer_of(header)) > LAYERS.index(layer_of(path)):
                yield f"{path} includes {header}, which is in a later layer"
            elif (layer_of(header) == "games" != layer_of(path) and header not in GAME_LIST
                  and not (path == MAY_SEE_CUSTOM_GAMES and header.startswith("games/custom/"))):
                yield f"{path} includes {header}; reach a game through games/games.hpp"


def mixed_sides(includes: Includes) -> Iterator[str]:
    """What the two sides share, such as a game's rules, may include neither of them."""
    for path in includes:
        if path in GAME_LIST or (side_of(path) is None and layer_of(path) != "games"):
            continue
        for header in sorted(reached_from(path, includes)):
            if side_of(header) not in (None, side_of(path)):
                yield f"{path} reaches {header}; simulators and solvers must stay apart"


def cycles(includes: Includes) -> Iterator[str]:
    folders: dict[str, set[str]] = {}
    for path, headers in includes.items():
        folder = str(PurePosixPath(path).parent)
        if path != "games/games.cpp":  # it includes every game, and no game includes it
            folders.setdefault(folder, set()).update(
                {str(PurePosixPath(header).parent) for header in headers} - {folder})
    for graph in (folders, {path: set(headers) - {path} for path, headers in includes.items()}):
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            yield "these include each other in a cycle: " + " <- ".join(error.args[1])


def breaches(includes: Includes) -> list[str]:
    return [*wrong_includes(includes), *mixed_sides(includes), *cycles(includes)]


if __name__ == "__main__":
    sys.exit("\n".join(breaches(read_includes(Path(__file__).resolve().parent.parent))) or None)
