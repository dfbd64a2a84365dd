"""People keep links. These are as version 0.1.0 wrote them, and must open as the same plans for good."""

from pathlib import Path
from urllib.parse import parse_qs

import pytest
import shapely

import navplanner as nav
from tests.browser import tabs
from tests.server.planning import ENDS, boxes, downloaded, in_url, instructions, settled, steps
from tests.server.serving import serving

CORNERS = [(43.7368, 7.4268), (43.7380, 7.4298), (43.7390, 7.4290), (43.7378, 7.4262)]
CLOSED = "closed=43.736800,7.426800%3B43.738000,7.429800%3B43.739000,7.429000%3B43.737800,7.426200"
NAMES = "stop=Stade+Louis+II&stop=Grimaldi+Forum"
# Copied from the address bar of that version's page, after every control had been used.
WITH_A_CHOICE, WITH_STOPS = (Path(__file__).parents[1] / "cases" / "released" / "links.txt").read_text().split()
MUSEUM, TYPED = "Musée Océanographique@43.730739,7.425493", "43°44'10\"N 7°25'17\"E"


@pytest.fixture(scope="module")
def bike_server(monaco_file):
    with serving(monaco_file, "--mode", "bike") as server:
        yield server


@pytest.fixture(params=["server", "bike_server"])
def open_link(request, browser):
    with tabs(browser) as visit:
        yield lambda query: settled(visit(f"{request.getfixturevalue(request.param).url}/?{query}"))


def mode(page):
    return page.locator("[name=mode]:checked").input_value()


def test_the_page_opens_on_the_mode_that_is_served(browser, bike_server, monaco):
    with tabs(browser) as visit:
        page = settled(visit(bike_server.url))
        assert mode(page) == "bike" and in_url(page, "mode") == ["bike"]
        page.get_by_role("radio", name="Car").check()
        page.reload()
        assert mode(settled(page)) == "car"
        page.go_back()
        assert mode(settled(page)) == "bike"


def test_a_link_without_a_mode_is_for_the_car(open_link, monaco):
    page, route = open_link(f"{NAMES}&choice=1&reach=1,2.5"), monaco.alternatives(*ENDS)[1]
    assert mode(page) == "car" and boxes(page) == ENDS and steps(page) == instructions(route)
    assert page.locator(".np-band").count() == 2
    assert downloaded(page).count("<trkpt") == len(route.coordinates)


def test_a_link_on_foot(open_link, monaco_file):
    page = open_link(f"mode=foot&alternatives=no&{NAMES}&avoid=steps")
    route = nav.Planner.open(monaco_file, "foot").avoiding(kinds=["steps"]).route(*ENDS)
    assert mode(page) == "foot" and steps(page) == instructions(route)


def test_a_link_with_picked_places_and_a_closure(open_link, monaco):
    page = open_link(f"stop=Old+name%4043.727100,7.416200&stop=&stop=43.744000,7.431000&{CLOSED}&alternatives=no")
    closed = monaco.avoiding({"type": "Polygon", "coordinates": [[corner[::-1] for corner in CORNERS]]})
    assert boxes(page) == ["Old name", "", "43.744000,7.431000"] and page.locator(".np-choice").count() == 0
    assert steps(page) == instructions(closed.route("Old name@43.7271,7.4162", (43.744, 7.431)))


@pytest.mark.parametrize("link", [WITH_A_CHOICE, WITH_STOPS], ids=["choice", "stops"])
def test_a_link_with_every_option(open_link, monaco_file, link):
    page, fields = open_link(link), parse_qs(link, keep_blank_values=True)
    areas = [[corner.split(",")[::-1] for corner in area.split(";")] for area in fields["closed"]]
    planner = nav.Planner.open(monaco_file, "bike").avoiding(map(shapely.Polygon, areas), kinds=fields["avoid"])
    if link == WITH_A_CHOICE:
        route, between = planner.alternatives(MUSEUM, ENDS[1])[1], []
    else:
        route, between = planner.route(MUSEUM, ENDS[1], via=[TYPED]), [TYPED, ""]
    expected = route.directions(language="zh", units="imperial")

    assert mode(page) == "bike" and boxes(page) == ["Musée Océanographique", *between, ENDS[1]]
    assert steps(page) == [step.instruction for step in expected]
    assert expected[0].distance_text in page.locator(".np-step").first.inner_text()
    assert page.locator(".np-band").count() == page.locator("button.np-closure").count() == 2
    assert page.locator("[name=avoid]:checked").count() == 4
    assert {name: in_url(page, name) for name in fields} == fields
