"""A result's shapes as one layer of a map. static/result_layer.js draws it."""

from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb
from typing import Any

import numpy as np

from navplanner.render.maps.packing import Json, packed, packed_lines
from navplanner.streets.queries.features import collection, feature
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import haversine_m

COLOURS = ("#1463d8", "#b8488f", "#00876a", "#c96a00", "#6650c4")
MORE_COLOURS = ("#7a5230", "#0f8fb0", "#6b8000", "#b01e3c", "#39465e")
GOLDEN_ANGLE = 137.508
DECIMALS = 6
SAME_SPOT_M = 3


class Layer:
    """Its `kind` decides what it lies above. Longitudes stay within 180° of `meridian`, so that no line is cut."""

    def __init__(self, name: str, kind: str, meridian: float) -> None:
        self.name, self.kind, self._meridian = name, kind, meridian
        self._features: list[Json] = []
        self._bulk: list[Json] = []
        self._corners: list[Floats] = []

    def add_line(self, lat_lon: Floats, **properties: Any) -> None:
        self._features.append(feature({"type": "LineString", "coordinates": self._listed(lat_lon)}, **properties))

    def add_area(self, area: Any, **properties: Any) -> None:
        """A Shapely geometry in (lon, lat)."""
        import shapely

        parts = [part for part in shapely.get_parts(shapely.get_parts(area)) if part.area]
        rings = [[self._listed(np.array(ring.coords)[:, ::-1]) for ring in shapely.get_rings(part)] for part in parts]
        self._features.append(feature({"type": "MultiPolygon", "coordinates": rings}, **properties))

    def add_pins(self, pins: Iterable[Json]) -> None:
        for pin in pins:
            (point,) = self._listed(np.array([pin["point"]]))
            if pin.get("requested"):
                self.add_line(np.array([pin["requested"], pin["point"]]), role="moved")
            self._features.append(feature({"type": "Point", "coordinates": point}, **pin))

    def add_bulk(self, lines: Json, **properties: Any) -> None:
        """Packed lines, or dots, too many to list as features. They do not count towards the bounds."""
        self._bulk.append({"lines": lines, **properties})

    def include(self, lat_lon: Floats) -> None:
        """In the bounds."""
        self._listed(lat_lon)

    def description(self) -> Json:
        corners = np.concatenate(self._corners) if self._corners and self.kind != "change" else None
        return {
            "name": self.name,
            "kind": self.kind,
            "shapes": collection(self._features),
            "bulk": self._bulk,
            "bounds": None if corners is None else [corners.min(axis=0).tolist(), corners.max(axis=0).tolist()],
        }

    def _listed(self, lat_lon: Floats) -> list[list[float]]:
        turns = np.rint((self._meridian - lat_lon[:, 1]) / 360)
        whole = np.column_stack([lat_lon[:, 0], lat_lon[:, 1] + 360 * turns]).round(DECIMALS)
        self._corners.append(np.array([whole.min(axis=0), whole.max(axis=0)]))
        return whole[:, ::-1].tolist()


def with_packed_areas(layer: Json) -> Json:
    """A layer's description, with its areas in `bulk`. As GeoJSON, the bands of a city's reach take megabytes."""
    features, areas = [], []
    for each in layer["shapes"]["features"]:
        if each["geometry"]["type"] == "MultiPolygon":
            polygons = each["geometry"]["coordinates"]
            rings = packed_lines([np.array(ring)[:, ::-1] for polygon in polygons for ring in polygon])
            areas.append({"lines": rings, "ring_counts": packed(list(map(len, polygons))), **each["properties"]})
        else:
            features.append(each)
    return layer | {"shapes": collection(features), "bulk": areas + layer["bulk"]}


def colour_of(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def distinct_colour(number: int) -> str:
    """Each number has its own, dark enough for white text."""
    if number < len(chosen := COLOURS + MORE_COLOURS):
        return chosen[number]
    shades = hls_to_rgb(number * GOLDEN_ANGLE / 360 % 1, 0.28 + 0.06 * (number % 3), 0.75)
    return "#" + bytes(round(255 * shade) for shade in shades).hex()


def gathered(pins: Sequence[Json]) -> list[Json]:
    """Pins on one spot would hide each other, so they become one that bears all their marks."""
    points = np.array([pin["point"] for pin in pins]).reshape(-1, 2)
    groups: dict[int, list[Json]] = {}
    for pin in pins:
        first = int((haversine_m(*pin["point"], *points.T) <= SAME_SPOT_M).argmax())
        groups.setdefault(first, []).append(pin)
    return [
        group[0]
        | {
            "mark": ", ".join(dict.fromkeys(pin["mark"] for pin in group)),
            "listed": [{key: pin.get(key) for key in ("mark", "label", "detail", "lines")} for pin in group],
        }
        for group in groups.values()
    ]
