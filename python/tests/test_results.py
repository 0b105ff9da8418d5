"""What a result gives, and how it is kept."""

import html
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import alea


def test_a_distribution_comes_as_arrays():
    result = alea.run("2d6 - 7", games=1e4, seed=1)
    values, estimate, exact = result.distribution()
    assert values.tolist() == list(range(-5, 6))
    assert exact == pytest.approx((6 - abs(values)) / 36)
    assert estimate @ values == pytest.approx(result["total"].estimate)
    assert alea.solve("2d6")["total[=7]"].fraction == Fraction(1, 6)
    assert alea.solve("2d6").distribution().estimate is None
    with pytest.raises(alea.Error, match="show="):
        alea.solve("duel").distribution("draw")


def test_a_sweep_is_a_tidy_frame():
    result = alea.solve("duel", sweep={"rules.rounds": range(1, 4)})
    frame = result.to_pandas().query("metric == 'draw'")
    assert frame["rules.rounds"].tolist() == [1, 2, 3]
    assert frame["exact"].tolist() == [row["draw"].exact for row in result.rows]
    with pytest.raises(alea.Error, match="3 rows"):
        result["draw"]


def test_a_comparison_has_its_differences():
    result = alea.compare("duel", compare=["optimal", "solo"], games=1e5, seed=1)
    assert result.comparisons[0]["better"] == "optimal"
    last = result.to_pandas().iloc[-1]
    assert (last["players"], last["estimate"]) == ("optimal - solo",
                                                   result.comparisons[0]["difference"])


@pytest.mark.parametrize("command", [alea.run, alea.validate, alea.trace, alea.explain])
def test_a_result_pickles_saves_and_loads(command):
    result = command("duel", games=1000, seed=1)
    result.save("r.json")
    for copy in pickle.loads(pickle.dumps(result)), alea.load("r.json"):
        assert str(copy) == str(result)
        assert copy.to_pandas().equals(result.to_pandas())
        copy.save("r.html")
        assert "<h" in Path("r.html").read_text()
    with pytest.raises(alea.Error, match="format"):
        result.save("r.xlsx")


def test_a_listing_pickles():
    assert str(pickle.loads(pickle.dumps(alea.describe()))) == str(alea.describe())


def test_a_notebook_gets_the_page_and_users_text_stays_text():
    name = '"><img src=x>'
    result = alea.run("duel", games=100, players=name, strategies={name: {"kind": "solo"}})
    assert result.rows[0].players == [name, name]
    shown = result._repr_html_()
    assert shown.count("<") == 2
    page = html.unescape(shown.split('"')[1])
    assert page == result.html()
    assert "<img" not in page


@pytest.mark.parametrize("game, keywords", [
    ("yahtzee", {"players": "greedy"}),
    ("duel", {"given": "win[1]"}),
    ("monopoly", {}),
    ("bargaining", {}),
])
def test_each_gives_the_rows_of_the_csv(game, keywords):
    frame = alea.each(game, games=5000, seed=1, **keywords)
    alea.run(game, games=5000, seed=1, each="games.csv", **keywords)
    written = pd.read_csv("games.csv")
    assert (list(frame), len(frame), frame.attrs["seed"]) == (list(written), len(written), 1)
    for name, column in frame.items():
        if column.dtype == "category":
            assert column.dropna().tolist() == written[name].dropna().astype(str).tolist()
        else:
            np.testing.assert_allclose(column, written[name], rtol=1e-14)


def test_each_refuses_more_than_fits():
    with pytest.raises(alea.Error, match="play fewer"):
        alea.each("duel", games=1e12)
