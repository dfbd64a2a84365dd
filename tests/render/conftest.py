import pandas as pd
import pytest

import navplanner as nav
from tests.browser import HOSTILE, chromium, tabs
from tests.streets.sketch import Sketch


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    with tabs(browser) as visit:
        yield visit


@pytest.fixture
def show(visit, tmp_path):
    """Save a result as a page and open it from disk."""

    def show(result, *, language="en", units="metric", **view):
        file = tmp_path / "page.html"
        nav.save(result, file, language=language, units=units)
        return visit(file.as_uri(), **view)

    return show


@pytest.fixture(scope="session")
def ends():
    return "Stade Louis II", "Casino de Monte Carlo"


@pytest.fixture(scope="session")
def route(monaco, ends):
    return monaco.route(*ends)


@pytest.fixture(scope="session")
def stops(monaco_file):
    return nav.read_stops(monaco_file.with_name("stops.csv"))


@pytest.fixture(scope="session")
def plan(monaco, monaco_file):
    orders = pd.read_csv(monaco_file.with_name("orders.csv"))
    orders["phone"] = [f"0{row} {HOSTILE}" for row in range(len(orders))]
    orders.loc[len(orders), ["name", "lat", "lon", "load"]] = "Piano", 43.735, 7.42, 99
    return monaco.fleet(orders, 3, 20, depart="2027-03-01 08:00")


@pytest.fixture(scope="session")
def maze(monaco_file):
    return nav.Maze.read(monaco_file.parent / "mazes" / "detour.txt")


@pytest.fixture
def hostile_route(tmp_path):
    sketch = Sketch(tmp_path, "a      b\n\n       c", {"ab": {"name": HOSTILE}, "bc": {"name": "=1+1"}})
    labelled = nav.Stop(f"={HOSTILE}\x1b[31m", sketch["a"], 2), nav.Stop("@home", sketch["c"], 3)
    return sketch.planner().route(*labelled)


@pytest.fixture
def dateline(tmp_path):
    """The antimeridian runs between a and b."""
    return Sketch(tmp_path, "a      b\n\nd      c", "ab bc cd", at=(-16.8, 179.997))
