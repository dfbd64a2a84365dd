"""The planning page's truck, and its weight and size."""

from urllib.parse import urlencode

import pytest

from tests.browser import DESKTOP, tabs
from tests.server.planning import alert, in_url, settled, steps
from tests.server.serving import serving
from tests.streets.sketch import weak_bridge_town


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return weak_bridge_town(tmp_path_factory.mktemp("town"))


@pytest.fixture(scope="module")
def server(town):
    with serving(town.file) as server:
        yield server


@pytest.fixture
def plan(browser, server, town):
    stops = ["{},{}".format(*town[mark]) for mark in "ad"]
    with tabs(browser) as visit:
        yield lambda **query: settled(visit(f"{server.url}/?{urlencode({'stop': stops, **query}, True)}", DESKTOP))


def takes_the_bridge(page):
    return "Long Way" not in " ".join(steps(page))


def test_the_route_follows_the_weight_and_height_that_are_typed(plan):
    page = plan()
    assert takes_the_bridge(page) and not page.get_by_label("Weight").is_visible()
    page.get_by_label("Truck").check()
    assert not takes_the_bridge(page)
    page.get_by_label("Weight").fill("7,5")
    assert page.get_by_label("Weight").evaluate("box => getComputedStyle(box).color") == "rgb(0, 0, 0)"
    page.keyboard.press("Tab")
    assert not takes_the_bridge(page)
    page.keyboard.type("11 ft\n")
    assert takes_the_bridge(page) and in_url(page, "height") == ["11 ft"]
    page.go_back()
    assert not takes_the_bridge(page) and page.get_by_label("Height").input_value() == ""
    page.get_by_label("Car").check()
    assert takes_the_bridge(page) and in_url(page, "weight") == []


def test_sizes_hold_with_a_departure_and_an_exclusion(plan):
    assert takes_the_bridge(plan(mode="truck", weight="7", height="3", depart="now", avoid="toll"))
    assert not takes_the_bridge(plan(mode="truck", weight="8", height="3", depart="now", avoid="toll"))


def test_a_weight_that_cannot_be_read_is_refused(plan):
    assert '"7500" is not a weight' in alert(plan(mode="truck", weight="7500"))
