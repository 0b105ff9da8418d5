"""Each kind of breach is caught, and a sound tree passes."""

import tempfile
import unittest
from pathlib import Path

import layers

SOUND: layers.Includes = {
    "core/die.hpp": [],
    "sim/dice.hpp": ["core/die.hpp"],
    "sim/vector/lanes.hpp": ["sim/dice.hpp"],
    "exact/graph.hpp": ["core/die.hpp"],
    "games/games.hpp": [],
    "games/pig/pig.hpp": ["core/die.hpp"],
    "games/pig/sim.hpp": ["games/pig/pig.hpp", "sim/dice.hpp"],
    "games/pig/exact/exact.hpp": ["games/pig/pig.hpp", "exact/graph.hpp"],
    "engine/engine.hpp": ["games/games.hpp", "sim/dice.hpp", "exact/graph.hpp"],
}


class Layers(unittest.TestCase):
    def test_a_sound_tree_passes(self) -> None:
        self.assertEqual(layers.breaches(SOUND), [])

    def test_each_breach_is_named(self) -> None:
        for path, header, words in [
            ("core/die.hpp", "engine/engine.hpp", "a later layer"),
            ("sim/dice.hpp", "alea/core/die.hpp", "no path from the root"),
            ("sim/dice.hpp", "sim/vector/lanes.hpp", "in a cycle"),
            ("exact/graph.hpp", "sim/dice.hpp", "must stay apart"),
            ("games/pig/sim.hpp", "games/pig/exact/exact.hpp", "must stay apart"),
            ("games/pig/exact/exact.hpp", "games/pig/sim.hpp", "must stay apart"),
            ("games/pig/pig.hpp", "exact/graph.hpp", "must stay apart"),
            ("engine/engine.hpp", "games/pig/pig.hpp", "through games/games.hpp"),
        ]:
            with self.subTest(path=path, header=header):
                found = layers.breaches({**SOUND, path: [*SOUND[path], header]})
                self.assertIn(words, "\n".join(found))

    def test_includes_are_read_from_all_but_tests(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            core = Path(folder, "core")
            core.mkdir()
            for name in ("die.cpp", "die_test.cpp"):
                (core / name).write_text('#include <map>\n#include "core/die.hpp"  // why\n')
            self.assertEqual(layers.read_includes(Path(folder)), {"core/die.cpp": ["core/die.hpp"]})


if __name__ == "__main__":
    unittest.main()
