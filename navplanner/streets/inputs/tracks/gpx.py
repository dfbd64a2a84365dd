"""Tracks from GPX."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC
from math import nan
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import gpxpy
import gpxpy.gpx

from navplanner.errors import BadInput
from navplanner.streets.inputs.tracks.track import Track, track_of_array


def read_gpx(file: Path) -> list[Track]:
    """A track for each segment, since a device starts a new one where it stopped recording. Or for each route."""
    try:
        # gpxpy takes every file for UTF-8, and knows only an unprefixed namespace. The XML parser knows better.
        root = ElementTree.fromstring(file.read_bytes().lstrip())
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if element.tag == "extensions":
                element.clear()
        gpx = gpxpy.parse(ElementTree.tostring(root, encoding="unicode"))
    except (ElementTree.ParseError, gpxpy.gpx.GPXException, ValueError, LookupError, RecursionError) as error:
        raise BadInput(f"{file} is not valid GPX: {error}.") from None
    recorded: list[Any] = [(track.name, part.points) for track in gpx.tracks for part in track.segments if part.points]
    planned: list[Any] = [(route.name, route.points) for route in gpx.routes if route.points]
    if not (lines := recorded or planned):
        raise BadInput(f"{file} has no track or route" + (", only waypoints." if gpx.waypoints else "."))
    written = sum(bool((time.text or "").strip()) for time in root.iterfind(".//trkpt/time"))
    unread = written - sum(bool(point.time) for _, points in recorded for point in points)
    skipped = {"waypoint": len(gpx.waypoints), "planned route": len(planned) * bool(recorded), "malformed time": unread}
    for kind, count in skipped.items():
        if count:
            logging.getLogger("navplanner").warning("%s: Skipped %d %s%s.", file, count, kind, "s" * (count > 1))
    names = [(name or "").strip() for name, _ in lines]
    uses = Counter(names)
    ids = [(name if uses[name] == 1 else f"{name} {at}") if name else at for at, name in enumerate(names, 1)]
    try:
        return [_track(id_, points) for id_, (_, points) in zip(ids, lines, strict=True)]
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None


def _track(id_: Any, points: Sequence[Any]) -> Track:
    times = [point.time for point in points]
    seconds = [time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else nan for time in times]
    track = track_of_array(
        [(point.latitude, point.longitude, at) for point, at in zip(points, seconds, strict=True)], id_
    )
    return replace(track, is_naive=any(times) and not any(time and time.tzinfo for time in times))
