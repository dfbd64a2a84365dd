import pickle

import numpy as np
import pandas as pd
import pytest
import shapely

import navplanner as nav
from benchmarks.made_up_tracks import make_track, metres_along, wrong_m
from tests.streets.sketch import STEP

BLOCKS = """
a  b  c  d

e  f  g  h
"""
GRID = "abcd efgh ae bf cg dh"


def drive(town, marks, every_m=50, every_s=5, noise_m=3):
    """Straight from mark to mark, whatever the streets."""
    line = np.array([town[mark] for mark in marks])
    duration_s = metres_along(line)[-1] / every_m * every_s
    line = np.vstack([line[0] + (line[1] - line[0]) * 0.05, line[1:]])
    return make_track(line, duration_s, every_s, noise_m, np.random.default_rng(0)).fixes


def junctions(match):
    return ["".join(map(chr, [route.edges[0][0], *(edge[1] for edge in route.edges)])) for route in match.routes]


@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
@pytest.mark.parametrize(("every_s", "noise_m", "most"), [(1, 5, 0.03), (15, 8, 0.06), (60, 15, 0.15)])
def test_known_routes_are_found_again(monaco_file, points_near_streets, mode, every_s, noise_m, most):
    planner, random = nav.Planner.open(monaco_file, mode), np.random.default_rng(0)
    points = points_near_streets(planner, 30)
    routes = [route for route in map(planner.route, points[::2], points[1::2]) if route.duration_s > 240]
    tracks = [make_track(route.coordinates, route.duration_s, every_s, noise_m, random) for route in routes]
    matches = planner.match([track.fixes for track in tracks])
    wrong = [wrong_m(track.truth, [r.coordinates for r in m.routes]) for track, m in zip(tracks, matches, strict=True)]
    assert sum(wrong) < most * sum(route.distance_m for route in routes)
    assert np.median([match.noise_m for match in matches]) == pytest.approx(noise_m, rel=0.6)
    for match in matches:
        assert match.distance_m == pytest.approx(sum(route.distance_m for route in match.routes))
        for number, route in enumerate(match.routes):
            fixes = match.fixes[match.fixes_of(number)]
            assert (np.diff(fixes["along_m"]) > -1e-6).all() and fixes["along_m"][-1] <= route.distance_m + 1e-6
            on_line = [
                np.interp(fixes["along_m"], metres_along(route.coordinates), axis) for axis in route.coordinates.T
            ]
            assert np.allclose(on_line, [fixes["lat"], fixes["lon"]], atol=1e-6, rtol=0)


@pytest.mark.parametrize("at", [(0, 0), (60, 179.995)])
def test_a_loop_is_followed_twice(sketch, at):
    town = sketch(BLOCKS, GRID, at=at)
    town.points = {mark: (lat, lon % 360) for mark, (lat, lon) in town.points.items()}
    fixes = drive(town, "abcgfbcgfbcd")
    fixes[:, 1] = (fixes[:, 1] + 180) % 360 - 180
    assert junctions(town.planner().match(fixes)) == ["abcgfbcgfbcd"]


def test_standing_still_adds_no_length(sketch):
    town = sketch(BLOCKS, GRID)
    fixes = drive(town, "ad", every_m=10, every_s=1)[:, :2]
    waiting = np.array(town["b"]) + np.random.default_rng(1).normal(0, 0.06 * STEP, (2000, 2))
    match = town.planner().match(np.vstack([fixes[:27], waiting, fixes[28:]]))
    assert junctions(match) == ["abcd"] and match.is_matched.mean() > 0.99
    assert match.distance_m == pytest.approx(850, abs=20)


@pytest.mark.parametrize("wild", [[0], [7], [7, 8], [-1]])
def test_outliers_are_left_out_and_say_so(sketch, wild):
    town = sketch(BLOCKS + "\n" * 20 + "x  y", GRID + " xy hy")
    fixes = drive(town, "ad")
    fixes[wild, :2] = town["x"]
    match = town.planner().match(fixes)
    assert junctions(match) == ["abcd"]
    assert np.flatnonzero(~match.is_matched).tolist() == [at % len(fixes) for at in wild]
    assert ("before and after" if wild[0] > 0 else "No legal way") in match.problems[wild[0]]


@pytest.mark.parametrize("mode", ["car", "foot"])
def test_turning_round_in_the_street_starts_a_leg(sketch, mode):
    town = sketch("a  b   1   c\n\n   d", "abc bd")
    (route,) = town.planner(mode).match(drive(town, "a1bd", every_m=20, every_s=10)).routes
    assert [leg.distance_m for leg in route.legs] == pytest.approx([665, 590], abs=45)
    assert route.cost < np.inf and len(route.steps) >= 4


@pytest.mark.parametrize(
    ("ways", "rules"), [({"ab": "", "bc": "", "bd": ""}, [("no_right_turn", "ab", "b", "bd")]), ("ab bc", [])]
)
def test_a_route_is_legal_whatever_the_track_did(sketch, ways, rules):
    town = sketch("a     b           c\n\n\n\n      d", ways, restrictions=rules)
    match = town.planner().match(drive(town, "abd"))
    assert all("abd" not in path for path in junctions(match)) and junctions(match)[0].startswith("ab")


@pytest.mark.parametrize(("every_m", "waits"), [(50, 0), (100, 0), (100, 20)])
def test_a_way_that_the_map_forbids_splits_the_track_and_invents_no_detour(sketch, every_m, waits):
    town = sketch("a   b c   d\n    e f", {"ab": "", "cb": {"oneway": "yes"}, "cd": "", "befc": ""})
    points = drive(town, "ad", every_m)[:, :2]
    points = np.insert(points, [400 // every_m - 1] * waits, points[400 // every_m - 1], axis=0)
    match = town.planner().match(np.column_stack([points, 1.7e9 + every_m / 10 * np.arange(len(points))]))
    assert len(match.routes) == 2 and match.distance_m < 800


def test_a_short_dead_end_that_fixes_lie_on_is_kept(sketch):
    town = sketch("a  b  c\n   d", "abc bd")
    assert junctions(town.planner().match(drive(town, "abdbc", every_m=25))) == ["abdbc"]


def test_a_stretch_off_the_map_splits_the_track(sketch):
    town = sketch("a   b       c   d\n\n\n    e       f", "ab cd be ef fc")
    match = town.planner().match(drive(town, "ad"))
    assert len(match.routes) == 2 and match.distance_m == pytest.approx(700, abs=80)
    assert {problem for problem in match.problems if problem} == {"No usable street is near."}


def test_a_wait_in_a_yard_is_no_route_and_no_noise(sketch):
    town = sketch("a       b\n        1\n        c  d", "ab cd")
    waiting = np.add(town["c"], (0.35 * STEP, 0)) + np.random.default_rng(1).normal(0, 0.08 * STEP, (200, 2))
    match = town.planner().match(np.vstack([drive(town, "ab1")[:, :2], waiting]))
    assert junctions(match) == ["ab"] and match.noise_m < 15


def test_a_long_gap_splits_the_track_and_a_long_wait_does_not(sketch):
    town = sketch(BLOCKS, GRID)
    planner, fixes = town.planner(), drive(town, "ad")
    fixes[10:, 2] += 3600
    assert len(planner.match(fixes).routes) == 1
    assert len(planner.match(np.delete(fixes, slice(4, 10), axis=0)).routes) == 2
    assert len(planner.match(np.delete(fixes, slice(4, 10), axis=0)[:, :2]).routes) == 1


def test_a_private_street_may_be_entered_and_left(sketch):
    town = sketch(BLOCKS, {"abcd": "", "bfgc": "access=private"})
    assert junctions(town.planner().match(drive(town, "abfgcd"))) == ["abcd"]
    assert town.planner().match(drive(town, "abfgcd")).distance_m == pytest.approx(1250, abs=50)


def test_closures_hold(sketch):
    town = sketch(BLOCKS, GRID)
    area = shapely.Point((np.add(town["b"], town["c"]) / 2)[::-1]).buffer(0.2 * STEP)
    match = town.planner().avoiding(area).match(drive(town, "ad", every_m=20, every_s=2))
    assert match.routes and not any(shapely.LineString(r.coordinates[:, ::-1]).crosses(area) for r in match.routes)


def test_a_long_track_outgrows_its_first_buffers(sketch):
    drawing = "abcdefghijklmnopqrstuvwxyz"
    town = sketch(drawing, {drawing[at : at + 2]: "" for at in range(25)})
    match = town.planner("foot").match([town[mark] for mark in "afkpuzupkf" * 50])
    assert match.distance_m == pytest.approx(499 * 500, rel=1e-3)


def test_many_tracks_keep_their_order_and_ids(sketch):
    town = sketch(BLOCKS, GRID)
    matches = town.planner().match({"north": drive(town, "ad"), "lone": [town["a"]], "south": drive(town, "he")})
    assert list(map(junctions, matches)) == [["abcd"], [], ["hgfe"]] and len(matches.routes) == 2
    frame = matches.to_frame()
    assert frame["track"].unique().tolist() == ["north", "lone", "south"]
    assert (frame["problem"].notna() == frame.geometry.isna()).all() and frame["route"].isna().sum() == 1
    assert junctions(pickle.loads(pickle.dumps(matches))[2]) == ["hgfe"]


def test_times_without_a_zone_are_the_maps(monaco):
    frame = pd.DataFrame({"lat": [43.7276, 43.728], "lon": 7.4156, "time": ["2024-07-01 08:00", "2024-07-01 08:01"]})
    (match,) = monaco.match(frame)
    assert match.seconds[0] == pd.Timestamp("2024-07-01 06:00Z").timestamp()
    assert str(match.to_frame()["time"][0]) == "2024-07-01 08:00:00+02:00"


@pytest.mark.parametrize(
    ("track", "words"),
    [
        ([], "no track"),
        (5, "rows of"),
        ([(1, 2, 3, 4)], "rows of"),
        ([(43.7, 7.4), (43.7,)], "rows of"),
        (["Casino", "Stade"], "Cannot read"),
        ([(43.7, 7.4), (np.nan, 7.4)], "fix 1"),
        ([(43.7, 7.4, np.inf)], "finite"),
        ([(7.4156, 43.7276), (7.416, 43.728)], "swapped"),
    ],
)
def test_bad_tracks_are_refused(monaco, track, words):
    with pytest.raises(nav.BadInput, match=words):
        monaco.match(track)
