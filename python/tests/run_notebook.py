"""Runs the getting-started notebook, and checks that it is stored without its outputs."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

path = Path(__file__).resolve().parents[2] / "examples/getting-started.ipynb"
notebook = nbformat.read(path, as_version=4)
code = [cell for cell in notebook.cells if cell.cell_type == "code"]
assert not any(cell.outputs for cell in code), f"clear the outputs of {path}"

NotebookClient(notebook).execute()
shown = {kind for cell in code for output in cell.outputs for kind in output.get("data", {})}
assert {"text/html", "image/png"} <= shown, shown
