"""The pages in a browser that is offline. ALEA names the program."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import Browser

CONFIGS = Path(__file__).resolve().parents[2] / "configs"

# What each chart has drawn: its title, and how many colours are on its canvas.
DRAWN = """[...document.querySelectorAll('figure')].map((figure) => {
  const canvas = figure.querySelector('canvas');
  const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
  return [figure.querySelector('span').textContent, new Set(new Uint32Array(pixels.buffer)).size];
})"""

NASTY = "</script><img src=x onerror=alert(1)>'\"&amp;`a`"

# By a title that each must have among its charts.
STUDIES = {
    "The distribution of sum": "validate duel/solo.toml --games 1e5",
    "score[1] as the games add up": "run duel/two-rounds.toml --games 1e5",
    "The distribution of turns": "validate chutes/alone.toml --games 1e5",
    "return on the board": "run monopoly/usual.toml --games 500",
    "share on the board": "solve monopoly-turns/own-board.toml",
    "The differences in score[candidate]": "compare duel/my-first-script.toml --games 1e4",
    "score[candidate] of each row against each column": "compare duel/round-robin.toml --games 1e4",
    "sum by strategies.mine.keep_from[1]": "run duel/best-threshold.toml --games 1e4",
    "unfinished by rules.trading": "run monopoly/house-rules.toml --games 50",
    "win by rules.attackers": "solve risk/odds.toml --set sweep.rules.attackers={from=1,to=9} "
                              "--set sweep.rules.defenders={from=1,to=8}",
    "The chance of each option": "explain kuhn/equilibrium.toml",
    "The change in the gap between the highest seat and the lowest":
        "tune shootout/even.toml --budget 2e4 --games 1000",
    "The learning curve of learned": "explain pig/pig.lua --set rules.goal=10 "
                                     "--set players=learned "
                                     "--set strategies.learned.training_games=2000",
}


class PageTest(unittest.TestCase):
    browser: Browser
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        os.environ["XDG_CACHE_HOME"] = str(cls.folder)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.complaints(), [])

    def page_of(self, *arguments: str) -> tuple[Path, Any]:
        page = self.folder / "page.html"
        output = subprocess.check_output(
            [os.environ["ALEA"], *arguments, "--seed", "1", "--format", "json", "--out", page],
            cwd=CONFIGS)
        return page, json.loads(output)

    def hover(self, figure: int, dataset: int, index: int) -> list[str]:
        x, y = self.browser.value(f"""(() => {{
          const canvas = document.querySelectorAll('canvas')[{figure}];
          canvas.scrollIntoView();
          const point = Chart.getChart(canvas).getDatasetMeta({dataset}).data[{index}];
          const box = canvas.getBoundingClientRect();
          return [box.left + point.x, box.top + point.y + 2];
        }})()""")
        self.browser.command("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        self.wait_for_a_frame()
        tip = f"Chart.getChart(document.querySelectorAll('canvas')[{figure}]).tooltip"
        return list(self.browser.value(f"[...{tip}.title, ...{tip}.body.flatMap((b) => b.lines)]"))

    def wait_for_a_frame(self) -> None:
        self.browser.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def test_every_kind_of_chart_is_drawn_and_fits_a_phone(self) -> None:
        for title, command in STUDIES.items():
            page, _ = self.page_of(*command.split())
            for width, dark in (960, False), (360, True):
                with self.subTest(command, width=width):
                    self.browser.open(page, width, dark)
                    drawn = dict(self.browser.value(DRAWN))
                    self.assertIn(title, drawn)
                    self.assertGreater(min(drawn.values()), 20)
                    self.assertLessEqual(self.browser.value("document.body.scrollWidth"), width)
                    self.assertEqual(self.browser.complaints(), [])

    def test_a_dark_page_prints_in_dark_ink_and_whole(self) -> None:
        page, _ = self.page_of("validate", "duel/solo.toml", "--games", "1e5")
        self.browser.open(page, 480, dark=True)
        ink = "Chart.defaults.color"
        on_screen = self.browser.value(ink)
        self.browser.set_dark(True, "print")
        self.wait_for_a_frame()
        self.assertEqual((on_screen, self.browser.value(ink)), ("#a0aab6", "#59636e"))
        self.assertEqual(self.browser.value("""[...document.querySelectorAll('.scroll, pre')]
            .filter((box) => box.scrollWidth > box.clientWidth).length"""), 0)

    def test_hovering_shows_the_values_of_the_result(self) -> None:
        page, result = self.page_of("validate", "duel/solo.toml", "--games", "1e5")
        self.browser.open(page)
        title, *lines = self.hover(0, 0, 10)
        values = {line.split(":")[0]: float(line.split()[1]) for line in lines}
        self.assertEqual(title, "12")
        self.assertAlmostEqual(values["exact"], 1 / 9, delta=1e-4)
        self.assertAlmostEqual(values["simulated"],
                               result["results"][0]["metrics"]["sum[=12]"]["estimate"], delta=1e-3)

    def test_the_board_runs_clockwise_from_the_bottom_right(self) -> None:
        page, _ = self.page_of("solve", "monopoly-turns/collins-leave.toml")
        self.browser.open(page)
        corners = self.browser.value("""[0, 10, 20, 30].map((square) => {
          const chart = Chart.getChart(document.querySelector('canvas'));
          const point = chart.getDatasetMeta(0).data[square];
          return [point.x / chart.width, point.y / chart.height].map((at) => Math.floor(11 * at));
        })""")
        self.assertEqual(corners, [[10, 10], [0, 10], [0, 0], [10, 0]])
        name, value = self.hover(0, 0, 24)
        self.assertEqual((name, value[:6]), ("Illinois Avenue", "0.0318"))

    def test_a_chart_is_saved_as_an_image_and_follows_the_dark(self) -> None:
        page, _ = self.page_of("solve", "duel/solo.toml")
        self.browser.open(page)
        light = self.browser.saved_image(0)
        self.assertGreater(min(struct.unpack(">II", light[16:24])), 300)
        ink = self.browser.value("Chart.defaults.color")
        self.browser.set_dark(True)
        self.wait_for_a_frame()
        self.assertNotEqual(self.browser.value("Chart.defaults.color"), ink)
        self.assertNotEqual(self.browser.saved_image(0), light)

    def test_users_text_stays_text(self) -> None:
        name = json.dumps(NASTY)
        config = self.folder / "<b>.toml"
        config.write_text(f"game = 'duel'\ngames = 100\ncompare = [{name}, 'solo']\n"
                          f"[strategies.{name}]\nkind = 'script'\n"
                          f"source = {json.dumps('function keep() return {} end --' + NASTY)}")
        self.browser.open(self.page_of("compare", str(config))[0])
        self.browser.driver.find_element("css selector", "summary").click()
        self.wait_for_a_frame()
        self.assertIsNone(self.browser.value("document.querySelector('img, b, article script')"))
        for place in "details", "article > .scroll":
            shown = self.browser.value(f"document.querySelector('{place}').textContent")
            self.assertIn(NASTY, shown)


if __name__ == "__main__":
    unittest.main()
