"""Runs alea-bench and the NumPy versions, and prints the tables of docs/performance.md.

Usage: table.py BUILD_FOLDER [flags for Google Benchmark]
"""

import json
import platform
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import with_numpy

# By workload, then by way and threads: the best items a second.
Rates = dict[str, dict[tuple[str, int], float]]

WAYS = {"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON", "scalar": "Scalar",
        "direct": "Direct", "numpy": "NumPy", "ceiling": "Dice alone"}

# With how many items to time each, and its exact value, which it must come near.
NUMPY: dict[str, tuple[Callable[[int], tuple[float, int]], int, float]] = {
    "Yahtzee attempts": (with_numpy.attempts, 200_000, 0.0460),
    "Two-round duels": (with_numpy.duels, 200_000, 0.3097),
    "Monopoly rolls": (with_numpy.monopoly_rolls, 4_000_000, 0.0319),
}


def run_benchmarks(build: Path, flags: list[str]) -> tuple[Rates, int]:
    output = subprocess.check_output([build / "alea-bench", "--benchmark_format=json", *flags])
    runs = [run for run in json.loads(output)["benchmarks"] if run["run_type"] == "iteration"]
    rates: Rates = defaultdict(dict)
    for run in sorted(runs, key=lambda each: int(each["family_index"])):
        workload, way, threads = run["name"].split("/")[:3]
        key = (way, int(threads))
        rates[workload][key] = max(rates[workload].get(key, 0), run["items_per_second"])
    return rates, runs[0]["repetitions"]


def time_numpy(workload: str, repetitions: int) -> float:
    play, items, exact = NUMPY[workload]
    best = 0.0
    for _ in range(repetitions):
        started = time.perf_counter()
        estimate, played = play(items)
        best = max(best, played / (time.perf_counter() - started))
        if abs(estimate / exact - 1) > 0.06:
            sys.exit(f"NumPy's {workload} gave {estimate}, not {exact}")
    return best


def digits(number: float) -> str:
    return f"{number:.0f}" if number >= 99.5 else f"{number:#.{3 if number >= 1 else 2}g}"


def rate_text(rate: float) -> str:
    units = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
    unit, prefix = next((each for each in units if rate >= each[0]), (1.0, ""))
    return f"{digits(rate / unit)} {prefix}/s".replace(" /", "/")


def scaling(rates: dict[tuple[str, int], float]) -> str:
    way, threads = max(rates, key=lambda key: key[1])
    return f"{rates[way, threads] / rates[way, 1]:.2f}×" if threads > 1 else ""


def print_table(rows: list[list[str]]) -> None:
    rows.insert(1, ["---"] * len(rows[0]))
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), end="\n\n")


def print_games(games: Rates, threads: int) -> None:
    ways = [way for way in WAYS if any((way, 1) in rates for rates in games.values())]
    rows = [["Workload", "Plain loop", *(WAYS[way] for way in ways), f"{threads} threads"]]
    for workload, rates in games.items():
        plain = rates.get(("plain", 1))
        own = [rates.get((way, 1)) for way in ways]
        cells = ["" if not rate else f"{digits(rate / plain)}×" if plain else rate_text(rate)
                 for rate in own]
        rows.append([workload, rate_text(plain) if plain else "", *cells, scaling(rates)])
    print_table(rows)


def print_scripts(scripts: Rates) -> None:
    ways = ["compiled", "interpreted"]
    rows = [["Workload", "What it is against", *(way.capitalize() for way in ways)]]
    for workload, rates in scripts.items():
        against = rates["against", 1]
        cells = [f"{digits(rates[way, 1] / against)}×" if (way, 1) in rates else "" for way in ways]
        rows.append([workload, rate_text(against), *cells])
    print_table(rows)


def print_work(work: Rates, threads: int) -> None:
    rows = [["Work", "One core", f"{threads} threads"]]
    for name, rates in work.items():
        seconds = 1 / rates["once", 1]
        taken = f"{seconds:.2g} s" if seconds >= 0.1 else f"{1000 * seconds:.2g} ms"
        rows.append([name, taken, scaling(rates)])
    print_table(rows)


def hardware(build: Path) -> str:
    processor = platform.machine()
    if (listing := Path("/proc/cpuinfo")).exists():
        fields = dict(re.findall(r"^(model name|model)\s*: (.*)", listing.read_text(), re.M))
        processor = f"{fields.get('model name', processor)}, model {fields.get('model', '?')}"
    cache = (build / "CMakeCache.txt").read_text()
    compiler = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.*)", cache, re.M)[0]
    version = subprocess.check_output([compiler, "--version"], text=True).splitlines()[0]
    return f"{processor}; {version}"


def main(build: Path, flags: list[str]) -> None:
    rates, repetitions = run_benchmarks(build, flags)
    for workload in NUMPY.keys() & rates.keys():
        rates[workload]["numpy", 1] = time_numpy(workload, repetitions)
    threads = max(count for own in rates.values() for _, count in own)
    print(f"{hardware(build)}. Each figure is the best of {repetitions} runs in shuffled order.\n")
    scripts = {name: own for name, own in rates.items() if ("against", 1) in own}
    work = {name: own for name, own in rates.items() if ("once", 1) in own}
    games = {name: own for name, own in rates.items() if name not in scripts | work}
    print_games(games, threads)
    print_scripts(scripts)
    print_work(work, threads)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
