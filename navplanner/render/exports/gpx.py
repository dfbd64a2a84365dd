"""Routes as GPX 1.1 tracks, and their stops and places as waypoints."""

from collections.abc import Sequence
from datetime import UTC
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from navplanner.render.results import kind_of, routes_in
from navplanner.render.text.plain import printable
from navplanner.render.text.wording import Wording, route_name
from navplanner.streets.queries.timing import Timing
from navplanner.support.local_time import iso


def gpx_text(results: Sequence[Any]) -> str:
    gpx = Element("gpx", version="1.1", creator="navplanner", xmlns="http://www.topografix.com/GPX/1/1")
    credit = SubElement(SubElement(gpx, "metadata"), "copyright", author="OpenStreetMap contributors")
    SubElement(credit, "license").text = "https://www.openstreetmap.org/copyright"

    routes = [route for result in results for route in routes_in(result)]
    named = [(stop.lat, stop.lon, stop.label) for route in routes for stop in route.waypoints]
    named += [(place.lat, place.lon, place.label) for place in results if kind_of(place) == "place"]
    for lat, lon, name in dict.fromkeys(named):
        SubElement(_point(gpx, "wpt", lat, lon), "name").text = name
    for route in routes:
        track = SubElement(gpx, "trk")
        SubElement(track, "name").text = route_name(route)
        if route.depart:
            SubElement(track, "desc").text = Wording().timing(Timing.of(route))
        SubElement(track, "type").text = route.mode
        segment = SubElement(track, "trkseg")
        points = [_point(segment, "trkpt", lat, lon) for lat, lon in route.coordinates.tolist()]
        if route.heights_m is not None:
            for point, height_m in zip(points, route.heights_m.tolist(), strict=True):
                SubElement(point, "ele").text = f"{height_m:z.1f}"
        if route.depart:
            for point, seconds in zip(points, _seconds_to_points(route), strict=True):
                SubElement(point, "time").text = iso(route.depart.astimezone(UTC), seconds).replace("+00:00", "Z")
    indent(gpx)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{printable(tostring(gpx, "unicode"))}\n'


def _seconds_to_points(route: Any) -> list[float]:
    """From the departure. A wait at a junction falls on the way to the point after it."""
    seconds = [0.0]
    for leg in route.parts:
        stretches, start_s = route.stretches(leg), seconds[-1]
        ends_m = np.cumsum([0, *stretches["length_m"]])
        ends_s = [0, *(stretches["at_s"] + stretches["duration_s"])]
        seconds += (start_s + np.interp(np.cumsum(route.pieces(leg)["length_m"]), ends_m, ends_s)).tolist()
        seconds[-1] = start_s + leg.duration_s
    return seconds


def _point(parent: Element, tag: str, lat: float, lon: float) -> Element:
    return SubElement(parent, tag, lat=f"{lat:.7f}", lon=f"{lon:.7f}")
