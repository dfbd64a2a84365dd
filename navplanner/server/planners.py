"""The planners of the one map that is served."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from navplanner.errors import NavError
from navplanner.server.map_copy import MapCopy
from navplanner.server.osrm.query import read_query
from navplanner.server.osrm.services import answer_query
from navplanner.streets.inputs.vehicle_size import with_sizes
from navplanner.streets.planner import PROFILES, Planner, choose_profile
from navplanner.streets.queries.surroundings import scenery_of
from navplanner.streets.terrain.tiles import Elevation
from navplanner.streets.traffic.reading import read_traffic
from navplanner.streets.traffic.table import Traffic
from navplanner.support.files import FilePath
from navplanner.support.threads import cancelled_by, stop_if_cancelled

REMEMBERED_EXCLUSIONS, REMEMBERED_AREAS = 8, 4
"""Counted apart, so that drawing on the page does not push out what the API's clients use."""
WARM_UP_SAMPLES = 8

Ring = tuple[tuple[float, ...], ...]
"""The (lon, lat) corners of an area."""
Extra = Callable[[Planner], None]
"""Loads what a planner would read from the map on first use, when the file is no longer on disk."""


def load_places(planner: Planner) -> None:
    planner.find("a")


def load_scenery(planner: Planner) -> None:
    scenery_of(planner.scenario)


class Variant(NamedTuple):
    """Which planner a request needs: a mode, less some kinds of road, such as "toll", and some areas.

    Only one that `departs` at some time has the server's traffic.
    """

    mode: str
    kinds: frozenset[str] = frozenset()
    areas: tuple[Ring, ...] = ()
    departs: bool = False
    sizes: tuple[tuple[str, str], ...] = ()
    """As typed, such as ("weight", "7.5")."""

    @property
    def is_plain(self) -> bool:
        return not (self.kinds or self.areas or self.sizes)

    @property
    def profile(self) -> Any:
        return with_sizes(choose_profile(self.mode), dict(self.sizes))

    @property
    def polygons(self) -> list[Any]:
        return [{"type": "Polygon", "coordinates": [ring]} for ring in self.areas]


class _Recent:
    """The planners that were used last. Unlike `lru_cache`, it can be asked without making one."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._planners: OrderedDict[Variant, Planner] = OrderedDict()

    def get(self, variant: Variant) -> Planner | None:
        with self._lock:
            if planner := self._planners.get(variant):
                self._planners.move_to_end(variant)
            return planner

    def add(self, variant: Variant, planner: Planner) -> None:
        with self._lock:
            self._planners[variant] = planner
            if len(self._planners) > self._most:
                self._planners.popitem(last=False)

    def forget(self, mode: str) -> None:
        with self._lock:
            self._planners = OrderedDict(item for item in self._planners.items() if item[0].mode != mode)


class Planners:
    """Each is prepared on first use, and again once a dated closure has begun or ended.

    Meanwhile those that are ready go on answering.
    """

    def __init__(
        self, map_file: FilePath, elevation: Elevation | None = None, traffic: Traffic | FilePath | None = None
    ) -> None:
        self._traffic = traffic if traffic is None or isinstance(traffic, Traffic) else read_traffic(traffic)
        self.modes_with_traffic = [mode for mode in PROFILES if self._traffic and self._traffic.serves(mode)]
        if self._traffic and not self.modes_with_traffic:
            self._traffic.check_serves("car")
        self.map, self._elevation = MapCopy(map_file), elevation
        self._by_mode: dict[str, Planner] = {}
        self._departing: dict[str, Planner] = {}
        self._extras: dict[str, tuple[Extra, ...]] = {}
        self._excluding, self._with_areas = _Recent(REMEMBERED_EXCLUSIONS), _Recent(REMEMBERED_AREAS)
        self._closing = threading.Lock()

    def is_prepared(self, mode: str, *extras: Extra) -> bool:
        return _if_current(self._by_mode.get(mode)) is not None and set(extras) <= set(self._extras.get(mode, ()))

    def prepare(self, mode: str, *extras: Extra) -> None:
        """All that reads the map. It is never cancelled, or a client that gives up early would never be served."""
        if self.is_prepared(mode, *extras):
            return
        with cancelled_by(None), self.map.on_disk() as file:
            loaded = self._extras.get(mode, ())
            if not self.is_prepared(mode):
                planner = Planner.open(file, mode, elevation=self._elevation)
                _warm_up(planner)
                for load in loaded:  # a request that is under way may need them, when the file is gone
                    load(planner)
                self._by_mode[mode] = planner
                self._excluding.forget(mode)
                self._with_areas.forget(mode)
            for extra in extras:
                if extra not in loaded:
                    extra(self._by_mode[mode])
                    self._extras[mode] = loaded = (*loaded, extra)

    def load_departures(self, planner: Planner) -> None:
        """The `Extra` of a variant that departs."""
        self._departing[planner.profile.name] = self._for_departures(planner)

    def _for_departures(self, planner: Planner) -> Planner:
        planner.scenario.load_timed_rules()
        traffic = self._traffic if planner.profile.name in self.modes_with_traffic else None
        return planner.with_traffic(traffic) if traffic else planner

    def ready(self, variant: Variant) -> Planner | None:
        """Never waits, so the event loop may ask."""
        if variant.is_plain:
            return _if_current(self._open(variant).get(variant.mode))
        return _if_current(self._recent(variant).get(variant))

    def get(self, variant: Variant) -> Planner:
        """For a mode that is prepared. Closures are weighed one at a time, as each takes much memory for a while."""
        if variant.is_plain:
            return self._open(variant)[variant.mode]
        if planner := self.ready(variant):
            return planner
        with self._closing:
            stop_if_cancelled()
            return self.ready(variant) or self._close(variant)

    def _close(self, variant: Variant) -> Planner:
        planner = self._sized(variant) if variant.sizes else self._open(variant)[variant.mode]
        if variant.kinds or variant.areas:
            planner = planner.avoiding(areas=variant.polygons, kinds=sorted(variant.kinds))
        if not (variant.departs or variant.sizes):  # those never answer on the event loop
            with cancelled_by(None):  # dragging a marker asks again at once, under the same closures
                _warm_up(planner)
        self._recent(variant).add(variant, planner)
        return planner

    def _sized(self, variant: Variant) -> Planner:
        """Other limits bind it, so the map is read again."""
        unclosed = variant._replace(kinds=frozenset(), areas=())
        if planner := self.ready(unclosed):
            return planner
        with cancelled_by(None), self.map.on_disk() as file:
            planner = Planner.open(file, variant.profile, elevation=self._elevation)
            load_places(planner)
            planner = self._for_departures(planner) if variant.departs else planner
        self._recent(unclosed).add(unclosed, planner)
        return planner

    def _open(self, variant: Variant) -> dict[str, Planner]:
        """Those without closures, by mode."""
        return self._departing if variant.departs else self._by_mode

    def _recent(self, variant: Variant) -> _Recent:
        return self._with_areas if variant.areas or variant.departs or variant.sizes else self._excluding


def _if_current(planner: Planner | None) -> Planner | None:
    return planner if planner and planner.scenario.is_current else None


def _warm_up(planner: Planner) -> None:
    """Build and compile all that a plain route uses, since that runs on the event loop.

    It asks as a client would, at several places, because any one of them may be closed or cut off.
    """
    lat_lon = planner.scenario.shape_points
    points = [f"{lon:.7f},{lat:.7f}" for lat, lon in lat_lon[:: max(1, len(lat_lon) // WARM_UP_SAMPLES)]]

    def ask(service: str, *coordinates: str, options: str = "") -> None:
        query = read_query(f"/{service}/v1/{planner.profile.name}/{';'.join(coordinates)}", options)
        with suppress(NavError):
            answer_query(planner, query)

    ask("nearest", points[0])
    # A table needs the components, as does a route whose nearest streets do not connect.
    ask("table", *points[:2], options="radiuses=unlimited;unlimited")
    for pair in pairwise([points[0], *points]):
        ask("route", *pair, options="steps=true&annotations=true&radiuses=unlimited;unlimited")
