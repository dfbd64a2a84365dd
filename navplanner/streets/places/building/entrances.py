"""Where each place lies, how large it is, and where one goes in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from navplanner.streets.places.building.features import Feature, MapObject
from navplanner.streets.places.building.geometry import (
    area_within,
    centres,
    inside,
    lat_lon_of,
    least_by_group,
    space_of,
    vertices,
)
from navplanner.streets.places.table import Standing
from navplanner.streets.places.words import fold
from navplanner.support.arrays import Floats
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m

# The middle of a larger area, such as a lake, may be far from any street.
MAX_DEPTH_M = 300
LARGE_M = 100
AIRPORT_M, STATION_M = 3000, 200
NOT_FOR_VISITORS = {"no", "emergency", "exit", "service", "garage", "parking"}
STATION_ENTRANCES = {"subway_entrance", "train_station_entrance"}
STATIONS = {"station", "train station", "halt"}
# Their streets run inside them.
CAMPUSES = {"hospital", "university", "college", "school", "mall", "hotel", "clinic", "retail", "commercial"}


class Sites(NamedTuple):
    features: list[Feature]
    points: Floats
    radius_m: Floats
    entrances: dict[str, list[LatLon]]


def locate_sites(features: Sequence[Feature], objects: Sequence[MapObject]) -> Sites:
    """Each lies at its middle, but a large one at its entrance, or on its outline if the middle is deep inside."""
    features = _one_for_each_airport(features)
    owner, points = vertices([feature.source.shape for feature in features])
    space = space_of(points)
    middle = centres(space, owner)
    distance = np.linalg.norm(space - middle[owner], axis=1)
    edge, radius_m = least_by_group(owner, distance), distance[least_by_group(owner, -distance)]
    is_open = np.array([each.standing is Standing.TOWN or each.kind in CAMPUSES for each in features], bool)
    located = np.where(((distance[edge] > MAX_DEPTH_M) & ~is_open)[:, None], points[edge], lat_lon_of(middle))

    ways_in, entrances = Entrances(objects), {}
    for at, feature in enumerate(features):
        if found := ways_in.of(feature, tuple(located[at]), radius_m[at]):
            entrances[feature.source.osm] = found
            if radius_m[at] > LARGE_M or feature.kind == "aerodrome":
                located[at] = found[0]
    return Sites(features, located, radius_m, entrances)


class Entrances:
    def __init__(self, objects: Sequence[MapObject]) -> None:
        nodes = (each for each in objects if each.osm.startswith("node"))
        self._doors = {_point(node): node for node in nodes if _admits_visitors(node)}
        self._door_points = np.array(list(self._doors)).reshape(-1, 2)
        self._terminals = [
            each for each in objects if "terminal" in (each.tags.get("aeroway"), each.tags.get("building"))
        ]
        self._halls = [each for each in objects if each.tags.get("building") == "train_station"]

    def of(self, feature: Feature, point: LatLon, radius_m: float) -> list[LatLon]:
        """The main ones, if any are marked so."""
        source = feature.source
        if feature.standing is Standing.TOWN:
            return []
        if feature.kind == "aerodrome":
            return self._of_airport(source, point)
        doors = self._on(source) if radius_m else []
        if feature.kind in STATIONS:
            doors += self._of_station(feature, point, radius_m + STATION_M)
        elif feature.kind in CAMPUSES and self._doors and (area := area_within(source.outline)):
            doors += map(tuple, self._door_points[inside(area, self._door_points)].tolist())
        return self._main(doors)

    def _on(self, source: MapObject) -> list[LatLon]:
        return [point for point in map(tuple, source.shape.tolist()) if point in self._doors] if self._doors else []

    def _main(self, doors: list[LatLon]) -> list[LatLon]:
        main = [door for door in doors if self._doors[door].tags.get("entrance") == "main"]
        return list(dict.fromkeys(main or doors))

    def _of_airport(self, airport: MapObject, point: LatLon) -> list[LatLon]:
        """Those of its largest terminal for passengers, or else that terminal's middle."""
        area = area_within(airport.outline)
        terminals = [
            each
            for each in self._terminals
            if (inside(area, each.shape).any() if area else _metres(each, point).min() <= AIRPORT_M)
            and not {"cargo", "freight", "fret", "carga", "fracht"} & set(fold(each.tags.get("name", "")).split())
        ]
        if not terminals:
            return self._main(self._on(airport))
        largest = max(
            terminals, key=lambda each: (each.tags.get("aeroway") == "terminal", _metres(each, _point(each)).max())
        )
        return self._main(self._on(largest)) or [tuple(lat_lon_of(space_of(largest.shape).mean(axis=0)).tolist())]

    def _of_station(self, station: Feature, point: LatLon, within_m: float) -> list[LatLon]:
        """Its halls' doors, and the ways down to it. One that bears another name leads to another station."""
        halls = [hall for hall in self._halls if _metres(hall, point).min() <= within_m / 2]
        words = set(fold(" ".join(station.names)).split()) - {"station"}
        near = self._door_points[haversine_m(*point, *self._door_points.T) <= within_m].tolist()
        stairs = [self._doors[lat, lon] for lat, lon in near if self._doors[lat, lon].tags.get("railway")]
        named = [door for door in stairs if words & set(fold(door.tags.get("name", "")).split())]
        return [door for hall in halls for door in self._on(hall)] + list(map(_point, named or stairs))


def _one_for_each_airport(features: Sequence[Feature]) -> list[Feature]:
    """Many are mapped both as a point and as an area. The area takes the names of both."""
    airports: list[Feature] = []
    for airport in sorted(
        (each for each in features if each.kind == "aerodrome"), key=lambda each: -len(each.source.shape)
    ):
        for at, known in enumerate(airports):
            area, point = area_within(known.source.outline), _point(airport.source)
            shares_name = not set(map(fold, known.names)).isdisjoint(map(fold, airport.names))
            if (area and inside(area, airport.source.shape).all()) or (
                shares_name and _metres(known.source, point).min() <= AIRPORT_M
            ):
                airports[at] = known._replace(names=list(dict.fromkeys(known.names + airport.names)))
                break
        else:
            airports.append(airport)
    return [*airports, *(each for each in features if each.kind != "aerodrome")]


def _admits_visitors(node: MapObject) -> bool:
    tags = node.tags
    is_door = "entrance" in tags or tags.get("railway") in STATION_ENTRANCES
    return is_door and tags.get("entrance") not in NOT_FOR_VISITORS and tags.get("access") not in ("no", "private")


def _point(source: MapObject) -> LatLon:
    return source.shape.item(0), source.shape.item(1)


def _metres(source: MapObject, point: LatLon) -> Floats:
    return haversine_m(*point, *source.shape.T)
