"""The formats of a table, and the rows that are not data."""

import json
import random
import zipfile
from contextlib import suppress
from datetime import date

import pytest

import navplanner as nav
from navplanner.streets.inputs import table_workbook
from navplanner.streets.inputs.change_files import read_speeds

NAMES = ["Stade Louis II", "New Address", "Casino de Monte Carlo"]
TITLES, DEPOT = ["name", "lat", "lon"], ["Depot", 43.7276, 7.4156]


def points(file, **options):
    return [stop.point for stop in nav.read_stops(file, **options)]


@pytest.mark.parametrize(
    ("text", "expected", "skipped"),
    [
        ("\n".join(NAMES), NAMES, []),
        ("New Address\nCasino", ["New Address", "Casino"], []),
        ("Baker Street\nKansas City", ["Baker Street", "Kansas City"], []),
        ("A;Casino\nB;Place\nC;New Address", ["Casino", "Place", "New Address"], []),
        ("Casino\nTotal\n#12 Mill Lane", ["Casino", "Total", "#12 Mill Lane"], []),
        ("Delivery Address\nCasino", ["Casino"], []),
        ("Stadium\nAddress\nCasino", ["Casino"], ["Stadium"]),
        ("Street\nCasino", ["Casino"], ["Street"]),
        ("Home;New Address\nWork;Casino", ["Casino"], ["Home, New Address"]),
        ("Town Hall\nCasino", ["Town Hall", "Casino"], []),
        ("Place\nCasino\nPlace", ["Casino"], ["Place"]),
        ("A,Stadium\nname,place\nB,Casino\nNAME,PLACE", ["Casino"], ["A, Stadium"]),
        ("# 12 Mill Lane\nCasino\n// later", ["Casino"], ["# 12 Mill Lane", "// later"]),
        ("# name,lat,lon\n# A,1.5,2\n# 2,3.5,4", [(3.5, 4)], ["# A, 1.5, 2"]),
        ("name,address,kg\nA,Casino,4\nTotal,,4", ["Casino"], ["Total, 4"]),
        ("name,lat,lon\nTotal,43.5,7.5\nTOTAL,349.5,59.5", [(43.5, 7.5)], ["TOTAL, 349.5, 59.5"]),
        ("name,lat,lon\nA,1.5,2.5\nB,1.25,2\nTotal,2.75,4.5", [(1.5, 2.5), (1.25, 2)], ["Total, 2.75, 4.5"]),
        ("name,lat,lon\nA,1.5,2.5\nAverage,1.5,2.5", [(1.5, 2.5)], ["Average, 1.5, 2.5"]),
        ("```markdown\n| Name | Address |\n|:--|--:|\n| A | 9, Mill Lane |\n```", ["9, Mill Lane"], []),
        ("Here:\n\n| **Address** |\n| --- |\n| Casino |\n\nEnjoy", ["Casino"], ["Here:", "Enjoy"]),
        ("```\nCasino\nStadium\n```", ["Casino", "Stadium"], []),
    ],
)
def test_no_row_is_dropped_unsaid(written, caplog, text, expected, skipped):
    assert points(written(text)) == expected
    assert [message.split("'")[1] for message in caplog.messages if "Skipped" in message] == skipped


def test_a_second_header_in_another_order_is_refused(written):
    with pytest.raises(nav.BadInput, match=r"line 3: .*another order"):
        points(written("name,place\nA,Casino\nplace,name\nStadium,B"))


def test_all_the_bad_rows_are_reported_at_once(written):
    with pytest.raises(nav.BadInput, match=r'(?s)30 problems.*line 3: "x" is not a lat.*line 22: .*and 10 more'):
        points(written("name,lat,lon\nA,1,2\n" + "B,x,2\n" * 30))
    with pytest.raises(nav.BadInput, match=r"(?s)2 problems.*line 2: .*line 4: "):
        read_speeds(written("way,speed\n1,fast\n2,5\nx,5"))


def test_a_trip_that_the_first_release_saved_reads_back(written):
    text = (
        "\ufeffstop,name,lat,lon,distance_m,duration_s\n1,Stade Louis II,43.7276,7.4156,0.0,0.0\n"
        '2,"\'=Café, ""A""",-30.03,-51.22,2200.5,301.2\n3,"\'-30.030000,-51.220000",-30.03,-51.22,2200.5,301.2\n'
        "4,Total,43.7,7.4,3000.0,400.0\n5,'t Hoekje,43.0,7.0,3100.0,410.0\n"
        "6,Stade Louis II,43.7276,7.4156,4400.0,600.0\n"
    )
    assert nav.read_stops(written(text)) == [
        nav.Stop("Stade Louis II", (43.7276, 7.4156), 2),
        nav.Stop('=Café, "A"', (-30.03, -51.22), 3),
        nav.Stop("-30.030000,-51.220000", (-30.03, -51.22), 4),
        nav.Stop("Total", (43.7, 7.4), 5),
        nav.Stop("'t Hoekje", (43, 7), 6),
        nav.Stop("Stade Louis II", (43.7276, 7.4156), 7),
    ]


@pytest.mark.parametrize(("encoding", "name"), [("windows-1252", "Musée"), ("gbk", "中山路")])
def test_an_encoding_is_named_and_never_guessed(written, encoding, name):
    file = written(f"place\n{name}", encoding=encoding)
    with pytest.raises(nav.BadInput, match=f"--encoding.*{encoding}"):
        points(file)
    assert points(file, encoding=encoding) == [name]
    assert points(written(f"place\n{name}", encoding="utf-8-sig"), encoding=encoding) == [name]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0", 5])
def test_an_unknown_encoding(written, encoding):
    with pytest.raises(nav.BadInput, match="Unknown encoding"):
        points(written("Casino"), encoding=encoding)


def test_a_workbook_as_people_make_it(workbook, caplog):
    rows = [["Monday"], [], [None, "Street", "No.", "City", "Zip"], [None, "Mill Lane", 12.0, None, 21117.0, "note"]]
    file = workbook(
        lambda book: book.get_worksheet_by_name("Round").merge_range("D4:D5", "Ashby"),
        Notes=[["Drive safely"]], Round=[*rows, [None, "Long Road", "3-5"]], Empty=[],
    )  # fmt: skip
    stops = [(stop.point, stop.line) for stop in nav.read_stops(file)]
    assert stops == [("12 Mill Lane, Ashby, 21117", 4), ("3-5 Long Road, Ashby", 5)]
    assert "and not 'Notes'" in caplog.text and "'Monday'" in caplog.text


def test_dates_and_errors_in_a_workbook_are_named(workbook):
    rows = [["street", "housenumber", "city"], ["A", date(2026, 3, 5), "B"], ["A", 1, "#N/A"], ["#REF!", 1, "B"]]
    with pytest.raises(nav.BadInput, match=r"(?s)'S', row 2: .*is a date.*row 3: .*#N/A.*row 4: .*#REF!"):
        points(workbook(S=rows))


def test_the_user_chooses_among_sheets_of_stops(workbook, written):
    file = workbook(Monday=[TITLES, DEPOT], Tuesday=[["place"], ["Casino"]])
    with pytest.raises(nav.BadInput, match=r"'Monday', 'Tuesday'.*--sheet"):
        points(file)
    assert points(file, sheet="tuesday") == ["Casino"]
    with pytest.raises(nav.BadInput, match=r"no sheet called 'Friday'.*'Monday'"):
        points(file, sheet="Friday")
    with pytest.raises(nav.BadInput, match="not a workbook"):
        points(written("Casino"), sheet="Monday")


def test_a_hidden_sheet_is_passed_over_aloud(workbook, caplog):
    file = workbook(lambda book: book.worksheets()[1].hide(), New=[TITLES, DEPOT], Old=[["place"], ["Casino"]])
    assert points(file) == [(43.7276, 7.4156)]
    assert "'Old'" in caplog.text


def test_speeds_in_a_workbook(workbook):
    assert read_speeds(workbook(S=[["way", "speed (m/s)"], [1234567890, 10]])) == {1234567890: 36}


def test_workbooks_too_large_are_refused_before_they_are_read(workbook, monkeypatch):
    with pytest.raises(nav.BadInput, match="column XFD and row 1,048,576"):
        points(workbook(lambda book: book.worksheets()[0].write("XFD1048576", "x"), S=[TITLES, DEPOT]))
    monkeypatch.setattr(table_workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(nav.BadInput, match="unpacks to more"):
        points(workbook(S=[TITLES, DEPOT]))


def test_a_damaged_workbook_gives_stops_or_bad_input(workbook):
    file, chance = workbook(S=[TITLES, DEPOT]), random.Random(0)
    whole = file.read_bytes()
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        file.write_bytes(damaged[: chance.choice([None, None, 2000])])
        with suppress(nav.BadInput):
            assert points(file) == [(43.7276, 7.4156)]
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("content.xml", "")
    with pytest.raises(nav.BadInput, match=r"not an \.xlsx"):
        points(file)


def features(*pairs):
    listed = [{"type": "Feature", "geometry": geometry, "properties": properties} for geometry, properties in pairs]
    return json.dumps({"type": "FeatureCollection", "features": listed}, indent=1)


def test_geojson_points_are_stops(written):
    point = {"type": "Point", "coordinates": [7.4156, 43.7276, 12]}
    text = features((point, {"name": "A", "lat": 1, "lon": 2}), (None, {"address": "B", "city": "C"}), (point, None))
    stops = nav.read_stops(written(text, "stops.geojson"))
    assert [(stop.label, stop.point) for stop in stops] == [
        ("A", (43.7276, 7.4156)), ("B, C", "B, C"), ("43.7276,7.4156", (43.7276, 7.4156)),
    ]  # fmt: skip


def test_features_that_are_no_stops_are_named(written):
    line, metres = {"type": "LineString", "coordinates": [[1, 2]]}, {"type": "Point", "coordinates": [4e5, 5e6]}
    with pytest.raises(nav.BadInput, match=r"(?s)feature 1: .*LINESTRING.*feature 2: .*neither.*feature 3: .*metres"):
        points(written(features((line, {}), (None, {}), (metres, {}))))
