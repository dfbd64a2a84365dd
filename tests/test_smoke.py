"""One pass through every dependency. `make test-lowest` runs it on the oldest versions that pyproject.toml allows."""

import json

import networkx as nx
import osmnx
import polyline
import pytest
import shapely
from PIL import Image

import navplanner as nav
from navplanner.streets.inputs.point_files import read_points
from tests.conftest import DATA
from tests.server.serving import CASINO, STADIUM, serving
from tests.streets.osm.download.fake_services import Reply, fake_services


@pytest.mark.parametrize(("name", "kind"), [("search.png", "PNG"), ("search.gif", "GIF")])
def test_a_maze_with_pictures(command, tmp_path, name, kind):
    done = command("maze", DATA / "mazes/crossroads.txt", "--compare", "-o", tmp_path / name)
    assert (done.returncode, "Dijkstra" in done.stdout) == (0, True)
    with Image.open(tmp_path / name) as picture:
        assert picture.format == kind


def test_help_and_a_bad_option(command):
    assert "--avoid" in command("route", "--help").stdout
    assert command("route", "--no-such-option").returncode == 2


def test_a_graph():
    graph = nx.grid_2d_graph(9, 9)
    assert nav.find_path(graph, (0, 0), (8, 8), weight=None).cost == 16
    assert nav.CompiledGraph(graph, weight=None).cost((0, 0), (8, 8)) == 16


def test_a_route_by_name_with_directions_from_the_cache(monaco, monaco_file):
    route = monaco.route("Stade Louis II", "Casino de Monte Carlo")
    assert len(route.steps) > 2
    assert nav.Planner.open(monaco_file).route("Stade Luis II", "Casino de Monte Carlo").distance_m == route.distance_m


def test_a_matrix(monaco):
    matrix = monaco.matrix([STADIUM, CASINO])
    assert matrix.duration_s[0, 1] == pytest.approx(monaco.route(STADIUM, CASINO).duration_s, rel=1e-4)


def test_alternatives_and_a_matrix_as_csv(monaco, tmp_path):
    assert monaco.alternatives(STADIUM, CASINO)[0].cost == monaco.route(STADIUM, CASINO).cost
    nav.save(monaco.matrix([STADIUM, CASINO]), tmp_path / "matrix.csv")
    assert (tmp_path / "matrix.csv").read_text("utf-8").endswith(",0.0\n")


def test_a_located_sheet_as_a_workbook(monaco, monaco_file, tmp_path):
    nav.save(monaco.locate(monaco_file.with_name("stops.csv")), tmp_path / "stops.xlsx")
    assert nav.read_stops(tmp_path / "stops.xlsx")[0].point == (43.7276, 7.4156)


def test_reach(monaco, tmp_path):
    nav.save(monaco.reach(STADIUM, minutes=[2, 4]), tmp_path / "reach.geojson")
    features = json.loads((tmp_path / "reach.geojson").read_bytes())["features"]
    near, far = sorted(area for feature in features if (area := shapely.geometry.shape(feature["geometry"]).area))
    assert near < far


def test_a_trip_too_long_to_solve_exactly(monaco):
    stops = [(STADIUM[0] + 0.0008 * step, STADIUM[1] + 0.0008 * step) for step in range(16)]
    assert sorted(set(monaco.trip(stops).order)) == list(range(16))


def test_a_fleet(monaco):
    stops = [{"lat": 43.7271, "lon": 7.4162}, {"lat": 43.7394, "lon": 7.4282}]
    assert [trip.order for trip in monaco.fleet(stops, depart="2027-03-01 08:00").trips] == [(0, 1)]


def test_tables_in_every_format(monaco, tmp_path):
    homes = monaco.places("address")
    nearest = monaco.nearest(homes, "pharmacy", errors="coerce")
    for name in ("out.csv", "out.xlsx", "out.geojson", "out.gpkg", "out.parquet", "out.html"):
        nav.save(nearest, tmp_path / name)
    assert len(read_points(tmp_path / "out.gpkg")) == len(read_points(tmp_path / "out.parquet")) == len(homes)
    priced = monaco.with_costs(monaco.streets()["length"])
    assert priced.routes(homes, homes[::-1]).street_load().load.max() > 1


def test_tracks_traffic_and_a_departure(monaco, monaco_file):
    assert monaco.match(nav.read_tracks(monaco_file.with_name("drive.gpx"))[0]).routes
    planner = monaco.with_traffic(monaco.learn_traffic(nav.read_tracks(monaco_file.with_name("deliveries.csv"))))
    assert planner.route("Stade Louis II", "Casino de Monte Carlo", depart="2027-03-01 08:30").arrive.hour == 8


def test_closures(monaco):
    usual = monaco.route(STADIUM, CASINO)
    harbour = shapely.box(7.420, 43.733, 7.425, 43.737)
    assert monaco.avoiding(areas=[harbour]).route(STADIUM, CASINO).duration_s > usual.duration_s


def test_pages(monaco, tmp_path):
    route = monaco.route(STADIUM, CASINO)
    nav.save(route, tmp_path / "route.html")
    assert "Leaflet" in (tmp_path / "route.html").read_text("utf-8")
    assert "jQuery" in nav.draw_map(route).get_root().render()


def test_a_projected_osmnx_graph(monaco, tmp_path):
    osmnx.save_graphml(osmnx.project_graph(monaco.graph.copy()), tmp_path / "monaco.graphml")
    route = nav.Planner.open(tmp_path / "monaco.graphml").route(STADIUM, CASINO)
    assert route.distance_m == pytest.approx(monaco.route(STADIUM, CASINO).distance_m, rel=0.2)


def test_a_download_with_a_second_try(monkeypatch, tmp_path):
    monkeypatch.setattr("navplanner.streets.osm.download.service.RETRY_WAITS_S", (0, 0, 0))
    with fake_services(monkeypatch) as server:
        server.faults["interpreter"].append(lambda _: Reply(503))
        saved = nav.download("Fontvieille, Monaco", tmp_path / "map.osm.pbf")
    assert (len(server.queries), saved.area) == (2, "Fontvieille, the ward")


def test_the_server(monaco, monaco_file):
    with serving(monaco_file) as server:
        assert "<html" in server.get("/", headers={"Host": "[::1]:8000"}).text
        reply = server.get(f"/route/v1/car/polyline({polyline.encode([STADIUM, CASINO])})").json()
    assert reply["routes"][0]["distance"] == pytest.approx(monaco.route(STADIUM, CASINO).distance_m, abs=1)
