"""Runs what the manual shows, each page in a folder of its own. ALEA names the program.

A block of sh, python or r must succeed. In a console block, each line of output must be a line of
what the command prints. A toml block that names a game must be a config that runs. A block whose
first line is a comment with a file's name is saved under that name, for the blocks after it.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
LINK = re.compile(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)')

# Open MPI as root, and with no network.
LOCAL_MPI = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
             "OMPI_MCA_btl": "self,vader", "OMPI_MCA_oob_tcp_if_include": "lo"}


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def furnish(folder: Path) -> None:
    shutil.copytree(ROOT / "configs", folder / "configs")
    shutil.copy(ROOT / "configs/duel/my-first-script.lua", folder)
    (folder / "study.toml").write_text("game = 'duel'\ngames = 1e5\nseed = 1\n")
    (folder / "scripts").mkdir()
    # This test is a part of scripts/test, which must not start again.
    for name, start in ("run", "exec"), ("test", "test -x"):
        script = folder / "scripts" / name
        real = shlex.quote(str(ROOT / "scripts" / name))
        script.write_text(f'#!/bin/sh\n{start} {real} "$@"\n')
        script.chmod(0o755)


class DocsTest(unittest.TestCase):
    def output_of(self, command: list[str], folder: Path, **variables: str) -> str:
        path = f"{Path(os.environ['ALEA']).parent}:{os.environ['PATH']}"
        done = subprocess.run(command, cwd=folder, text=True, capture_output=True, check=False,
                              env={**os.environ, **LOCAL_MPI, "PATH": path,
                                   "XDG_CACHE_HOME": str(folder / "cache"), **variables})
        self.assertEqual(done.returncode, 0, f"{command[-1]}\n{done.stderr}")
        return done.stdout

    def check_block(self, language: str, text: str, folder: Path) -> None:
        if named := re.match(r"(?:--|#) ([\w-]+\.(?:lua|toml))\n", text):
            (folder / named[1]).write_text(text)
        shell = ["bash", "-euo", "pipefail", "-c"]
        if language == "sh":
            array = re.search(r"#SBATCH --array=1-(\d+)", text)
            for task in range(1, int(array[1]) + 1 if array else 2):
                self.output_of([*shell, text], folder, SLURM_ARRAY_TASK_ID=str(task))
        elif language == "console":
            for part in text.split("$ ")[1:]:
                command, *shown = part.splitlines()
                printed = self.output_of([*shell, command], folder)
                rows = [[], *(line.split() for line in printed.splitlines())]
                lacking = [line for line in shown if line.split() not in rows]
                self.assertEqual(lacking, [], f"{command}\n{printed}")
        elif language == "toml" and re.search(r"^game = ", text, re.M):
            (folder / "shown.toml").write_text(text)
            self.output_of(["alea", "run", "shown.toml", "--games", "100"], folder)
        elif language == "python" and "import alea" in text:
            self.assertNotEqual(self.output_of([sys.executable, "-c", text], folder), "")
        elif language in ("python", "r"):
            # pandas hides columns, and R only warns when it puts values under the wrong one.
            run = {"python": [sys.executable, "-c",
                              f"import pandas; pandas.options.display.max_columns = None\n{text}"],
                   "r": ["Rscript", "-e", f"options(warn = 2)\n{text}"]}[language]
            # Both formats hold the exact number of rolls, which is 118.6685 and a little.
            self.assertEqual(self.output_of(run, folder).replace(".", "").count("1186685"), 2)

    def test_what_the_pages_show_works(self) -> None:
        languages = set()
        for page in PAGES:
            with tempfile.TemporaryDirectory() as folder:
                furnish(Path(folder))
                for language, text in BLOCK.findall(page.read_text()):
                    languages.add(language)
                    with self.subTest(page.name, block=text.splitlines()[0]):
                        self.check_block(language, text, Path(folder))
        self.assertLessEqual({"sh", "console", "toml", "python", "r"}, languages)

    def test_every_link_leads_somewhere(self) -> None:
        for page in PAGES:
            for path, anchor in LINK.findall(page.read_text()):
                with self.subTest(page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_results_stay_small(self) -> None:
        self.assertLess(sum(file.stat().st_size for file in ROOT.glob("results/*")), 2_000_000)


if __name__ == "__main__":
    unittest.main()
