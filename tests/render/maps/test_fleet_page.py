from dataclasses import replace
from datetime import datetime
from xml.etree import ElementTree

import pandas as pd
import pytest

import navplanner as nav
from navplanner.render.maps.layers import distinct_colour
from tests.browser import HOSTILE

GPX = {"": "http://www.topografix.com/GPX/1/1"}


@pytest.fixture(scope="module")
def plan(monaco, monaco_file):
    orders = pd.read_csv(monaco_file.with_name("orders.csv"))
    orders["phone"] = [f"0{row} {HOSTILE}" for row in range(len(orders))]
    orders.loc[len(orders), ["name", "lat", "lon", "load"]] = "Piano", 43.735, 7.42, 99
    return monaco.fleet(orders, 3, 20, depart="2027-03-01 08:00")


def test_no_two_vehicles_share_a_colour():
    assert len(set(map(distinct_colour, range(200)))) == 200


def test_the_page_opens_on_all_vehicles_and_lists_what_is_not_served(plan, show):
    page = show(plan)
    strokes = page.locator(".np-option").evaluate_all("lines => lines.map((line) => line.getAttribute('stroke'))")
    assert set(strokes) == {distinct_colour(trip.vehicle - 1) for trip in plan.trips}
    panel = page.locator(".np-panel").inner_text()
    assert "Stops served: 10 of 11" in panel
    assert plan.unserved[0].reason in panel
    assert page.locator(".np-step").count() == 0


def test_a_chosen_vehicle_shows_its_times_and_columns_and_prints_alone(plan, show):
    page, trip = show(plan), plan.trips[1]
    page.get_by_role("button", name=f"Vehicle {trip.vehicle}").click()
    assert 0 < page.locator(".np-print").bounding_box()["y"] < page.viewport_size["height"]
    rows = page.locator(".np-place").all_inner_texts()
    assert len(rows) == len(trip.order)
    for row, visit in zip(rows[1:], trip.visits[1:], strict=False):
        assert f"phone: 0{visit.row} {HOSTILE}" in row
        assert f"Deliver {visit.load:g} · Aboard {visit.aboard:g}" in row
        assert ("Wait" in row) == (visit.wait_s >= 30)
    assert page.locator(".np-leg-heading").count() == len(trip.order)
    page.emulate_media(media="print")
    page.wait_for_selector(".np-paper")
    assert "Piano" not in page.locator(".np-panel").inner_text()
    assert page.locator(".np-option:visible").count() == 0
    page.emulate_media(media="screen")
    page.get_by_role("button", name="All vehicles").click()
    assert page.locator(".np-step").count() == 0


def test_a_drivers_sheet_says_which_truck_it_was_planned_for(plan, monaco_file, show):
    planner = nav.Planner.open(monaco_file, mode=replace(nav.TRUCK, weight_t=7.5, height_m=3.2))
    trip = planner.fleet([(43.7276, 7.4156), (43.7392, 7.4280)], depart="2027-03-01 08:00").trips[0]
    assert "Weight 7.5 t · Height 3.2 m · Width 2.55 m · Length 10 m" in show(trip).locator(".np-panel").inner_text()
    assert "Height" not in show(plan.trips[0]).locator(".np-panel header").first.inner_text()


def test_a_plan_that_serves_nothing_still_has_a_page(monaco, show):
    stops = [{"name": "Depot", "lat": 43.7276, "lon": 7.4156}, {"name": "Piano", "lat": 43.735, "lon": 7.42, "load": 9}]
    page = show(monaco.fleet(stops, capacity=1, depart="2027-03-01 08:00"))
    assert "Piano" in page.locator(".np-panel").inner_text()


def test_a_drivers_gpx_has_the_visits_and_a_track_that_waits_with_them(plan, tmp_path):
    for trip in plan.trips:
        nav.save(trip, tmp_path / "driver.gpx")
        gpx = ElementTree.parse(tmp_path / "driver.gpx")
        times = [datetime.fromisoformat(time.text) for time in gpx.iterfind(".//trkpt/time", GPX)]
        assert times == sorted(times)
        assert abs((times[-1] - trip.visits[-1].arrive).total_seconds()) <= 1
        for at, point in list(enumerate(gpx.iterfind("wpt", GPX)))[1:]:
            visit, arrival = trip.visits[at], datetime.fromisoformat(point.findtext("time", namespaces=GPX))
            assert point.findtext("name", namespaces=GPX) == f"{at} {visit.waypoint.label}"
            assert f"phone: 0{visit.row} " in point.findtext("desc", namespaces=GPX)
            assert abs((arrival - visit.arrive).total_seconds()) <= 1
            assert not any(1 < (time - visit.arrive).total_seconds() < visit.wait_s + 200 for time in times)


def test_a_fleets_gpx_has_a_track_for_each_vehicle_and_marks_the_unserved(plan, tmp_path):
    nav.save(plan, tmp_path / "plan.gpx", language="de")
    gpx = ElementTree.parse(tmp_path / "plan.gpx")
    assert [name.text.split(" · ")[0] for name in gpx.iterfind("trk/name", GPX)] == [f"Fahrzeug {n}" for n in (1, 2, 3)]
    assert gpx.findall("wpt/name", GPX)[-1].text == "Nicht bedient · Piano"
