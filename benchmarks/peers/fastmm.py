"""fastmm, on our streets without their turn restrictions, with its table of short paths already made."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import fastmm
import numpy as np
import shapely

import navplanner as nav
from navplanner.support.arrays import Floats
from navplanner.support.geodesy import METRES_PER_DEGREE

LONGEST_STEP_M = 1000
SETTINGS = {"max_candidates": 8, "candidate_search_radius": 50, "gps_error": 8, "reverse_tolerance": 10}


@contextmanager
def _logging_to_stderr() -> Iterator[None]:
    """Its C++ code writes to stdout, among the tables."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


class Fastmm:
    def __init__(self, planner: nav.Planner, folder: Path) -> None:
        streets = planner.streets()
        self._origin = streets.total_bounds[1::-1]
        self._scale = METRES_PER_DEGREE * np.array([1, np.cos(np.radians(self._origin[0]))])
        self._network = fastmm.Network()
        for number, ((u, v, _), line) in enumerate(streets.geometry.items()):
            self._network.add_edge(number, u, v, self._projected(shapely.get_coordinates(line)[:, ::-1]))
        self._network.finalize()
        shortest = fastmm.TransitionMode.SHORTEST
        with _logging_to_stderr():
            self._engine = fastmm.FastMapMatch(self._network, shortest, LONGEST_STEP_M, cache_dir=folder)

    def trajectory(self, fixes: Floats) -> Any:
        return fastmm.Trajectory.from_xy_tuples(self._projected(fixes[:, :2]))

    def match(self, trajectory: Any) -> Any:
        return self._engine.match(trajectory, **SETTINGS)

    def match_many(self, trajectories: Sequence[Any]) -> Any:
        return self._engine.match_many(trajectories, **SETTINGS)

    def lines(self, result: Any) -> list[Floats]:
        parts = [
            [(point.y, point.x) for step in part.segments for edge in step.edges for point in edge.points]
            for part in result.subtrajectories
        ]
        return [np.array(part) / self._scale + self._origin for part in parts if part]

    def _projected(self, lat_lon: Floats) -> list[tuple[float, float]]:
        return [(x, y) for y, x in ((lat_lon - self._origin) * self._scale).tolist()]
