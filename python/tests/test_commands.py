"""The functions give what the commands give."""

import _thread
import io
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import alea


def untimed(result):
    return {**result.to_dict(), "timing": 0}


def test_a_run_has_the_digits_and_the_table_of_the_command(json_of, program):
    result = alea.run("duel", games=1e5, seed=1, players=["optimal", "solo"], rules={"rounds": 3})
    words = ["run", "duel", "--games", "1e5", "--seed", "1", "--set", "players=[optimal,solo]",
             "--set", "rules.rounds=3"]
    assert untimed(result) == json_of(*words)
    assert str(result).splitlines()[:-1] == program(*words).stdout.splitlines()[:-1]
    assert result["win[1]"].low < result["win[1]"].exact < result["win[1]"].high


def test_each_function_is_its_command(json_of):
    tuning = {"rules.rounds": {"from": 1, "to": 3}}
    for result, words in [
        (alea.solve("4d6kh3"), ["solve", "4d6kh3"]),
        (alea.validate("duel", games=1000, seed=2, alpha=0.01),
         ["validate", "duel", "--games", "1000", "--seed", "2", "--alpha", "0.01"]),
        (alea.compare("2d6", "d12", games=1000, seed=2),
         ["compare", "2d6", "d12", "--games", "1000", "--seed", "2"]),
        (alea.tune("duel", tune=tuning, games=100, seed=2),
         ["tune", "duel", "--set", "tune.rules.rounds={from=1,to=3}", "--games=100", "--seed=2"]),
        (alea.explain("duel", at={"dice": np.array([4, 4]), "rolls_left": 1}),
         ["explain", "duel", "--at", "dice=[4,4] rolls_left=1"]),
        (alea.trace("2d6", dice=[3, 4]), ["trace", "2d6", "--dice", "3,4"]),
        (alea.describe("duel"), ["list", "duel"]),
    ]:
        assert untimed(result) == json_of(*words)


def test_a_config_may_be_given_in_many_ways(pig):
    Path("pig.lua").write_text(pig)
    toml = "game = 'pig.lua'\n[rules]\ngoal = 6\n"
    Path("pig.toml").write_text(toml)
    small = {"goal": np.int64(6)}
    results = [alea.solve("pig.toml"), alea.solve(Path("pig.toml")), alea.solve(toml),
               alea.solve("pig.lua", rules=small), alea.solve(pig, set="rules.goal=6"),
               alea.solve({"game": pig, "rules": small}),
               alea.solve({"game": Path("pig.lua"), "rules": {"goal": 9}}, rules=small)]
    assert len({result["win[1]"].exact for result in results}) == 1
    assert results[0]["win[1]"].exact != alea.solve(pig)["win[1]"].exact


def test_tuned_values_can_be_set_again():
    result = alea.tune("duel", tune={"rules.rounds": [1, 2, 3]}, games=100, seed=1)
    assert result.tuned == {"rules.rounds": 2}
    assert alea.run("duel", set=result.tuned, games=100, seed=1)["draw"] == result["draw"]


def test_a_keyword_keeps_the_rest_of_its_table():
    config = {"game": "duel", "rules": {"rounds": 1, "sides": 4}}
    rules = alea.solve(config, rules={"rounds": 2}).to_dict()["config"]["rules"]
    assert (rules["rounds"], rules["sides"]) == (2, 4)
    assert config["rules"] == {"rounds": 1, "sides": 4}


def test_an_error_has_the_message_of_the_command(program):
    Path("bad.toml").write_text("game = 'duel'\n[rules]\nround = 3\n")
    with pytest.raises(alea.Error) as raised:
        alea.run("bad.toml")
    assert f"{raised.value}\n" == program("run", "bad.toml").stderr
    with pytest.raises(alea.Error, match="did you mean 'games'"):
        alea.run("duel", gamess=5)
    with pytest.raises(alea.Error, match=r"did you mean 'win\[1\]'"):
        alea.solve("duel")["wins[1]"]


def test_no_input_crashes_python():
    loop = []
    loop += [loop, loop]
    for bad in [loop, object(), 2**70, float("nan"), b"x", -1, {1: {2: 3}}, "\0", 1j, set()]:
        for keyword in ["games", "players", "rules", "threads", "sweep", "strategies", "metric"]:
            with pytest.raises(alea.Error):
                alea.run("duel", **{keyword: bad})
        with pytest.raises(alea.Error):
            alea.run(bad)
    for config in ["", "--help", {}, None, "function start( end", "\udc80", "\ud800"]:
        with pytest.raises(alea.Error):
            alea.run(config)


def test_studies_run_at_once_with_their_own_digits():
    def run(seed):
        return untimed(alea.run("duel", games=1e6, seed=seed, threads=2))

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, range(6))) == list(map(run, range(6)))


def test_ctrl_c_stops_the_work_and_leaves_python_usable():
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        alea.run("duel", games=1e14)
    for thread in threading.enumerate():
        if thread.name.startswith("alea"):
            thread.join(60)
            assert not thread.is_alive()
    assert alea.solve("d6")["total"].fraction == Fraction(7, 2)


def test_long_work_shows_a_progress_bar(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            if self.getvalue().endswith(" left"):
                raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stderr", Terminal())
    with pytest.raises(KeyboardInterrupt):
        alea.run("duel", games=1e14)
    assert "] 0% " in sys.stderr.getvalue()


def test_only_data_frames_need_pandas():
    code = ("import sys; sys.modules['pandas'] = sys.modules['numpy'] = None; import alea; "
            "r = alea.run('2d6', games=10); r.save('r.html'); print(r['total'].exact)")
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "7.0\n"
