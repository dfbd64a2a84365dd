"""What the manual says of alternatives, checked by SciPy's Dijkstra and by Shapely."""

from collections import Counter
from itertools import combinations

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.support.geodesy import METRES_PER_DEGREE

ROUNDING = 1 + 1e-7


def check_promises(routes):
    best, *others = routes
    assert [route.cost for route in others] == sorted(route.cost for route in others)
    for route in others:
        assert best.cost / ROUNDING <= route.cost <= 1.4 * best.cost * ROUNDING
        assert np.allclose(route.coordinates[[0, -1]], best.coordinates[[0, -1]], rtol=0, atol=1e-9)
        check_is_legal(route)
        shared = cost_in_common(route, best)
        assert route.cost - shared <= 1.6 * (best.cost - shared) * ROUNDING
        assert overlap_of_best_routes(route) * ROUNDING >= 0.1 * best.cost
        assert repeated(route) <= repeated(best)
    for pair in combinations(routes, 2):
        shorter, longer = sorted(pair, key=lambda route: route.distance_m)
        own = stretches(pair[1])
        shared_m = own["length_m"][np.isin(own["street"], stretches(pair[0])["street"])].sum()
        assert shared_m <= 0.7 * shorter.distance_m * ROUNDING
        assert share_beside(shorter, longer) <= 0.72


def stretches(route):
    return route.stretches(route.parts[0])


def check_is_legal(route):
    router, arcs, rows = route.scenario.router, route.parts[0].path.arcs, stretches(route)
    assert np.array_equal(router.network.turns.tail[arcs], rows["state"][:-1])
    assert all(map(router.is_open, rows["segment"], rows["start"], rows["end"]))


def repeated(route):
    return {node for node, count in Counter(edge[0] for edge in route.edges[1:]).items() if count > 1}


def cost_in_common(route, best):
    """Of streets and of turns."""
    rows, arcs = stretches(route), route.parts[0].path.arcs
    turn_cost = np.diff(rows["at_cost"]) - rows["cost"][:-1]
    on_streets = rows["cost"][np.isin(rows["segment"], stretches(best)["segment"])].sum()
    return on_streets + turn_cost[np.isin(arcs, best.parts[0].path.arcs)].sum()


def overlap_of_best_routes(route):
    """The cost of the part that is on both a best route from the origin and a best route to the destination."""
    router, rows = route.scenario.router, stretches(route)
    turns, size, starts = router.network.turns, router.network.turns.state_count, rows["at_cost"].copy()
    total, starts[0] = (
        rows[-1]["at_cost"] + rows[-1]["cost"],
        -rows[0]["start"] * router.metric.segment_cost[rows[0]["segment"]],
    )
    graph = csr_array((router.metric.through_cost, turns.head, turns.first_out), shape=(size, size))

    def costs(graph, snap, part):
        seeds = router.measured(router.seeds([snap], part), part, router.costs)
        return (dijkstra(graph, indices=seeds.node)[:, rows["state"]] + seeds.cost[:, None]).min(axis=0)

    rounding = 1e-8 * total
    from_origin = starts <= costs(graph, route.snaps[0], ORIGIN) + rounding
    to_destination = total - starts <= costs(graph.T, route.snaps[1], DESTINATION) + rounding
    both = rows[from_origin & to_destination]
    return both[-1]["at_cost"] + both[-1]["cost"] - both[0]["at_cost"] if len(both) else 0.0


def share_beside(shorter, longer):
    origin = shorter.coordinates[0]
    scale = METRES_PER_DEGREE * np.array([1, np.cos(np.radians(origin[0]))])
    line, other = (shapely.LineString((route.coordinates - origin) * scale) for route in (shorter, longer))
    samples = line.interpolate((np.arange(60) + 0.5) / 60, normalized=True)
    return shapely.dwithin(other, samples, min(40, 0.03 * line.length)).mean()
