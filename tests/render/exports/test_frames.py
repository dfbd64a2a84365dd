import json
import sqlite3
from contextlib import closing

import geopandas as gpd
import numpy as np
import pandas as pd
import pyogrio
import pytest
import shapely

import navplanner as nav


def rows_by_layer(file):
    return {name: pyogrio.read_info(file, layer=name)["features"] for name, _ in pyogrio.list_layers(file)}


def test_a_geopackage_keeps_its_other_layers(monaco, tmp_path):
    file, places = tmp_path / "town.gpkg", monaco.places("pharmacy")
    for layer in ("mine", "Town"):
        places.head(2).to_file(file, layer=layer)
    for count in (3, 1):
        nav.save(places.head(count), file)
    assert rows_by_layer(file) == {"mine": 2, "town": 1}


def test_a_geopackage_that_is_being_edited_stays_whole(monaco, tmp_path):
    file, places = tmp_path / "town.gpkg", monaco.places("pharmacy")
    places.head(2).to_file(file, layer="mine")
    with closing(sqlite3.connect(file)) as editor:
        editor.executescript("PRAGMA journal_mode=WAL; DELETE FROM mine WHERE fid = 1")
        with pytest.raises(nav.BadInput, match="another program has it open"):
            nav.save(places.head(3), file)
    nav.save(places.head(3), file)
    assert rows_by_layer(file) == {"mine": 1, "town": 3}


def test_geojson_is_what_geopandas_would_write(tmp_path):
    shapes = [shapely.Point(7.4, 43.7), None, shapely.Point(), shapely.box(0, 0, 1, 1 / 3), shapely.Point(1, 2, 3)]
    columns = {
        "text": ['"é\\', None, "", "b", "c"],
        "count": pd.array([1, None, 2**62, 4, 5], "Int64"),
        "share": [0.1, np.nan, 1, 2, 3],
        "at": pd.to_datetime(["2027-03-01 08:30", None, None, None, None]),
        "list": [[1, 2], [], None, {"a": 1}, True],
    }
    for frame in gpd.GeoDataFrame(columns, geometry=shapes), gpd.GeoDataFrame(geometry=shapes):
        nav.save(frame, file := tmp_path / "rows.geojson")
        assert json.loads(file.read_text("utf-8")) == json.loads(frame.to_json(drop_id=True, default=str))


@pytest.mark.parametrize("suffix", [".geojson", ".gpkg", ".parquet"])
def test_a_column_called_geometry_in_capitals_does_not_hide_the_shapes(tmp_path, suffix):
    frame = gpd.GeoDataFrame({"Geometry": ["round"]}, geometry=[shapely.Point(7.4, 43.7)], crs=4326)
    nav.save(frame, file := tmp_path / f"rows{suffix}")
    saved = gpd.read_parquet(file) if suffix == ".parquet" else gpd.read_file(file)
    assert (saved["Geometry"][0], saved.geometry[0]) == ("round", frame.geometry[0])


@pytest.mark.parametrize("suffix", [".geojson", ".gpkg", ".parquet"])
def test_an_index_called_geometry_does_not_hide_the_shapes(tmp_path, suffix):
    frame = gpd.GeoDataFrame(geometry=[shapely.Point(7.4, 43.7)], crs=4326).set_axis(pd.Index(["a"], name="geometry"))
    nav.save(frame, file := tmp_path / f"rows{suffix}")
    saved = gpd.read_parquet(file) if suffix == ".parquet" else gpd.read_file(file)
    assert (saved["geometry_"][0], saved.geometry[0]) == ("a", frame.geometry["a"])
