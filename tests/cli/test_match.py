import json

import geopandas as gpd
import pandas as pd
import pytest

import navplanner as nav
from tests.cli.test_street_commands import MAP
from tests.conftest import DATA

DRIVE = DATA / "drive.gpx"


def test_it_says_what_was_left_out(run):
    done = run("match", MAP, DRIVE)
    assert not done.code and "55 of 56" in done.out and "1 × It does not fit" in done.out


def test_json_has_each_fix_and_route(run):
    (track,) = json.loads(run("match", MAP, DRIVE, "--json").out)["tracks"]
    assert len(track["routes"]) == 1 and [fix["route"] for fix in track["fixes"]].count(None) == 1


@pytest.mark.parametrize(
    ("suffix", "read", "rows"),
    [
        ("csv", pd.read_csv, 56),
        ("parquet", gpd.read_parquet, 56),
        ("gpkg", gpd.read_file, 56),
        ("geojson", gpd.read_file, 2),
        ("gpx", nav.read_tracks, 1),
        ("csv", nav.read_tracks, 1),
    ],
)
def test_it_saves_routes_or_fixes(run, suffix, read, rows):
    assert not run("match", MAP, DRIVE, "-o", f"out.{suffix}").code
    assert len(read(f"out.{suffix}")) == rows


def test_a_track_elsewhere_is_no_path_and_still_has_a_page(run, tmp_path):
    (tmp_path / "far.csv").write_text("lat,lon\n50,8\n50.001,8\n")
    done = run("match", MAP, "far.csv", "-o", "far.html")
    assert done.code == 1 and "2 × No usable street" in done.out and (tmp_path / "far.html").exists()
