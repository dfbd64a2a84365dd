"""One map and one mode, with each engine opened on first use."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

import navplanner as nav
from benchmarks.maps import street_points
from benchmarks.peers.osrm import Osrm, durations
from benchmarks.peers.pandarm import Pandarm
from benchmarks.peers.valhalla import Valhalla

CANDIDATE_POINTS = 3000
HUB_CANDIDATES = 20

Point = tuple[float, float]


@dataclass
class StreetCase:
    file: Path
    mode: str

    @cached_property
    def planner(self) -> nav.Planner:
        return nav.Planner.open(self.file, self.mode)

    @cached_property
    def osrm(self) -> Osrm:
        return Osrm(self.file, self.mode)

    @cached_property
    def valhalla(self) -> Valhalla:
        return Valhalla(self.file, self.mode)

    @cached_property
    def pandarm(self) -> Pandarm:
        return Pandarm(self.planner.graph)

    @cached_property
    def points(self) -> list[Point]:
        """Random points near streets, in the largest part of the map that can be travelled both ways."""
        points = street_points(self.file, CANDIDATE_POINTS)
        hubs = points[:HUB_CANDIDATES]
        there, back = self.planner.matrix(hubs, points), self.planner.matrix(points, hubs)
        joined = np.isfinite(there.duration_s + back.duration_s.T)
        return list(map(tuple, points[joined[joined.sum(axis=1).argmax()]].tolist()))

    @cached_property
    def shared_points(self) -> list[Point]:
        """Those of `points` that OSRM can travel between too."""
        hubs = self.points[:HUB_CANDIDATES]
        hub = hubs[np.isfinite(durations(self.osrm.table(hubs))).sum(axis=1).argmax()]
        return [point for point in self.points if np.isfinite(durations(self.osrm.table([hub, point]))).all()]

    def trips(self, count: int, *, stops: int = 2) -> list[list[Point]]:
        random, points = np.random.default_rng(stops), self.shared_points
        return [[points[at] for at in random.choice(len(points), stops, replace=False)] for _ in range(count)]
