"""A map prepared for one profile: what every planner made from it shares, and how it is cached."""

import dataclasses
import logging
import weakref
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from navplanner.errors import BadInput
from navplanner.graphs.hierarchy.structure import Hierarchy
from navplanner.streets.directions.signs import Signs, read_signs
from navplanner.streets.directions.steps import Guide
from navplanner.streets.network.build import Network, build_network
from navplanner.streets.network.closure_notes import closing_at_times
from navplanner.streets.network.components import Components, find_components
from navplanner.streets.network.profiles import Profile
from navplanner.streets.network.weights import Weights
from navplanner.streets.osm.map_file import checked_map_or_graph, is_graphml, map_suffix
from navplanner.streets.osm.roads import Roads
from navplanner.streets.routing.metric import OBJECTIVES, Rates, make_metric
from navplanner.streets.routing.router import Router
from navplanner.streets.routing.snapper import Snapper
from navplanner.streets.routing.street_hierarchy import street_hierarchy
from navplanner.streets.scenery.table import Scenery
from navplanner.streets.terrain.heights import Terrain
from navplanner.streets.terrain.tiles import Elevation, Tile, find_tiles
from navplanner.support.cache import Record, cached, file_digest, unchanged
from navplanner.support.files import FilePath
from navplanner.support.local_time import LocalTime
from navplanner.support.threads import once

if TYPE_CHECKING:
    from navplanner.streets.places.index import PlaceIndex

TIMED = "timed"


class PreparedMap:
    """`content` is the digest of `file` as it was opened, and a graph in memory has neither.

    `digest` keys what follows from the network, and is None where the cache is not used. It adds the period between
    dated closures to the content, because each period has a network of its own.

    A graph keeps its `roads` only if a time of departure will need them. With `terrain`, the speeds of `network`
    are those on its slopes, so every change and query starts from them.
    """

    _variant = ""

    def __init__(
        self, network: Network, profile: Profile, file: Path | None = None, content: str = "", cache: bool = False,
        terrain: Terrain | None = None, tiles: tuple[Tile, ...] = (), roads: Roads | None = None,
    ) -> None:  # fmt: skip
        self._flat_network, self._roads = network, roads
        self.network = network._replace(speed_kmh=terrain.speed_kmh) if terrain else network
        self.terrain, self.tiles = terrain, tiles
        self.profile = profile
        self.file = file
        self.content = content
        self.digest = f"{content} {network.calendar.period}" if cache else None
        self._routers: dict[str, Router] = {}

    @staticmethod
    def open(path: FilePath, profile: Profile, *, cache: bool) -> "PreparedMap":
        file = checked_map_or_graph(path)
        content = file_digest(file)

        def build() -> Network:
            with unchanged(file, content):
                roads = _read(file, profile)
            return build_network(roads, profile, source=str(file))

        # The same bytes under another suffix are another question, which may be refused.
        variant = f"{_describe(profile)} {'.graphml' if is_graphml(file) else map_suffix(file)}"
        digest = content if cache else None
        network = cached(Network, digest, build, variant=variant, is_current=lambda stored: stored.calendar.is_current)
        # A link may be pointed elsewhere later, but its target's name does not always tell the format.
        lasting = file.resolve() if file.resolve().suffix == file.suffix else file.absolute()
        return PreparedMap(network, profile, lasting, content, cache)

    @staticmethod
    def of_graph(graph: Any, profile: Profile, duration: str | None = None) -> "PreparedMap":
        from navplanner.streets.network.graphs.edge_attributes import by_edge_attribute, timed_by
        from navplanner.streets.network.graphs.osmnx_graph import roads_of_graph

        roads = roads_of_graph(graph, profile.access_keys)
        network = build_network(roads, profile, source="The graph")
        if duration is not None:
            return PreparedMap(timed_by(network, by_edge_attribute(network, graph, duration)), profile)
        return PreparedMap(network, profile, roads=roads if network.calendar.depends_on_time else None)

    def with_elevation(self, elevation: Elevation | None) -> "PreparedMap":
        if elevation is None:
            return self
        tiles = find_tiles(elevation, self.network.streets.lat_lon)
        terrain, cache = self._terrain_under(tiles), self.digest is not None
        if terrain.warning:
            logging.getLogger("navplanner").warning("%s", terrain.warning)
        return PreparedMap(
            self._flat_network, self.profile, self.file, self.content, cache, terrain, tiles, self._roads
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """A cached map travels as its path, and the other side prepares it once."""
        if self.digest is None:
            held = self.terrain, self.tiles, self._roads
            return PreparedMap, (self._flat_network, self.profile, self.file, self.content, False, *held)
        return _reopen, (self.file, self.digest, self.profile, self.tiles)

    @property
    def timed(self) -> "PreparedMap":
        """For travellers who have a clock: as open and as fast as it ever is. Most often, this very map."""
        return self._timed if self.network.calendar.depends_on_time and (self.file or self._roads) else self

    @once
    def hierarchy(self) -> Hierarchy:
        return self._stored(Hierarchy, lambda: street_hierarchy(self.network))

    @once
    def places(self) -> "PlaceIndex":
        from navplanner.streets.places.index import PlaceIndex

        if self.file and not is_graphml(self.file):
            return PlaceIndex.open(self.file, self.content, cache=self.digest is not None)
        streets, ways = self.network.streets, self.network.ways
        first, last = streets.first_point[:-1], streets.first_point[1:] - 1
        spans = streets.lat_lon[np.column_stack([first, (first + last) // 2, last])]
        return PlaceIndex.of_streets([ways.names(way).get("name") for way in streets.way], spans[..., 0], spans[..., 1])

    @once
    def scenery(self) -> Scenery | None:
        """None for a graph. A page can do without it, so a file that has gone or changed is only a warning."""
        file = self.file
        if not file or is_graphml(file):
            return None

        def build() -> Scenery:
            from navplanner.streets.scenery.building.reading import read_scenery

            with unchanged(file, self.content):
                return read_scenery(file)

        try:
            return cached(Scenery, self.digest and self.content, build)
        except BadInput as error:
            logging.getLogger("navplanner").warning("The base map shows only streets. %s", error)
            return None

    @once
    def guide(self) -> Guide:
        network = self._flat_network  # a road is no less important for being steep
        return Guide(network, self._stored(Signs, lambda: read_signs(network, self.profile)))

    @once
    def local_time(self) -> LocalTime:
        """That of the street in the middle of the list, which runs along a space-filling curve."""
        lat_lon = self.network.streets.lat_lon
        return LocalTime(*lat_lon[len(lat_lon) // 2].tolist())

    @once
    def rates(self) -> Rates:
        return Rates.of_map(self.network)

    @once
    def passes_closure(self) -> np.ndarray | None:
        """Whether each turn touches a street or a gate that closes at times. None where the map has none."""
        if len(self.network.closures.quotes) == 1:
            return None
        turns, (by_segment, by_turn) = self.network.turns, closing_at_times(self.network)
        return by_turn | by_segment[turns.segment[turns.tail]] | by_segment[turns.segment[turns.head]]

    def router(self, minimize: str, changed: Rates | None = None) -> Router:
        """For the map as it is, or for `changed` rates, whose weights are not worth storing."""
        if changed is None and minimize in self._routers:
            return self._routers[minimize]
        # It refers back weakly, so that a map is freed with its last planner.
        network, profile, this = self.network, self.profile, weakref.proxy(self)
        rates = OBJECTIVES[minimize](network, changed or self.rates)

        def stored(kind: type[Record], build: Callable[[], Record]) -> Record:
            return build() if changed else this._stored(kind, build, minimize + _tiles_key(this.tiles))

        if changed and changed.only_cuts(self.rates):
            weights = self.router(minimize).metric.weights()
        else:
            weights = stored(Weights, lambda: rates.weights(network, profile))
        metric = make_metric(network, profile, rates, weights)
        router = Router(
            network, profile, metric, self._snapper.avoiding(rates.avoided), lambda: this.hierarchy, stored,
            unclosed=changed and self.router("time" if minimize == "cost" else minimize),
        )  # fmt: skip
        return router if changed else self._routers.setdefault(minimize, router)

    @once
    def _timed(self) -> "PreparedMap":
        from navplanner.streets.network.schedule import build_timed_network

        def build() -> Network:
            with unchanged(self.file, self.content) if self.file else nullcontext():
                roads = self._roads or _read(self.file, self.profile)  # type: ignore[arg-type]
            return build_timed_network(roads, self.profile)

        timed = DerivedMap(self, self._stored(Network, build, TIMED), TIMED)
        return DerivedMap(self, timed.network, TIMED, timed._terrain_under(self.tiles)) if self.tiles else timed

    def _terrain_under(self, tiles: tuple[Tile, ...]) -> Terrain:
        def build() -> Terrain:
            from navplanner.streets.terrain.build import build_terrain

            return build_terrain(self._flat_network, self.profile, tiles)

        return self._stored(Terrain, build, _tiles_key(tiles))

    @once
    def _snapper(self) -> Snapper:
        this = weakref.proxy(self)
        return Snapper(self.network, lambda: this._components)

    @once
    def _components(self) -> Components:
        router = self.router("time")
        costs = router.metric.segment_cost, router.metric.arc_cost
        return self._stored(Components, lambda: find_components(self.network, *costs, router.can_turn_round))

    def _stored(self, kind: type[Record], build: Callable[[], Record], variant: str = "") -> Record:
        """A record that follows from the network, through the cache."""
        return cached(kind, self.digest, build, variant=f"{_describe(self.profile)} {self._variant} {variant}")


class DerivedMap(PreparedMap):
    """Another network of the same file, with the same places. Without a `variant`, nothing of it is cached."""

    def __init__(
        self, source: PreparedMap, network: Network, variant: str = "", terrain: Terrain | None = None
    ) -> None:
        super().__init__(network, source.profile, source.file, source.content, terrain=terrain, tiles=source.tiles)
        self.source, self._variant, self.digest = source, variant, source.digest if variant else None

    @once
    def places(self) -> "PlaceIndex":
        return self.source.places

    @once
    def scenery(self) -> Scenery | None:
        return self.source.scenery

    @once
    def local_time(self) -> LocalTime:
        return self.source.local_time


def _read(file: Path, profile: Profile) -> Roads:
    if is_graphml(file):
        from navplanner.streets.network.graphs.osmnx_graph import read_graphml, roads_of_graph

        return roads_of_graph(read_graphml(file), profile.access_keys)
    from navplanner.streets.osm.read_roads import read_roads

    return read_roads(file, profile.access_keys)


def _describe(profile: Profile) -> str:
    return repr(dataclasses.astuple(profile))


def _tiles_key(tiles: tuple[Tile, ...]) -> str:
    return "".join(f" {key}" for key in sorted(tile.key for tile in tiles))


@lru_cache(4)
def _slot(file: Path, digest: str, profile: str, tiles: tuple[Tile, ...]) -> list[PreparedMap]:
    return []


def _reopen(file: Path, digest: str, profile: Profile, tiles: tuple[Tile, ...]) -> PreparedMap:
    slot = _slot(file, digest, _describe(profile), tiles)
    if not slot:
        prepared = PreparedMap.open(file, profile, cache=True)
        if not digest.startswith(prepared.content):
            raise BadInput(f"{file} is not the file that this planner was made from.")
        if prepared.digest != digest:
            raise BadInput(f"A dated closure in {file} has begun or ended since this planner was made. Open it again.")
        prepared = prepared.with_elevation([tile.file for tile in tiles] or None)
        if prepared.tiles != tiles:
            raise BadInput("The elevation files have changed since this planner was made. Open it again.")
        slot.append(prepared)
    return slot[0]
