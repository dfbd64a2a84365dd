"""A route together with the alternatives that choice.py finds for it."""

from weakref import WeakKeyDictionary

import numpy as np

from navplanner.graphs.hierarchy.via_nodes import ViaNodes
from navplanner.native.pinning import Pinned
from navplanner.streets.queries.alternatives.beside import Samples
from navplanner.streets.queries.alternatives.choice import Workspace, choose
from navplanner.streets.queries.alternatives.chosen import MOST_ROUTES, Chosen
from navplanner.streets.queries.alternatives.overlap import Overlap
from navplanner.streets.queries.route import Route
from navplanner.streets.routing.ends import set_ends
from navplanner.streets.routing.graph import empty_ends
from navplanner.streets.routing.router import Router
from navplanner.support.arrays import Ints
from navplanner.support.threads import PerThread

_workspaces = PerThread(WeakKeyDictionary[Router, tuple[Pinned[Workspace], Ints]])


def with_alternatives(route: Route) -> tuple[Route, ...]:
    if route.distance_m == 0 or route.cost == 0:
        return (route,)
    router, (origin, destination) = route.scenario.router, route.snaps
    (workspace, arcs), ends = _workspaces.value.get(router) or _allocate(router), router.workspace.value.ends
    set_ends(router.graph.address, ends.address, *origin[:3], *destination[:3])
    addresses = router.graph.address, router.hierarchy.metric.address, ends.address, workspace.address
    count = choose(*addresses, *route.parts[0].path, route.cost, arcs)
    legs = [router.trace(workspace.record.chosen.copy_out(arcs, number)) for number in range(1, count)]
    legs.sort(key=lambda leg: leg.cost)
    return route, *[Route(route.scenario, [leg], route.requests, route.snaps) for leg in legs]


def _allocate(router: Router) -> tuple[Pinned[Workspace], Ints]:
    """With a row of arcs for each route. They are kept for as long as the router and this thread last."""
    ends, arcs, _ = router.workspace.value
    vias, roots = ViaNodes.allocate(router.hierarchy.metric.record.tree), empty_ends(2, len(ends.record.node)).record
    tests = Overlap.allocate(router.network.streets), Samples.allocate()
    workspace = Pinned(Workspace(vias, roots, Chosen.allocate(), *tests))
    return _workspaces.value.setdefault(router, (workspace, np.empty((MOST_ROUTES, len(arcs)), np.int32)))
