"""Choose, among the routes through via states, those that a person would call sensible and different."""

from typing import NamedTuple

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.plateaus import NO_ARC, Limits, route_cost
from navplanner.graphs.hierarchy.via_nodes import (
    NO_VIA,
    ViaNodes,
    is_detour,
    mark_best,
    offer_ancestors,
    set_roots,
    take_best,
)
from navplanner.native.jit import kernel, subroutine, wide
from navplanner.native.pinning import Address, unpin
from navplanner.streets.queries.alternatives.beside import Samples, runs_beside, take_samples
from navplanner.streets.queries.alternatives.chosen import MOST_ROUTES, MOST_SHARED, Chosen, path_of, store
from navplanner.streets.queries.alternatives.overlap import Overlap, compare, has_loop, mark, turn_cost, unmark
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.tracing import Path
from navplanner.streets.routing.via_paths import path_through, state_at, write_roots
from navplanner.support.arrays import Ints

MOST_COST = 1.4
MOST_DETOUR = 1.6
LEAST_PLATEAU = 0.1
"""As a share of the best route's cost."""
MOST_CANDIDATES = 40
MOST_PARTS = 4


class Workspace(NamedTuple):
    """One thread's."""

    vias: ViaNodes
    roots: Seeds
    chosen: Chosen
    overlap: Overlap
    samples: Samples


@kernel
def choose(
    graph_address: Address[Graph], customized_address: Address[CustomizedMetric], ends_address: Address[Seeds],
    workspace_address: Address[Workspace], first_state: int, start_fraction: float, best_arcs: Ints,
    end_fraction: float, cost: float, arcs: Ints,
) -> int:  # fmt: skip
    """Given the best Path and its cost, return how many routes are chosen, with it.

    Via states come from the separators around the two ends. While those give too few routes, the best one is
    cut into halves and then quarters, and they come from the separators around the cuts.
    """
    graph, customized = unpin(graph_address, Graph), unpin(customized_address, CustomizedMetric)
    ends, (vias, roots, chosen, overlap, _) = unpin(ends_address, Seeds), unpin(workspace_address, Workspace)
    best, rank = Path(first_state, start_fraction, best_arcs, end_fraction), customized.tree.rank
    surcharge = 0.0
    for position, arc in enumerate(best_arcs):
        arcs[0, position] = arc
        surcharge += graph.metric.arc_cost[arc] - graph.metric.net_arc_cost[arc]
    # The hierarchy's costs include surcharges. One outweighs any detour, so all candidates pay what the best does.
    net = Limits(cost, MOST_COST * cost, MOST_DETOUR, LEAST_PLATEAU * cost)
    limits = Limits(net.best + surcharge, net.most_cost + surcharge, net.most_detour, net.least_plateau)
    write_roots(graph, ends, roots)
    lowest_of_ends = set_roots(customized, vias, roots)
    for position in range(len(best_arcs) + 1):
        mark_best(vias, rank[state_at(graph, best, position)])
    for lowest in lowest_of_ends:
        offer_ancestors(customized, vias, lowest, limits)
    _admit(graph_address, workspace_address, best, cost, wide(0), net, arcs)

    count, parts, tried = wide(1), 1, 0
    while count < MOST_ROUTES and tried < MOST_CANDIDATES:
        via, plateau, arc_out = take_best(customized, vias, limits)
        if via == NO_VIA:
            parts *= 2
            if parts > MOST_PARTS:
                break
            for cut in range(1, parts, 2):
                state = state_at(graph, best, len(best_arcs) * cut // parts)
                offer_ancestors(customized, vias, wide(rank[state]), limits)
            continue
        if arc_out != NO_ARC:
            plateau -= turn_cost(graph, graph.metric.arc_cost, arc_out)
        if net.least_plateau <= plateau <= net.most_cost:  # any longer, and it is mostly a surcharge
            path, tried = path_through(graph, customized, vias.trees, ends, roots, via, arcs[count]), tried + 1
            if len(path.arcs):
                via_cost = route_cost(vias.trees, via) - surcharge
                count += _admit(graph_address, workspace_address, path, via_cost, count, net, arcs)
    for number in range(count):
        unmark(graph, overlap, path_of(chosen, arcs, number))
    return count


@subroutine
def _admit(
    graph_address: Address[Graph], workspace_address: Address[Workspace], path: Path, cost: float, number: int,
    limits: Limits, arcs: Ints,
) -> bool:  # fmt: skip
    """Make a path route `number` if it adds to those before it. The quick tests come first."""
    graph, (_, _, chosen, overlap, samples) = unpin(graph_address, Graph), unpin(workspace_address, Workspace)
    store(chosen, number, path)
    chosen.metres[number], shared_cost = compare(graph, overlap, path, number)
    for other in range(number):
        if overlap.shared_m[other] > MOST_SHARED * min(chosen.metres[other], chosen.metres[number]):
            return False
    if is_detour(limits, cost, shared_cost) or has_loop(graph, overlap, path, number == 0):
        return False
    take_samples(graph, samples, path, number)
    for other in range(number):
        shorter, longer = (other, number) if chosen.metres[other] < chosen.metres[number] else (number, other)
        if runs_beside(graph, samples, shorter, longer, path_of(chosen, arcs, longer)):
            return False
    mark(graph, overlap, path, number)
    return True
