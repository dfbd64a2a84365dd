import json
from io import StringIO

import geopandas as gpd
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from tests.cli.test_street_commands import MAP, STOPS

STADE, CASINO = (43.7276, 7.4156), (43.7392, 7.4280)
PAIR = "43.7276,7.4156,43.7392,7.4280"


def workbook_rows(path):
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()


def table(text):
    return pd.read_csv(StringIO(text), dtype=str, keep_default_na=False)


@pytest.mark.parametrize(
    "titles",
    [
        "from_lat,from_lon,to_lat,to_lon",
        "Origin Latitude,Origin Longitude,Destination Latitude,Destination Longitude",
        "pickup_latitude,pickup_longitude,dropoff_latitude,dropoff_longitude",
        "start_lat,start_lng,end_lat,end_lng",
        "lat1,lon1,lat2,lon2",
        "o_y,o_x,d_y,d_x",
        "latFrom,lonFrom,latTo,lonTo",
    ],
)
def test_routes_keep_their_own_columns(run, tmp_path, monaco, titles):
    (tmp_path / "od.csv").write_text(f"id,{titles},start_time,duration_s\n007,{PAIR},=1+1,9\n")
    (row,) = table(run("routes", MAP, "od.csv").out).to_dict("records")
    assert list(row.values())[:7] == ["007", *PAIR.split(","), "'=1+1", "9"]
    assert float(row["duration_s"]) == pytest.approx(monaco.route(STADE, CASINO).duration_s, abs=0.01)


def test_routes_by_name_with_a_bad_row(run, tmp_path):
    (tmp_path / "od.csv").write_text(
        "origin;destination;trips\nStade Louis II;43.7392,7.4280;2,5\nXyzzy Plugh;Port;1\n"
    )
    refused = run("routes", MAP, "od.csv")
    assert refused.code == 2 and "line 3" in refused.err and "--keep-going" in refused.err
    rows = table(run("routes", MAP, "od.csv", "--keep-going", "--geometry").out)
    assert rows.geometry[0].startswith("LINESTRING") and rows.duration_s[1] == "" and "Xyzzy" in rows.problem[1]
    assert set(table(run("routes", MAP, "od.csv", "--keep-going", "--demand", "Trips").out).load) == {"2.5"}
    assert "The columns are" in run("routes", MAP, "od.csv", "--demand", "people").err
    assert "both ends" in run("routes", MAP, STOPS).err
    assert len(json.loads(run("routes", MAP, STOPS, STOPS, "--json").out)["rows"]) == 8


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".geojson", ".gpkg", ".parquet"])
def test_places_feed_nearest_in_every_format(run, monaco, suffix):
    assert run("places", MAP, "pharmacy", "-o", f"p{suffix}").code == 0
    by_file, by_kind = (table(run("nearest", MAP, STOPS, given, "-k", "2").out) for given in (f"p{suffix}", "pharmacy"))
    assert len(by_file) == 16 and by_file.name.tolist() == by_kind.name.tolist()
    assert by_file.duration_s.astype(float).tolist() == pytest.approx(by_kind.duration_s.astype(float), abs=0.1)
    assert by_file.facility.tolist() == by_kind.facility.tolist()


@pytest.mark.parametrize(("suffix", "read"), [(".gpkg", gpd.read_file), (".parquet", gpd.read_parquet)])
def test_shapes_and_crs_come_back(run, tmp_path, monaco, suffix, read):
    points = gpd.GeoSeries.from_xy(*zip(STADE[::-1], CASINO[::-1], strict=True), crs=4326).to_crs(2154)
    zones = gpd.GeoDataFrame({"zone": ["01", "02"]}, geometry=points.buffer(20))
    zones.to_file(tmp_path / "zones.gpkg")
    assert run("nearest", MAP, "zones.gpkg", STOPS, "-o", f"out{suffix}").code == 0
    saved = read(tmp_path / f"out{suffix}")
    assert saved.crs == zones.crs and saved.geometry.equals(zones.geometry) and saved.zone.tolist() == ["01", "02"]
    for command in (("matrix", MAP, STOPS), ("trip", MAP, STOPS), ("reach", MAP, "--from", "Stade Louis II")):
        assert run(*command, "-o", f"out{suffix}").code == 0 and read(tmp_path / f"out{suffix}").crs == "EPSG:4326"


def test_costs_go_out_and_come_back(run, tmp_path, monaco):
    streets = table(run("streets", MAP).out)
    streets.assign(noise=streets["length"]).to_csv(tmp_path / "costs.csv", index=False)
    ends = "--from", "43.7276,7.4156", "--to", "43.7392,7.4280", "--costs", "costs.csv"
    assert "--cost-column" in run("route", MAP, *ends).err
    route = json.loads(run("route", MAP, *ends, "--cost-column", "noise", "--json").out)
    assert route["cost"] == pytest.approx(monaco.route(STADE, CASINO, minimize="distance").cost, abs=0.5)
    assert run("route", MAP, *ends, "--minimize", "time").code == 2


def test_reach_from_a_table_in_metres(run):
    rows = table(run("reach", MAP, "--origins", STOPS, "--metres", "200,400").out)
    assert rows.metres.tolist() == ["200", "400"] * 8 and rows.geometry.str.startswith("MULTIPOLYGON").all()
    assert "400 m" in run("reach", MAP, "--from", "Stade Louis II", "--metres", "400").out
    assert run("reach", MAP).code == 2


def test_a_street_is_avoided_by_name(run):
    ends = "--from", "43.7276,7.4156", "--to", "43.7392,7.4280"
    assert "Boulevard Albert 1er" in run("route", MAP, *ends).out
    assert "Boulevard Albert 1er" not in run("route", MAP, *ends, "--avoid", "Bd. Albert 1er").out


@pytest.mark.parametrize(
    ("line", "title"),
    [
        (["places", MAP, "pharmacy", "--language", "de"], "Orte"),
        (["streets", MAP, "--color", "length"], "length"),
        (["routes", MAP, "od.csv", "--colour", "trips"], "trips"),
        (["routes", MAP, "od.csv", "--demand", "trips"], "Street load"),
        (["nearest", MAP, STOPS, "pharmacy", "--colour", "facility_name"], "facility_name"),
        (["reach", MAP, "--origins", STOPS, "--metres", "300"], "Reach from any"),
    ],
)
def test_tables_save_as_pages_with_a_base_map(run, tmp_path, line, title):
    (tmp_path / "od.csv").write_text(f"from_lat,from_lon,to_lat,to_lon,trips\n{PAIR},3\n")
    run(*line, "-o", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert f"<title>{title}" in page and '"road_class"' in page


def test_only_a_page_has_colours(command):
    assert "Only a page has colours" in command("streets", MAP, "--colour", "length").stderr


def test_no_option_is_ignored(run, tmp_path):
    (tmp_path / "od.csv").write_text(f"lat1,lon1,lat2,lon2\n{PAIR}\n")
    for arguments in (
        ("routes", MAP, STOPS, "--destinations-sheet", "b"),
        ("nearest", MAP, STOPS, "pharmacy", "--facilities-sheet", "b"),
        ("reach", MAP, "--origins", "pharmacy", "--sheet", "b"),
        ("reach", MAP, "--from", "43.7276,7.4156", "--sheet", "b"),
    ):
        refused = run(*arguments)
        assert refused.code == 2 and "sheet" in refused.err
    assert "geometry" in table(run("routes", MAP, "od.csv", "--load", "--geometry").out)
    assert "geometry" not in table(run("routes", MAP, "od.csv", "--load", "--no-geometry").out)
    assert "needs the streets' lines" in run("routes", MAP, "od.csv", "--load", "--no-geometry", "-o", "x.html").err


def test_the_two_ends_may_be_sheets_of_one_file(run, tmp_path):
    for layer, (lat, lon) in {"homes": STADE, "jobs": CASINO}.items():
        gpd.GeoSeries.from_xy([lon], [lat], crs=4326).to_file(tmp_path / "od.gpkg", layer=layer)
    rows = table(run("routes", MAP, "od.gpkg", "--sheet", "homes", "--destinations-sheet", "jobs").out)
    assert float(rows.distance_m[0]) > 1000


@pytest.mark.parametrize("option", ["--load", "--geometry", "--no-geometry"])
def test_notes_reach_the_page(run, tmp_path, option):
    (tmp_path / "od.csv").write_text(
        "origin,destination\nStade Louis II,Casino de Monte Carlo\nXyzzyplugh,Stade Louis II\n"
    )
    said = run("routes", MAP, "od.csv", "--keep-going", option, "-o", "x.html")
    assert said.err.count("line 3") == 1 and "line 3" in (tmp_path / "x.html").read_text(encoding="utf-8")


def test_a_matrix_as_a_workbook(run, tmp_path, monkeypatch):
    run("matrix", MAP, STOPS, "--distances", "-o", "m.xlsx")
    titles, *rows = workbook_rows(tmp_path / "m.xlsx")
    printed = pd.read_csv(StringIO(run("matrix", MAP, STOPS, "--distances").out))
    assert titles == list(printed.columns) and rows == printed.to_numpy().tolist()
    monkeypatch.setattr("navplanner.render.exports.workbook.MAX_COLUMNS", 5)
    assert "at most 5 columns" in run("matrix", MAP, STOPS, "-o", "m.xlsx").err


def test_shapes_are_simplified_to_fit_a_workbook(run, tmp_path, caplog):
    said = run("reach", MAP, "--origins", STOPS, "--minutes", "1,15", "-o", "r.xlsx")
    assert said.code == 0 and "simplified by up to" in caplog.text
    saved = gpd.GeoSeries.from_wkt([row[-1] for row in workbook_rows(tmp_path / "r.xlsx")[1:]])
    whole = gpd.GeoSeries.from_wkt(table(run("reach", MAP, "--origins", STOPS, "--minutes", "1,15").out).geometry)
    assert saved.area.tolist() == pytest.approx(whole.area.tolist(), rel=0.05)


def test_streets_with_their_tags(run, caplog):
    listed = run("streets", MAP, "--tags", "bridge,length")
    assert "yes" in set(table(listed.out).bridge) and "length_tag" in table(listed.out)
    assert "No street has length" in caplog.text
