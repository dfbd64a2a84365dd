"""From every hypothesis to every candidate of the next observation, in one run of the search loop.

A path's score grows with its effort, so each source starts with its score so far, and a state keeps only its best.
"""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from navplanner.native.jit import inlined, with_methods
from navplanner.search.arrays.frontiers import ArrayHeap
from navplanner.search.arrays.tree import ArrayTree
from navplanner.streets.network.turns import Turns
from navplanner.streets.routing.matching.model import U_TURN_SCORE, Efforts
from navplanner.support.arrays import Floats, Ints
from navplanner.support.geodesy import METRES_PER_DEGREE, wrap

inlined(wrap)

BEAM = 7.0
"""A hypothesis is dropped once its score is this far above the best."""
BOUND = 0


class TransitionWorkspace(NamedTuple):
    frontier: ArrayHeap
    tree: ArrayTree
    source: Ints
    """By state that the search starts in: twice the hypothesis that led to it, plus 1 if that turned round."""
    cost_to_finish: Floats
    """From the start of each state to its candidate, with the emission."""
    limits: Floats

    @staticmethod
    def allocate(turns: Turns) -> "TransitionWorkspace":
        count = turns.state_count
        search = ArrayHeap.allocate(len(turns.head) + 4096), ArrayTree.allocate(count)
        return TransitionWorkspace(*search, np.empty(count, np.int32), np.full(count, inf), np.empty(1))


@with_methods
class TransitionProblem(NamedTuple):
    """It has reached its goal when nothing that waits can come within the beam. Costs are in effort."""

    turns: Turns
    efforts: Efforts
    workspace: TransitionWorkspace
    lat: float
    lon: float
    squeeze: float
    radius_m: float
    """All the candidates lie within it."""
    detour_m: float

    def actions(self, state: int) -> range:
        return range(self.turns.first_out[state], self.turns.first_out[state + 1])

    def result(self, state: int, action: int) -> int:
        return self.turns.head[action]

    def action_cost(self, state: int, action: int, next_state: int) -> float:
        return self.efforts.arc[action] + self.efforts.is_u_turn[action] * U_TURN_SCORE * self.detour_m

    def is_goal(self, state: int) -> bool:
        cost = self.workspace.tree.cost[state]
        self.tighten(cost + self.workspace.cost_to_finish[state])
        return cost + self.estimate(state) > self.workspace.limits[BOUND]

    def estimate(self, state: int) -> float:
        start = self.efforts.start_lat_lon
        north, east = start[2 * state] - self.lat, wrap(start[2 * state + 1] - self.lon) * self.squeeze
        return self.efforts.least_per_m * max(0.0, METRES_PER_DEGREE * sqrt(north**2 + east**2) - self.radius_m)

    def tighten(self, cost: float) -> None:
        """For a candidate that has been reached at this cost."""
        self.workspace.limits[BOUND] = min(self.workspace.limits[BOUND], cost + BEAM * self.detour_m)
