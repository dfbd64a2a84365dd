import subprocess
import sys

import pytest

import navplanner as nav
from navplanner.render.save import SUFFIXES, check_save
from tests.render.romania import romania

BEGINNINGS = {
    ".html": b"<!doctype", ".geojson": b"{", ".gpx": b"<?xml", ".csv": "\ufeff".encode(),
    ".xlsx": b"PK", ".gpkg": b"SQLite", ".parquet": b"PAR1",
    ".png": b"\x89PNG", ".gif": b"GIF89a",
}  # fmt: skip


class CountToThree(nav.Problem):
    def actions(self, state):
        return [1]

    def result(self, state, action):
        return state + action

    def is_goal(self, state):
        return state == 3


@pytest.fixture(scope="module")
def results(monaco, monaco_file, ends, route, stops, maze):
    with pytest.raises(nav.NoPath) as no_path:
        nav.find_path(romania(), "Arad", "Iasi", weight=lambda *edge: None)
    return {
        "graph search without a path": no_path.value,
        "route": route,
        "trip": monaco.trip(stops),
        "fleet": monaco.fleet(monaco_file.with_name("orders.csv"), 3, 24, depart="2027-03-01 08:00"),
        "sheet": monaco.locate(monaco_file.with_name("stops.csv")),
        "place": monaco.find("casino"),
        "reach": monaco.reach(ends[0], [2, 4]),
        "matrix": monaco.matrix(stops),
        "route comparison": monaco.compare(*ends),
        "table": monaco.places("pharmacy"),
        "routes": monaco.routes(stops, ends[0]),
        "nearest": monaco.nearest(stops, "pharmacy"),
        "reaches": monaco.reach(stops, metres=[50, 100]),
        "match": monaco.match(route.coordinates),
        "matches": monaco.match([route.coordinates] * 2),
        "traffic": monaco.learn_traffic(nav.read_tracks(monaco_file.with_name("deliveries.csv"))),
        "planner": monaco,
        "graph solution": nav.find_path(monaco.graph, *route.edges[0][:2]),
        "graph comparison": nav.compare(romania(), "Arad", "Bucharest"),
        "problem comparison": nav.compare(CountToThree(0), algorithms=["bfs"]),
        "maze": maze,
        "maze solution": (maze, maze.solve()),
        "maze comparison": maze.compare(["greedy", "astar"]),
    }


@pytest.mark.parametrize("kind", SUFFIXES)
def test_a_result_saves_in_each_of_its_formats_and_in_no_other(results, kind, tmp_path):
    for suffix, beginning in BEGINNINGS.items():
        file = tmp_path / f"out{suffix.upper()}"
        if suffix in SUFFIXES[kind]:
            nav.save(
                [results["planner"], results[kind]] if (kind, suffix) == ("traffic", ".html") else results[kind], file
            )
            assert file.read_bytes().lower().startswith(beginning.lower())
        else:
            with pytest.raises(nav.BadInput, match=f"Cannot save a ({kind}|table|match).*{SUFFIXES[kind][0]}"):
                nav.save(results[kind], file)
    assert len(list(tmp_path.iterdir())) == len(SUFFIXES[kind])


def test_a_failure_keeps_the_old_file(route, maze, results, tmp_path):
    for result, name, options, message in [
        ([], "a.html", {}, "nothing to save"),
        ("route", "a.html", {}, "not a result"),
        ([route, maze.solve()], "a.html", {}, "file of its own"),
        (route, "a.html", {"language": "xx"}, "Unknown language"),
        (route, "a.html", {"units": "leagues"}, "Unknown units"),
        ([route, results["matrix"]], "a.csv", {}, "one table"),
        (results["matrix"], "a.csv", {"quantity": "planner"}, "Unknown quantity"),
    ]:
        (tmp_path / name).write_text("old")
        with pytest.raises(nav.BadInput, match=message):
            nav.save(result, tmp_path / name, **options)
        assert {file.read_text() for file in tmp_path.iterdir()} == {"old"}


def test_an_output_can_be_checked_before_the_work(tmp_path):
    (source := tmp_path / "stops.csv").write_text("lat,lon")
    with pytest.raises(nav.BadInput, match="is an input"):
        check_save(source, "matrix", source)
    with pytest.raises(nav.BadInput, match="does not exist"):
        check_save(tmp_path / "missing" / "route.html", "route")


def test_saving_a_page_imports_no_heavy_library_but_folium(monaco_file, tmp_path):
    program = (
        "import sys, navplanner as nav;"
        "nav.save(nav.Planner.open(sys.argv[1]).route((43.7276, 7.4156), (43.7392, 7.428)), sys.argv[2]);"
        "print({'networkx', 'PIL', 'shapely', 'osmnx'} & set(sys.modules))"
    )
    for _ in range(2):  # the first run may have to build the base map
        printed = subprocess.check_output([sys.executable, "-c", program, monaco_file, tmp_path / "a.html"], text=True)
    assert printed.strip() == "set()"


def test_a_subclass_of_planner_is_drawn_and_saved_with_its_comparison(monaco, ends, tmp_path):
    class Courier(nav.Planner):
        pass

    planner = Courier(monaco.scenario)
    assert nav.draw_map(planner).get_root().render().count("Boulevard Albert 1er") > 0
    nav.save(planner.compare(*ends, ["astar"]), tmp_path / "search.html")
    assert "Stade Louis II → Casino" in (tmp_path / "search.html").read_text("utf-8")


def test_a_subclass_of_maze_is_drawn_and_saved_with_its_comparison(tmp_path):
    class Labyrinth(nav.Maze):
        pass

    plain = nav.Maze.parse("A B")
    maze = Labyrinth(plain.views, plain.source, plain.start, plain.goal)
    assert nav.draw_maze(maze, maze.solve()) == "A.B"
    for number, result in enumerate([maze, maze.solve(), maze.compare()]):
        nav.save(result, tmp_path / f"{number}.png")
        assert (tmp_path / f"{number}.png").read_bytes().startswith(BEGINNINGS[".png"])


def test_a_class_that_only_shares_a_name_is_no_result(tmp_path):
    with pytest.raises(nav.BadInput, match="not a result"):
        nav.save(type("Route", (), {})(), tmp_path / "route.html")


def test_replaying_a_small_maze_imports_neither_numba_nor_the_streets(tmp_path):
    program = (
        "import sys, navplanner as nav; nav.save(nav.Maze.parse('A B').compare(), sys.argv[1]);"
        "print({'numba', 'navplanner.streets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path / "a.html"], text=True).strip() == "set()"
