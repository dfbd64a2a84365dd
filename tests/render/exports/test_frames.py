import sqlite3
from contextlib import closing

import pyogrio
import pytest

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
