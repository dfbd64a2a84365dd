import json

import pytest
import shapely

import navplanner as nav


def features(result, folder):
    nav.save(result, folder / "out.geojson")
    return json.loads((folder / "out.geojson").read_text("utf-8"))["features"]


def test_geojson_holds_the_line_and_the_stops(route, tmp_path):
    line, *points = features(route, tmp_path)
    assert line["geometry"]["coordinates"] == route.coordinates[:, ::-1].tolist()
    assert line["properties"]["distance_m"] == route.distance_m
    assert [point["properties"]["label"] for point in points] == ["Stade Louis II", "Casino de Monte Carlo"]


def test_geojson_holds_a_mix(monaco, ends, tmp_path):
    found = features([monaco.reach(ends[0], [2, 4]), monaco.find("casino")[:1]], tmp_path)
    assert [feature["geometry"]["type"] for feature in found] == ["MultiPolygon", "MultiPolygon", "Point"]


@pytest.mark.parametrize("marks", ["ac", "ad", "ca"])
def test_geojson_is_cut_at_the_antimeridian(dateline, marks, tmp_path):
    line = shapely.geometry.shape(features(dateline.route(marks), tmp_path)[0]["geometry"])
    assert len(line.geoms) == (3 if marks == "ad" else 2)
    assert line.length < 0.02
