"""ALEA names the program, and the package is on PYTHONPATH."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def program() -> Callable[..., subprocess.CompletedProcess[str]]:
    return lambda *words: subprocess.run([os.environ["ALEA"], *words], text=True,
                                         capture_output=True, check=False)


@pytest.fixture
def json_of(program: Callable[..., subprocess.CompletedProcess[str]]) -> Callable[..., Any]:
    """The program's result, without its timing."""
    return lambda *words: {**json.loads(program(*words, "--format", "json").stdout), "timing": 0}


@pytest.fixture
def pig() -> str:
    return """
seats = 2
rules = { goal = 15 }
function start() return { seat = 1, score = { 0, 0 }, turn = 0 } end
function step(s)
  local holds = s.turn > 0 and choose(s.seat, { "roll", "hold" }) == "hold"
  local face = holds and 0 or roll(6)
  if holds then s.score[s.seat] = s.score[s.seat] + s.turn end
  if face <= 1 then s.seat, s.turn = 3 - s.seat, 0 return end
  s.turn = s.turn + face
  if s.score[s.seat] + s.turn >= rules.goal then win(s.seat) end
end"""
