"""One leg by the search loop: streets as a problem."""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.graphs.compiled_search import Positions  # with its methods made compilable
from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric
from navplanner.graphs.hierarchy.lazy_tree import LazyTree, potential, set_root
from navplanner.native.jit import inlined, kernel, wide, with_methods
from navplanner.native.pinning import Address, unpin
from navplanner.search.arrays.run import BY_COST, SearchWorkspace, run_search
from navplanner.search.arrays.tree import ROOT
from navplanner.streets.network.components import DESTINATION
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.ends import Found, along_one_segment, can_leave, found
from navplanner.streets.routing.graph import Graph
from navplanner.support.arrays import Floats, Ints


class StreetWorkspace(NamedTuple):
    search: SearchWorkspace
    cost_to_finish: Floats
    """From the start of each state to the destination, if that lies on it."""

    @staticmethod
    def allocate(turns: Turns) -> "StreetWorkspace":
        search = SearchWorkspace.allocate(turns.state_count + 1, len(turns.head))
        return StreetWorkspace(search, np.full(turns.state_count + 1, inf))


@with_methods
class ExactCosts(NamedTuple):
    """The hierarchy's potentials, asked as `Positions` are. They know the goal already."""

    metric: CustomizedMetric
    potentials: LazyTree

    def bound(self, node: int, x: float, y: float, z: float) -> float:
        return potential(self.metric, self.potentials, node)

    def rules_out(self, node: int) -> bool:
        """States that all rank inf would leave the frontier in any order, and be revised without end."""
        return potential(self.metric, self.potentials, node) == inf


@with_methods
class StreetProblem(NamedTuple):
    """The goal is one extra state. A state that the destination lies on has one extra action, before its turns."""

    turns: Turns
    arc_cost: Floats
    cost_to_finish: Floats
    graph: Graph
    ends: Seeds
    heuristic: Any
    """`Positions` or an `ExactCosts`."""
    goal: tuple[float, float, float]

    def actions(self, state: int) -> range:
        return range(self.turns.first_out[state] - (self.cost_to_finish[state] < inf), self.turns.first_out[state + 1])

    def result(self, state: int, action: int) -> int:
        return self.turns.state_count if action < self.turns.first_out[state] else self.turns.head[action]

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        if self.is_goal(next_state):
            return self.cost_to_finish[state]
        return inf if self.heuristic.rules_out(next_state) else self.arc_cost[action]

    def is_goal(self, state: int) -> bool:
        return state == self.turns.state_count

    def estimate(self, state: int) -> float:
        return 0.0 if self.is_goal(state) else self.heuristic.bound(state, self.goal[0], self.goal[1], self.goal[2])

    def seed(self, frontier: Any, tree: Any) -> None:
        """The origin is part of the way along its states, so the search starts with the turns out of them."""
        turns, ends = self.turns, self.ends
        direct_cost, shared_state, _ = along_one_segment(self.graph, ends)
        offer(self, frontier, tree, turns.state_count, shared_state, direct_cost)
        for seed in range(ends.first[1]):
            if can_leave(self.graph, ends, seed):
                for arc in range(turns.first_out[ends.node[seed]], turns.first_out[ends.node[seed] + 1]):
                    cost = ends.cost[seed] + self.graph.metric.arc_cost[arc]
                    offer(self, frontier, tree, turns.head[arc], arc, cost)


@inlined
def offer(problem: Any, frontier: Any, tree: Any, state: int, action: int, cost: float) -> None:
    if tree.accepts(state, cost):
        frontier.push(tree.add(state, ROOT, action, cost), cost, problem.estimate(state))


@kernel
def search_leg(
    graph_address: Address[Graph], positions: Address[Positions], workspace_address: Address[StreetWorkspace],
    ends_address: Address[Seeds], arcs: Ints, frontier: int, goal: tuple[float, float, float],
) -> Found:  # fmt: skip
    graph, ends = unpin(graph_address, Graph), unpin(ends_address, Seeds)
    workspace = unpin(workspace_address, StreetWorkspace)
    problem = street_problem(graph, unpin(positions, Positions), workspace, ends, goal)
    return solve(problem, problem, workspace, arcs, frontier)


@kernel
def search_leg_by_potentials(
    graph_address: Address[Graph], metric_address: Address[CustomizedMetric], potentials: Address[LazyTree],
    workspace_address: Address[StreetWorkspace], ends_address: Address[Seeds], arcs: Ints,
) -> Found:  # fmt: skip
    """A kernel of its own, so that the other searches pay nothing for it."""
    graph, ends = unpin(graph_address, Graph), unpin(ends_address, Seeds)
    exact = ExactCosts(unpin(metric_address, CustomizedMetric), unpin(potentials, LazyTree))
    set_root(exact.metric, exact.potentials, ends, wide(DESTINATION))
    workspace = unpin(workspace_address, StreetWorkspace)
    problem = street_problem(graph, exact, workspace, ends, (0.0, 0.0, 0.0))
    return solve(problem, problem, workspace, arcs, BY_COST)


@inlined
def street_problem(
    graph: Graph, heuristic: Any, workspace: StreetWorkspace, ends: Seeds, goal: tuple[float, float, float]
) -> StreetProblem:
    return StreetProblem(graph.turns, graph.metric.through_cost, workspace.cost_to_finish, graph, ends, heuristic, goal)


@inlined
def solve(problem: Any, streets: StreetProblem, workspace: StreetWorkspace, arcs: Ints, frontier: int) -> Found:
    """`problem` is `streets`, or has its states and actions."""
    ends, tree, arrived = streets.ends, workspace.search.tree, streets.turns.state_count
    for seed in range(ends.first[1], ends.first[2]):
        workspace.cost_to_finish[ends.node[seed]] = ends.cost[seed]
    is_found = run_search(problem, workspace.search, frontier)
    for seed in range(ends.first[1], ends.first[2]):
        workspace.cost_to_finish[ends.node[seed]] = inf
    if not is_found:
        return inf, 0, 0, 0
    return found(streets.turns, ends, tree.cost[arrived], arcs, tree.write_actions(arrived, arcs) - 1)
