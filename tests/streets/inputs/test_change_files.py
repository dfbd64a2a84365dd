import json
import random
from contextlib import suppress

import pytest
import shapely

import navplanner as nav
from navplanner.streets.inputs.change_files import read_areas, read_speeds

BOX = shapely.box(7.41, 43.72, 7.42, 43.73)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "way,speed_kmh\n12,30.5\n-7,0\n",
        "12,30.5\n-7,0",
        "\ufeffTraffic, Monday\r\n\r\nSpeed (km/h);Road;OSM ID\r\n30,5;Rue A, B;way/12\r\n;;\r\n0;;-7\r\n",
        'sep=,\n"way_id","kmh"\n"12.0","30,5 km/h"\n-7,0,,\n12,30.5\n',
        "way\tspeed\n12\t3.05E+01\n-7\t0\n",
    ],
)
def test_speeds_as_people_save_them(saved, text):
    assert read_speeds(saved(text)) == {12: 30.5, -7: 0}


def test_traffic_is_not_taken_for_live_speeds_in_silence(saved, caplog):
    assert read_speeds(saved("way,speed_kmh\n1,10")) and not caplog.text
    assert read_speeds(saved("way,Days,hour,speed_kmh\n1,Mo-Fr,8,10")) == {1: 10}
    assert "at all times" in caplog.text and "days and hour" in caplog.text
    with pytest.raises(nav.BadInput, match=r"line 1: This is a file of traffic.*--traffic"):
        read_speeds(saved("version,way,hour,speed_kmh,slowdown\n1,,8,,1.5"))


def test_miles_per_hour_are_converted(saved):
    assert read_speeds(saved("way,speed_mph\n1,10\n2,10 km/h")) == pytest.approx({1: 16.09344, 2: 10})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("way,speed\n12,fast", 'line 2: "fast" is not a speed'),
        ("way,speed\n12,-5", "line 2: .* is not a speed"),
        ("way,speed\n1.23E+08,5", "line 2: .* is not an OSM way id"),
        ("way,speed\n12,30,5", "line 2: The row has 3 cells"),
        ("Rue Basse,30\n12,30", "line 1: .* is not an OSM way id"),
        ("12,30\n\n12,40", "line 3: Way 12 already"),
        ("way,speed,maxspeed\n12,30,50", "line 1: Several columns"),
        ("way,speed\n", "has no speeds"),
    ],
)
def test_unclear_speeds_name_the_line(saved, text, message):
    with pytest.raises(nav.BadInput, match=message):
        read_speeds(saved(text))


def test_random_text_is_read_or_refused(saved):
    rng, pieces = random.Random(0), [*'0123456789,;\t\n\r"-. \0é²', "way", "speed", "mph", "nan"]
    results = []
    for _ in range(500):
        with suppress(nav.BadInput):
            results += read_speeds(saved("".join(rng.choices(pieces, k=rng.randint(1, 12))))).values()
    assert results and all(0 <= kmh <= 1000 for kmh in results)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_areas_in_any_json_encoding(saved, encoding):
    feature = {"type": "Feature", "geometry": BOX.__geo_interface__}
    assert read_areas(saved(json.dumps({"type": "FeatureCollection", "features": [feature]}), encoding)) == (BOX,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html>", "is not GeoJSON"),
        pytest.param("[" * 100_000, "is not GeoJSON", id="deep"),
        ('{"type": "FeatureCollection", "features": []}', "holds no polygon"),
        ('{"type": "Point", "coordinates": [7, 43]}', "not a Point"),
        ("null", "GeoJSON polygon"),
    ],
)
def test_a_file_that_is_no_area_is_refused(saved, text, message):
    with pytest.raises(nav.BadInput, match=message):
        read_areas(saved(text))


@pytest.mark.parametrize(
    ("text", "kmh"),
    [
        ("way,speed (m/s)\n1,10", 36),
        ("way,speed_mps\n1,10", 36),
        ("way,Speed [mi/h]\n1,10", 16.09344),
        ("way,speedKnots\n1,10", 18.52),
        ("way,Speed in kilometres per hour\n1,10", 10),
        ("way,avg speed (live)\n1,10", 10),
        ("way,speed,unit\n1,10,m/s", 36),
        ("Speed unit,way,speed\nMPH,1,10", 16.09344),
        ("way,speed\n1,10 kn", 18.52),
        ("road,pace (m/s)\n1,10", 36),
        ("| way | speed |\n|---|---|\n| 1 | 10 |", 10),
    ],
)
def test_units_of_speed(saved, text, kmh):
    assert read_speeds(saved(text)) == pytest.approx({1: kmh})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("way,speed (ft/s)\n1,10", "line 1: The unit"),
        ("way,speed (m/h)\n1,10", "line 1: The unit"),
        ("way,speed (km/s)\n1,10", "line 1: The unit"),
        ("way,speed_fps\n1,10", "line 1: The unit"),
        ("road,pace (min/km)\n1,10", "line 1: The unit"),
        ("way,speed,unit\n1,10,furlongs", 'line 2: "furlongs" is not a known unit'),
        ("way,speed,unit\n1,10,", "line 2: The unit is missing"),
        ("way,speed_kmh,unit\n1,10,mph", "line 2: .*Keep one"),
        ("Speeds in mph\nway,speed\n1,10", "line 1: This names a unit"),
    ],
)
def test_a_unit_is_never_guessed(saved, text, message):
    with pytest.raises(nav.BadInput, match=message):
        read_speeds(saved(text))


def test_a_feature_without_a_geometry_closes_nothing(saved):
    features = [{"type": "Feature", "geometry": geometry} for geometry in (None, BOX.__geo_interface__)]
    assert read_areas(saved(json.dumps({"type": "FeatureCollection", "features": features}))) == (BOX,)
