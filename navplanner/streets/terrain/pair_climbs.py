"""The ascent and descent of many routes, without making each one."""

from math import ceil, inf

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.query import Labels
from navplanner.native.jit import inlined, kernel, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.network.segments import is_backward, street_of
from navplanner.streets.routing.ends import write_end
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.hierarchy_leg import hierarchy_leg
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snap import NO_STREET, Snaps, coincide
from navplanner.streets.terrain.heights import Terrain, climb_to, climbed
from navplanner.support.arrays import Floats, Ints
from navplanner.support.threads import share_out

PAIRS_PER_TASK = 1024


def pair_climbs(router: Router, terrain: Terrain, starts: Snaps, ends: Snaps) -> Floats:
    """Rows of ascent and descent, which are NaN where there is no route."""
    climbs = np.full((len(starts), 2), np.nan)

    def run(at: int) -> None:
        (seeds, arcs, _), hierarchy, span = router.workspace.value, router.hierarchy, slice(at, at + PAIRS_PER_TASK)
        addresses = router.graph.address, hierarchy.metric.address, hierarchy.labels.value.address, seeds.address
        _climb_pairs(*addresses, arcs, terrain.first_sample, terrain.height_m, starts[span], ends[span], climbs[span])

    share_out(run, range(0, len(starts), PAIRS_PER_TASK))
    return climbs


@inlined
def _height(first_sample: Ints, height_m: Floats, segment: int, travelled: float) -> float:
    """So many samples along the segment."""
    first, last = first_sample[street_of(segment)], first_sample[street_of(segment) + 1] - 1
    position = last - travelled if is_backward(segment) else first + travelled
    before = min(int(position), last - 1)
    return height_m[before] + (position - before) * (height_m[before + 1] - height_m[before])


@kernel
def _climb_pairs(
    graph_address: Address[Graph], customized_address: Address[CustomizedMetric], labels_address: Address[Labels],
    ends_address: Address[Seeds], arcs: Ints, first_sample: Ints, height_m: Floats, starts: Snaps, stops: Snaps,
    climbs: Floats,
) -> None:  # fmt: skip
    graph, ends = unpin(graph_address, Graph), unpin(ends_address, Seeds)
    for row in range(len(starts)):
        start, stop = starts[row], stops[row]
        if start.street == NO_STREET or stop.street == NO_STREET:
            continue
        if coincide(graph.streets, start, stop):
            climbs[row, 0] = climbs[row, 1] = 0.0
            continue
        write_end(graph, ends, wide(ORIGIN), wide(ORIGIN), start.street, start.fraction, start.directions)
        write_end(graph, ends, wide(DESTINATION), wide(DESTINATION), stop.street, stop.fraction, stop.directions)
        cost, source, target, count = hierarchy_leg(
            graph_address, customized_address, labels_address, ends_address, arcs
        )
        if cost == inf:
            continue
        first_m, last_m, so_far = 0.0, 0.0, (0.0, 0.0, 0.0)
        for step in range(count + 1):
            segment = graph.turns.segment[graph.turns.head[arcs[step - 1]] if step else ends.node[source]]
            parts = first_sample[street_of(segment) + 1] - first_sample[street_of(segment)] - 1
            entry, leaving = 0.0 if step else ends.value[source], 1.0 if step < count else ends.value[target]
            if step == 0:
                first_m = _height(first_sample, height_m, segment, entry * parts)
                so_far = first_m, 0.0, 0.0
            for sample in range(int(entry * parts), ceil(leaving * parts) + 1):
                last_m = _height(first_sample, height_m, segment, min(max(sample, entry * parts), leaving * parts))
                so_far = climb_to(so_far, last_m)
        climbs[row, 0], climbs[row, 1] = climbed(so_far, first_m, last_m)
