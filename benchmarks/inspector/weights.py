"""The weight limits of a raw map that bind a goods vehicle at all times and on any errand."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import osmium

from benchmarks.inspector.faults import UNITS_PER_DEGREE
from benchmarks.inspector.road_book import Point, Tags

KEYS = "maxweight", "maxweightrating"
TONNES = {"": 1, "t": 1, "kg": 0.001, "st": 0.90718474, "lbs": 0.00045359237}
EXCEPTIONS = ":conditional", ":destination", ":delivery"


class WeightLimits:
    def __init__(self, file: Path) -> None:
        self.tonnes: dict[tuple[Point, Point], float] = {}
        """Of each piece of a way, in the direction of travel."""
        points: dict[int, Point] = {}
        for item in osmium.FileProcessor(file, osmium.osm.NODE | osmium.osm.WAY):
            if item.is_node():
                points[item.id] = item.location.y, item.location.x
            elif "highway" in item.tags:
                line = [points[node.ref] for node in item.nodes if node.ref in points]
                for direction, run in (("forward", line), ("backward", line[::-1])):
                    if limit := _limit_t(dict(item.tags), direction):
                        self.tonnes.update(dict.fromkeys(pairwise(run), limit))

    def are_broken(self, lat_lon: Iterable[Sequence[float]], weight_t: float) -> bool:
        path = ((round(lat * UNITS_PER_DEGREE), round(lon * UNITS_PER_DEGREE)) for lat, lon in lat_lon)
        return any(self.tonnes.get(piece, weight_t) < weight_t for piece in pairwise(path))


def _limit_t(tags: Tags, direction: str) -> float | None:
    limits = []
    for key in KEYS:
        if any(name.startswith(key) and name.endswith(EXCEPTIONS) for name in tags):
            continue
        names = (f"{key}{vehicle}{way}" for vehicle in (":hgv", "") for way in (f":{direction}", ""))
        text = next((tags[name] for name in names if name in tags), "")
        if written := re.fullmatch(r"(\d+(?:\.\d+)?) ?(|t|kg|st|lbs)", text):
            limits.append(float(written[1]) * TONNES[written[2]])
    return min(limits, default=None)
