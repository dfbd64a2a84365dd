"""Run notebooks and save them in place, with outputs that a code host can show.

Usage: python scripts/run_notebooks.py notebooks/*.ipynb
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

MAP_NOTE = "An interactive map shows here when the notebook runs."


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute(cwd=path.parent)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # stderr has only passing news, such as that kernels are being compiled.
            cell.outputs = [without_map(output) for output in cell.outputs if output.get("name") != "stderr"]
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


def without_map(output: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A map takes up to megabytes, and code hosts do not run its scripts."""
    if "<iframe" in output.get("data", {}).get("text/html", ""):
        output.data = {"text/plain": MAP_NOTE}
    return output


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(Path(name))
