"""The search loop from one snap, or back from it, until all that lies within a limit is explored.

Paths are the cheapest, as routes are, but the limit is on their seconds or metres. A path that has passed the limit
may still be the cheapest to a state that seemed within it. So the search goes on while any such state waits.

A path with a surcharge, such as a truck's turn in a dead end, would wait until the whole map was explored. Those are
followed last, and only to see that they lead back along streets that were reached before.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.native.jit import inlined, kernel, wide, with_methods
from navplanner.native.pinning import Address, unpin
from navplanner.search.arrays.frontiers import ArrayHeap
from navplanner.search.arrays.run import search  # made compilable there
from navplanner.search.arrays.tree import EXPLORED, REACHED, ROOT, ArrayTree
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.ends import can_leave, write_end
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.metric import is_cut
from navplanner.support.arrays import Bytes, Floats, Ints, Longs

GAVE_UP = -1
ROUNDING = 1e-9
BEYOND, WITHIN, SURCHARGED = range(3)


class Scope(NamedTuple):
    """What is sought. The first three fields are the snap's."""

    street: int
    fraction: float
    directions: int
    towards: bool
    in_metres: bool
    limit: float


class Incoming(NamedTuple):
    """The arcs into state s are arcs[first[s]] up to arcs[first[s + 1]]."""

    first: Ints
    arcs: Ints


class BoundedWorkspace(NamedTuple):
    tree: ArrayTree
    heap: ArrayHeap
    total: Floats
    """The seconds or metres between the snap and the start of each state that was reached."""
    standing: Bytes
    """Whether all of that state lies BEYOND the limit, or some WITHIN it, or some by a SURCHARGED path."""
    waiting_within: Longs
    """One number: how many states that are WITHIN are still to be explored."""
    farthest: Floats
    """One number: the greatest total that was explored."""

    @staticmethod
    def allocate(turns: Turns) -> "BoundedWorkspace":
        count = turns.state_count
        search = ArrayTree.allocate(count), ArrayHeap.allocate(len(turns.head) + count)
        return BoundedWorkspace(*search, np.empty(count), np.empty(count, np.uint8), np.zeros(1, np.int64), np.zeros(1))


@inlined
def segment_total(graph: Graph, scope: Scope, segment: int) -> float:
    return graph.streets.length_m[segment >> 1] if scope.in_metres else graph.metric.segment_s[segment]


@with_methods
class BoundedProblem(NamedTuple):
    """Its goal is a reason to give up. `towards` the snap, it takes the arcs backwards."""

    graph: Graph
    scope: Scope
    first_action: Ints
    incoming_arcs: Ints
    workspace: BoundedWorkspace
    most_explored: float

    def actions(self, state: int) -> range:
        is_needless = self.workspace.standing[state] == BEYOND and self.workspace.waiting_within[0] == 0
        is_dead_end = is_needless or is_cut(self.graph.metric.cuts, self.graph.turns.segment[state])
        return range(self.first_action[state], self.first_action[state + (not is_dead_end)])

    def result(self, state: int, action: int) -> int:
        turns = self.graph.turns
        return turns.tail[self.incoming_arcs[action]] if self.scope.towards else turns.head[action]

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        return self.graph.metric.arc_cost[_arc_of(self, action)]

    def is_goal(self, state: int) -> bool:
        is_in_doubt = self.workspace.standing[state] == SURCHARGED and self.workspace.waiting_within[0] == 0
        return (is_in_doubt and not _leads_back(self, state)) or _is_too_large(self)

    def estimate(self, state: int) -> float:
        """States are ranked by their nearer end, or one long street would hold up the whole search."""
        return -self.graph.metric.segment_cost[self.graph.turns.segment[state]] if self.scope.towards else 0.0


@inlined
def _is_too_large(problem: BoundedProblem) -> bool:
    """A quarter of the way is enough to tell, since an area grows with the square of its radius."""
    explored, most = problem.workspace.tree.counters[EXPLORED], problem.most_explored
    return 4 * explored > most and explored > most * min(1.0, problem.workspace.farthest[0] / problem.scope.limit) ** 2


@inlined
def _leads_back(problem: BoundedProblem, state: int) -> bool:
    """Whether all of a state's street is reached sooner in the other direction."""
    graph, scope, workspace = problem.graph, problem.scope, problem.workspace
    turns, segment = graph.turns, graph.turns.segment[state]
    latest = workspace.total[state] - segment_total(graph, scope, segment if scope.towards else segment ^ 1) + ROUNDING
    is_sooner = False
    for other in range(turns.first_state[segment ^ 1], turns.first_state[(segment ^ 1) + 1]):
        if workspace.tree.cost[other] < inf and (turns.can_start[other] or not scope.towards):
            is_sooner |= workspace.total[other] <= latest
    return is_sooner and not is_cut(graph.metric.cuts, segment)


@inlined
def _arc_of(problem: BoundedProblem, action: int) -> int:
    return wide(problem.incoming_arcs[action]) if problem.scope.towards else wide(action)


@with_methods
class TotalsTree(NamedTuple):
    """An ArrayTree that also adds up the seconds or metres of its paths."""

    tree: ArrayTree
    problem: BoundedProblem

    def accepts(self, state: int, cost: float) -> bool:
        return cost < self.tree.cost[state]

    def add(self, state: int, parent: int, action: int, cost: float) -> int:
        problem, arc = self.problem, _arc_of(self.problem, action)
        graph, scope, workspace = problem.graph, problem.scope, problem.workspace
        along = segment_total(graph, scope, graph.turns.segment[state if scope.towards else parent])
        total = workspace.total[parent] + along + (0.0 if scope.in_metres else graph.metric.turn_s[arc])
        standing = WITHIN
        if (total - along if scope.towards else total) > scope.limit:
            standing = BEYOND
        elif workspace.standing[parent] == SURCHARGED or graph.metric.net_arc_cost[arc] < graph.metric.arc_cost[arc]:
            standing = SURCHARGED if problem.most_explored < inf else WITHIN
        _set_total(workspace, state, total, standing)
        return self.tree.add(state, parent, action, cost)

    def mark_explored(self, node: int) -> bool:
        workspace = self.problem.workspace
        workspace.waiting_within[0] -= _waits_within(workspace, node)
        workspace.farthest[0] = max(workspace.farthest[0], workspace.total[node])
        return self.tree.mark_explored(node)

    def state_and_cost(self, node: int) -> tuple[int, float]:
        return self.tree.state_and_cost(node)


@inlined
def _waits_within(workspace: BoundedWorkspace, state: int) -> bool:
    return bool(workspace.tree.waiting[state]) & (workspace.standing[state] == WITHIN)


@inlined
def _set_total(workspace: BoundedWorkspace, state: int, total: float, standing: int) -> None:
    """Before the tree takes the new path."""
    if workspace.tree.cost[state] < inf:
        workspace.waiting_within[0] -= _waits_within(workspace, state)
    workspace.total[state], workspace.standing[state] = total, standing
    workspace.waiting_within[0] += standing == WITHIN


@inlined
def _seed(problem: BoundedProblem, totals: TotalsTree, ends: Seeds) -> None:
    """The loop does not go on from a cut street, so the turns at the snap's open end of one are taken here."""
    graph, scope, tree, heap = problem.graph, problem.scope, totals.tree, problem.workspace.heap
    for seed in range(ends.first[1]):
        state, cost = ends.node[seed], ends.cost[seed]
        if not totals.accepts(state, cost):
            continue
        along = segment_total(graph, scope, graph.turns.segment[state])
        _set_total(problem.workspace, state, (along if scope.towards else -along) * ends.value[seed], wide(WITHIN))
        heap.push(tree.add(state, ROOT, ROOT, cost), cost, problem.estimate(state))
        if scope.towards or can_leave(graph, ends, seed):
            for action in range(problem.first_action[state], problem.first_action[state + 1]):
                onward = problem.result(state, action)
                onward_cost = cost + problem.action_cost(state, action, onward)
                if totals.accepts(onward, onward_cost):
                    heap.push(totals.add(onward, state, action, onward_cost), onward_cost, problem.estimate(onward))


@kernel
def search_within(
    graph_address: Address[Graph], incoming_address: Address[Incoming], workspace_address: Address[BoundedWorkspace],
    ends_address: Address[Seeds], scope: Scope, most_explored: float,
) -> int:  # fmt: skip
    """How many states the tree has reached, or GAVE_UP if it would explore too many. With inf, it never does.

    Totals above the limit may not be those of the cheapest path.
    """
    graph, incoming = unpin(graph_address, Graph), unpin(incoming_address, Incoming)
    workspace, ends = unpin(workspace_address, BoundedWorkspace), unpin(ends_address, Seeds)
    part = wide(DESTINATION if scope.towards else ORIGIN)
    write_end(graph, ends, wide(0), part, scope.street, scope.fraction, scope.directions)
    first_action = incoming.first if scope.towards else graph.turns.first_out
    problem = BoundedProblem(graph, scope, first_action, incoming.arcs, workspace, most_explored)
    tree, totals = workspace.tree, TotalsTree(workspace.tree, problem)
    tree.reset(True)
    workspace.heap.reset(True)
    workspace.waiting_within[0], workspace.farthest[0] = 0, 0.0
    _seed(problem, totals, ends)
    return GAVE_UP if search(problem, workspace.heap, totals) else tree.counters[REACHED]
