"""One leg by the search loop, with a clock: each street and turn is judged when the traveller gets there."""

from math import inf
from typing import Any, NamedTuple

from navplanner.graphs.compiled_search import Positions  # with its methods made compilable
from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.lazy_tree import LazyTree, set_root
from navplanner.native.jit import inlined, kernel, wide, with_methods
from navplanner.native.pinning import Address, unpin
from navplanner.search.arrays.run import BY_COST
from navplanner.streets.network.components import DESTINATION
from navplanner.streets.routing.ends import Found, can_leave
from navplanner.streets.routing.graph import Graph
from navplanner.streets.routing.lower_bounds import Bounds
from navplanner.streets.routing.metric import is_clear
from navplanner.streets.routing.search_leg import (
    ExactCosts,
    StreetProblem,
    StreetWorkspace,
    offer,
    solve,
    street_problem,
)
from navplanner.streets.routing.timetable import Epochs, Timetable, epoch_at, travel, turn
from navplanner.support.arrays import Floats, Ints

ENTERING, LEAVING, SURPLUS = range(3)


class Clocks(NamedTuple):
    """One thread's workspace."""

    by_state: Floats
    """Three each: the clock on ENTERING and on LEAVING it, and what it then costs more than under the metric."""
    by_seed: Floats
    """When each source sets out, and the least that each target's own part can cost."""
    offered: Floats
    """The clock at the end of the action that was last costed."""


class Outlook(NamedTuple):
    """The scales by hour of two bounds on the cost to go: one is close at first, and the other from `switch_s` on."""

    first_scale: Floats
    second_scale: Floats
    switch_s: float
    least_per_second: float


@with_methods
class TimedProblem(NamedTuple):
    """The states and actions of `usual`, whose heuristic is the first bound. A state has its best path's clock."""

    usual: StreetProblem
    timetable: Timetable
    clocks: Clocks
    outlook: Outlook
    second: Any

    def actions(self, state: int) -> range:
        graph, clocks = self.usual.graph, self.clocks.by_state
        seconds, surplus = travel(graph, self.timetable, graph.turns.segment[state], 1.0, clocks[3 * state + ENTERING])
        clocks[3 * state + LEAVING], clocks[3 * state + SURPLUS] = clocks[3 * state + ENTERING] + seconds, surplus
        return self.usual.actions(state)

    def result(self, state: int, action: int) -> int:
        return self.usual.result(state, action)

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        (graph, ends), clocks = (self.usual.graph, self.usual.ends), self.clocks.by_state
        cost, segment = self.usual.action_cost(state, action, next_state), graph.turns.segment[state]
        if not self.is_goal(next_state):
            seconds, surplus, surcharge = turn(graph, self.timetable, action, segment, clocks[3 * state + LEAVING])
            self.clocks.offered[0] = clocks[3 * state + LEAVING] + seconds
            return cost + clocks[3 * state + SURPLUS] + surplus + surcharge
        target = ends.first[DESTINATION]
        while ends.node[target] != state:
            target += 1
        return cost + travel(graph, self.timetable, segment, ends.value[target], clocks[3 * state + ENTERING])[1]

    def is_goal(self, state: int) -> bool:
        return self.usual.is_goal(state)

    def estimate(self, state: int) -> float:
        """The loop asks just when it has kept the path that was last costed, so that path's clock is kept here."""
        if self.is_goal(state):
            return 0.0
        clock, outlook, epochs, goal = self.clocks.offered[0], self.outlook, self.timetable.epochs, self.usual.goal
        self.clocks.by_state[3 * state + ENTERING] = clock
        least = _least_cost(epochs, outlook, outlook.first_scale, clock, self.usual.estimate(state))
        if outlook.switch_s == inf or least <= (outlook.switch_s - clock) * outlook.least_per_second:
            return least
        to_go = self.second.bound(state, goal[0], goal[1], goal[2])
        return max(least, _least_cost(epochs, outlook, outlook.second_scale, clock, to_go))

    def seed(self, frontier: Any, tree: Any) -> None:
        graph, ends, turns = self.usual.graph, self.usual.ends, self.usual.turns
        for seed in range(ends.first[DESTINATION]):
            state, start, clock = ends.node[seed], ends.value[seed], self.clocks.by_seed[seed]
            segment = turns.segment[state]
            for target in range(ends.first[DESTINATION], ends.first[DESTINATION + 1]):
                end = ends.value[target]
                if ends.node[target] == state and end >= start and is_clear(graph.metric.cuts, segment, start, end):
                    surplus = travel(graph, self.timetable, segment, end - start, clock)[1]
                    cost = ends.cost[seed] + end * graph.metric.segment_cost[segment] + surplus
                    offer(self, frontier, tree, turns.state_count, state, cost)
            seconds, surplus = travel(graph, self.timetable, segment, 1 - start, clock)
            for arc in range(turns.first_out[state], turns.first_out[state + 1] * can_leave(graph, ends, seed)):
                waited_s, more, surcharge = turn(graph, self.timetable, arc, segment, clock + seconds)
                self.clocks.offered[0] = clock + seconds + waited_s
                cost = ends.cost[seed] + graph.metric.arc_cost[arc] + surplus + more + surcharge
                offer(self, frontier, tree, turns.head[arc], arc, cost)


@inlined
def _least_cost(epochs: Epochs, outlook: Outlook, scale: Floats, clock: float, to_go: float) -> float:
    """Of getting through `to_go` units of a bound, each of which costs the `scale` of the hour that it falls in."""
    epoch, cost = epoch_at(epochs, clock), 0.0
    while 0 < to_go < inf:
        rate, budget = scale[epochs.hour[epoch]], (epochs.end_s[epoch] - clock) * outlook.least_per_second
        if not to_go * rate > budget:  # the last epoch's is inf, or NaN where time costs nothing
            return cost + to_go * rate
        cost, to_go, clock, epoch = cost + budget, to_go - budget / rate, epochs.end_s[epoch], epoch + 1
    return cost + max(to_go, 0.0)


@inlined
def _aimed(
    graph: Graph, bounds: Bounds, potentials: LazyTree, ends: Seeds, clocks: Clocks, is_used: bool
) -> ExactCosts:
    if is_used:
        for seed in range(ends.first[DESTINATION], ends.first[DESTINATION + 1]):
            least = bounds.segment_cost[graph.turns.segment[ends.node[seed]]]
            clocks.by_seed[seed] = ends.value[seed] * least if ends.cost[seed] < inf else inf
        set_root(bounds.arcs, potentials, Seeds(ends.first, ends.node, clocks.by_seed, ends.value), wide(DESTINATION))
    return ExactCosts(bounds.arcs, potentials)


@kernel
def timed_leg_by_potentials(
    graph_address: Address[Graph], timetable: Address[Timetable], outlook_address: Address[Outlook],
    workspace_address: Address[StreetWorkspace], clocks_address: Address[Clocks], ends_address: Address[Seeds],
    arcs: Ints, first: Address[Bounds], first_potentials: Address[LazyTree], second: Address[Bounds],
    second_potentials: Address[LazyTree],
) -> Found:  # fmt: skip
    graph, ends, outlook = unpin(graph_address, Graph), unpin(ends_address, Seeds), unpin(outlook_address, Outlook)
    workspace, clocks = unpin(workspace_address, StreetWorkspace), unpin(clocks_address, Clocks)
    sooner = _aimed(graph, unpin(first, Bounds), unpin(first_potentials, LazyTree), ends, clocks, outlook.switch_s > 0)
    later = _aimed(
        graph, unpin(second, Bounds), unpin(second_potentials, LazyTree), ends, clocks, outlook.switch_s < inf
    )
    usual = street_problem(graph, sooner, workspace, ends, (0.0, 0.0, 0.0))
    return solve(
        TimedProblem(usual, unpin(timetable, Timetable), clocks, outlook, later), usual, workspace, arcs, BY_COST
    )


@kernel
def timed_leg(
    graph: Address[Graph], timetable: Address[Timetable], outlook: Address[Outlook],
    workspace_address: Address[StreetWorkspace], clocks: Address[Clocks], ends: Address[Seeds], arcs: Ints,
    first: Address[Positions], second: Address[Positions], frontier: int, goal: tuple[float, float, float],
) -> Found:  # fmt: skip
    workspace = unpin(workspace_address, StreetWorkspace)
    usual = street_problem(unpin(graph, Graph), unpin(first, Positions), workspace, unpin(ends, Seeds), goal)
    timing = unpin(timetable, Timetable), unpin(clocks, Clocks), unpin(outlook, Outlook)
    problem = TimedProblem(usual, timing[0], timing[1], timing[2], unpin(second, Positions))
    return solve(problem, usual, workspace, arcs, frontier)
