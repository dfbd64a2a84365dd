"""A network under one set of weights, ready to join spots by any algorithm."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from navplanner.errors import NoPath
from navplanner.graphs.hierarchy.climb import Seeds
from navplanner.graphs.hierarchy.customization import Overlay, customize, link_totals
from navplanner.graphs.hierarchy.one_to_all import one_to_all
from navplanner.graphs.hierarchy.query import Labels
from navplanner.graphs.hierarchy.structure import Hierarchy, NoSeparators
from navplanner.graphs.positions import NO_POSITIONS, Positions
from navplanner.runtime.arrays import Floats, Ints
from navplanner.runtime.pinning import Pinned
from navplanner.runtime.sphere import in_space
from navplanner.runtime.threads import PerThread, once
from navplanner.search.algorithms import ALGORITHMS, Algorithm
from navplanner.search.compiled import frontier_code
from navplanner.streets.network.build import Network
from navplanner.streets.network.components import CLOSED, MAINLAND, Components, find_components
from navplanner.streets.network.ways import Flag
from navplanner.streets.network.weights import Weights, state_positions
from navplanner.streets.routing.ends import place_of, write_ends
from navplanner.streets.routing.engine import DESTINATION, ORIGIN, Engine, Scratch, most_seeds
from navplanner.streets.routing.hierarchy_leg import hierarchy_leg
from navplanner.streets.routing.search_leg import StreetWorkspace, search_leg
from navplanner.streets.routing.snapping import NO_STREET, Choice, snap
from navplanner.streets.routing.tracing import Path, locate, path_ends, set_ends, trace

Spot = tuple[int, float, float]
"""(street, share, metres from the point that was asked for)."""
DOORSTEP_M = 300.0
NOTHING: Ints = np.empty(0, np.int32)


class Leg(NamedTuple):
    path: Path
    distance_m: float
    duration_s: float
    cost: float
    coordinates: Floats
    explored: Ints


class Quantity(NamedTuple):
    """Something that adds up along a path: by segment, and by link of the hierarchy."""

    segment: Floats
    link: Floats


class Router:
    """Where `algorithm` is None, the hierarchy answers. `stored(kind, build)` gives a record from the cache."""

    def __init__(
        self, network: Network, weights: Weights, hierarchy: Callable[[], Hierarchy], stored: Callable[..., Any]
    ) -> None:
        self.network = network
        self.weights = weights
        self.engine = Pinned(engine := Engine(network.streets, network.turns, network.boxes, weights))
        self.scratch = PerThread(lambda: Pinned(Scratch.allocate(engine)))
        self.is_closed = np.minimum(weights.segment_cost[::2], weights.segment_cost[1::2]) == inf
        self._open_streets = self.open_streets_but(self.is_closed)
        self._structure, self._stored = hierarchy, stored

    def snap(self, lat: float, lon: float, within_m: float, among: Pinned[Choice] | None = None) -> Spot:
        streets = among or self._open_streets
        return snap(self.engine.address, self.scratch.value.address, streets.address, lat, lon, within_m)

    def open_streets_but(self, passed_over: np.ndarray) -> Pinned[Choice]:
        return Pinned(Choice(np.where(self.is_closed | passed_over, np.int32(CLOSED), np.int32(MAINLAND))))

    def doorstep(self, place: tuple[float, float]) -> tuple[float, float]:
        """Where to head for a named place. A tunnel under it or a motorway past it may be nearer, but has no door."""
        nearest, with_door = (self.snap(*place, DOORSTEP_M, among) for among in (None, self._streets_with_doors))
        return place if with_door[0] in (NO_STREET, nearest[0]) else self.locate(with_door)

    def locate(self, spot: Spot) -> tuple[float, float]:
        return locate(self.engine.address, spot[0], spot[1])

    def coincide(self, one: Spot, other: Spot) -> bool:
        if 0 < one[1] < 1 or 0 < other[1] < 1:
            return one[:2] == other[:2]
        return place_of(self.network.streets, *one[:2]) == place_of(self.network.streets, *other[:2])

    def join(self, origin: Spot, destination: Spot, algorithm: Algorithm | None = None) -> Leg:
        """Raises NoPath, whose `explored` holds state numbers."""
        scratch = self.scratch.value
        set_ends(self.engine.address, scratch.address, origin[0], origin[1], destination[0], destination[1])
        if self.coincide(origin, destination):
            ends = scratch.record.ends
            return self.stand_still(int(ends.node[0]), float(ends.value[0]))
        return self._join_ends(scratch, destination, algorithm)

    def join_states(
        self, start: tuple[int, float], end: tuple[int, float], destination: Spot, algorithm: Algorithm | None
    ) -> Leg:
        """As `join`, from one (state, share) to another, which lies at `destination`."""
        scratch = self.scratch.value
        first, node, cost, share = scratch.record.ends
        first[:] = 0, 1, 2
        node[:2], share[:2] = zip(start, end, strict=True)
        cost[:2] = share[:2] * self.weights.segment_cost[self.network.turns.segment[node[:2]]] * (-1, 1)
        return self._join_ends(scratch, destination, algorithm)

    def stand_still(self, state: int, share: float) -> Leg:
        return self.trace(Path(state, share, NOTHING, share))

    def trace(self, path: Path, explored: Ints = NOTHING) -> Leg:
        """The one place where arcs become a measured line."""
        scratch = self.scratch.value
        metres, seconds, cost, points = trace(self.engine.address, scratch.address, *path)
        coordinates = scratch.record.lat_lon[:points].copy()
        coordinates.setflags(write=False)
        return Leg(path, metres, seconds, cost, coordinates, explored)

    def seeds(self, spots: Floats, part: int, quantity: Quantity | None = None) -> Seeds:
        """The states under rows of (street, share). Their value is `quantity` up to the spot, or else the share."""
        capacity = len(spots) * self._most_seeds
        ends = Pinned(Seeds(np.zeros(len(spots) + 1, np.int32), np.empty(capacity, np.int32), *np.empty((2, capacity))))
        write_ends(self.engine.address, ends.address, part, np.ascontiguousarray(spots, np.float64))
        first, node, cost, value = ends.record
        node, cost, value = node[: first[-1]], cost[: first[-1]], value[: first[-1]]
        if quantity:
            value = value * quantity.segment[self.network.turns.segment[node]] * (-1 if part == ORIGIN else 1)
        return Seeds(first, node, cost, value)

    def to_all_states(self, spot: Spot, quantity: Quantity, *, towards: bool, limit: float) -> Floats:
        """`quantity` along the best path from `spot` to the start of each state, or from there `towards` it.

        On the spot's own states, that is only the way along the segment, and negative for a start behind the spot.
        Above `limit`, it may be inf.
        """
        end = self.seeds(np.array([spot]), DESTINATION if towards else ORIGIN, quantity)
        return one_to_all(self._structure(), self.overlay, end, quantity.link, towards=towards, limit=limit)

    @property
    def overlay(self) -> Pinned[Overlay]:
        if self._hierarchy is None:
            raise NoSeparators
        return self._hierarchy[0]

    @property
    def labels(self) -> Pinned[Labels]:
        """This thread's workspace for the hierarchy."""
        assert self._hierarchy
        return self._hierarchy[1].value

    @once
    def components(self) -> Components:
        return self._stored(Components, lambda: find_components(self.network.turns, self.weights))

    @once
    def costs(self) -> Quantity:
        return Quantity(self.weights.segment_cost, self.overlay.record.weight)

    @once
    def seconds(self) -> Quantity:
        return self._quantity(self.weights.segment_s, self.network.turns.seconds)

    @once
    def metres(self) -> Quantity:
        return self._quantity(np.repeat(self.network.streets.length_m, 2), 0.0)

    def _quantity(self, by_segment: Floats, by_turn: Floats | float) -> Quantity:
        turns = self.network.turns
        return Quantity(by_segment, link_totals(self.overlay.record, by_segment[turns.segment[turns.tail]] + by_turn))

    @once
    def _streets_with_doors(self) -> Pinned[Choice]:
        flags = self.network.ways.flags[self.network.streets.way]
        doorless = flags & (Flag.TUNNEL | Flag.MOTORWAY | Flag.FERRY) != 0
        return self.open_streets_but(doorless)

    @once
    def _most_seeds(self) -> int:
        return most_seeds(self.engine.record)

    @once
    def _hierarchy(self) -> tuple[Pinned[Overlay], PerThread[Pinned[Labels]]] | None:
        try:
            overlay = self._stored(Overlay, lambda: customize(self._structure(), self.weights.arc_cost))
        except NoSeparators:
            return None
        return Pinned(overlay), PerThread(lambda: Pinned(Labels.allocate(overlay.tree)))

    @once
    def _search(self) -> tuple[Pinned[Positions], Pinned[Positions], PerThread[Pinned[StreetWorkspace]]]:
        turns, positions = self.network.turns, state_positions(self.network, self.weights)
        return (Pinned(NO_POSITIONS), Pinned(positions), PerThread(lambda: Pinned(StreetWorkspace.allocate(turns))))

    def _join_ends(self, scratch: Pinned[Scratch], destination: Spot, algorithm: Algorithm | None) -> Leg:
        engine, explored = self.engine.address, NOTHING
        if algorithm is None and self._hierarchy:
            overlay, labels = self._hierarchy
            cost, count = hierarchy_leg(engine, scratch.address, overlay.address, labels.value.address)
        else:
            cost, count, explored = self._run_loop(scratch, destination, algorithm or ALGORITHMS["astar"])
        if cost == inf:
            raise NoPath(explored=explored)  # type: ignore[arg-type]
        state, start, end = path_ends(engine, scratch.address, count)
        return self.trace(Path(state, start, scratch.record.arcs[:count].copy(), end), explored)

    def _run_loop(self, scratch: Pinned[Scratch], destination: Spot, algorithm: Algorithm) -> tuple[float, int, Ints]:
        blind, informed, workspaces = self._search
        positions, workspace = informed if algorithm.uses_estimate else blind, workspaces.value
        goal = tuple(in_space(*self.locate(destination)).tolist())
        addresses = self.engine.address, scratch.address, positions.address, workspace.address
        cost, count = search_leg(*addresses, frontier_code(algorithm), goal)
        explored, ends = workspace.record.search.tree.explored_states(), scratch.record.ends
        # The origin's own states come first. The last of a successful search is the extra goal state.
        return (cost, count, np.concatenate([ends.node[: ends.first[1]], explored[:-1] if cost < inf else explored]))
