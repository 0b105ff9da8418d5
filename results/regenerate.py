"""Runs the shipped studies, and writes their numbers, their pictures and the page about them.

Usage, from the root of the source: regenerate.py ALEA
"""

import json
import math
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any

from browser import Browser

HERE = Path("results")


class Study:
    """One command's result. Its CSV is kept under the given name."""

    def __init__(self, lab: "Lab", name: str, command: str, config: str) -> None:
        self.lab, self.name, self.command, self.config = lab, name, command, config
        self.stored = lab.scratch / f"{name}.json"
        lab.alea(command, config, "--out", self.stored)
        lab.alea("report", self.stored, "--out", HERE / f"{name}.csv")
        self.json = json.loads(self.stored.read_text())

    def figures(self, metric: str, **point: object) -> Any:
        """At the first result that has these swept rules, or this candidate."""
        for result in self.json["results"]:
            labels = {key.removeprefix("rules."): value for key, value in result["sweep"].items()}
            if point.items() <= {**labels, "candidate": result.get("candidate")}.items():
                return result["metrics"][metric]
        raise KeyError(point)

    def exact(self, metric: str, **point: object) -> float:
        return float(self.figures(metric, **point)["exact"])

    def seen(self, metric: str, layout: str, **point: object) -> str:
        figures = self.figures(metric, **point)
        half = (figures["high"] - figures["low"]) / 2
        if figures["estimate"] < 2 * half:  # a rare event, whose interval is lopsided
            return f"under {math.ceil(figures['high'] * 1e4) / 1e4:{layout}}"
        return f"{figures['estimate']:{layout}} ± {half:{layout}}"

    def family(self, name: str) -> dict[str, Any]:
        metrics = self.json["results"][0]["metrics"]
        return {figures.get("label", key[len(name) + 1:-1]): figures
                for key, figures in metrics.items() if key.startswith(name + "[")}

    def picture(self, title: str) -> str:
        page = self.stored.with_suffix(".html")
        self.lab.alea("report", self.stored, "--out", page)
        self.lab.browser.open(page, width=864)
        titles = self.lab.browser.value(
            "[...document.querySelectorAll('figcaption span')].map((span) => span.textContent)")
        (HERE / f"{self.name}.png").write_bytes(self.lab.browser.saved_image(titles.index(title)))
        return f"![{title}]({self.name}.png)"

    def source(self) -> str:
        return (f"`alea {self.command}` on [{self.config}](../{self.config}) gives "
                f"[{self.name}.csv]({self.name}.csv).")


class Lab:
    def __init__(self, program: str, scratch: Path, browser: Browser) -> None:
        self.program, self.scratch, self.browser = program, scratch, browser

    def alea(self, *arguments: str | Path) -> None:
        subprocess.run([self.program, *arguments], check=True, stdout=subprocess.DEVNULL)


def table(*rows: list[str]) -> str:
    rule = ["---"] * len(rows[0])
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]])


def best_of(family: dict[str, Any], key: str, count: int) -> list[str]:
    return sorted(family, key=lambda name: -float(family[name][key]))[:count]


def fairness(lab: Lab) -> list[str]:
    study = Study(lab, "duel-fairness", "validate", "configs/duel/fairness.toml")
    rounds = [1, 2, 3, 4, 10, 21, 100, 101]
    return [
        "## Is the duel fair as it lengthens?",
        "It gets fairer, slowly. Whoever responds in the last round has the advantage. With an odd "
        "number of rounds that is seat 2, which also responds one more time than seat 1. With an "
        "even number it is seat 1, and the advantage is smaller.",
        table(["Rounds", *map(str, rounds)],
              ["Seat 1's exact score",
               *(f"{study.exact('score[1]', rounds=n):.4f}" for n in rounds)]),
        study.picture("score[1] by rules.rounds"), study.source()]


def switching(lab: Lab) -> list[str]:
    study = Study(lab, "never-switching", "compare", "configs/yahtzee-attempt/switching.toml")
    free, stubborn = (study.exact("success", rolls=3, candidate=name)
                      for name in ("commonest", "stubborn"))
    worst = max(study.json["comparisons"], key=lambda pair: float(pair["exact"]))
    return [
        "## What does never switching cost?",
        f"In three rolls, a player who stays with the first face makes a Yahtzee {stubborn:.4%} of "
        f"the time, and one who switches to a more common face {free:.4%}. Never switching loses "
        f"one Yahtzee in {free / (free - stubborn):.0f}. The gap is widest with "
        f"{worst['sweep']['rules.rolls']} rolls, at {100 * worst['exact']:.2f} percentage points. "
        "These values are exact.",
        study.source()]


def squares(lab: Lab) -> list[str]:
    moves = Study(lab, "monopoly-landings", "solve", "configs/monopoly-turns/collins-leave.toml")
    games = Study(lab, "monopoly-returns", "run", "configs/monopoly/usual.toml")
    landings, deeds, groups = (moves.family("long_run"), games.family("return"),
                               games.family("colour_return"))
    wins = games.family("wins_with")
    visited = ", ".join(f"{name} ({landings[name]['exact']:.2%})"
                        for name in best_of(landings, "exact", 4))
    paying = ", ".join(f"{name} ({deeds[name]['estimate']:.2f})"
                       for name in best_of(deeds, "estimate", 3))
    return [
        "## Which squares and colours pay?",
        "In the long run, a token that leaves jail at once lands most often on these squares: "
        f"{visited}.",
        moves.picture("long_run on the board"), moves.source(),
        "The most visited squares are not the most profitable. In full games of four `balanced` "
        f"players, these earn the most rent for each dollar paid to the bank: {paying}. The "
        "figures depend on how `balanced` bids, trades and builds.",
        table(["Group", "Rent for each dollar", "Wins, when it is the first colour completed"],
              *([name, games.seen(f"colour_return[{name}]", ".3f"),
                 games.seen(f"wins_with[{name}]", ".1%") if name in wins else ""]
                for name in best_of(groups, "estimate", len(groups)))),
        games.picture("return on the board"), games.source()]


def house_rules(lab: Lab) -> list[str]:
    study = Study(lab, "monopoly-house-rules", "run", "configs/monopoly/house-rules.toml")
    rules = study.json["config"]["rules"]
    return [
        "## What do the jackpot and trading do to a game's length?",
        "Trading decides whether a game ends at all, since without it colours are seldom "
        f"completed. A Free Parking jackpot that starts at ${rules['jackpot_seed']} matters far "
        "less. With trading, it shortens the average finished game. With or without trading, it "
        "leaves a few more games unfinished.",
        table(["Trading", "Jackpot", f"Unfinished after {rules['max_rounds']} rounds",
               "Turns in a finished game"],
              *(["yes" if trading else "no", "yes" if jackpot else "no",
                 study.seen("unfinished", ".2%", trading=trading, jackpot=jackpot),
                 study.seen("turns_to_finish", ".1f", trading=trading, jackpot=jackpot)]
                for trading in (True, False) for jackpot in (False, True))),
        study.source()]


def patience(lab: Lab) -> list[str]:
    study = Study(lab, "patience", "solve", "configs/bargaining/patience.toml")

    def share(own: float, other: float) -> str:
        return f"{study.exact('share[1]', **{'discount[1]': own, 'discount[2]': other}):.1%}"

    return [
        "## What is patience worth?",
        "Most of the pie. Against an opponent with discount factor 0.9, the first proposer gets "
        f"{share(0.5, 0.9)} with a discount factor of 0.5, {share(0.9, 0.9)} with 0.9, and "
        f"{share(0.99, 0.9)} with 0.99. When both have the same discount factor, patience reduces "
        f"the first proposer's advantage: it gets {share(0.5, 0.5)} at 0.5, and "
        f"{share(0.99, 0.99)} at 0.99.",
        study.picture("share[1] by rules.discount[1]"), study.source()]


def greed(lab: Lab) -> list[str]:
    study = Study(lab, "greedy-yahtzee", "compare", "configs/yahtzee/greedy.toml")
    best, greedy = (study.exact("score", candidate=name) for name in ("optimal", "greedy"))
    return [
        "## How far is greedy Yahtzee from optimal?",
        f"Maximising each turn's points scores exactly {best - greedy:.2f} less than the optimal "
        f"mean of {best:.2f}. Much of the loss is the upper bonus, which `greedy` ignores.",
        table(["Strategy", "Mean score", "Upper bonus"],
              *([f"`{name}`", study.seen("score", ".2f", candidate=name),
                 study.seen("upper_bonus", ".2%", candidate=name)]
                for name in ("optimal", "greedy", "random"))),
        study.source()]


def main(program: str) -> None:
    parts = ["# Results",
             "These are the findings of the included studies. ± is a 95% interval. Every study has "
             "a seed, so `scripts/results` gives the same numbers on any machine; it rewrites this "
             "folder in about a minute on two cores."]
    browser = Browser()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            lab = Lab(program, Path(scratch), browser)
            for question in (fairness, switching, squares, house_rules, patience, greed):
                parts += question(lab)
    finally:
        browser.close()
    wrapped = [part if part[0] in "|!" else
               textwrap.fill(part, 110, break_long_words=False, break_on_hyphens=False)
               for part in parts]
    (HERE / "README.md").write_text("\n\n".join(wrapped) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
