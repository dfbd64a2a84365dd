"""pandarm, on the streets of our own graph. It knows no turns, and snaps to junctions."""

import contextlib
import os
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from navplanner.support.arrays import Floats


class Pandarm:
    def __init__(self, graph: Any) -> None:
        import pandarm

        nodes = pd.DataFrame.from_dict(dict(graph.nodes(data=True)), "index")
        edges = pd.DataFrame(graph.edges(data="travel_time"), columns=["u", "v", "travel_time"])
        self._squeeze = np.cos(np.radians(nodes.y.mean()))
        with _silenced(), warnings.catch_warnings(action="ignore"):
            x = nodes.x * self._squeeze
            self._network = pandarm.Network(x, nodes.y, edges.u, edges.v, edges[["travel_time"]], twoway=False)

    def pairs(self, origins: Floats, destinations: Floats) -> Floats:
        return np.array(self._network.shortest_path_lengths(self._nodes(origins), self._nodes(destinations)))

    def nearest(self, origins: Floats, facilities: Floats, k: int, within_s: float) -> Floats:
        """It answers for every junction, up to a limit that must be given."""
        x, y = self._plane(facilities)
        self._network.set_pois("facility", within_s, k, x, y)
        by_node = self._network.nearest_pois(within_s, "facility", k, include_poi_ids=True)
        return by_node.loc[self._nodes(origins)].to_numpy()[:, :k]

    def _nodes(self, lat_lon: Floats) -> Any:
        return self._network.get_node_ids(*self._plane(lat_lon)).to_numpy()

    def _plane(self, lat_lon: Floats) -> tuple[Any, Any]:
        return pd.Series(lat_lon[:, 1] * self._squeeze), pd.Series(lat_lon[:, 0])


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    """Its C++ prints its progress."""
    saved, null = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, 1)
    try:
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
        os.close(null)
