import json

import pytest

import navplanner as nav
from tests.streets.places.atlas import Atlas, box, east_north, lat_lon
from tests.streets.places.test_addresses import CASES


@pytest.fixture
def atlas(tmp_path):
    """Front Street runs east from the origin, and Link Road north."""
    atlas = Atlas(tmp_path)
    atlas.street("Front Street", (0, 0), (1000, 0), (2000, 0))
    atlas.street("Link Road", (0, 0), (0, 100), (0, 1000))
    return atlas


def end_of(planner, text):
    end = planner.route(lat_lon(0, 0), text).destination
    return end.street, east_north((end.lat, end.lon))


def test_a_house_is_reached_from_its_own_street(tmp_path):
    planner = nav.Planner.open(CASES / "back-lane.osm")
    assert planner.route((47, 9), "14 Front Street").destination.street == "Front Street"
    assert planner.matrix([(47, 9)], ["14 Front Street"]).destination_waypoints[0].street == "Front Street"
    # So is the house in a link, and in a saved trip.
    assert planner.route((47, 9), "14 Front Street@47.000378,9.009231").destination.street == "Front Street"
    nav.save(trip := planner.trip([(47, 9), "14 Front Street"], round_trip=False), tmp_path / "trip.csv")
    assert planner.route(*nav.read_stops(tmp_path / "trip.csv")).distance_m == pytest.approx(trip.distance_m, abs=0.1)


def test_a_located_sheet_reads_back_as_the_places_that_were_found(tmp_path):
    planner = nav.Planner.open(CASES / "back-lane.osm")
    (tmp_path / "stops.csv").write_text("name,address\nA,14 Front Street\nB,16 Front Street")
    nav.save(planner.locate(tmp_path / "stops.csv"), tmp_path / "found.csv")
    found = planner.matrix(nav.read_stops(tmp_path / "found.csv")).origin_waypoints
    assert [(stop.label, stop.street) for stop in found] == [("A", "Front Street"), ("B (approximate)", "Front Street")]


@pytest.mark.parametrize(
    ("sheet", "towns"),
    [("city-column", "Ashby Bexley"), ("city-column-unmapped", "Ashby Bexley"), ("split-columns", "Ashby Ashby")],
)
def test_a_town_in_its_own_column_binds(sheet, towns):
    trip = nav.Planner.open(CASES / "two-towns.osm").trip(nav.read_stops(CASES / f"{sheet}.csv"))
    assert [stop.place.town for stop in trip.stops] == towns.split()


@pytest.mark.parametrize("tags", [{"bridge": "viaduct"}, {"layer": "-1"}, {"tunnel": "yes"}])
@pytest.mark.parametrize("name", ["Front Street", "Bypass"])
def test_nothing_is_reached_from_a_viaduct_or_an_underpass(atlas, tags, name):
    atlas.street(name, (0, 100), (900, 100), **tags)
    atlas.house("14", "Front Street", (500, 90))
    atlas.node((600, 90), amenity="cafe", name="Joe's")
    planner = atlas.planner()
    assert [end_of(planner, text)[1] for text in ("14 Front Street", "Joe's")] == [(500, 0), (600, 0)]


def test_a_house_on_a_footpath_is_reached_by_car_from_the_nearest_street(atlas):
    atlas.street("Back Walk", (0, 100), (900, 100), highway="footway")
    atlas.house("3", "Back Walk", (500, 90))
    assert end_of(atlas.planner(), "3 Back Walk") == ("Front Street", (500, 0))
    assert end_of(atlas.planner("foot"), "3 Back Walk") == ("Back Walk", (500, 100))


def test_a_large_place_is_reached_at_its_main_entrance(atlas):
    atlas.way([(20, 20), (1500, 20), (1500, 800), (20, 800), (20, 700), (20, 20)], tourism="zoo", name="Zoo Park")
    atlas.node((20, 700), entrance="main")
    atlas.node((1500, 20), entrance="service")
    assert end_of(atlas.planner(), "Zoo Park") == ("Link Road", (0, 700))


def test_an_airport_is_one_place_at_its_terminal(atlas):
    atlas.street("Forecourt", (1000, 0), (1000, 500), highway="service")
    atlas.way(box(20, 20, 1900, 3000), aeroway="aerodrome", name="Ashby Airport")
    atlas.node((900, 2500), aeroway="aerodrome", name="Ashby Airport", iata="ASH")
    atlas.node((30, 900), aeroway="helipad", name="Ashby Airport")
    atlas.way(box(1020, 400, 1100, 480), aeroway="terminal")
    atlas.way(box(30, 100, 300, 400), aeroway="terminal", name="Cargo Centre")
    planner = atlas.planner()
    assert {end_of(planner, text)[0] for text in ("Ashby Airport", "ASH", "airport")} == {"Forecourt"}
    assert len(planner.find("aerodrome")) == 1


def test_a_station_is_reached_at_the_way_down_to_it(atlas):
    atlas.node((120, 60), railway="station", name="Ashby Cross")
    atlas.node((10, 90), railway="subway_entrance")
    atlas.node((400, 5), highway="bus_stop", name="Ashby Cross Station")
    assert end_of(atlas.planner(), "Ashby Cross Station") == ("Link Road", (0, 90))


def test_near_is_by_travel_time(atlas):
    atlas.street("Over The River", (2000, 0), (2000, 300), (400, 300))
    atlas.node((400, 310), amenity="pharmacy", name="Close By")
    atlas.node((1400, 10), amenity="pharmacy", name="Down The Road")
    atlas.house("14", "Front Street", (400, 10))
    planner = atlas.planner()
    assert [place.name for place in planner.find("pharmacy near 14 Front Street")] == ["Down The Road", "Close By"]
    for text in ("pharmacy near 14 Front St", "the nearest chemist to 0.0001,0.0036"):
        assert planner.resolve(text).place.name == "Down The Road"
    with pytest.raises(nav.BadInput, match="Atlantis"):
        planner.resolve("pharmacy near Atlantis")


@pytest.mark.parametrize("suffix", [".html", ".geojson", ".gpx", ".csv"])
def test_an_approximate_place_says_so_wherever_it_is_saved(tmp_path, suffix):
    planner = nav.Planner.open(CASES / "two-towns.osm")
    stops = [nav.Stop("Depot", "Corn Market", 2), nav.Stop("Order 7", "9 Mill Lane, Bexley", 3)]
    results = [planner.route(*stops), planner.trip(stops), planner.find("9 Mill Lane, Bexley")[0]]
    results += [planner.matrix(stops)] * (suffix != ".gpx") + [planner.reach(stops[1])] * (
        suffix in (".html", ".geojson")
    )
    for result in results:
        nav.save(result, file := tmp_path / f"result{suffix}")
        assert any(word in file.read_text(encoding="utf-8") for word in ("(approximate)", "interpolated")), result
        notes = getattr(getattr(result, "route", result), "notes", None) or [result.note]
        assert "Number 9 is not mapped" in json.dumps(notes)


@pytest.mark.parametrize("bad", [["Atlantis", "9 Nowhere Road"], ["Atlantis", (48, 9)], [(48, 9), (49, 9)]])
def test_all_the_bad_points_are_named_at_once(bad):
    planner = nav.Planner.open(CASES / "two-towns.osm")
    with pytest.raises(nav.BadInput, match=r"(?s)2 problems.*Origin 1.*Origin 3"):
        planner.matrix([(47, 9), bad[0], (47, 9.01), bad[1]])
