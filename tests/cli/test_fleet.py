import csv
import json
from datetime import datetime
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pytest

import navplanner as nav
from tests.cli.test_street_commands import MAP
from tests.cli.test_tables import workbook_rows
from tests.conftest import DATA

ORDERS, DEPART = DATA / "orders.csv", ("--depart", "2027-03-01 08:00")
OWN = """Order,Customer,Latitude,Longitude,Window,Weight (kg),Phone,Note,Note,Stop,Vehicle
,Depot,43.7276,7.4156,,,,,,,
007,Casino,43.7394,7.4275,9-10,5,+377 00 00 00 00,=1+1,second,rear,any
008,Market,43.7323,7.4187,,7,,@SUM(A1),,,
009,Far away,48.85,2.35,,1,,,,,
"""


def rows_of(file):
    return list(csv.DictReader(Path(file).read_text("utf-8-sig").splitlines()))


def labelled_points(file):
    return {(stop.label, stop.point) for stop in nav.read_stops(file)}


def test_each_vehicle_has_a_table(run):
    done = run("fleet", MAP, ORDERS, "--capacity", "2x24", "--capacity", "10", *DEPART)
    assert done.code == 0 and "Vehicle 3" in done.out and "Stops served: 10 of 10" in done.out
    assert "08:00–08:30" in next(line for line in done.out.splitlines() if "Bakery" in line)


def test_an_unserved_stop_is_listed_in_any_language_and_exits_1(run):
    done = run("fleet", MAP, ORDERS, "--vehicles", 9, "--capacity", 8, "--language", "de", *DEPART)
    assert done.code == 1 and "Congress hall: Die Ladung von 9" in done.out and "1 of the 10 stops" in done.err


def test_json_has_the_visits_and_the_unserved(run):
    Path("own.csv").write_text(OWN)
    plan = json.loads(run("fleet", MAP, "own.csv", "--capacity", "1t", "--json", *DEPART).out)
    visit = next(visit for visit in plan["trips"][0]["visits"] if visit["row"] == 1)
    assert visit["start"] == "2027-03-01T09:00:00+01:00" and ["Order", "007"] in visit["columns"]
    assert [(stop["row"], stop["cause"]) for stop in plan["unserved"]] == [(3, "off the map")]
    assert (plan["load_unit"], plan["trips"][0]["capacity"]) == ("kg", 1000)


def test_a_saved_plan_keeps_every_column_and_can_be_planned_again(run):
    Path("own.csv").write_text(OWN)
    for source, saved in (("own.csv", "plan.csv"), ("plan.csv", "again.csv")):
        assert run("fleet", MAP, source, "--capacity", 20, "-o", saved, *DEPART).code == 1
    rows = {row["name"]: row for row in rows_of("plan.csv")}
    titles = "Order", "Phone", "Note", "Note_given", "Stop_given", "Vehicle_given", "service_start"
    cells = ["007", "+377 00 00 00 00", "'=1+1", "second", "rear", "any", "2027-03-01T09:00:00+01:00"]
    assert [rows["Casino"][title] for title in titles] == cells and "nearest usable" in rows["Far away"]["problem"]
    assert labelled_points("plan.csv") == labelled_points("own.csv") and rows_of("again.csv") == rows_of("plan.csv")


@pytest.mark.parametrize("suffix", [".xlsx", ".geojson", ".gpkg", ".parquet"])
def test_other_formats_have_the_same_rows(run, suffix):
    Path("own.csv").write_text(OWN)
    run("fleet", MAP, "own.csv", "--capacity", 20, "-o", f"plan{suffix}", *DEPART)
    if suffix == ".xlsx":
        titles, *rows = workbook_rows("plan.xlsx")
        frame = pd.DataFrame(rows, columns=titles)
    else:
        frame = gpd.read_parquet("plan.parquet") if suffix == ".parquet" else gpd.read_file(f"plan{suffix}")
    casino = frame.set_index("name").loc["Casino"]
    assert (casino["Order"], casino["Note"], casino["vehicle"], frame["name"].count()) == ("007", "=1+1", 1, 4)
    assert casino["service_start"] in (datetime(2027, 3, 1, 9), pd.Timestamp("2027-03-01 08:00Z"))


def test_a_comma_in_a_capacity_is_refused(run):
    done = run("fleet", MAP, ORDERS, "--capacity", "30,20")
    assert done.code == 2 and "a list or one number" in done.err


def test_a_trip_keeps_every_column_and_reads_back(run, caplog):
    Path("own.csv").write_text(OWN.rpartition("009")[0])
    run("trip", MAP, "own.csv", "-o", "trip.csv")
    assert "navplanner fleet" in caplog.text
    casino = next(row for row in rows_of("trip.csv") if row["name"] == "Casino")
    assert [casino[title] for title in ("Order", "Note", "Weight (kg)")] == ["007", "'=1+1", "5"]
    run("trip", MAP, "trip.csv", "-o", "again.csv")
    assert labelled_points("again.csv") == labelled_points("trip.csv") == labelled_points("own.csv")
    assert list(rows_of("again.csv")[0]) == list(rows_of("trip.csv")[0])


def test_own_columns_that_came_through_a_trip_stay_in_a_plan(run):
    Path("own.csv").write_text("lat,lon,vehicle,problem\n43.7276,7.4156,,\n43.7394,7.4275,cooled,dog\n")
    run("trip", MAP, "own.csv", "-o", "trip.csv")
    run("fleet", MAP, "trip.csv", "-o", "plan.csv", *DEPART)
    assert ("cooled", "dog") in [(row["vehicle_given"], row["problem_given"]) for row in rows_of("plan.csv")]


def test_a_trip_of_a_located_sheet_reads_back(run):
    Path("own.csv").write_text("Order,Address,City\n1,Stade Louis II,Monaco\n2,Casino de Monte Carlo,Monaco\n")
    run("locate", MAP, "own.csv", "-o", "located.csv")
    for source in ("own.csv", "located.csv"):
        assert run("trip", MAP, source, "-o", "trip.csv").code == 0
        rows = rows_of("trip.csv")
        assert rows[1]["Address"] == "Casino de Monte Carlo"
        assert labelled_points("trip.csv") == {(row["name"], (float(row["lat"]), float(row["lon"]))) for row in rows}


def test_the_files_of_one_vehicle_count_its_waits(monaco, tmp_path):
    trip = monaco.fleet(ORDERS, 3, 24, depart=DEPART[1]).trips[0]
    nav.save(trip, tmp_path / "stops.csv")
    nav.save(trip.route, tmp_path / "steps.csv")
    for file, title in (("stops.csv", "arrive"), ("steps.csv", "depart")):
        assert abs((datetime.fromisoformat(rows_of(tmp_path / file)[-1][title]) - trip.arrive).total_seconds()) <= 1


def test_each_driver_gets_a_page_and_a_track_and_those_of_an_earlier_plan_are_named(run):
    Path("drivers").mkdir()
    Path("drivers/vehicle-9.gpx").write_text("yesterday")
    done = run("fleet", MAP, ORDERS, "--capacity", "3x20", *DEPART, "--drivers", "drivers", "-o", "plan.html")
    assert done.code == 0 and "do not hand them out: vehicle-9.gpx" in done.err
    pages = [Path(f"drivers/vehicle-{number}.html").read_text("utf-8") for number in (1, 2, 3)]
    assert sum("A-105" in page for page in pages) == 1
    assert "Vehicle 2" in Path("drivers/vehicle-2.gpx").read_text("utf-8")
    assert "A-105" in Path("plan.html").read_text("utf-8")


def test_a_second_output_is_refused_and_not_dropped(run):
    done = run("fleet", MAP, ORDERS, "-o", "plan.html", "--output=plan.csv")
    assert done.code == 2 and "Give -o once" in done.err
