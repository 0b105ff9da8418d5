"""The config schema and the Lua annotations. ALEA names the program."""

import json
import os
import re
import subprocess
import tomllib
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[1]


def generated(*words: str) -> str:
    return subprocess.check_output([os.environ["ALEA"], "generate", *words], text=True)


def faults_in(config: str, schema: str) -> list[str]:
    validator = jsonschema.Draft7Validator(json.loads(schema))
    return [error.message for error in validator.iter_errors(tomllib.loads(config))]


class EditorsTest(unittest.TestCase):
    def test_every_shipped_config_fits_the_schema(self) -> None:
        schema = generated("schema")
        jsonschema.Draft7Validator.check_schema(json.loads(schema))
        for config in ROOT.glob("configs/*/*.toml"):
            with self.subTest(config.name):
                self.assertEqual(faults_in(config.read_text(), schema), [])

    def test_the_schema_finds_mistakes(self) -> None:
        schema = generated("schema")
        for config in ["game = 'dule'", "game = 'duel'\ngames = 0", "game = 'duel'\nsed = 1",
                       "game = 'duel'\nrules.round = 2", "game = 'duel'\nrules.rounds = true",
                       "game = 'duel'\nstrategies.a = { kind = 'threshold', keep = 4 }",
                       "game = 'a.lua'\nstrategies.learned.games = 5",
                       "game = 'a.lua'\nstrategies.mine.kind = 'greedy'"]:
            with self.subTest(config):
                self.assertNotEqual(faults_in(config, schema), [])

    def test_a_schema_for_one_game_knows_its_rules(self) -> None:
        schema = generated("schema", str(ROOT / "configs/pig/pig.lua"))
        self.assertEqual(faults_in("game = 'pig.lua'\nrules.goal = 50", schema), [])
        self.assertNotEqual(faults_in("game = 'pig.lua'\nrules.gaol = 50", schema), [])

    def test_the_annotations_have_every_function_of_a_game(self) -> None:
        source = (ROOT / "games/custom/lua/lua_calls.cpp").read_text()
        given = set(re.findall(r'\{"(\w+)", guarded<', source))
        self.assertIn("roll", given)
        self.assertEqual(set(re.findall(r"^function (\w+)", generated("lua"), re.M)), given)


if __name__ == "__main__":
    unittest.main()
