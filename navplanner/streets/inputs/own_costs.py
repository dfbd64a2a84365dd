"""A cost of the user's own for each directed street."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.streets.inputs.changes import Change
from navplanner.streets.network.build import Network
from navplanner.streets.network.graphs.views import edge_columns, edge_names, find_segments
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_direction, by_segment, street_of
from navplanner.streets.network.streets import containing_streets
from navplanner.streets.routing.metric import Rates
from navplanner.support.arrays import Floats, Ints, Longs

MAX_COST = 1e15
MOST_NAMED = 3
SHAPE = "Give the costs as a Series or a dict by (u, v, key), the edges of planner.graph and of planner.streets()."


class OwnCosts(Change):
    def __init__(self, by_segment: Floats) -> None:
        self.by_segment = by_segment

    @classmethod
    def of_segments(cls, network: Network, costs: Floats) -> "OwnCosts":
        _check_range(np.column_stack(edge_columns(network, np.arange(len(costs), dtype=np.int32))), costs)
        return cls(costs)

    def apply(self, network: Network, profile: Profile, rates: Rates) -> Rates:
        return rates._replace(own_cost=self.by_segment)

    def closing(self, network: Network, streets: Ints) -> list[str]:
        is_closed = np.isin(street_of(np.flatnonzero(np.isinf(self.by_segment))), streets).any()
        return ["streets whose cost is infinite"] * bool(is_closed)

    def carried(self, old: Network, new: Network) -> Change:
        whole = containing_streets(new.streets, old.streets)
        share = np.where(whole < 0, np.nan, (new.streets.length_m + 1e-12) / (old.streets.length_m[whole] + 1e-12))
        given = (by_direction(self.by_segment)[:, whole] * share).T.ravel()
        return OwnCosts(_with_closed_streets(given, by_segment(new.streets.length_m)))

    def following(self, earlier: Sequence[Change]) -> list[Change]:
        return [*(change for change in earlier if not isinstance(change, OwnCosts)), self]


def own_costs(network: Network, rates: Rates, costs: Any, default: Any = None) -> OwnCosts:
    """Every open street needs a cost, unless there is a `default`."""
    edges, values = _edges_and_values(costs)
    segments, given = find_segments(network, *edges.T), np.full(len(network.speed_kmh), np.nan)
    _check_range(edges, values)
    is_known = segments >= 0
    if len(values) and not is_known.any():
        raise BadInput(f"None of these edges is a street of this planner: {_some(edges)}. {SHAPE}")
    given[segments[is_known]] = values[is_known]
    if len(twice := np.flatnonzero(is_known & (given[segments] != values) & ~np.isnan(values))):
        raise BadInput(f"Each street has one cost, but there are several for {_some(edges[twice])}.")

    is_needed = (rates.speed_kmh > 0) & ~(rates.is_closed | rates.cuts.by_segment())
    if default is not None:
        given[np.isnan(given)] = _checked_default(default)
    elif len(missing := np.flatnonzero(is_needed & np.isnan(given)).astype(np.int32)):
        named = _some(np.array(list(edge_names(network, missing[:MOST_NAMED]))), len(missing))
        raise BadInput(
            f"There is no cost for {named} of the {is_needed.sum():,} directed streets. Each direction needs its own. "
            "Add them, or give a default cost with --default-cost (in Python, default=)."
        )
    if not is_known.all():
        unused = "The costs of %s are not used: they are no streets that are open to this mode."
        logging.getLogger("navplanner").warning(unused, _some(edges[~is_known]))
    return OwnCosts(_with_closed_streets(given, by_segment(network.streets.length_m)))


def _check_range(edges: Longs, values: Floats) -> None:
    if len(bad := np.flatnonzero((values < 0) | ((values > MAX_COST) & (values < np.inf)))):
        rule = f"A cost runs from 0 to {MAX_COST:.0e}, or is inf to close its street."
        raise BadInput(f"{rule} Costs such as {values[bad[0]]:g} are given for {_some(edges[bad])}.")


def _with_closed_streets(given: Floats, length_m: Floats) -> Floats:
    """They are not in the graph, but a route may end on what an area leaves of one. Their metres cost the average."""
    is_given = np.isfinite(given)
    return np.where(np.isnan(given), length_m * given[is_given].sum() / max(length_m[is_given].sum(), 1e-9), given)


def _edges_and_values(costs: Any) -> tuple[Longs, Floats]:
    if hasattr(costs, "columns"):
        raise BadInput(f'Give one column of the table, such as costs["{next(iter(costs.columns), "cost")}"].')
    if not hasattr(costs, "items"):
        raise BadInput(SHAPE)
    try:
        if levels := getattr(getattr(costs, "index", None), "levels", None):
            edges = np.column_stack([costs.index.get_level_values(level) for level in range(len(levels))])
        else:
            edges = np.array(list(costs.keys()) or np.empty((0, 3)))
        if edges.shape[1:] != (3,) or (edges.dtype.kind == "f" and (edges != np.rint(edges)).any()):
            raise BadInput(SHAPE)
        with np.errstate(invalid="raise"):
            edges = edges.astype(np.int64)
    except (TypeError, ValueError, ArithmeticError):
        raise BadInput(SHAPE) from None
    try:
        values = costs if hasattr(costs, "iloc") else list(costs.values())
        return edges, np.array(values, np.float64).reshape(len(edges))
    except (TypeError, ValueError) as error:
        raise BadInput(f"Each cost must be a number: {error}.") from None


def _checked_default(default: Any) -> float:
    if not (isinstance(default, int | float | np.number) and (0 <= default <= MAX_COST or default == np.inf)):
        raise BadInput(f"The default cost must be a number, 0 or more, not {default!r:.80}.")
    return float(default)


def _some(edges: Longs, count: int = 0) -> str:
    more = (count or len(edges)) - len(edges[:MOST_NAMED])
    return ", ".join(str(tuple(edge)) for edge in edges[:MOST_NAMED].tolist()) + f" and {more:,} more" * bool(more)
