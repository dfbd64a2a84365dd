"""Routes as GPX 1.1 tracks, and their stops and places as waypoints."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from navplanner.render.results import kind_of, routes_in, vehicle_trips_in
from navplanner.render.text.plain import printable
from navplanner.render.text.wording import Wording, phrases
from navplanner.streets.queries.timing import Timing
from navplanner.support.local_time import iso


def gpx_text(results: Sequence[Any], language: str = "en", units: str = "metric") -> str:
    wording = Wording(language, units)
    gpx = Element("gpx", version="1.1", creator="navplanner", xmlns="http://www.topografix.com/GPX/1/1")
    credit = SubElement(SubElement(gpx, "metadata"), "copyright", author="OpenStreetMap contributors")
    SubElement(credit, "license").text = "https://www.openstreetmap.org/copyright"

    routes = [route for result in results for route in routes_in(result)]
    trips = {id(trip.route): trip for result in results for trip in vehicle_trips_in(result)}
    plain = [route for route in routes if id(route) not in trips]
    named = [(stop.lat, stop.lon, stop.label) for route in plain for stop in route.waypoints]
    named += [(place.lat, place.lon, place.label) for place in results if kind_of(place) == "place"]
    for lat, lon, name in dict.fromkeys(named):
        SubElement(_point(gpx, "wpt", lat, lon), "name").text = wording.label(name)
    titles = {key: _add_visits(gpx, trip, wording, len(trips) > 1) for key, trip in trips.items()}
    for fleet in results:
        if kind_of(fleet) == "fleet":
            _add_unserved(gpx, fleet, wording)
    for route in routes:
        track = SubElement(gpx, "trk")
        SubElement(track, "name").text = titles.get(id(route)) or wording.between(route.origin, route.destination)
        if route.depart:
            SubElement(track, "desc").text = wording.timing(Timing.of(route))
        SubElement(track, "type").text = route.mode
        segment = SubElement(track, "trkseg")
        points = [_point(segment, "trkpt", lat, lon) for lat, lon in route.coordinates.tolist()]
        if route.heights_m is not None:
            for point, height_m in zip(points, route.heights_m.tolist(), strict=True):
                SubElement(point, "ele").text = f"{height_m:z.1f}"
        if route.depart:
            for point, seconds in zip(points, _seconds_to_points(route), strict=True):
                SubElement(point, "time").text = _utc(route.depart, seconds)
    indent(gpx)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{printable(tostring(gpx, "unicode"))}\n'


def _add_visits(gpx: Element, trip: Any, wording: Wording, is_one_of_several: bool) -> str:
    """Numbered, so that a device lists them in order. Gives the track's name."""
    from navplanner.render.text.visit_text import VisitText

    text, digits = VisitText(trip, wording), len(str(len(trip.order) - 1))
    for at, (visit, lines) in enumerate(zip(trip.visits[:-1], text.lines(), strict=False)):
        stop, number = visit.waypoint, str(at).zfill(digits)
        point = _point(gpx, "wpt", stop.lat, stop.lon)
        SubElement(point, "time").text = _utc(visit.arrive if at else visit.leave)
        SubElement(point, "name").text = phrases(
            is_one_of_several and text.title, f"{number} {wording.label(stop.label)}"
        )
        SubElement(point, "desc").text = "\n".join(lines)
    return phrases(text.title, text.load())


def _add_unserved(gpx: Element, fleet: Any, wording: Wording) -> None:
    for stop in fleet.unserved:
        lat, lon = fleet.requests.lat_lon[stop.row]
        if not np.isnan(lat):
            point = _point(gpx, "wpt", lat, lon)
            SubElement(point, "name").text = phrases(wording.say("Not served"), wording.label(stop.label))
            SubElement(point, "desc").text = wording.note(stop.reason)


def _utc(moment: datetime, seconds: float = 0) -> str:
    return iso(moment.astimezone(UTC), seconds).replace("+00:00", "Z")


def _seconds_to_points(route: Any) -> list[float]:
    """From the departure. A wait, at a junction or a stop, falls on the way to the point after it."""
    seconds = [0.0]
    for leg in route.parts:
        stretches, start_s = route.stretches(leg), max(seconds[-1], leg.start_s - route.parts[0].start_s)
        ends_m = np.cumsum([0, *stretches["length_m"]])
        ends_s = [0, *(stretches["at_s"] + stretches["duration_s"])]
        seconds += (start_s + np.interp(np.cumsum(route.pieces(leg)["length_m"]), ends_m, ends_s)).tolist()
        seconds[-1] = start_s + leg.duration_s
    return seconds


def _point(parent: Element, tag: str, lat: float, lon: float) -> Element:
    return SubElement(parent, tag, lat=f"{lat:.7f}", lon=f"{lon:.7f}")
