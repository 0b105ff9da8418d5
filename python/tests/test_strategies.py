"""Strategies that are Python functions, or Lua in a string."""

import collections
import pickle
import random
from types import SimpleNamespace

import numpy as np
import pytest

import alea

HOLD_AT_8 = "function choose(s) return s.turn >= 8 and 'hold' or 'roll' end"


def metrics_of(config, strategy, **keywords):
    return alea.run(config, players=strategy, games=1e4, seed=1, **keywords).rows[0].metrics


def test_a_function_is_asked_once_for_each_state_and_solved_exactly(pig):
    asked = collections.Counter()

    def hold_at_8(s, options):
        asked[repr(s)] += 1
        return options[s.turn >= 8]

    metrics = metrics_of(pig, hold_at_8, threads=2)
    assert metrics == metrics_of(pig, HOLD_AT_8)
    assert metrics["win[1]"].exact is not None
    assert set(asked.values()) == {1}


def test_a_function_plays_a_built_in_game():
    lua = """function keep(s)
      local high = {}
      for _, face in ipairs(s.dice) do if face >= 5 then table.insert(high, face) end end
      return high
    end"""

    def keep_high(s):
        dice = np.array(s["dice"])
        return dice[dice >= 5]

    for game in "duel", "yahtzee-attempt":
        assert metrics_of(game, keep_high) == metrics_of(game, lua)
    assert metrics_of("yahtzee", SimpleNamespace(keep=keep_high)) == metrics_of("yahtzee", lua)


def test_an_object_gives_several_functions():
    class Thrifty:
        def buy(self, s):
            return s.cash > 800

        def leave_jail(self, s):
            return True

    lua = "function buy(s) return s.cash > 800 end function leave_jail(s) return true end"
    own, scripted = (alea.run("monopoly", players=[first, "balanced"], games=30, seed=1)
                     for first in (Thrifty(), lua))
    assert own.rows[0].players == ["Thrifty", "balanced"]
    assert own.rows[0].metrics == scripted.rows[0].metrics
    with pytest.raises(alea.Error, match="called buy or bid"):
        alea.run("monopoly", players=lambda s: True)


def test_functions_are_compared_under_their_names(pig):
    def hold_at(limit):
        return lambda s: "hold" if s.turn >= limit else "roll"

    result = alea.compare(pig, players="optimal", games=1e4, seed=1,
                          compare=["timid", hold_at(20), hold_at(9)],
                          strategies={"timid": hold_at(2)})
    assert [row.candidate for row in result.rows] == ["timid", "mine", "mine_3"]
    assert len({row["win[candidate]"].estimate for row in result.rows}) == 3


def test_its_exception_comes_back_as_itself(pig):
    problem = ZeroDivisionError("mine")

    def fails(s):
        raise problem

    with pytest.raises(ZeroDivisionError) as raised:
        alea.run(pig, players=fails)
    assert raised.value is problem
    with pytest.raises(AttributeError, match="s.get"):
        alea.solve(pig, players=lambda s: s.trun)


def test_an_illegal_answer_is_refused(pig):
    with pytest.raises(alea.Error, match='return "roll" or "hold"'):
        alea.run(pig, players=lambda s: "fold")
    with pytest.raises(alea.Error, match="a set cannot be used"):
        alea.run(pig, players=lambda s: set())


@pytest.mark.parametrize("choice", [random.choice, np.random.choice])
def test_a_function_that_draws_at_random_is_refused(pig, choice):
    with pytest.raises(alea.Error, match="draws random numbers"):
        alea.solve(pig, players=lambda s, options: choice(options))


def test_its_result_is_kept_but_cannot_be_repeated_without_it(pig, program):
    result = alea.run(pig, players=lambda s: "hold", games=100)
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    result.save("r.json")
    assert "was a Python function" in program("run", "r.json").stderr
    with pytest.raises(alea.Error, match="was a Python function"):
        alea.run("r.json", strategies={"other": lambda s: "roll"})
