from datetime import datetime
from xml.etree import ElementTree

import pytest

import navplanner as nav
from tests.browser import HOSTILE
from tests.streets.sketch import Sketch

GPX = {"": "http://www.topografix.com/GPX/1/1"}


def test_gpx_has_waypoints_before_its_track(route, tmp_path):
    nav.save(route, tmp_path / "out.gpx")
    gpx = ElementTree.parse(tmp_path / "out.gpx").getroot()
    assert [child.tag.partition("}")[2] for child in gpx] == ["metadata", "wpt", "wpt", "trk"]
    track = [float(point.get(axis)) for point in gpx.iterfind(".//trkpt", GPX) for axis in ("lat", "lon")]
    assert track == pytest.approx(route.coordinates.ravel().tolist(), abs=1e-7)


def test_names_stay_text_in_gpx(hostile_route, tmp_path):
    nav.save(hostile_route, tmp_path / "out.gpx")
    assert ElementTree.parse(tmp_path / "out.gpx").findtext("wpt/name", None, GPX) == f"={HOSTILE}\ufffd[31m"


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


def test_streets_and_labels_are_in_the_language(tmp_path):
    sketch = Sketch(tmp_path, "a      b", {"ab": {"name": "Via Roma", "name:de": "Romstraße"}})
    planner, depot = sketch.planner(), nav.Stop("Depot (approximate)", sketch["a"], 2)

    def names(result):
        nav.save(result, tmp_path / "out.gpx", language="de")
        return [name.text for name in ElementTree.parse(tmp_path / "out.gpx").iterfind("*/name", GPX)]

    first, _, track = names(planner.route(depot, sketch["b"]))
    assert (first, track) == ("Depot (ungefähr)", "Depot (ungefähr) → Romstraße")
    assert names(planner.fleet([depot, sketch["b"]], depart="2027-03-01 08:00"))[0] == "0 Depot (ungefähr)"
