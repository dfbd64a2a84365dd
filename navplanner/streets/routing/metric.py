"""What travel costs. Time, distance, closures and speeds are all Rates, and Rates make a Metric."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from navplanner.errors import BadInput
from navplanner.native.jit import inlined
from navplanner.streets.network.build import Network
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.weights import Weights, weigh
from navplanner.support.arrays import Bytes, Floats, Ints

TIE_BREAK = 1e-10
"""A second, in costs of a typical street."""


class Cuts(NamedTuple):
    """The stretches that closed areas take out of streets. Those of street s are first[s] up to first[s + 1].

    A route may begin or end on what is left of such a street, and cannot go through it.
    """

    first: Ints
    start: Floats
    end: Floats
    """Fractions of the street."""

    def by_segment(self) -> np.ndarray:
        """Whether each lies on a street that is cut."""
        return by_segment(np.diff(self.first) > 0)


class Rates(NamedTuple):
    """A segment costs its `charge`, plus its `reluctance` for each second on it. One number may stand for an array."""

    speed_kmh: Floats
    reluctance: Floats | float
    turn_s: Floats
    cuts: Cuts
    charge: Floats | float = 0.0
    turn_charge: Floats | float = 0.0
    delay_cost: float = 1.0
    """An arc's turn costs its `turn_charge`, plus this for each of its `turn_s`."""
    surcharge: Floats | float = 0.0
    """By arc, in seconds. It keeps trips off a turn, and is no part of the cost that they report."""
    is_closed: np.ndarray | bool = False
    avoided: int = 0
    """Flags of the kinds of road that no point snaps to."""
    own_cost: Floats | None = None
    """What the user's own objective charges."""
    tie_break: float = 0.0
    """The part of each second's cost that only decides between equal routes, and is not reported."""
    second_cost: float = 1.0
    """About what a second of travel costs. The user's own costs may be in any unit."""

    @staticmethod
    def of_map(network: Network) -> "Rates":
        way = network.streets.way
        no_cuts = Cuts(np.zeros(len(way) + 1, np.int32), np.empty(0), np.empty(0))
        return Rates(
            network.speed_kmh, network.ways.reluctance.take(way, axis=0).ravel(), network.turns.seconds, no_cuts
        )

    def only_cuts(self, other: "Rates") -> bool:
        """Whether these are the other rates, but for what closed areas cut. They then have the same weights."""
        return all(one is own for one, own in zip(other._replace(cuts=self.cuts), self, strict=True))

    def weights(self, network: Network, profile: Profile, *, through: bool = False) -> Weights:
        """For `through` traffic, a cut street is closed."""
        is_closed = self.is_closed | (self.cuts.by_segment() if through else False)
        speed_kmh = np.where(is_closed, 0, self.speed_kmh)
        turn_cost = self.turn_charge + self.delay_cost * self.turn_s
        return weigh(
            network, profile, speed_kmh, self.reluctance, self.charge, turn_cost, self.surcharge, self.second_cost
        )


def _by_own_cost(network: Network, rates: Rates) -> Rates:
    """Of routes that cost the same, as over streets that cost nothing, the quickest wins."""
    if rates.own_cost is None:
        raise BadInput('To minimize "cost", give costs first: with --costs, or in Python planner.with_costs.')
    is_open = np.isfinite(rates.own_cost)
    charge = np.where(is_open, rates.own_cost, 0.0)
    tie_break = TIE_BREAK * (float(np.median(charge[charge > 0])) if charge.any() else 1.0)
    is_used = (charge > 0) & (network.speed_kmh > 0)
    used_s = (3.6 * by_segment(network.streets.length_m)[is_used] / network.speed_kmh[is_used]).sum()
    second_cost = float(charge[is_used].sum() / used_s) if used_s else 1.0
    seconds = {"reluctance": tie_break, "delay_cost": tie_break, "tie_break": tie_break, "second_cost": second_cost}
    return rates._replace(charge=rates.charge + charge, is_closed=rates.is_closed | ~is_open, **seconds)  # type: ignore[arg-type]


OBJECTIVES: dict[str, Callable[[Network, Rates], Rates]] = {
    "time": lambda network, rates: rates,
    "distance": lambda network, rates: rates._replace(
        reluctance=0.0, charge=rates.charge + by_segment(network.streets.length_m), delay_cost=0.0
    ),
    "cost": _by_own_cost,
}


class Metric(NamedTuple):
    """An arc costs all of the segment that it leaves, and then the turn. What is closed costs inf."""

    segment_s: Floats
    segment_cost: Floats
    arc_cost: Floats
    """These three measure a path, and give a cut street its usual values."""
    at_junction: Bytes
    net_arc_cost: Floats
    """As in Weights. It is `arc_cost` itself where there is no surcharge."""
    through_cost: Floats
    """Of each arc, to search by. None leads out of a cut street."""
    turn_s: Floats
    cuts: Cuts
    delay_cost: float
    tie_break: float
    is_time: int
    """Whether its costs are weighted seconds and nothing else."""

    def weights(self) -> Weights:
        """Those that it was made from, if nothing is cut."""
        net_cost = np.empty(0) if self.net_arc_cost is self.arc_cost else self.net_arc_cost
        return Weights(self.segment_s, self.segment_cost, self.arc_cost, self.at_junction, net_cost)


def make_metric(network: Network, profile: Profile, rates: Rates, weights: Weights) -> Metric:
    """`weights` are those of `rates`."""
    through_cost = weights.arc_cost
    if len(rates.cuts.start):
        # Where the only way on is cut, a car may turn round.
        around, turns = rates.weights(network, profile, through=True), network.turns
        arc_cost = np.minimum(weights.arc_cost, around.arc_cost)
        is_net = len(weights.net_cost) + len(around.net_cost) == 0
        net_cost = weights.net_cost if is_net else np.minimum(weights.net_arc_cost, around.net_arc_cost)
        weights = weights._replace(arc_cost=arc_cost, at_junction=around.at_junction, net_cost=net_cost)
        through_cost = np.where(rates.cuts.by_segment()[turns.segment][turns.tail], inf, weights.arc_cost)
    is_time = not (np.any(rates.charge) or np.any(rates.turn_charge))
    weights = weights._replace(net_cost=weights.net_arc_cost)
    return Metric(*weights, through_cost, rates.turn_s, rates.cuts, rates.delay_cost, rates.tie_break, is_time)


@inlined
def is_cut(cuts: Cuts, segment: int) -> bool:
    return cuts.first[segment >> 1] < cuts.first[(segment >> 1) + 1]


@inlined
def is_clear(cuts: Cuts, segment: int, one: float, other: float) -> bool:
    """Whether no cut lies between two fractions of a segment."""
    if segment & 1:
        one, other = 1 - one, 1 - other
    for cut in range(cuts.first[segment >> 1], cuts.first[(segment >> 1) + 1]):
        if cuts.start[cut] <= max(one, other) and min(one, other) <= cuts.end[cut]:
            return False
    return True
