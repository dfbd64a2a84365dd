"""A network under one metric, ready to join snaps by any algorithm."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import NoPath
from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import CustomizedMetric, customize, link_totals
from navplanner.graphs.hierarchy.hubs import Hubs, label_hubs
from navplanner.graphs.hierarchy.lazy import LazyHierarchy
from navplanner.graphs.hierarchy.lazy_tree import LazyTree
from navplanner.graphs.hierarchy.one_to_all import one_to_all
from navplanner.graphs.hierarchy.structure import DOWN, Hierarchy
from navplanner.graphs.positions import NO_POSITIONS, Positions
from navplanner.native.pinning import Pinned
from navplanner.search.algorithms import ALGORITHMS, HIERARCHY_ASTAR, Algorithm
from navplanner.search.arrays.run import frontier_code
from navplanner.streets.network.build import Network
from navplanner.streets.network.closure_notes import closing_at_times
from navplanner.streets.network.components import DESTINATION, ORIGIN
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.segments import by_segment
from navplanner.streets.network.turning_round import turning_streets
from navplanner.streets.network.weights import state_positions
from navplanner.streets.routing.ends import Found, can_leave, set_ends, write_ends
from navplanner.streets.routing.graph import Graph, Workspace, empty_ends
from navplanner.streets.routing.hierarchy_leg import hierarchy_leg
from navplanner.streets.routing.metric import Metric, is_clear
from navplanner.streets.routing.search_leg import StreetWorkspace, search_leg, search_leg_by_potentials
from navplanner.streets.routing.snap import EITHER_WAY, NO_STREET, SNAP, Snap, Snaps, coincide
from navplanner.streets.routing.snapper import Snapper
from navplanner.streets.routing.surcharges import FreeStates
from navplanner.streets.routing.tracing import STRETCH, Measures, Path, Quantity, Stretches, locate_on, trace
from navplanner.support.arrays import Floats, Ints, expand, offsets, owners
from navplanner.support.geodesy import in_space
from navplanner.support.threads import PerThread, once

NOTHING: Ints = np.empty(0, np.int32)
Seed = tuple[int, float, float]
"""A state, how far along it, and the cost up to its start or, for a destination, from there."""


class Leg(NamedTuple):
    path: Path
    distance_m: float
    duration_s: float
    cost: float
    coordinates: Floats
    explored: Ints
    turns_round: bool = False
    """Whether it starts with a turn in the street. Its duration and cost then include that."""
    start_s: float = 0.0
    """The clock as it starts. Without a timetable, that only counts the legs before it."""

    @property
    def end_s(self) -> float:
        return self.start_s + self.duration_s


class Router:
    """Where `algorithm` is None, the hierarchy answers. `stored(kind, build)` gives a record from the cache.

    `unclosed` is the router of the map as it is, which decides where points move. Without closures it is this one.
    `start_s` is the clock on setting out, which only a TimedRouter heeds.
    """

    timetable: Any = None
    _timetable_address: Any = None

    def __init__(
        self, network: Network, profile: Profile, metric: Metric, snapper: Snapper,
        hierarchy: Callable[[], Hierarchy], stored: Callable[..., Any], unclosed: "Router | None" = None,
    ) -> None:  # fmt: skip
        self.network, self.profile, self.snapper = network, profile, snapper
        self.metric, self.graph = metric, Pinned(Graph(network.streets, network.turns, metric))
        self.workspace = PerThread(lambda: Workspace.allocate(network.streets, network.turns))
        # Walkers and riders who have stopped anyway turn on the spot.
        self.turning_s = 0.0 if profile.turns_round_anywhere else float(profile.u_turn_s)
        self.structure, self._unclosed = hierarchy, unclosed
        self.hierarchy = LazyHierarchy(
            lambda: stored(CustomizedMetric, lambda: customize(hierarchy(), metric.through_cost))
        )

    @property
    def unclosed(self) -> "Router":
        return self._unclosed or self

    def snap_on(self, state: int, fraction: float) -> Snap:
        street, is_reverse = divmod(self.network.turns.segment.item(state), 2)
        fraction = 1.0 - fraction if is_reverse else float(fraction)
        return Snap(street, fraction, EITHER_WAY, 0.0, *locate_on(self.graph.address, street, fraction))

    def coincide(self, one: Snap, other: Snap) -> bool:
        return one.lat == other.lat and bool(coincide(self.network.streets, one, other))

    def is_open(self, segment: int, start: float, end: float) -> bool:
        return self.metric.segment_cost[segment] < inf and is_clear(self.metric.cuts, segment, start, end)

    def is_closed_at(self, snap: Snap) -> bool:
        """Whether a closure covers the snap itself."""
        ends = (self.seeds([snap], part) for part in (ORIGIN, DESTINATION))
        segment = self.network.turns.segment
        return not any(any(map(self.is_open, segment[seeds.node], seeds.value, seeds.value)) for seeds in ends)

    def join(self, origin: Snap, destination: Snap, algorithm: Algorithm | None = None, start_s: float = 0.0) -> Leg:
        """Raises NoPath, whose `explored` holds state numbers."""
        ends = self.workspace.value.ends
        set_ends(self.graph.address, ends.address, *origin[:3], *destination[:3])
        if self.coincide(origin, destination):
            return self.stand_still(ends.record.node.item(0), ends.record.value.item(0), start_s)
        _, path, explored = self._search(destination, algorithm, (start_s,))
        return self.trace(path, explored, False, start_s)

    def connect(
        self, sources: Sequence[Seed], target: Seed, destination: Snap, algorithm: Algorithm | None,
        start_s: Sequence[float] = (0.0,),
    ) -> tuple[float, Path, Ints]:  # fmt: skip
        """(cost, path, states explored) from the best of `sources` to a target at `destination`. Raises NoPath."""
        first, node, cost, fraction = self.workspace.value.ends.record
        first[1], first[2] = len(sources), len(sources) + 1
        for at, seed in enumerate((*sources, target)):
            node[at], fraction[at], cost[at] = seed
        return self._search(destination, algorithm, start_s)

    def stand_still(self, state: int, fraction: float, start_s: float = 0.0) -> Leg:
        return self.trace(Path(state, fraction, NOTHING, fraction), NOTHING, False, start_s)

    def trace(self, path: Path, explored: Ints = NOTHING, turns_round: bool = False, start_s: float = 0.0) -> Leg:
        lat_lon, delay_s = self.workspace.value.lat_lon, self.turning_s * turns_round
        metres, seconds, cost, points = trace(
            self.graph.address, *path, delay_s, lat_lon, None, self._timetable_address, start_s
        )
        coordinates = lat_lon[:points].copy()
        coordinates.setflags(write=False)
        return tuple.__new__(Leg, (path, metres, seconds, cost, coordinates, explored, turns_round, start_s))

    def arrival_s(self, path: Path, turns_round: bool, start_s: float) -> float:
        """The clock at the end of a path, if that can matter to the next."""
        return start_s

    def always_legal(self, arcs: Ints) -> Ints:
        """Those that need no clock to judge them. A stop on a junction leaves the others to the search."""
        return arcs

    def without_tie_break(self, cost: Floats, seconds: Floats) -> Floats:
        """Costs from the hierarchy, as a traced path reports them."""
        if not self.metric.tie_break:
            return cost
        return np.maximum(cost - self.metric.tie_break * np.where(seconds < inf, seconds, 0), 0)

    def stretches(self, path: Path, turns_round: bool = False, start_s: float = 0.0) -> Stretches:
        """Segment by segment: its way, length, time and place in the shape. Most routes are never asked for these."""
        stretches, delay_s = np.empty(len(path.arcs) + 1, STRETCH), self.turning_s * turns_round
        trace(
            self.graph.address,
            *path,
            delay_s,
            self.workspace.value.lat_lon,
            stretches,
            self._timetable_address,
            start_s,
        )
        return stretches

    def seeds(self, snaps: Snaps | Sequence[Snap], part: int) -> Seeds:
        """The states under each snap. A seed's value is how far along its segment it lies."""
        ends = empty_ends(len(snaps), len(self.workspace.value.ends.record.node) // 2)
        write_ends(self.graph.address, ends.address, part, np.ascontiguousarray(snaps, SNAP))
        first, node, cost, value = ends.record
        return Seeds(first, node[: first[-1]], cost[: first[-1]], value[: first[-1]])

    def measured(self, seeds: Seeds, part: int, quantity: Quantity, spent: Floats | float = 0.0) -> Seeds:
        """The same ends as the hierarchy takes them, with `quantity` for their values."""
        along = np.where(seeds.cost < inf, quantity.segment[self.network.turns.segment[seeds.node]], 0) * seeds.value
        if part == DESTINATION:
            return seeds._replace(value=along)
        value = spent - along
        if len(self.metric.cuts.start) == 0:
            return seeds._replace(value=value)
        # The hierarchy has no way out of a cut street, so the turns at its open end become seeds too.
        seed, arc = self.turns_out_of_cuts(seeds)
        end = owners(seeds.first)
        end, node = np.append(end, end[seed]), np.append(seeds.node, self.network.turns.head[arc])
        cost = np.append(seeds.cost, seeds.cost[seed] + self.metric.arc_cost[arc])
        order = np.lexsort((-cost, end))  # of two seeds on one state, the later counts
        value = np.append(value, value[seed] + quantity.arc[arc])
        return Seeds(offsets(np.bincount(end)), node[order], cost[order], value[order])

    def turns_out_of_cuts(self, sources: Seeds) -> tuple[Ints, Ints]:
        """(seed, arc) of each first turn from a source on the open end of a cut street."""
        turns = self.network.turns
        inside = np.flatnonzero(self.is_cut[turns.segment[sources.node]]).tolist()
        leaving = np.array([seed for seed in inside if can_leave(self.graph.record, sources, seed)], np.int32)
        owner, arc = expand(turns.first_out, sources.node[leaving])
        return leaving[owner], arc

    def to_all_states(self, snap: Snap, quantity: Quantity, *, towards: bool, limit: float) -> Floats:
        """`quantity` along the best path from `snap` to the start of each state, or from there `towards` it.

        On the snap's own states, that is only the way along the segment, and negative for a start behind the snap.
        Above `limit`, it may be inf.
        """
        part = DESTINATION if towards else ORIGIN
        end = self.measured(self.seeds([snap], part), part, quantity)
        return one_to_all(self.structure(), self.hierarchy.metric, end, quantity.link, towards=towards, limit=limit)

    @once
    def is_cut(self) -> np.ndarray:
        """By segment."""
        return self.metric.cuts.by_segment()

    @once
    def can_turn_round(self) -> np.ndarray:
        """By street."""
        return self._unclosed.can_turn_round if self._unclosed else turning_streets(self.network, self.profile)

    @once
    def top_m_per_s(self) -> float:
        return float((by_segment(self.network.streets.length_m) / np.maximum(self.metric.segment_s, 1e-9)).max()) or 1.0

    @once
    def costs(self) -> Quantity:
        return Quantity(self.metric.segment_cost, self.metric.arc_cost, self.hierarchy.metric.record.weight)

    @once
    def net_costs(self) -> Quantity:
        """Without surcharges: those to report, and to compare between different ends."""
        net = self.metric.net_arc_cost
        if net is self.metric.arc_cost:
            return self.costs
        return Quantity(self.metric.segment_cost, net, link_totals(self.hierarchy.metric.record, net))

    def may_pay_surcharge(self, snaps: Snaps, part: int) -> np.ndarray:
        may_pay = np.zeros(len(snaps), bool)
        if self.metric.net_arc_cost is not self.metric.arc_cost and (placed := snaps["street"] != NO_STREET).any():
            may_pay[placed] = self._free_states.may_pay(self.seeds(snaps[placed], part), part)
        return may_pay

    @once
    def _free_states(self) -> FreeStates:
        return FreeStates(self.network.turns, self.metric)

    @once
    def seconds(self) -> Quantity:
        return self.quantity(self.metric.segment_s, self.metric.turn_s)

    @once
    def metres(self) -> Quantity:
        return self.quantity(by_segment(self.network.streets.length_m), 0.0)

    @once
    def measures(self) -> Measures:
        return Measures(self.seconds, self.metres)

    @once
    def hubs(self) -> Pinned[Hubs]:
        return label_hubs(self.hierarchy.metric)

    @once
    def no_hubs(self) -> Pinned[Hubs]:
        return label_hubs(self.hierarchy.metric, is_worth_it=False)

    @once
    def recurring_closures(self) -> Quantity:
        """Above 0 for a path that passes a street or a gate that closes at times."""
        of_segment, of_turn = closing_at_times(self.network)
        return self.quantity(of_segment.astype(np.float64), of_turn)

    def quantity(self, of_segment: Floats, of_turn: Floats | float) -> Quantity:
        of_arc = of_segment[self.network.turns.segment[self.network.turns.tail]] + of_turn
        return Quantity(of_segment, of_arc, link_totals(self.hierarchy.metric.record, of_arc))

    @once
    def _loop(self) -> tuple[Pinned[Positions], Pinned[Positions], PerThread[Pinned[StreetWorkspace]]]:
        turns, positions = self.network.turns, state_positions(self.network, self.metric.segment_cost)
        return Pinned(NO_POSITIONS), Pinned(positions), PerThread(lambda: Pinned(StreetWorkspace.allocate(turns)))

    @once
    def _potentials(self) -> PerThread[Pinned[LazyTree]]:
        tree = self.hierarchy.metric.record.tree
        return PerThread(lambda: Pinned(LazyTree.allocate(tree, DOWN)))

    def _search(
        self, destination: Snap, algorithm: Algorithm | None, start_s: Sequence[float]
    ) -> tuple[float, Path, Ints]:
        """Between this thread's ends."""
        ends, arcs, _ = self.workspace.value
        if algorithm is None and self.timetable is None and self.hierarchy.exists:
            customized, labels, explored = self.hierarchy.metric, self.hierarchy.labels, NOTHING
            found = hierarchy_leg(self.graph.address, customized.address, labels.value.address, ends.address, arcs)
        else:
            found, explored = self._run_loop(destination, algorithm, start_s)
        (cost, source, target, count), (_, state, _, fraction) = found, ends.record
        if cost == inf:
            raise NoPath(explored=explored)  # type: ignore[arg-type]
        path = state.item(source), fraction.item(source), arcs[:count].copy(), fraction.item(target)
        return cost, tuple.__new__(Path, path), explored

    def _run_loop(self, destination: Snap, algorithm: Algorithm | None, start_s: Sequence[float]) -> tuple[Found, Ints]:
        (blind, informed, workspaces), (ends, arcs, _) = self._loop, self.workspace.value
        algorithm = algorithm or ALGORITHMS["astar"]
        positions, workspace = informed if algorithm.uses_estimate else blind, workspaces.value
        if algorithm is HIERARCHY_ASTAR and self.hierarchy.exists:
            exact = self.hierarchy.metric.address, self._potentials.value.address
            found = search_leg_by_potentials(self.graph.address, *exact, workspace.address, ends.address, arcs)
        else:
            goal = tuple(in_space(destination.lat, destination.lon).tolist())
            addresses = self.graph.address, positions.address, workspace.address, ends.address
            found = search_leg(*addresses, arcs, frontier_code(algorithm), goal)
        return found, self._explored(workspace.record, found)

    def _explored(self, workspace: StreetWorkspace, found: Found) -> Ints:
        explored, (first, state, cost, _) = workspace.search.tree.explored_states(), self.workspace.value.ends.record
        # The origin's own states come first. The last of a successful search is the extra goal state.
        explored = np.append(state[: first[1]][cost[: first[1]] < inf], explored[:-1] if found[0] < inf else explored)
        if len(self.metric.cuts.start):
            explored = explored[~self.is_cut[self.network.turns.segment[explored]]]
        return explored
