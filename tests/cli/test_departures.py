"""--depart and --traffic, and the times and labels in all that the commands print and save."""

import csv
import json
import re
from pathlib import Path

import pytest

import navplanner as nav
from navplanner.render.notebook import notebook_html
from navplanner.render.replay.streets import street_replay
from navplanner.streets.queries.searches import searched_legs
from tests.timed_town import CLOSED, OPEN, timed_town, typed


@pytest.fixture
def town(tmp_path):
    town = timed_town(tmp_path)
    (tmp_path / "stops.csv").write_text("\n".join(["lat,lon", *typed(town, "adf")]))
    return town


@pytest.fixture
def ask(run, town):
    origin, destination = typed(town, "ad")
    own = {
        "route": ["--from", origin, "--to", destination], "reach": ["--from", origin], "streets": [],
        "routes": ["stops.csv"] * 2, "nearest": ["stops.csv"] * 2,
    }  # fmt: skip
    return lambda command, *more: run(command, town.file, *own.get(command, ["stops.csv"]), *more)


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("command", ["route", "trip", "reach", "matrix", "routes", "nearest", "streets"])
def test_every_command_says_once_what_its_times_stand_for(ask, town, command):
    def said(*options):
        result = ask(command, *options)
        assert result.code == 0
        return result.err if command not in ("route", "trip", "reach") else result.out

    assert said().count("Without traffic") == 1 and "traffic" not in said("--mode", "foot")
    timed = said("--depart", OPEN, "--traffic", town.traffic)
    assert timed.count("With traffic") == 1 and "Mon, Jan 11, 2027 12:00" in timed
    assert "With traffic" in said("--traffic", town.traffic)
    ask(command, "--depart", OPEN, "-o", "page.html")
    assert re.search("Jan 11, 2027 12:00.{1,60}Without traffic", Path("page.html").read_text("utf-8"))


@pytest.mark.parametrize("command", ["route", "trip", "reach", "matrix", "routes", "nearest"])
def test_json_and_geojson_have_the_fields(ask, town, command):
    plain = json.loads(ask(command, "--json").out)
    assert plain.get("rows", [plain])[0]["has_traffic"] is False
    timed = json.loads(ask(command, "--json", "--depart", OPEN, "--traffic", town.traffic, "-o", "a.geojson").out)
    for fields in timed.get("rows", [timed])[0], json.loads(Path("a.geojson").read_text())["features"][0]["properties"]:
        assert fields["has_traffic"] is True and fields["depart"] == f"{OPEN}:00+00:00"


def test_a_route_follows_its_departure(ask):
    metres = [json.loads(ask("route", "--depart", at, "--json").out)["distance_m"] for at in (OPEN, CLOSED)]
    assert metres == pytest.approx([600, 1000], rel=0.01)
    assert "Start Mo., 11. Jan. 2027 12:00 · Ankunft 12:0" in ask("route", "--depart", OPEN, "--language", "de").out
    assert "As of Mon, Jan 11, 2027 12:00" in ask("route", "--depart", OPEN, "--compare").out
    assert "Arrival 02:01 WEST" in ask("route", "--depart", "2027-03-28 00:59:20").out


def test_files_have_the_times(ask):
    route = json.loads(ask("route", "--depart", OPEN, "--json", "-o", "a.gpx").out)
    times = re.findall("<time>(.*)Z</time>", Path("a.gpx").read_text())
    assert len(times) == len(route["coordinates"]) and times == sorted(set(times))
    assert [f"{times[0]}+00:00", f"{times[-1]}+00:00"] == [route["depart"], route["arrive"]]
    ask("route", "--depart", OPEN, "-o", "a.csv")
    assert [rows("a.csv")[at]["depart"] for at in (0, -1)] == [route["depart"], route["arrive"]]


def test_a_trip_past_midnight_names_the_day_and_reads_back(ask, run, town):
    table = ask("trip", "--depart", "2027-01-11 23:59", "-o", "trip.csv").out.splitlines()
    assert table[0].endswith("Arrival") and table[1].endswith(" 23:59") and "Tue, Jan 12 00:0" in table[4]
    assert rows("trip.csv")[-1]["arrive"].startswith("2027-01-12T00:0")
    assert run("trip", town.file, "trip.csv").code == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--depart", "soon"], "no time of departure"),
        (["--depart", ""], "no time of departure"),
        (["--depart", "1800-01-01 08:00"], "from 1971 to 2200 with a time of day, not 1800-01-01 08:00"),
        (["--traffic", "none.csv"], "none.csv"),
        (["--traffic", "traffic.csv", "--mode", "bike"], "is for car travel, not bike"),
        (["--traffic", "traffic.csv", "-o", "traffic.csv"], "traffic.csv"),
    ],
)
def test_a_slip_is_refused_before_the_map_is_opened(ask, monkeypatch, options, message):
    monkeypatch.setattr(nav.Planner, "open", None)
    result = ask("route", *options)
    assert result.code == 2 and message in result.err


def test_a_departure_is_not_rounded_into_the_next_day(ask):
    assert (
        "Departure Mon, Jan 11, 2027 23:59 · Arrival Tue, Jan 12 00:"
        in ask("route", "--depart", "2027-01-11 23:59:45").out
    )
    assert "  23:59\n" in ask("trip", "--depart", "2027-01-11 23:59:45").out


def test_tracks_have_their_own_times(ask, run):
    offered = run("match", "--help").out
    assert "--avoid" in offered and not re.search("--depart|--traffic|--max-snap|cost", offered)
    assert "--depart" in run("route", "--help").out
    assert "do not apply to tracks" in ask("match", "--depart", OPEN).err


def test_a_notebook_and_a_replay(town):
    planner = town.planner()
    assert "Arrival 12:0" in notebook_html(planner.route(town["a"], town["d"], depart=OPEN))
    for depart in (None, CLOSED):
        comparison = planner.compare(town["a"], town["d"], depart=depart)
        replay, trial = street_replay(comparison), comparison.trials[0]
        assert any("g and h are hidden" in note for note in replay["notes"]) == bool(depart)
        assert [leg.sources == {} for leg in searched_legs(trial.result.scenario, trial)] == [bool(depart)]
