"""Every reader of the streets' inputs, and what its result is then used for."""

import io
import json
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

import pytest
import xlsxwriter

import navplanner as nav
from navplanner.streets.inputs.change_files import read_areas, read_speeds
from navplanner.streets.inputs.clock_times import read_window
from navplanner.streets.inputs.cost_files import read_costs
from navplanner.streets.inputs.deliveries import read_deliveries
from navplanner.streets.inputs.point_files import read_pairs, read_points
from navplanner.streets.inputs.vehicle_size import with_sizes
from navplanner.streets.inputs.vehicles import read_vehicles
from tests.fuzzing import damaged_archive, damaged_bytes, fuzz, through
from tests.streets.sketch import Sketch
from tests.streets.terrain.land import ramp, write_land

DEPART = "2027-03-01 08:30"
STOPS = [
    "name,lat,lon\nDepot,0.0,0.001\nShop,-0.0018,0.002\n",
    "Round 4\n\nid;Latitude;Longitude;note\n1;0,0;0,001;x\n2;-0,0018;0,002;\nTotal;;;\n",
    "| stop | coordinates |\n|---|---|\n| A | 0°0'1\"N 0°0'4\"E |\n| B | 0.0, 0.002 |\n",
    'name,street,number,postcode,city\nA,High Street,12,98000,Monaco\n"B, C",Low Road,3a,,\n',
    "id,geometry\n1,POINT (0.001 0.0)\n2,POINT (0.002 0.0)\n",
    "0.0,0.001\n0.0,0.002\n",
    '{"type":"FeatureCollection","features":[{"type":"Feature","id":1,"properties":{"name":"A"},'
    '"geometry":{"type":"Point","coordinates":[0.001,0.0]}}]}',
]
ORDERS = [
    "name,lat,lon,opens,closes,service_min,load\nD,0,0.001,08:00,17:00,,\nA,0,0.002,9am,10.30,15,6\n",
    "name;lat;lon;time window;service;weight (kg)\nD;0;0,001;;;\nA;0;0,002;2-4pm;1h30;1,5\nB;0;0;before 12;0:15;2\n",
    "lat,lon,opens,closes,load\n0,0,,,\n0,0.002,2027-03-01 09:00,2027-03-01T12:00+00:00,3 kg\n",
]
TRACKS = [
    "track,time,lat,lon\n1,2027-03-01 09:49:18,0.0,0.001\n1,2027-03-01 09:49:33,0.0,0.002\n",
    "id;timestamp;latitude;longitude\na;1803894558;0,0;0,001\na;1803894573;0,0;0,002\n",
    "date,time,lat,lon\n2027-03-01,09:49:18,0.0,0.001\n2027-03-01,09:49:33,0.0,0.002\n",
    "time,lat,lon\n2027-03-01T09:49:18+01:00,0.0,0.001\n2027-03-01T08:49:33Z,0.0,0.002\n",
]
GPX = (
    '<?xml version="1.0" encoding="UTF-8"?><gpx version="1.1"><trk><name>A</name><trkseg><trkpt lat="0.0" lon="0.001">'
    '<ele>3</ele><time>2027-03-01T09:49:18Z</time></trkpt><trkpt lat="0.0" lon="0.002">'
    "<time>2027-03-01T10:49:33.5+01:00</time></trkpt></trkseg></trk></gpx>"
)
CONDITIONS = [
    "no @ (Mo-Fr 07:00-09:00,16:00-18:30; Sa 10:00-12:00)", "no @ (2027 Feb 20-2027 Mar 15)", "no @ (weight>7.5)",
    "destination @ (Nov 1-Apr 30 AND 22:00-06:00); yes @ PH", "no @ (sunset-sunrise)", "no @ (Su[1,-1] 8-12)",
    "no @ (week 1-53/2 We 0700-0900)", "no @ 2027-02-20 - 2027-03-15", "30 @ (Mo-Su 00:00-24:00; Dec 25 off)",
    "no @ (easter -2 days 10:00+)", "no @ ((sunrise+01:00)-12:00)", "no @ (20.02.2027-15.03.2027)",
]  # fmt: skip


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    ways = {"ab": {"name": "High Street"}, "bd": "highway=primary", "ac": "", "cd": {"name": "Low Road"}}
    return Sketch(tmp_path_factory.mktemp("town"), "a   b\n\nc   d", ways)


@pytest.fixture(scope="module")
def planner(town):
    return town.planner()


@pytest.fixture
def table(tmp_path):
    return tmp_path / "table.csv"


def test_stop_tables(planner, table):
    fuzz(through(table, planner.locate), STOPS, 300)


def test_points_and_pairs(planner, table):
    fuzz(through(table, lambda file: planner.matrix(read_points(file), errors="coerce").to_frame()), STOPS, 100)
    pairs = ["id,from_lat,from_lon,to_lat,to_lon,people\n1,0,0.001,0,0.002,40\n", "from,to\nHigh Street,Low Road\n"]
    fuzz(through(table, lambda file: planner.routes(*read_pairs(file), errors="coerce").to_frame()), pairs, 100)


def test_workbooks(tmp_path):
    with xlsxwriter.Workbook(content := io.BytesIO(), {"default_date_format": "hh:mm"}) as book:
        book.set_properties({"created": datetime(2027, 1, 1)})
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "lat", "lon", "opens", "town"])
        sheet.write_row(1, 0, ["Depot", 0.5, 0.25, time(8)])
        sheet.write_row(2, 0, ["Shop", 0.5, 0.75, datetime(2027, 3, 1, 9)])
        sheet.merge_range(1, 4, 2, 4, "Ashby")
    fuzz(through(tmp_path / "book.xlsx", read_deliveries), [content.getvalue()], 300, damaged_archive)


def test_addresses(monaco):
    typed = [
        "Casino de Monte Carlo", "12 bis Rue Grimaldi, 98000 Monaco", "Apt 4, 7-9 Av. Princesse Grace, Monte-Carlo",
        "Rue Grimaldi & Rue Princesse Caroline", "pharmacy near Stade Louis II", "Bd Albert 1er nº 3, 2º, MC",
        "Stade Louis II (stadium, Monaco) at 43.7276,7.4156", "43°43'39\"N 7°24'56\"E", "人民路12号3栋",
    ]  # fmt: skip

    def look_up(text):
        with suppress(nav.BadInput):
            monaco.resolve(text)
        return monaco.find(text)

    fuzz(look_up, typed)


def test_cost_files(town, planner, table):
    costs = ["u,v,key,cost\n97,98,0,1.5\n98,97,0,\n", "u;v;key;cost\n97;98;0;1.000,5\n"]
    fuzz(through(table, lambda file: town.route("ad", planner=planner.with_costs(read_costs(file), 1))), costs)


def test_change_files(town, planner, table):
    speeds = ["way,speed_kmh\n1,20\n2,0\n", "osm_id;speed;unit\nway/1;12,5;mph\n", "way,speed\n1,30 km/h\n"]
    fuzz(through(table, lambda file: town.route("ad", planner=planner.with_speeds(read_speeds(file)))), speeds)
    polygon = {"type": "Polygon", "coordinates": [[[0.001, -0.001], [0.002, -0.001], [0.002, 0.001], [0.001, -0.001]]]}
    crs = {"type": "name", "properties": {"name": "EPSG:4326"}}
    features = {"type": "FeatureCollection", "crs": crs, "features": [{"type": "Feature", "geometry": polygon}]}
    areas = [json.dumps(polygon), json.dumps(features)]
    fuzz(through(table, lambda file: town.route("ad", planner=planner.avoiding(read_areas(file)))), areas)


def test_deliveries(planner, table):
    fuzz(through(table, read_deliveries), ORDERS, 300)
    fuzz(through(table, lambda file: planner.fleet(file, 1, depart=DEPART).to_frame()), ORDERS, 15)


def test_vehicles_and_clock_times():
    fuzz(lambda text: read_vehicles(2, text, None), ["30", "1200 kg", "1,5 t"])
    fuzz(lambda text: read_vehicles(2, None, text), ["8h", "17:00", "12:00-20:00", "7h30", "90 min"])
    fuzz(read_window, ["09:00-12:00", "2-4pm", "before 12", "9h30 - 11h", "22:00 to 02:00"])
    fuzz(lambda text: with_sizes(nav.TRUCK, {"weight": text}), ["7.5", "26000lbs", "12 t"])
    fuzz(lambda text: with_sizes(nav.TRUCK, {"height": text}), ["3.8", "12ft6", "12'6\""])


def test_departures(town, planner):
    times = [DEPART, "08:30", "2027-03-01T08:30:15+01:00"]
    fuzz(lambda text: town.route("ad", planner=planner, depart=text).steps, times)


@pytest.mark.parametrize(("name", "samples"), [("tracks.csv", TRACKS), ("track.gpx", [GPX])], ids=["csv", "gpx"])
def test_tracks(planner, tmp_path, name, samples):
    fuzz(through(tmp_path / name, lambda file: planner.match(nav.read_tracks(file)).to_frame()), samples, 100)


def test_traffic(town, planner, table):
    saved = (Path(__file__).parent / "traffic/version-1.csv").read_text()
    feed = "way,direction,days,hour,speed_kmh\n1,forward,Mo-Fr,8,16\n2,,Sa,07:00-09:00,30\n"
    fuzz(
        through(table, lambda file: town.route("ad", planner=planner.with_traffic(file), depart=DEPART)),
        [saved, feed],
        100,
    )


@pytest.mark.parametrize("key", ["access:conditional", "maxspeed:conditional", "opening_hours"])
def test_conditional_tags_and_opening_hours(sketch, key):
    def route(text):
        text = text.partition("@")[2].strip(" ()") if key == "opening_hours" else text
        ways = {"ab": {key: text[:255]}, "bd": "", "acd": ""}
        town = sketch("a   b\n\nc   d", ways, {"b": {"barrier": "gate", key: text[:255]}})
        return town.route("ad", "truck", depart=DEPART).steps

    fuzz(route, CONDITIONS, 30)


def test_elevation_tiles(town, tmp_path):
    options = {"dtype": "int16", "nodata": -32768, "compress": "deflate"}, {"crs": "EPSG:32631", "unit": "ft"}
    tiles = [write_land(tmp_path / "land.tif", ramp, east_m=900, **each).read_bytes() for each in options]

    def climb(file):
        return town.route("ad", planner=nav.Planner.open(town.file, "bike", elevation=file, cache=False)).ascent_m

    fuzz(through(tmp_path / "land.tif", climb), tiles, 40, damaged_bytes)


def test_gpx_that_is_nested_without_end(tmp_path):
    with pytest.raises(nav.BadInput, match="not valid GPX"):
        through(tmp_path / "deep.gpx", nav.read_tracks)(f"<gpx>{'<a>' * 3000}{'</a>' * 3000}</gpx>")


def test_a_workbook_that_has_lost_some_bytes(tmp_path):
    xlsxwriter.Workbook(content := io.BytesIO()).close()
    with pytest.raises(nav.BadInput, match="is damaged"):
        through(tmp_path / "book.xlsx", read_points)(content.getvalue()[:100] + content.getvalue()[110:])


def test_a_corner_too_large_for_a_float(planner):
    with pytest.raises(nav.BadInput, match="area to avoid"):
        planner.avoiding({"type": "Polygon", "coordinates": [[[0, 0], [1, 10**400], [1, 0], [0, 0]]]})
