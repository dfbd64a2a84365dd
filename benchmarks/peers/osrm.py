"""OSRM's contraction hierarchy, in this process, with its stock profiles."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import osrm
import polyline

from benchmarks.maps import copy_for_peers, work_folder
from benchmarks.timing import run
from navplanner.support.arrays import Floats

HOME = Path(osrm.__file__).parent
PROFILES = {"car": "car.lua", "bike": "bicycle.lua", "foot": "foot.lua"}

Points = Sequence[Sequence[float]]
"""(lat, lon), as navplanner takes them."""


def prepare(file: Path, mode: str) -> None:
    """In a scratch folder, so that an interrupted run leaves no half-made data."""
    base, profile = _base(file, mode), HOME / "share/profiles" / PROFILES[mode]
    with TemporaryDirectory(dir=work_folder(file)) as folder:
        scratch = Path(folder, base.name)
        run(HOME / "bin/osrm-extract", "--profile", profile, "--output", scratch, copy_for_peers(file))
        run(HOME / "bin/osrm-contract", scratch)
        shutil.rmtree(base.parent, ignore_errors=True)
        scratch.parent.rename(base.parent)


def _base(file: Path, mode: str) -> Path:
    return work_folder(file) / f"osrm-{mode}" / "map.osrm"


class Osrm:
    """Replies stay C++ objects, with their lines encoded: turning them into Python would only slow OSRM down."""

    def __init__(self, file: Path, mode: str) -> None:
        base = _base(file, mode)
        if not base.parent.exists():
            prepare(file, mode)
        self._engine = osrm.OSRM(storage_config=str(base), algorithm="CH", use_shared_memory=False, use_mmap=False)

    def route(self, points: Points, *, geometries: str = "polyline6", **options: Any) -> Any:
        return self._engine.Route(
            _request(osrm.RouteParameters, points, overview="full", geometries=geometries, **options)
        )

    def table(self, points: Points) -> Any:
        return self._engine.Table(_request(osrm.TableParameters, points, annotations=["duration"]))

    def trip(self, points: Points) -> Any:
        return self._engine.Trip(
            _request(osrm.TripParameters, points, source="first", overview="full", geometries="polyline6")
        )

    def match(self, fixes: Floats, noise_m: float) -> Any:
        """Rows of (lat, lon, Unix seconds). None where it finds no match."""
        known = {"timestamps": fixes[:, 2].astype(int).tolist(), "radiuses": [float(noise_m)] * len(fixes)}
        request = _request(
            osrm.MatchParameters, fixes[:, :2].tolist(), overview="full", geometries="polyline6", **known
        )
        try:
            return self._engine.Match(request)
        except RuntimeError:
            return None


def line_of(route: Any) -> Floats:
    return np.array(polyline.decode(route["geometry"], 6))


def matched_lines(reply: Any) -> list[Floats]:
    return [] if reply is None else list(map(line_of, reply["matchings"]))


def _request(kind: Any, points: Points, **options: Any) -> Any:
    return kind(coordinates=[(lon, lat) for lat, lon in points], generate_hints=False, **options)


def durations(table: Any) -> Floats:
    """inf where there is no route."""
    rows = [[cell if isinstance(cell, float) else np.inf for cell in row] for row in table["durations"]]
    return np.array(rows)


def visiting_order(trip: Any) -> list[int]:
    return np.argsort([waypoint["waypoint_index"] for waypoint in trip["waypoints"]]).tolist()
