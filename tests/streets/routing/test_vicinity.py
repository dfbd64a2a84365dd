from math import inf

import numpy as np
import pytest
import shapely

import navplanner as nav
from navplanner.streets.routing import vicinity
from navplanner.streets.routing.bounded_search import Scope


def totals_within(router, snap, towards, in_metres, limit):
    """By segment, inf for those that lie wholly beyond the limit."""
    scope = Scope(*snap[:3], towards, in_metres, limit)
    at_start = vicinity.segments_within(router, snap, scope).record.at_start
    along = router.network.streets.length_m.repeat(2) if in_metres else router.metric.segment_s
    nearest = at_start - np.where(towards & (at_start < inf), along, 0)
    return np.where(nearest <= limit, at_start, inf)


def sweep_from(monkeypatch, states):
    monkeypatch.setattr(vicinity, "SHARE_WORTH_A_SWEEP", 0.0)
    monkeypatch.setattr(vicinity, "STATES_WORTH_A_SWEEP", states)


@pytest.mark.parametrize("towards", [False, True])
@pytest.mark.parametrize(("mode", "in_metres"), [("car", False), ("truck", False), ("bike", False), ("foot", True)])
def test_the_loop_and_the_sweep_agree(monaco_file, points_near_streets, monkeypatch, mode, in_metres, towards):
    planner = nav.Planner.open(monaco_file, mode)
    points = points_near_streets(planner, 20)
    closed = planner.avoiding(areas=[shapely.Point(lon + 2e-4, lat).buffer(1.5e-4) for lat, lon in points[:10]])
    reached = 0
    for each in (planner, closed):
        router = each.scenario.minimizing("distance" if in_metres else None).router
        for point, limit in zip(points, [30.0, 100.0, 300.0, 900.0] * 5, strict=True):
            snap, totals = planner.nearest_streets(point)[0].snap, []
            for states in (inf, 0.0):
                sweep_from(monkeypatch, states)
                totals.append(totals_within(router, snap, towards, in_metres, limit))
            np.testing.assert_allclose(*totals, atol=1e-6)
            reached += np.isfinite(totals[0]).sum()
    assert reached > 1000


@pytest.mark.parametrize("towards", [False, True])
def test_a_small_search_touches_little_and_needs_no_hierarchy(monaco_file, towards):
    planner = nav.Planner.open(monaco_file, "foot").avoiding(kinds="steps")
    router, snap = planner.scenario.router, planner.nearest_streets((43.7323, 7.4187))[0].snap
    states, totals = vicinity.states_within(router, snap, Scope(*snap[:3], towards, False, 120.0))
    assert 0 < len(states) < 3 * (totals[states] <= 120).sum() < router.network.turns.state_count / 5
    assert "exists" not in vars(router.hierarchy)


def test_without_a_hierarchy_the_loop_goes_on_to_the_end(monaco, monkeypatch):
    router, snap = monaco.scenario.router, monaco.nearest_streets((43.7323, 7.4187))[0].snap
    sweep_from(monkeypatch, 0.0)
    swept = totals_within(router, snap, False, False, 600.0)
    monkeypatch.setattr(router.hierarchy, "exists", False)
    monkeypatch.delattr(vicinity, "_swept")
    np.testing.assert_allclose(totals_within(router, snap, False, False, 600.0), swept, atol=1e-6)


@pytest.mark.parametrize("towards", [False, True])
def test_a_truck_does_not_search_the_map_for_a_way_out_of_a_dead_end(
    monaco_file, points_near_streets, monkeypatch, towards
):
    planner, sweeps, sweep = nav.Planner.open(monaco_file, "truck"), [], vicinity._swept
    router, along = planner.scenario.router, np.minimum(planner.scenario.router.metric.segment_s, 1e9)
    monkeypatch.setattr(vicinity, "_swept", lambda *question: sweeps.append(question) or sweep(*question))
    small = 0
    for point in points_near_streets(planner, 40):
        snap, middles = planner.nearest_streets(point)[0].snap, []
        for states in (inf, 1e9):
            sweep_from(monkeypatch, states)
            sweeps.clear()
            middle = totals_within(router, snap, towards, False, 40.0) + (-along if towards else along) / 2
            middles.append(middle.reshape(-1, 2).min(axis=1).clip(max=40))
        np.testing.assert_allclose(*middles, atol=1e-6)
        states, _ = vicinity.states_within(router, snap, Scope(*snap[:3], towards, False, 40.0))
        small += not sweeps and len(states) < router.network.turns.state_count / 2
    assert small >= 30


def test_a_street_that_a_truck_only_reaches_by_turning_in_a_dead_end_is_found(sketch):
    town = sketch("a 1 b c\n\n    d", {"ab": "", "bc": "", "bd": ""}, restrictions=[("no_right_turn", "ab", "b", "bd")])
    planner = town.planner("truck")
    minutes = planner.route(town["1"], town["d"]).duration_s / 60
    bands = planner.reach(town["1"], [minutes - 0.2, minutes + 0.2]).polygons
    assert [band.covers(shapely.Point(town["d"][::-1])) for band in bands] == [False, True]
