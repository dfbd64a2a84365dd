import os
import subprocess
import sys
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["NAVPLANNER_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def monaco_file():
    return DATA / "monaco.osm.pbf"


@pytest.fixture(scope="session")
def monaco(monaco_file):
    import navplanner as nav

    return nav.Planner.open(monaco_file)


@pytest.fixture(scope="session")
def command():
    """Run `navplanner` as a user would. It must never show a traceback."""

    def run(*arguments, **options):
        line = [sys.executable, "-m", "navplanner", *map(str, arguments)]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=300, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
