"""The wheel holds everything, and works outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_solves_a_maze(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    sources = (file for file in (ROOT / "navplanner").rglob("*.*") if "__pycache__" not in file.parts)
    assert {file.relative_to(ROOT).as_posix() for file in sources} <= packed

    line = [sys.executable, "-m", "navplanner", "maze", ROOT / "data/mazes/crossroads.txt", "-o", "search.html"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert "Cost: 18" in done.stdout
    assert (tmp_path / "search.html").exists()
