"""What a traffic file means, and that it keeps its meaning."""

import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import navplanner as nav
from navplanner.streets.network.graphs.views import edge_names
from navplanner.streets.traffic import reading

VERSION_1 = Path(__file__).with_name("version-1.csv")
MONDAY_8, MONDAY_17, TUESDAY_17, SUNDAY_23 = 8, 17, 41, 167
DRAWING = """

 A B x C D
   E
"""


@pytest.fixture
def town(sketch):
    ways = {"ABxC": "highway=primary", "CD": "", "BE": ""}
    return sketch(DRAWING, ways, nodes={"C": "highway=traffic_signals"})


def laid(traffic, planner):
    """A function from a street's two letters and an hour to its slowdown and delay."""
    congestion = traffic.congestion(planner.network, planner.profile)
    segments = np.arange(len(planner.network.speed_kmh), dtype=np.int32)
    named = {chr(u) + chr(v): at for at, (u, v, _) in enumerate(edge_names(planner.network, segments))}
    return lambda street, hour: pytest.approx(
        (congestion.slowdown.at(hour)[named[street]], congestion.delay_s.at(hour)[named[street]]), rel=1e-5
    )


def test_a_version_1_file_keeps_its_meaning(town):
    planner, traffic = town.planner(), nav.read_traffic(VERSION_1)
    at = laid(traffic, planner)
    assert at("AB", 3) == (1.5, 0)
    assert at("EB", 3) == (1.5, 4)
    assert at("BC", MONDAY_8) == (3, 15)
    assert at("BA", MONDAY_8) == (64 / 16, 0)
    assert at("BA", SUNDAY_23) == at("BA", 1).expected
    assert at("BA", 1) == (1.2, 0)
    assert at("CD", 1) == (1.5, 0)
    assert at("DC", MONDAY_17) == (1.5, 30)
    assert at("DC", TUESDAY_17) == (1.5, 10)
    turns = traffic.congestion(planner.network, planner.profile).turn_slowdown
    assert turns[[7, MONDAY_8]] == pytest.approx([2, 3])


def test_it_is_saved_as_it_was_read_and_pickles(tmp_path):
    nav.save(pickle.loads(pickle.dumps(nav.read_traffic(VERSION_1))), tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text("utf-8-sig") == VERSION_1.read_text()


def test_it_survives_a_spreadsheet(traffic, tmp_path):
    original = nav.read_traffic(VERSION_1)
    german = VERSION_1.read_text().replace(",", ";").replace(".0", "").replace(".", ",").replace("\n", "\r\n")
    assert traffic(german).columns() == original.columns()
    original.to_frame().to_excel(tmp_path / "traffic.xlsx", index=False)
    assert nav.read_traffic(tmp_path / "traffic.xlsx").columns() == original.columns()


def test_the_most_specific_speed_wins_in_any_order(traffic, town):
    rows = [",,primary,,,32", "1,,,,,16", "1,forward,,,,8", "1,forward,,weekdays,7-9,4", "1,forward,,Monday,8:00 AM,2"]
    for ordered in (rows, rows[::-1]):
        at = laid(traffic("Way ID,Direction,highway,Day,Hour,Speed (km/h)", *ordered), town.planner())
        assert [at("AB", hour) for hour in (6, 7, 8, 9)] == [(8, 0), (16, 0), (32, 0), (8, 0)]
        assert at("BA", 8) == (4, 0)
        assert at("CD", 8) == (1, 0)


def test_a_delay_within_a_street_adds_to_that_at_its_end(traffic, town):
    at = laid(traffic("way,direction,node,delay", f",,{ord('x')},5", f"1,forward,{ord('C')},20"), town.planner())
    assert [at(street, 0) for street in ("BC", "CB", "DC")] == [(1, 25), (1, 5), (1, 0)]


def test_a_feed_only_caps_a_rider(traffic, town, caplog):
    at = laid(traffic("way,speed_mph,slowdown", "1,40,", "2,5,", "3,,3"), town.planner("bike"))
    assert [at(street, 0) for street in ("AB", "CD", "BE")] == [(1, 0), (16 / 8.04672, 0), (1, 0)]
    assert "not used for bike travel" in caplog.text


def test_traffic_of_one_mode_serves_no_other(traffic, town, caplog):
    with pytest.raises(nav.BadInput, match="is for car travel, not foot"):
        laid(nav.read_traffic(VERSION_1), town.planner("foot"))
    assert laid(traffic("mode,slowdown", "car,3", "foot,1.1"), town.planner("foot"))("AB", 0) == (1.1, 0)
    assert "rows for car travel are not used" in caplog.text


def test_a_mode_is_named_in_any_case(traffic, town):
    van = nav.Planner.open(town.file, replace(town.planner().profile, name="Van"), cache=False)
    assert traffic("mode,slowdown\nVan,2").congestion(van.network, van.profile).slowdown.at(0).max() == pytest.approx(2)


def test_what_is_left_out_is_said(traffic, town, caplog):
    feed = traffic("way,speed_kmh,source", "1,32,a", "2,NaN,b", "98,20,c", "99,20,d")
    assert laid(feed, town.planner())("AB", 0) == (2, 0)
    for said in ("2 of its 3 rows are not used", "way 98, way 99", "not used: source", "line 3: Skipped"):
        assert said in caplog.text
    with pytest.raises(nav.BadInput, match="for another map"):
        laid(traffic("way,speed_kmh", "99,20"), town.planner())


def test_it_fits_a_graph_of_the_same_map(monaco, traffic):
    way = monaco.streets()["osmid"].mode()[0]
    feed, lengths = traffic("way,direction,slowdown", f"{way},forward,2"), []
    for planner in (monaco, nav.Planner.from_networkx(monaco.graph)):
        is_slow = feed.congestion(planner.network, planner.profile).slowdown.at(0) > 1
        lengths.append(planner.network.streets.length_m.repeat(2)[is_slow & (planner.network.speed_kmh > 0)].sum())
    assert 0 < lengths[0] == pytest.approx(lengths[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version,lane,pace|2,1,3", "version 2 of the traffic format"),
        ("way,hour|1,8", "needs a column speed_kmh"),
        ("way,speed_kmh", "has no traffic"),
        ("way,speed_kmh|1,", "no row that gives"),
        ("way,speed_kmh|1,0", "To close a way"),
        ("way,speed_kmh|1.2E+11,30", "spreadsheet rounded"),
        ("way,speed_kmh|1,30,5", "3 cells"),
        ("way,speed_kmh|1,30|1,40", "line 3: An earlier row"),
        ("way,speed_kmh|,30", "A speed needs a way"),
        ("way,days,speed_kmh|1,0,30", "number them in different ways"),
        ("way,hour,speed_kmh|1,08:15,30", "not a whole hour"),
        ("way,direction,speed_kmh|1,north,30", "no direction"),
        ("way,start_node,speed_kmh|1,2,30", '"start_node" is not known'),
        ("node,delay_min|1,2", '"delay_min" is not known'),
        ("way,delay_s|1,30", "A delay needs a node"),
        ("way,turn_slowdown|1,2", "whole map"),
        ("tile,slowdown|3/1/1,2", "no tile"),
        ("slowdown|-1", "not a slowdown"),
    ],
)
def test_bad_files_are_refused(traffic, text, message):
    with pytest.raises(nav.BadInput, match=message):
        traffic(*text.split("|"))


def test_too_many_rows_are_refused(traffic, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 1)
    with pytest.raises(nav.BadInput, match="limit"):
        traffic("way,speed_kmh", "1,30", "2,30")


def test_a_long_highway_tag_in_any_script_does_no_harm(sketch, traffic):
    town = sketch(DRAWING, {"ABxC": "highway=primary", "CD": {"highway": "路" * 11}, "BE": ""})
    at = laid(traffic("junction,delay_s", "side_road,4"), town.planner())
    assert at("EB", 3) == (1, 4) and at("AB", 3) == (1, 0)
