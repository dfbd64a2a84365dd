"""Learning recovers the traffic that made-up tracks were driven in."""

import json
import pickle
from datetime import UTC, datetime

import numpy as np
import pytest

import navplanner as nav
from navplanner.streets.queries import learn

MONDAY = datetime(2027, 3, 1, tzinfo=UTC).timestamp()
DRAWING = """
A    B    C    D    E    F    G

          H    I    J
"""
ROAD, STREET_S = "ABCDEFG", 500 / (24 / 3.6)
WAYS = "AB BC CD DE EF FG CH DI EJ"


@pytest.fixture
def town(sketch):
    return sketch(DRAWING, WAYS)


def drive(town, hour, slowdown=1.0, *, slower=None, waits=None, road=ROAD):
    """A fix every 5 s. `slower` is by the letter that a street ends at, and so are `waits`."""
    times, points = [0.0], [town[road[0]]]
    for letter in road[1:]:
        times.append(times[-1] + STREET_S * slowdown * (slower or {}).get(letter, 1))
        times.append(times[-1] + (waits or {}).get(letter, 1e-6))
        points += [town[letter]] * 2
    seconds = np.arange(0, times[-1], 5)
    lat, lon = (np.interp(seconds, times, axis) for axis in np.array(points).T)
    return np.column_stack([lat, lon, MONDAY + 3600 * hour + seconds])


def seconds_by_street(planner, traffic, when):
    frame = planner.street_traffic(traffic, f"2027-03-{when}")
    seconds = 3.6 * frame["length"] / frame["speed_kmh"] + frame["delay_s"]
    return {chr(u) + chr(v): each for (u, v, _), each in seconds.items()}


def slowdown_of_road(planner, traffic, when):
    seconds = seconds_by_street(planner, traffic, when)
    return sum(seconds[ROAD[at : at + 2]] for at in range(6)) / (6 * STREET_S)


def test_hours_are_learnt_and_unseen_ones_fall_towards_free_flow(town):
    planner = town.planner()
    traffic = planner.learn_traffic([drive(town, hour, factor) for hour, factor in [(8, 2), (13, 1.3)] * 20])
    at = {when: slowdown_of_road(planner, traffic, when) for when in ("01 08:30", "01 13:30", "01 09:30", "01 03:00")}
    assert (at["01 08:30"], at["01 13:30"]) == pytest.approx((2, 1.3), rel=0.03)
    assert 1.5 < at["01 09:30"] < 1.97
    assert 0.95 < at["01 03:00"] < 1.15
    assert slowdown_of_road(planner, traffic, "02 08:30") > 1.8
    assert slowdown_of_road(planner, traffic, "07 08:30") < 1.3
    assert traffic.report.error < 0.03
    assert traffic.report.free_flow_error == pytest.approx((1 / 2 + 0.3 / 1.3) / 2, abs=0.02)
    assert (traffic.report.tracks_held_out, traffic.report.hours_seen) == (40, 2)


def test_a_street_departs_from_its_class_as_far_as_the_tracks_show(town):
    planner, contrast = town.planner(), {}
    for count in (3, 60):
        tracks = [drive(town, 8, slower={"D": 2}), drive(town, 8, road=ROAD[::-1])] * count
        seconds = seconds_by_street(planner, planner.learn_traffic(tracks), "01 08:00")
        contrast[count] = seconds["CD"] / seconds["DC"]
    assert 1.1 < contrast[3] < contrast[60] == pytest.approx(2, rel=0.15)


def test_a_junction_gets_its_wait(town):
    planner = town.planner()
    traffic = planner.learn_traffic([drive(town, 8, waits={"D": 60}), drive(town, 8, road="ABCD")] * 30)
    delays = planner.street_traffic(traffic, "2027-03-01 08:00")["delay_s"]
    assert chr(delays.idxmax()[1]) in "DE"
    assert slowdown_of_road(planner, traffic, "01 08:00") == pytest.approx(1 + 10 / STREET_S, rel=0.05)


def test_a_jam_in_one_direction_and_period_is_kept_there(town):
    planner = town.planner()
    traffic = planner.learn_traffic([drive(town, 8, slower={"D": 2.5}), drive(town, 13)] * 60)
    morning, noon = (seconds_by_street(planner, traffic, when) for when in ("01 08:00", "01 13:00"))
    assert morning["CD"] / noon["CD"] > 2
    assert morning["FG"] / noon["FG"] == pytest.approx(1, abs=0.1)


def test_stops_gaps_and_jumps_are_left_out_and_said(town):
    planner, gap, jump = town.planner(), drive(town, 8, 1.5), drive(town, 8, 1.5)
    gap = np.delete(gap, slice(30, 90), axis=0)
    jump[60, 0] += 0.01
    twice = drive(town, 8, 1.5).repeat(2, axis=0)
    traffic = planner.learn_traffic([drive(town, 8, 1.5, waits={"C": 1200, "G": 100}), gap, jump, twice] * 3)
    assert slowdown_of_road(planner, traffic, "01 08:00") == pytest.approx(1.5, rel=0.04)
    left_out_s = {reason.split()[0]: seconds / 3 for reason, seconds in traffic.report.left_out_s.items()}
    assert (left_out_s["stops"], left_out_s["gaps"]) == pytest.approx((1200, 300), rel=0.05)
    assert left_out_s["waits"] > 100


def test_tracks_left_out_are_named(town, caplog):
    good = drive(town, 8)
    tracks = {
        "good": good,
        "timeless": good[:, :2],
        "stopwatch": good - [0, 0, good[0, 2]],
        "abroad": good + np.array([1, 0, 0]),
        "parked": good[:3],
        "on foot": drive(town, 8, 10),
    }
    report = town.planner().learn_traffic(tracks).report
    assert sorted(report.tracks_left_out.values()) == sorted([name] for name in list(tracks)[1:])
    assert "with no times: timeless." in caplog.text
    assert report.error is None
    assert "too few" in str(report)
    with pytest.raises(nav.BadInput, match=r"no track to learn car traffic from.*no times"):
        town.planner().learn_traffic(good[:, :2])


def test_the_file_names_no_street_that_few_tracks_pass_or_that_they_end_on(town):
    tracks = [drive(town, 8, slower={"B": 2, "D": 2})] * 9 + [drive(town, 8, 2, road="CDEFG")] * 2
    ways = set(town.planner().learn_traffic(tracks).to_frame()["way"].dropna())
    assert town.way_id["CD"] in ways
    assert not ways & {town.way_id["AB"], town.way_id["FG"]}
    lone = town.planner().learn_traffic(tracks[:2]).to_frame()
    assert lone[["way", "node", "tile"]].isna().all(axis=None)


def test_a_rider_keeps_their_pace_at_unseen_hours(town):
    rider = town.planner("bike")
    traffic = rider.learn_traffic([drive(town, 8)] * 5)
    assert traffic.modes == ["bike"]
    assert slowdown_of_road(rider, traffic, "07 03:00") == pytest.approx(1, abs=0.06)


def test_it_is_saved_exactly_and_ignores_todays_changes(town, tmp_path):
    planner, tracks, heard = town.planner(), [drive(town, 8, 2)] * 5, []
    traffic = planner.learn_traffic(tracks, progress=heard.append)
    nav.save(pickle.loads(pickle.dumps(traffic)), tmp_path / "traffic.csv")
    assert nav.read_traffic(tmp_path / "traffic.csv").columns() == traffic.columns()
    assert planner.avoiding(ways=[town.way_id["CD"]]).learn_traffic(tracks).columns() == traffic.columns()
    assert heard == sorted(heard)
    assert heard[-1] == pytest.approx(1)


def test_too_many_fixes_are_refused(town, monkeypatch):
    monkeypatch.setattr(learn, "MAX_FIXES", 10)
    with pytest.raises(nav.BadInput, match="limit"):
        town.planner().learn_traffic(drive(town, 8))


def test_a_page_shows_the_slowest_hour_or_that_asked_for(town, traffic):
    planner, feed = town.planner(), traffic("days,hour,slowdown", "We,17,2.5")
    assert planner.street_traffic(feed)["congestion"].to_numpy() == pytest.approx(2.5)
    assert "Mittwoch 17:00" in nav.draw_map(planner, feed, language="de").get_root().render()
    assert "Monday 08:00" in nav.draw_map(planner, feed, depart="2027-03-01 08:30").get_root().render()
    with pytest.raises(nav.BadInput, match="Give both"):
        nav.draw_map(feed)


def test_the_command_saves_a_file_and_a_page(command, monaco_file, tmp_path):
    tracks, outputs = monaco_file.with_name("deliveries.csv"), ("-o", "traffic.csv", "-o", "traffic.html")
    report = json.loads(command("learn", monaco_file, tracks, *outputs, "--json", cwd=tmp_path).stdout)
    assert report["error"] < report["free_flow_error"] / 2
    assert nav.read_traffic(tmp_path / "traffic.csv").modes == ["car"]
    assert "08:00" in (tmp_path / "traffic.html").read_text(encoding="utf-8")
    refused = command("learn", monaco_file, tracks, "-o", tracks)
    assert (refused.returncode, "is an input" in refused.stderr) == (2, True)
