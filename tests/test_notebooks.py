"""The notebooks as a code host shows them. `make notebooks` saves them again, and pytest itself runs them."""

import json
import re
from pathlib import Path

import pytest

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
MAX_BYTES = 300_000
LOCAL_PATH = re.compile(r"(?<![\w.])/(?:tmp|home|work|Users|usr|opt|var)/|site-packages|\b[A-Z]:\\\\")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_saved_with_small_outputs(path):
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    assert 2 * sum(bool(cell["outputs"]) for cell in cells) > len(cells)
    assert path.stat().st_size < MAX_BYTES
    for output in (output for cell in cells for output in cell["outputs"]):
        output.get("data", {}).pop("image/png", None)
        assert output["output_type"] != "error"
        assert not re.search("<iframe|<script", text := json.dumps(output))
        assert not LOCAL_PATH.search(text)
