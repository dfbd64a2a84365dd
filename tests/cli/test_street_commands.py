"""route, matrix, reach and trip. Most run in this process, which is quicker than starting another."""

import csv
import json
import os
import shutil
import sys

import numpy as np
import pytest
import shapely
import xlsxwriter

import navplanner as nav
from navplanner.streets.inputs.waypoints import MAX_SNAP_M
from tests.conftest import DATA
from tests.streets.sketch import Sketch

MAP, STOPS = DATA / "monaco.osm.pbf", DATA / "stops.csv"
ENDS = "--from", "43.7276,7.4156", "--to", "43.7392,7.4280"


@pytest.fixture
def town(tmp_path):
    ways = {"ab": "", "bc": {"toll": "yes", "name": "[red]\x9b2J {{7*7}}"}, "cd": "", "befc": "", "xy": ""}
    return Sketch(tmp_path, "a b 1 c d          x y\n  e   f", ways, at=(-30.03, -51.22))


def typed(town, marks):
    origin, destination = ("{:.7f},{:.7f}".format(*town[mark]) for mark in marks)
    return town.file, "--from", origin, "--to", destination


def test_a_route_names_its_places_legs_and_steps(run):
    done = run("route", MAP, "--from", "stade louis", "--via", "43.7323,7.4187", "--to", "Casino de Monte Carlo")
    lines = done.out.splitlines()
    assert lines[0].startswith("From: Stade Louis II (stadium") and ", moved " in lines[0]
    assert [line[:6] for line in lines if line.startswith("Leg")] == ["Leg 1:", "Leg 2:"]
    assert done.code == 0 and "Arrive at Casino de Monte Carlo" in lines[-1]


def test_route_json_holds_the_attributes(run):
    result = json.loads(run("route", MAP, *ENDS, "--mode", "Bike", "--minimize", "distance", "--json").out)
    route = nav.Planner.open(MAP, "bike").route(ENDS[1], ENDS[3], minimize="distance")
    assert all(hasattr(route, key) for key in result)
    assert (result["cost"], result["coordinates"]) == (route.cost, route.coordinates.tolist())
    assert [step["instruction"] for step in result["steps"]] == [step.instruction for step in route.steps]


def test_language_and_units(run):
    out = run("route", MAP, *ENDS, "--language", "zh", "--units", "imperial").out
    assert out.startswith("起点") and "英里" in out


def test_alternatives_and_a_comparison(run):
    assert "Route 2\nBy car: " in run("route", MAP, *ENDS, "--alternatives").out
    assert len(json.loads(run("route", MAP, *ENDS, "--alternatives", "--json").out)["routes"]) > 1
    table = run("route", MAP, *ENDS, "--compare").out.splitlines()[-5:]
    assert [row.split()[0] for row in table] == ["DFS", "BFS", "Dijkstra", "Greedy", "A*"]


def test_every_way_to_close_a_street_with_negative_coordinates(run, town, tmp_path):
    (tmp_path / "works.geojson").write_text(shapely.to_geojson(shapely.Point(town["1"][::-1]).buffer(1e-4)))
    (tmp_path / "live.csv").write_text("way;speed\n2;1,5\n")

    def metres(*options):
        return round(json.loads(run("route", *typed(town, "ad"), "--json", *options).out)["distance_m"])

    assert metres() == 800
    for closure in ("toll", "Tolls,ferry", "way/2", "works.geojson"):
        assert metres("--avoid", "steps", "--avoid", closure) == 1000
    assert metres("--speeds", "live.csv") == 1000


def test_names_stay_text(run, town):
    assert "[red]\ufffd2J {{7*7}}" in run("route", *typed(town, "1d")).out


@pytest.mark.parametrize("options", [(), ("--compare",), ("--alternatives",)])
def test_no_route_is_exit_1(run, town, options):
    done = run("route", *typed(town, "ax"), *options)
    assert done.code == 1 and "There is no" in done.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--mode", "boat"), "Unknown mode"),
        (("--algorithm", "jps"), "Unknown algorithm"),
        (("--minimize", "fuel"), "Unknown quantity"),
        (("--language", "xx"), "Unknown language"),
        (("--units", "cubits"), "Unknown units"),
        (("--avoid", "way/hills"), "Cannot avoid"),
        (("--avoid", "missing.geojson"), "Cannot read missing.geojson"),
        (("--alternatives", "--via", "casino"), "cannot be combined"),
        (("-o", "route.docx"), "Cannot save"),
        (("-o", "missing/route.html"), "does not exist"),
    ],
)
def test_bad_options_are_refused_before_the_map_is_opened(run, options, message):
    done = run("route", "missing.osm", *ENDS, *options)
    assert (done.code, done.out) == (2, "") and message in done.err


@pytest.mark.parametrize(
    "arguments",
    [("trip", MAP, "mine.csv"), ("matrix", MAP, STOPS, "mine.csv"), ("route", MAP, *ENDS, "--speeds", "mine.csv")],
)
def test_an_input_is_never_overwritten(run, tmp_path, arguments):
    shutil.copy(STOPS, "mine.csv")
    done = run(*arguments, "-o", "./mine.csv")
    assert done.code == 2 and "an input" in done.err
    assert (tmp_path / "mine.csv").read_bytes() == STOPS.read_bytes()


@pytest.mark.parametrize(("options", "quantity"), [((), "duration_s"), (("--distances",), "distance_m")])
def test_a_matrix_is_csv_with_the_users_labels(run, monaco, options, quantity):
    header, *rows = csv.reader(run("matrix", MAP, STOPS, *options).out.splitlines())
    matrix = monaco.matrix(nav.read_stops(STOPS))
    assert header == [quantity, *matrix.destinations]
    assert np.array([row[1:] for row in rows], float) == pytest.approx(getattr(matrix, quantity), abs=0.06)


def test_a_matrix_says_which_place_it_chose_and_has_null_for_no_route(run, town, tmp_path):
    (tmp_path / "named.csv").write_text("name,place\nWork,stade louis\n")
    assert '"Work" (line 2) is Stade Louis II' in run("matrix", MAP, "named.csv", STOPS).err
    (tmp_path / "far.csv").write_text("".join("{},{},{}\n".format(mark, *town[mark]) for mark in "ax"))
    result = json.loads(run("matrix", town.file, "far.csv", "--json").out)
    assert (result["origins"], result["distance_m"]) == (["a", "x"], [[0, None], [None, 0]])


def test_a_long_matrix_shows_progress_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr("navplanner.support.progress.QUIET_S", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    done = run("matrix", MAP, STOPS)
    assert "64 routes" in done.err and done.out.startswith("duration_s,")


def test_reach(run, monaco, tmp_path):
    options = "--from", ENDS[1], "--minutes", "4, 1.5", "--towards"
    result = json.loads(run("reach", MAP, *options, "--json", "-o", "reach.geojson").out)
    assert result["minutes"] == [4, 1.5]
    assert shapely.geometry.shape(result["polygons"][0]) == monaco.reach(ENDS[1], [4, 1.5], towards=True).polygons[0]
    assert len(json.loads((tmp_path / "reach.geojson").read_text())["features"]) == 2
    assert run("reach", MAP, *options).out.endswith(" km²\n")
    assert [run("reach", MAP, *options[:3], minutes).code for minutes in ("five", "0", "nan", "")] == [2] * 4
    assert "Unknown language" in run("reach", MAP, *options[:3], "five", "--language", "xx").err


def test_trip(run, monaco):
    trip = monaco.trip(nav.read_stops(STOPS), round_trip=False)
    assert json.loads(run("trip", MAP, STOPS, "--no-round-trip", "--json").out)["order"] == list(trip.order)
    rows = run("trip", MAP, STOPS, "--directions").out.splitlines()
    assert [row[0] for row in rows[1:10]] == list("123456781")
    assert "Arrive at Stade Louis II" in rows[-1]


def test_the_default_snapping_distance_is_the_planners(run):
    assert f"{MAX_SNAP_M}]" in run("route", "--help").out


def test_a_cached_route_imports_nothing_it_does_not_need(run, command):
    run("route", MAP, *ENDS)
    done = command("route", MAP, *ENDS, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "numba" in imported
    assert not imported & {"folium", "osmnx", "networkx", "shapely", "pyvrp", "rapidfuzz", "rich"}


def test_locate_says_whether_every_row_was_found(run, tmp_path):
    done = run("locate", MAP, STOPS)
    assert (done.code, done.err, len(done.out.splitlines())) == (0, "Found 8 of 8 rows: 8 by coordinates.\n", 9)
    (tmp_path / "mine.csv").write_bytes("place\nMusée Océanographique\nXyzzy Plugh".encode("cp1252"))
    done = run("locate", MAP, "mine.csv", "--encoding", "windows-1252", "-o", "out.xlsx")
    assert (done.code, done.out) == (1, "")
    assert "Line 3: " in done.err and done.err.endswith("Found 1 of 2 rows: 1 exact.\n")
    assert run("locate", MAP, "out.xlsx", "-o", "./out.xlsx").code == 2


def test_locate_prints_utf_8_in_any_locale(command):
    assert "Héliport" in command("locate", MAP, STOPS, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout


def test_each_table_has_its_own_option_for_the_sheet(run, town, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name, rows in {
            "From": [["name", "lat", "lon"], ["a", *town["a"]]],
            "To": [["name", "lat", "lon"], ["d", *town["d"]]],
            "Rush": [["way", "speed"], [2, 5]],
            "Night": [["way", "speed"], [2, 50]],
        }.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    line = ["matrix", town.file, "book.xlsx", "book.xlsx", "--speeds", "book.xlsx"]
    for option, name in [("--sheet", "From"), ("--destinations-sheet", "To"), ("--speeds-sheet", "Rush")]:
        assert f"with {option} NAME" in run(*line).err
        line += [option, name]
    assert run(*line).out.startswith("duration_s,d\na,")
