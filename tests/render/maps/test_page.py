import json

import pytest
import shapely

import navplanner as nav
from navplanner.render.maps.page import script_json
from tests.browser import HOSTILE, PHONE, centre, painted

STREETS, NAMES = ".leaflet-tile-pane canvas", ".leaflet-names-pane canvas"


def test_data_is_escaped_and_means_the_same():
    data = {"a": {"b": [{}, {HOSTILE: "{{{%\\{#"}]}}
    text = script_json(data)
    assert json.loads(text) == data
    assert not any(active in text for active in ("<", "{{", "{%", "{#"))


def test_a_route_has_streets_ends_totals_and_a_credit(show, route):
    page = show(route)
    assert page.title() == "Stade Louis II → Casino de Monte Carlo"
    assert page.inner_text("h1") == f"{round(route.duration_s / 60)} min {route.distance_m / 1000:.1f} km"
    assert "stadium" in page.inner_text(".np-place") and "moved" in page.inner_text(".np-place")
    assert page.inner_text(".leaflet-control-attribution") == "© OpenStreetMap contributors"
    assert painted(page.locator(STREETS)) > 50_000 and painted(page.locator(NAMES)) > 500
    (start_x, start_y), (end_x, end_y) = (centre(page.locator(f".np-pin .np-{end}")) for end in ("start", "end"))
    assert 380 < start_x < end_x < 1200 and 0 < end_y < start_y < 800


def test_clicking_a_step_shows_it(show, route):
    page = show(route, language="zh", units="imperial")
    steps = route.directions(language="zh", units="imperial")
    assert page.locator(".np-step .np-text").all_inner_texts() == [step.instruction for step in steps]
    assert "英里" in page.inner_text("h1")
    page.locator(".np-step").last.click()
    page.wait_for_function("Math.abs(document.querySelector('.np-pin .np-end').getBoundingClientRect().y - 386) < 3")
    page.locator(".np-step").nth(2).press("Enter")
    assert steps[2].instruction in page.inner_text("[aria-current]")
    assert page.locator(".np-highlight").count() == 2  # one line and its casing


def test_tiles_are_fetched_only_once_chosen(show, route):
    page = show(route)
    page.hover(".leaflet-control-layers")
    assert page.outside == []
    with page.expect_response("**/*.png"):
        page.get_by_label("OpenTopoMap").check()
    assert page.locator(STREETS).count() == 0
    assert "OpenStreetMap contributors" in page.inner_text(".leaflet-control-attribution")
    page.get_by_label("Streets (offline)").check()
    assert painted(page.locator(STREETS)) > 50_000
    page.wait_for_load_state("networkidle")
    assert all("opentopomap" in url for url in page.outside)
    page.outside.clear()


def test_on_a_phone_the_route_and_the_credit_are_clear_of_the_panel(show, route):
    page = show(route, screen=PHONE)
    top = page.locator(".np-panel").bounding_box()["y"]
    for part in (".np-pin .np-start", ".np-pin .np-end", ".leaflet-control-attribution"):
        assert 0 < centre(page.locator(part))[1] < top
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    page.tap(".np-fold")
    assert page.locator(".np-panel").bounding_box()["y"] > top + 200


def test_choosing_a_route_shows_its_directions(show, monaco, ends, route):
    back = monaco.route(*reversed(ends))
    page = show([route, back])
    page.locator(".np-choice").nth(1).click()
    assert page.locator(".np-step .np-text").all_inner_texts() == [step.instruction for step in back.steps]


def test_a_trip_numbers_its_stops_and_lists_its_legs(show, monaco, stops):
    trip = monaco.trip(stops)
    page = show(trip)
    pins = {pin.inner_text(): pin.get_attribute("title") for pin in page.locator(".np-pin").all()}
    assert pins == {str(number): stops[at].label for number, at in enumerate(trip.order, 1)}
    assert page.locator(".np-leg").count() == page.locator("h3 + ol").count() == len(stops)
    assert page.locator(".np-number").all_inner_texts() == [str(at + 1) for at in range(len(trip.route.steps))]


def test_reach_and_closures_are_drawn_and_keyed(show, monaco, ends):
    closed = monaco.avoiding(areas=[shapely.box(7.420, 43.735, 7.423, 43.738)])
    page = show(closed.reach(ends[0], [6, 2, 0.001]))
    assert page.locator(".np-key").all_inner_texts() == ["0.001 min", "2 min", "6 min", "Closed"]
    assert page.locator(".np-band").count() == 3
    assert [line.bounding_box()["width"] > 10 for line in page.locator(".np-closed").all()] == [True, True]


def test_points_without_a_route(show, monaco, route):
    assert "Choose a background" in show(monaco.find("casino")).inner_text(".np-note")
    assert painted(show(monaco).locator(STREETS)) > 5000
    points = [tuple(point) for point in route.coordinates[:60].tolist()]
    page = show(monaco.matrix(points, [(lat + 1e-4, lon) for lat, lon in points]))
    assert page.locator(".np-place").count() == 100
    assert page.locator(".np-note").all_inner_texts() == ["The map shows 10 more points."] * 2


def test_a_route_from_a_graph_carries_its_warning(show, dateline):
    route = dateline.route("aa", planner=nav.Planner.from_networkx(dateline.planner("foot").graph))
    assert show(route).locator(".np-note").all_inner_texts() == list(route.notes) != []


def test_hostile_names_stay_text(show, hostile_route):
    page = show(hostile_route)
    page.click(".np-pin .np-start")
    page.locator(".np-option").last.dispatch_event("mouseover")
    for part in (".np-step", ".np-place", "header", ".leaflet-popup", ".leaflet-tooltip"):
        assert HOSTILE in page.inner_text(part)
    assert HOSTILE in page.title() and page.locator("img").count() == 0


@pytest.mark.parametrize("marks", ["ac", "ca"])
def test_the_antimeridian_does_not_split_a_map(show, dateline, marks):
    route = dateline.route(marks)
    page = show([route, nav.Planner(route.scenario).reach(dateline["b"], [5])])
    (west, _), (east, _) = (
        centre(page.get_by_title(stop.label).first) for stop in route.waypoints[:: 1 if marks == "ac" else -1]
    )
    assert 300 < east - west < 800
    assert 300 < page.locator(".np-band").bounding_box()["width"] < 800
    assert painted(page.locator(STREETS)) > 5000


@pytest.mark.parametrize(("units", "unit"), [("metric", "m"), ("imperial", "ft")])
def test_the_scale_is_in_the_pages_units(show, route, units, unit):
    assert show(route, units=units).inner_text(".leaflet-control-scale").split()[1] == unit
