import pickle
import tracemalloc
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
import shapely

import navplanner as nav
from navplanner.streets.routing import pairs

STADE, CASINO, AT_SEA = (43.7276, 7.4156), (43.7392, 7.4280), (43.0, 7.9)


def single(planner, origin, destination, **options):
    try:
        return planner.route(origin, destination, **options)
    except nav.NoPath:
        return None


@pytest.mark.parametrize("seed", range(30))
def test_each_row_is_a_cell_of_the_matrix(changed_town, seed, monkeypatch):
    monkeypatch.setattr(pairs, "PAIRS_WORTH_HUBS", seed % 3 * 1000)
    planner, points, options = changed_town(seed)
    routes = planner.routes(*map(list, zip(*product(points, repeat=2), strict=True)), **options)
    matrix = planner.matrix(points, **options)
    for measure in ("duration_s", "distance_m", "cost"):
        assert getattr(routes, measure) == pytest.approx(getattr(matrix, measure).ravel(), abs=1e-6)


@pytest.mark.parametrize("mode", ["car", "foot"])
def test_rows_lines_and_loads_are_those_of_single_routes(monaco_file, points_near_streets, mode):
    planner = nav.Planner.open(monaco_file, mode)
    origins, destinations = (points_near_streets(planner, 1200, seed) for seed in (1, 2))
    routes, demand, expected = planner.routes(origins, destinations), np.arange(1200) % 5, Counter()
    frame = routes.to_frame(geometry=True)
    for row, ends in enumerate(zip(origins, destinations, strict=True)):
        if not (route := single(planner, *ends)):
            assert routes.duration_s[row] == np.inf and frame.geometry[row] is None and "no " in frame.problem[row]
            continue
        assert (routes.duration_s[row], routes.distance_m[row]) == pytest.approx((route.duration_s, route.distance_m))
        assert routes.destination_moved_m[row] == pytest.approx(route.destination.moved_m)
        assert shapely.get_coordinates(frame.geometry[row]).tolist() == route.coordinates[:, ::-1].tolist()
        for edge in route.edges:
            expected[edge] += demand[row]
    assert routes.street_load(demand).load.to_dict() == dict(+expected)


def test_the_frame_keeps_ids_and_crs(monaco, homes):
    work = homes.iloc[::-1].set_axis(range(100, 140))
    routes = monaco.routes(homes, work)
    frame = routes.to_frame()
    assert frame.index.equals(homes.index) and frame.crs == homes.crs and frame.geometry.equals(homes.geometry)
    assert frame.destination.tolist() == list(range(100, 140))
    lines = routes.to_frame(geometry=True)[np.isfinite(routes.duration_s)]
    assert lines.length.to_numpy() == pytest.approx(lines.distance_m, rel=0.01)
    assert "destination" not in monaco.routes(homes, homes).to_frame()
    assert pickle.loads(pickle.dumps(routes)).to_frame().equals(frame)


def test_one_point_serves_every_row(monaco, homes):
    outward, inward = monaco.routes("Stade Louis II", homes), monaco.routes(homes, STADE)
    assert outward.duration_s == pytest.approx(monaco.matrix(["Stade Louis II"], homes).duration_s[0])
    assert outward.to_frame().index.equals(homes.index) and inward.to_frame().index.equals(homes.index)
    assert outward[-1].duration_s == pytest.approx(outward.duration_s[-1]) and outward[0].destination.label == "h40"
    with pytest.raises(nav.BadInput, match="40 origins and 2 destinations"):
        monaco.routes(homes, [STADE, CASINO])


def test_bad_rows_are_named_together_or_left_empty(monaco):
    origins = pd.DataFrame([STADE, AT_SEA, (None, 7.4), STADE, STADE], list("abcde"), ["lat", "lon"])
    destinations = [CASINO, CASINO, CASINO, "Xyzzy Plugh", CASINO]
    with pytest.raises(nav.BadInput, match=r"(?s)3 problems.*Origin b.*Origin c.*Destination 3.*coerce") as refusal:
        monaco.routes(origins, destinations)
    assert len(refusal.value.problems) == 3
    routes = monaco.routes(origins, destinations, errors="coerce")
    frame = routes.to_frame(geometry=True)
    assert frame.duration_s.isna().tolist() == frame.problem.notna().tolist() == [False, True, True, True, False]
    assert "km from" in frame.problem["b"] and "latitude" in frame.problem["c"] and "Xyzzy" in frame.problem["d"]
    assert routes.street_load().load.unique().tolist() == [2] and len(routes.notes) == 3
    with pytest.raises(nav.OffMap):
        routes[1]


def test_a_polygon_counts_as_a_point_inside_it(monaco, homes):
    discs = homes.set_geometry(homes.buffer(30))
    assert monaco.routes(discs, STADE).duration_s == pytest.approx(monaco.routes(homes, STADE).duration_s, abs=0.1)
    assert monaco.routes(discs, STADE).to_frame().geometry.equals(discs.geometry)
    ring = shapely.Point(CASINO[::-1]).buffer(0.002) - shapely.Point(CASINO[::-1]).buffer(0.001)
    assert ring.contains(shapely.Point(monaco.route(STADE, ring).destination.requested[::-1]))


def test_demand_goes_by_index_and_is_checked(monaco, homes):
    routes = monaco.routes(homes, STADE)
    assert routes.street_load(homes.people[::-1]).equals(routes.street_load(homes.people.to_numpy()))
    for demand, message in (([1, 2], "each of the 40"), (-homes.people, "h39"), (pd.Series(range(40)), "index")):
        with pytest.raises(nav.BadInput, match=message):
            routes.street_load(demand)


def test_no_rows_give_empty_tables(monaco, homes):
    routes = monaco.routes(homes[:0], homes[:0])
    assert len(routes.to_frame(geometry=True)) == len(routes.street_load()) == len(routes.notes) == 0


def test_many_pairs_need_little_more_memory_than_their_result(monaco, points_near_streets):
    origins = np.tile(points_near_streets(monaco, 1000), (400, 1))
    monaco.routes(origins[:2000], origins[:2000])
    heard = []
    tracemalloc.start()
    monaco.routes(origins, origins[::-1], progress=heard.append)
    kept, peak = 9 * 8 * len(origins), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < kept + 30e6 and len(heard) > 10 and heard == sorted(heard) and heard[-1] == 1
