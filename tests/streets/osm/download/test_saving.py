import gzip
import re
import socket
import time
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import osmium
import osmnx
import pytest
import tenacity

import navplanner as nav
from navplanner.streets.osm.download import overpass
from navplanner.streets.osm.map_file import open_map
from navplanner.streets.places.index import PlaceIndex
from navplanner.streets.scenery.building.reading import read_scenery
from tests.streets.osm.download.fake_services import BOUNDARY, DUPLICATE, Reply, fake_services, sample
from tests.streets.scenery.landscape import kinds_at

BOX = (7.424, 43.737, 7.430, 43.741)
TIMED_OUT = b'<remark> runtime error: Query timed out in "print" at line 9 after 301 seconds. </remark>\n</osm>'


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Waits are recorded instead of waited."""
    with fake_services(monkeypatch) as server:
        server.waits = []
        monkeypatch.setattr(tenacity.nap, "time", SimpleNamespace(sleep=server.waits.append))
        monkeypatch.setattr(osmnx._nominatim, "time", SimpleNamespace(sleep=lambda _: None))
        yield server


@pytest.fixture
def output(tmp_path):
    return tmp_path / "map.osm.pbf"


def contents(path):
    with open_map(path) as source:
        return {(item.type_str(), item.id): dict(item.tags) for item in osmium.FileProcessor(source)}


def test_a_place_comes_with_all_that_routing_and_search_need(server, output, capsys):
    saved = nav.download("Monaco", output)

    got = contents(saved)
    local = {key: item for key, item in sample().items() if BOUNDARY.intersects(item.geometry)}
    roads = {key for key, item in local.items() if key[0] == "w" and {"highway", "route"} & set(item.tags)}
    piers = {key for key, item in local.items() if item.tags.get("man_made") == "pier"}
    turns = {key for key, item in local.items() if item.tags.get("type") == "restriction"}
    assert len(roads) > 500 and piers and len(turns) > 10
    for key in roads | piers | turns:
        for needed in filter(sample().__contains__, (key, *sample()[key].members)):
            assert got[needed] == sample()[needed].tags
    assert len(got) < len(sample()) / 2
    places = PlaceIndex.open(saved, None)
    assert places.resolve("Stade Louis II").kind == "stadium"
    assert places.resolve("Palais Princier").osm.startswith("relation/")
    assert places.resolve("Rue Grimaldi, La Condamine").note is None
    assert {"boundary", "entrance"} <= {key for tags in got.values() for key in tags}
    assert saved.area_km2 == pytest.approx(3.2, abs=0.2)
    assert "Monaco, the principality (3." in capsys.readouterr().err
    assert [name for name, _ in server.requests] == ["search", "interpreter"]
    assert all(agent.startswith("navplanner/") for _, agent in server.requests)


def test_a_download_has_the_scenery_of_its_box(output, monaco):
    got, whole = read_scenery(Path(nav.download(BOX, output))), monaco.scenario.prepared.scenery
    sea, casino, gardens = (43.7375, 7.4297), (43.7391, 7.4282), (43.7407, 7.4266)
    assert kinds_at(got, sea) == {"sea"} and kinds_at(got, casino, "buildings") == {"building"}
    assert "park" in kinds_at(got, gardens)
    for point in product(np.linspace(BOX[1], BOX[3], 6), np.linspace(BOX[0], BOX[2], 6)):
        assert kinds_at(got, point) - {"square"} == kinds_at(whole, point) - {"square"}  # the server adds a square


def test_a_large_area_comes_without_buildings(output, monkeypatch):
    def plain_buildings():
        return sum(tags == {"building": "yes"} for tags in contents(nav.download(BOX, output)).values())

    assert plain_buildings() > 20
    monkeypatch.setattr(overpass, "MAX_KM2_WITH_BUILDINGS", 0.1)
    assert plain_buildings() == 0


@pytest.mark.parametrize("name", ["a.pbf", "a.osm", "a.osm.gz", "A.OSM.BZ2"])
def test_every_format_holds_the_same_map(server, output, name):
    assert contents(nav.download(BOX, output.with_name(name))) == contents(nav.download(BOX, output))
    assert {name for name, _ in server.requests} == {"interpreter"}


@pytest.mark.parametrize("centre", [(43.7392, 7.4285), "43.7392N 7.4285E", "Casino"])
def test_a_radius_around_a_point_or_a_name(output, centre):
    saved = nav.download(centre, output, radius_m=200)
    assert saved.area_km2 == pytest.approx(0.16, rel=0.01)
    assert ("w", 161769674) in contents(saved)


def test_osmnx_keeps_its_settings_and_writes_no_cache(output, monkeypatch):
    monkeypatch.chdir(output.parent)
    before = dict(vars(osmnx.settings))
    nav.download("Casino", output, radius_m=200)
    with pytest.raises(nav.BadInput):
        nav.download("Atlantis", output)
    assert vars(osmnx.settings) == before
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("name", ["search", "interpreter"])
@pytest.mark.parametrize(
    ("fault", "wait_s"),
    [
        (lambda body: Reply(429), 30),
        (lambda body: Reply(429, headers=[("Retry-After", "90")]), 90),
        (lambda body: Reply(502), 5),
        (lambda body: Reply(504), 5),
        (lambda body: None, 5),
        (lambda body: Reply(200, body[:50], [("Content-Length", len(body))]), 5),
    ],
)
def test_a_passing_fault_is_retried_in_view(server, output, capsys, name, fault, wait_s):
    server.faults[name].append(fault)
    assert ("w", 161769674) in contents(nav.download("Casino", output, radius_m=200))
    assert server.waits == [wait_s]
    assert f"(try 1 of 4). Trying again in {wait_s} s." in capsys.readouterr().err


def test_the_last_try_does_not_meet_the_duplicate_filter(server, output):
    server.faults["interpreter"] += [lambda body: Reply(504)] * 3
    assert ("w", 161769674) in contents(nav.download(BOX, output))
    assert len(set(server.queries)) == 4


def test_the_same_download_can_be_made_a_fourth_time(server, output):
    sizes = {nav.download(BOX, output).size_bytes for _ in range(4)}
    assert (len(sizes), server.waits) == (1, [5])


def test_the_memory_that_is_reserved_fits_the_area(server, output):
    for radius_m in (200, 3200, 25_000):
        nav.download((43.7392, 7.4285), output, radius_m=radius_m)
    assert server.reserved_mib == [32, 61, 512]


def test_more_memory_is_reserved_when_it_runs_out(server, output, capsys):
    server.needed_mib = 300
    assert ("w", 161769674) in contents(nav.download(BOX, output))
    assert server.reserved_mib == [32, 128, 512]
    assert "Asking again with 512 MiB" in capsys.readouterr().err


def test_memory_does_not_grow_for_ever(server, output):
    server.needed_mib = 5000
    with pytest.raises(nav.DownloadError, match=r"out of memory with 1,024 MiB.*smaller area"):
        nav.download(BOX, output)
    assert server.reserved_mib == [32, 128, 512, 1024]


def test_a_square_comes_whole_though_only_a_corner_is_in_the_area(output):
    key = "r", 9000000001
    square, got = sample()[key], contents(nav.download((43.7392, 7.4285), output, radius_m=80))
    assert got[key] == square.tags
    assert all(part in got for way in square.members for part in (way, *sample()[way].members))


def test_a_town_that_is_a_point_gets_no_other_results_polygon(server, output):
    with pytest.raises(nav.BadInput, match="Fontvieille, Monaco, which has no boundary"):
        nav.download("Fontvieille", output)
    assert server.queries == []


def test_a_town_that_is_a_point_gets_its_own_boundary(output):
    assert nav.download("Fontvieille, Monaco", output).area == "Fontvieille, the ward"


@pytest.mark.parametrize(
    ("place", "radius_m"), [("Fontvieille", None), ("Riviera", None), ("Riviera", 90_000), ((43.7392, 7.4285), None)]
)
def test_the_radius_that_a_refusal_advises_works(output, place, radius_m):
    with pytest.raises(nav.BadInput) as refusal:
        nav.download(place, output, radius_m=radius_m)
    advised = int(re.search(r"radius_m=(\d+)", str(refusal.value))[1])
    assert ("w", 161769674) in contents(nav.download(place, output, radius_m=advised))


def test_a_silent_server_is_asked_again(server, output, monkeypatch):
    nav.download(BOX, output)
    monkeypatch.setattr(overpass, "READ_TIMEOUT_S", 0.5)
    server.faults["interpreter"].append(lambda body: time.sleep(0.6))
    assert contents(nav.download(BOX, output))
    assert server.waits[0] == 5


def test_a_compressed_reply_is_unpacked(server, output):
    server.faults["interpreter"].append(lambda body: Reply(200, gzip.compress(body), [("Content-Encoding", "gzip")]))
    assert ("w", 161769674) in contents(nav.download(BOX, output))


@pytest.mark.parametrize(
    ("name", "fault", "tries", "message"),
    [
        ("search", lambda body: Reply(429), 4, "Nominatim .* 429 .*try 4 of 4"),
        ("search", lambda body: Reply(504), 4, "504"),
        ("search", lambda body: Reply(403, b"<p>Access blocked</p>"), 1, "403 Forbidden: Access blocked"),
        ("search", lambda body: Reply(200, b"<html>Log in</html>"), 1, "no list of places, but: Log in"),
        ("search", lambda body: Reply(200, b'[{"display_name": "x"}]'), 1, "cannot be used"),
        ("interpreter", lambda body: Reply(429), 4, "Overpass .* 429 .*try 4 of 4"),
        ("interpreter", lambda body: Reply(429, headers=[("Retry-After", "7200")]), 1, "7200 s"),
        ("interpreter", lambda body: Reply(400, b"ODbL <b>Error</b>: parse error"), 1, "Request: Error : parse"),
        ("interpreter", lambda body: Reply(200, body.replace(b"</osm>", TIMED_OUT)), 1, "part of the map.*timed out"),
        ("interpreter", lambda body: Reply(200, body[: len(body) // 2]), 4, "cut short"),
        ("interpreter", lambda body: Reply(200, b""), 4, "cut short"),
        ("interpreter", lambda body: Reply(200, b"<html>The server is probably too busy</html>"), 4, "too busy"),
        ("interpreter", lambda body: Reply(200, DUPLICATE), 4, "same query too often.*Try later"),
        ("interpreter", lambda body: Reply(200, b"<html>Log in</html>"), 1, "no map, but: Log in"),
        ("interpreter", lambda body: Reply(200, body.replace(b"</way>", b"", 1)), 1, "Cannot save"),
    ],
)
def test_a_failure_is_bounded_and_leaves_the_old_file(server, output, name, fault, tries, message):
    output.write_bytes(b"the old map")
    server.faults[name] += [fault] * 10
    with pytest.raises(nav.DownloadError, match=message):
        nav.download("Casino", output, radius_m=200)
    assert [asked for asked, _ in server.requests].count(name) == tries
    assert output.read_bytes() == b"the old map"
    assert list(output.parent.iterdir()) == [output]


def test_an_endless_reply_is_stopped(output, monkeypatch):
    monkeypatch.setattr(overpass, "MAX_FILE_BYTES", 1000)
    with pytest.raises(nav.DownloadError, match="regional extract"):
        nav.download(BOX, output)


@pytest.mark.parametrize("place", ["Monaco", BOX])
def test_a_server_that_cannot_be_reached_fails_at_once(server, output, place):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(nav.DownloadError, match="cannot be reached"):
            nav.download(place, output, overpass_url=url, nominatim_url=url)
    assert server.waits == []


@pytest.mark.parametrize(
    ("place", "radius_m", "message"),
    [
        ("Atlantis", None, "knows no place"),
        ("Casino", None, "Casino de Monte-Carlo, which has no boundary"),
        ("France", None, "limit is 2,500 km².*geofabrik"),
        ((-180, -90, 180, 90), None, "510,0"),
        ((7.43, 43.73, 7.42, 43.74), None, "west before east"),
        ((7.42, float("nan"), 7.43, 43.74), None, "finite"),
        ((43.7, 7.4), 1e9, "limit"),
        ((43.7, 7.4), -5, "positive"),
        ((43.7, 7.4), None, "needs a radius"),
        (BOX, 100, "not with a box"),
        (" ", None, "empty"),
    ],
)
def test_a_bad_area_never_reaches_overpass(server, output, place, radius_m, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.download(place, output, radius_m=radius_m)
    assert "interpreter" not in dict(server.requests)


@pytest.mark.parametrize(("name", "message"), [("map.txt", "must end in"), ("no/map.osm", "does not exist")])
def test_a_bad_output_is_refused_before_any_request(server, tmp_path, name, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.download("Monaco", tmp_path / name)
    assert server.requests == []


def test_an_area_without_roads_saves_nothing(output):
    with pytest.raises(nav.BadInput, match="no roads"):
        nav.download((7.4285, 43.7392), output, radius_m=200)
    assert not output.exists()


def test_the_servers_words_stay_text(output, capsys):
    nav.download("Escapes", output, radius_m=100)
    assert "[red]Mon [2Jaco[/oops]" in capsys.readouterr().err
